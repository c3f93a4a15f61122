"""The ways in which one move can turn out, each with its probability."""

from dataclasses import dataclass, replace

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.moment import Moment
from actions.facts import Consequence, Facts, Remark, Subject
from actions.wording.grammar import listed, lowered, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.performance import slip_rate
from policies.core.chance import Chance
from policies.core.episode import Action, State

_MOST_TOLD = 5


@dataclass(frozen=True)
class Outcomes(Facts):
    moves: tuple[Action, ...]
    consequence: Consequence  # With every outcome.
    basis: Chance  # Their probabilities rest on the same evidence.
    meant: State | None = None  # Where a move that may slip leads if it does not.

    @property
    def subject(self) -> Subject:
        return Subject(self.moves)


@dataclass(frozen=True)
class ForItsSlips(Facts):
    outcomes: Outcomes


def outcomes(asked: Asked) -> Facts:
    moment = asked.moment
    if moment.episode.ending:
        return Remark("over", moment.episode)
    made = (moment.made,) if moment.made else ()
    return outcomes_of(moment, asked.named or made or moment.robot.best(moment.episode)[:1])


def outcomes_of(moment: Moment, moves: tuple[Action, ...]) -> Outcomes:
    robot, episode = moment.robot, moment.episode
    basis = robot.outlook(episode, moves).success
    placed = robot.world.states is not None
    ways = Consequence(
        episode.state, robot.outcomes(episode, moves), len(moves), basis.exact, placed
    )
    slips = slip_rate(robot) and len(moves) == 1
    meant = geography(robot).leads_to(episode.state, moves[0]) if slips else None
    return Outcomes(moves, ways, basis, meant)


@wording.register
def _(facts: Outcomes, say: Phrases) -> str:
    ways, shares = facts.consequence, dict[str, float]()
    for outcome in ways.outcomes:
        result = say.result(outcome, ways).do
        shares[result] = shares.get(result, 0) + outcome.probability
    condition = f"if I {say.chain(facts.moves, 'do')}"
    if len(shares) == 1 and ways.exact:
        return sentences(f"{condition}, there is only one way that it can go: I {min(shares)}")
    ranked = sorted(shares.items(), key=lambda each: -each[1])
    if len(ranked) > _MOST_TOLD:
        rest = sum(share for _, share in ranked[_MOST_TOLD - 1 :])
        ranked[_MOST_TOLD - 1 :] = [("end up somewhere else", rest)]
    told = [f"{say.percentage('outcome', facts.basis.alike(p))} that I {way}" for way, p in ranked]
    meant = next((each for each in ways.outcomes if each.state == facts.meant), None)
    return sentences(
        f"{condition}, the probability is {listed(told)}",
        f"if I do not slip, I {say.result(meant, ways).do}" if meant else None,
    )


@wording.register
def _(facts: ForItsSlips, say: Phrases) -> str:
    told = wording(replace(facts.outcomes, meant=None), say)
    return f"What counts is everywhere that a move can slip to: there, {lowered(told)}"


ANSWERS: Answers = {"outcomes": Answer(outcomes, "moves", "when", "at", "changes")}
