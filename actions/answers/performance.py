"""Questions about how well it does: its record, a better policy, and what holds it back."""

from dataclasses import dataclass

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.dangers import fatal_moves
from actions.answers.many_runs import many_runs
from actions.answers.moment import Moment, about_equal
from actions.facts import Facts, Figure, Status, Subject
from actions.wording.forecasts import endings
from actions.wording.grammar import listed, sentences
from actions.wording.numbers import gap, mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import best_possible, slip_rate, success_rate
from policies.analysis.supposing import suppose
from policies.core.chance import Chance, Outlook
from policies.core.episode import State
from policies.core.suppositions import Supposition, Unanswerable

_CURES = {
    "no random moves": Supposition(explore=0.0),
    "no slips": Supposition(slip=0.0),
    "no limit on my moves": Supposition(unlimited=True),
}


@dataclass(frozen=True)
class Record(Facts):
    rate: Chance
    fails: bool  # Whether the visitor asked how often it does not succeed.
    ever: bool = False  # Or whether it has ever failed.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.rate),)


@dataclass(frozen=True)
class Typical(Facts):
    moves: float | None  # On average, in the runs that succeed.
    start: State


@dataclass(frozen=True)
class Optimality(Facts):
    own: Chance
    greedy: Chance | None  # With no random moves, if it makes any.
    best: Chance


@dataclass(frozen=True)
class Exploring(Facts):
    explore: float
    own: Chance
    greedy: Chance
    ordered: bool = False  # Whether it was asked to change how often it explores.

    @property
    def status(self) -> Status:
        return "declined" if self.ordered else "answered"


@dataclass(frozen=True)
class Slipping(Facts):
    rate: float | None
    slips: int  # In this run.
    moves: int
    sideways: bool = False  # Whether every slip is to one side of the way that was meant.


@dataclass(frozen=True)
class Shortfall(Facts):
    outlook: Outlook
    cures: tuple[
        tuple[str, Chance], ...
    ]  # The changes that would each raise the chance, most first.
    moves: tuple[str, ...] = ()  # Those that are supposed to be made first.
    circles: bool = False  # Whether it most likely goes round until its moves run out.
    fatal: tuple[str, ...] = ()  # The moves that fail at once, at a place that was asked about.

    @property
    def subject(self) -> Subject:
        return Subject(self.moves)


def record(asked: Asked) -> Facts:
    event, moment = asked.request.event, asked.moment
    if asked.request.detail == "moves":
        return Typical(moment.robot.outlook(moment.episode).moves_to_success, moment.episode.state)
    if asked.request.runs:
        return many_runs(asked)
    ever = asked.request.detail == "ever"
    return Record(success_rate(moment.robot), ever or bool(event and event.ending), ever)


