"""Why its chance is not higher, and which change would help most."""

from dataclasses import dataclass

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.moment import Moment, about_equal
from actions.facts import Facts, Subject
from actions.wording.forecasts import endings
from actions.wording.grammar import listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.performance import slip_rate
from policies.analysis.supposing import suppose
from policies.core.chance import Chance, Outlook
from policies.core.suppositions import Supposition, Unanswerable

_CURES = {
    "no random moves": Supposition(explore=0.0),
    "no slips": Supposition(slip=0.0),
    "no limit on my moves": Supposition(unlimited=True),
}


@dataclass(frozen=True)
class Shortfall(Facts):
    outlook: Outlook
    cures: tuple[
        tuple[str, Chance], ...
    ]  # The changes that would each raise the chance, most first.
    moves: tuple[str, ...] = ()  # Those that are supposed to be made first.
    circles: bool = False  # Whether it most likely goes round until its moves run out.
    fatal: tuple[str, ...] = ()  # The moves that fail at once, at a place that was asked about.
    slip: float = 0  # Its rate, where its own policy would do no better without slips.

    @property
    def subject(self) -> Subject:
        return Subject(self.moves)


def shortfall(asked: Asked) -> Facts:
    moment, cures = asked.moment, []
    robot = moment.robot
    outlook = robot.outlook(moment.episode, asked.named)
    applies = robot.explore, slip_rate(robot), outlook.timeout >= 0.0005
    for (cure, supposition), present in zip(_CURES.items(), applies, strict=True):
        try:
            chance = chance_under(moment, supposition, asked.named) if present else outlook.success
        except Unanswerable:
            continue
        gain = chance.probability - outlook.success.probability
        if gain >= 0.001 and (chance.exact or not about_equal(chance, outlook.success)):
            cures.append((cure, chance))
    cures.sort(key=lambda cure: -cure[1].probability)
    circles = outlook.timeout > 0.5 and not robot.route(moment.episode, asked.named).ending
    of_a_place = asked.request.at and not asked.named
    fatal = geography(robot).fatal_moves(moment.episode.state) if of_a_place else ()
    used_to_them = "no slips" not in dict(cures) and not asked.scope.is_changed
    slip = (slip_rate(robot) or 0) * used_to_them
    return Shortfall(outlook, tuple(cures), asked.named, circles, fatal, slip)


def chance_under(moment: Moment, supposition: Supposition, moves: tuple[str, ...] = ()) -> Chance:
    robot, episode = suppose(moment.robot, moment.episode, supposition)
    return robot.outlook(episode, moves).success


@wording.register
def _(facts: Shortfall, say: Phrases) -> str:
    outlook = facts.outlook
    start = f"if I {say.chain(facts.moves, 'did')} first, " if facts.moves else say.from_here
    if outlook.success.probability == 1 and outlook.success.exact:
        return sentences(
            f"{start}my chance is {say.percentage('overall', outlook.success)}: "
            "nothing can go wrong"
        )
    cures = [
        f"with {cure} my chance would be {say.percentage(cure, chance)}"
        for cure, chance in facts.cures[:2]
    ]
    supposed = say.scope.supposition
    cause = "neither random moves, slips nor the move limit alone accounts for that, as far as I "
    cause += "can work out"
    if supposed.becomes or supposed.variant or supposed.slip is not None:
        cause = "I learned my moves for the world as it really is, and would make them regardless"
        cause += ", so I would go round in circles" * facts.circles
    ends = endings("overall", outlook, say)
    fatal = listed([say.words.actions[action].doing for action in facts.fatal], "or")
    return sentences(
        f"{start}the probability is {ends}",
        fatal and f"there, {fatal} means that I {say.words.failure.do}",
        f"I cannot steer exactly, since {say.rate('slip', facts.slip)} of my moves slip"
        if facts.slip
        else None,
        ", and ".join(cures) or (None if fatal or facts.slip else cause),
    )


ANSWERS: Answers = {"shortfall": Answer(shortfall, "moves", *SCOPE)}