def optimal(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    best = best_possible(robot)
    greedy = (
        success_rate(suppose(robot, episode, Supposition(explore=0.0))[0])
        if robot.explore
        else None
    )
    return Optimality(success_rate(robot), greedy, best)


def exploring(asked: Asked) -> Facts:
    moment = asked.moment
    own = moment.robot.outlook(moment.episode).success
    greedy = _chance(moment, Supposition(explore=0.0)) if moment.robot.explore else own
    return Exploring(moment.robot.explore, own, greedy, ordered=asked.request.detail == "off")


def slipping(asked: Asked) -> Facts:
    robot, moves = asked.robot, asked.episode.moves
    sideways = "FrozenLakeEnv" in robot.world.kinds and not robot.slip
    return Slipping(slip_rate(robot), sum(move.slipped for move in moves), len(moves), sideways)


def shortfall(asked: Asked) -> Facts:
    moment, cures = asked.moment, []
    robot = moment.robot
    outlook = robot.outlook(moment.episode, asked.named)
    applies = robot.explore, slip_rate(robot), outlook.timeout >= 0.0005
    for (cure, supposition), present in zip(_CURES.items(), applies, strict=True):
        try:
            chance = _chance(moment, supposition, asked.named) if present else outlook.success
        except Unanswerable:
            continue
        gain = chance.probability - outlook.success.probability
        if gain >= 0.001 and (chance.exact or not about_equal(chance, outlook.success)):
            cures.append((cure, chance))
    cures.sort(key=lambda cure: -cure[1].probability)
    circles = outlook.timeout > 0.5 and not robot.route(moment.episode, asked.named).ending
    fatal = fatal_moves(robot, moment.episode) if asked.request.at and not asked.named else ()
    return Shortfall(outlook, tuple(cures), asked.named, circles, fatal)


def _chance(moment: Moment, supposition: Supposition, moves: tuple[str, ...] = ()) -> Chance:
    robot, episode = suppose(moment.robot, moment.episode, supposition)
    return robot.outlook(episode, moves).success


@wording.register
def _(facts: Record, say: Phrases) -> str:
    rate = say.percentage("overall", facts.rate)
    played = f", judging by {facts.rate.evidence:,} that I played" if facts.rate.evidence else ""
    verb = f"would {say.words.success.do}" if say.scope.is_changed else say.words.success.do
    rest = None
    if facts.fails:
        other = facts.rate.alike(1 - facts.rate.probability)
        rest = f"in the other {say.percentage('failure', other)} I do not"
    past = "I remember no earlier run, but I know my rate" if facts.ever else None
    return sentences(past, f"I {verb} in {rate} of new runs{played}", rest)


@wording.register
def _(facts: Typical, say: Phrases) -> str:
    start = f"{say.starting(facts.start)}, " if say.is_here else ""
    if facts.moves is None:
        return sentences(f"{start}I do not expect any run to succeed")
    return sentences(f"{start}a run that succeeds takes {mean_moves(facts.moves)} moves on average")


@wording.register
def _(facts: Optimality, say: Phrases) -> str:
    own, best = say.percentage("overall", facts.own), say.percentage("best", facts.best)
    if facts.best.probability - facts.own.probability < 0.0005:
        return sentences(
            f"no policy does noticeably better: I succeed in {own} of new runs, and the best "
            f"possible is {best}"
        )
    cause = None
    if facts.greedy:
        greedy = say.percentage("greedy", facts.greedy)
        whole = facts.best.probability - facts.greedy.probability < 0.0005
        cause = (
            f"{'the whole gap comes from my random moves: ' * whole}without random moves I "
            f"would succeed in {greedy}"
        )
    return sentences(
        f"I could do better by {gap(facts.own, facts.best)}: I succeed in {own} of new runs, "
        f"and the best possible policy would in {best}",
        cause,
    )


@wording.register
def _(facts: Exploring, say: Phrases) -> str:
    purpose = "which is how an agent finds better ways while it learns"
    fixed = "I cannot change my random moves when asked: whoever starts me sets them"
    if not facts.explore:
        told = fixed if facts.ordered else f"exploring is trying moves at random, {purpose}"
        return sentences("I add no random moves here", told)
    own, greedy = say.percentage("overall", facts.own), say.percentage("greedy", facts.greedy)
    if facts.ordered:
        return sentences(fixed, f"without them my chance would be {greedy}, and it is {own}")
    return sentences(
        f"I pick {say.rate('explore', facts.explore)} of my moves at random, to explore, {purpose}",
        f"I am no longer learning: {say.from_here}my chance is {own}, and without those moves "
        f"it would be {greedy}",
    )


@wording.register
def _(facts: Slipping, say: Phrases) -> str:
    if facts.rate is None:
        return sentences(
            "I cannot tell how often my moves go astray, because my world does not say"
        )
    if not facts.rate:
        return sentences("I never slip here: each move goes as I meant it")
    seen = (
        f"in this run I noticed {facts.slips:,} of {facts.moves:,} go astray"
        if facts.slips
        else None
    )
    then = "I slide to one side of the way" if facts.sideways else "they do not go as"
    rate = say.rate("slip", facts.rate)
    return sentences(f"I slip on {rate} of my moves, and then {then} I meant", seen)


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
        ", and ".join(cures) or (None if fatal else cause),
    )


ANSWERS: Answers = {
    "record": Answer(record, "at", "changes", "manner", "moves", "foil", "event", "runs"),
    "optimal": Answer(optimal, "at", "changes"),
    "exploring": Answer(exploring, "at", "when", "changes"),
    "slipping": Answer(slipping),
    "shortfall": Answer(shortfall, "moves", *SCOPE),
}
