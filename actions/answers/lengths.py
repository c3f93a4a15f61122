"""How the number of moves varies: its spread, the runs that fail, and what a given chance needs."""

import math
from dataclasses import dataclass
from itertools import accumulate, islice

from actions.answers.asked import MOST_MOVES, SCOPE, Answer, Answers, Asked, Declined
from actions.answers.moment import Moment
from actions.facts import Facts, Refusal, Remark
from actions.wording.grammar import counted, sentences
from actions.wording.numbers import mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.suppositions import Supposition

_QUANTILES = (0.05, 0.5, 0.95)
_SHOWN_BY_ROLLOUTS = 0.99
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Needed(Facts):
    aim: float
    moves: int | None  # The fewest that give that chance, if any do.
    chance: Chance  # With those moves, or else with all that were looked at.
    within: int | None = None  # How many those were, if more might have helped.


@dataclass(frozen=True)
class Spread(Facts):
    """Of the number of moves, in the runs that succeed."""

    quantiles: tuple[int, ...]
    mean: float = 0.0
    deviation: float = 0.0


@dataclass(frozen=True)
class Failing(Facts):
    moves: float | None  # On average, in the runs that fail before their moves run out.
    moves_left: int | None  # If they can run out.


def lengths(asked: Asked) -> Facts:
    moment, request = asked.moment, asked.request
    if moment.episode.ending:
        return Remark("over", moment.episode)
    if request.detail == "failing":
        return _failing(moment)
    if moment.robot.world.outlasting:
        raise Declined(Refusal("no_goal"))
    return _needed(moment, request.aim) if request.aim else _spread(moment)


def _needed(moment: Moment, aim: float) -> Needed:
    """Its policy ignores the moves left, so a limit of n gives the chance of success within n."""
    robot, episode = moment.robot, moment.episode
    within = robot.moves_left(episode)
    basis = Chance(0.0, "verified", exact=True)
    if robot.solution:
        (robot, episode), within = suppose(robot, episode, Supposition(unlimited=True)), MOST_MOVES
    else:
        basis = robot.outlook(episode).success
        if aim > _SHOWN_BY_ROLLOUTS and not basis.exact:
            raise Declined(Refusal("needs_transitions"))
    moves, total = 0, 0.0
    for moves, total in enumerate(
        accumulate(islice(robot.forecaster.successes(episode), within)), 1
    ):
        # Only a run with no chance left in it makes success certain.
        if total >= aim - _ROUNDING * (aim < 1):
            return Needed(aim, moves, basis.alike(min(total, 1.0)))
    spent = bool(robot.solution) and moves != within
    return Needed(aim, None, basis.alike(total), None if spent else within)


def _spread(moment: Moment) -> Spread:
    robot, episode = moment.robot, moment.episode
    chances = list(islice(robot.forecaster.successes(episode), MOST_MOVES + 1))
    if len(chances) > MOST_MOVES:
        raise Declined(Refusal("too_far_ahead"))
    if not (total := sum(chances)):
        return Spread(())
    so_far = list(enumerate(accumulate(chances), 1))
    quantiles = (next(n for n, p in so_far if p / total >= q - _ROUNDING) for q in _QUANTILES)
    mean = sum(n * chance for n, chance in enumerate(chances, 1)) / total
    variance = sum((n - mean) ** 2 * chance for n, chance in enumerate(chances, 1)) / total
    return Spread(tuple(quantiles), mean, math.sqrt(variance))


def _failing(moment: Moment) -> Failing:
    outlook, left = moment.robot.outlook(moment.episode), moment.robot.moves_left(moment.episode)
    if math.isinf(outlook.moves) or 0 < outlook.failure < _ROUNDING:
        raise Declined(Refusal("too_large"))
    others = outlook.success.probability * (outlook.moves_to_success or 0)
    others += outlook.timeout * (left or 0)
    moves = (outlook.moves - others) / outlook.failure if outlook.failure else None
    return Failing(moves, left if outlook.timeout >= 0.0005 else None)


@wording.register
def _(facts: Needed, say: Phrases) -> str:
    aim, chance = say.rate("aim", facts.aim), say.percentage("event", facts.chance)
    if facts.moves:
        return sentences(
            f"{say.from_here}I would need {counted(facts.moves, 'move')} for a chance of at least "
            f"{aim}",
            f"with so many, I have {chance.probability()} of {say.words.goal}",
        )
    if facts.within:
        return sentences(
            f"{say.from_here}even {counted(facts.within, 'move')} do not give me {aim}, and I "
            "cannot look further",
            f"with so many, I have {chance.probability()} of {say.words.goal}",
        )
    return sentences(
        f"{say.from_here}no number of moves would give me {aim}",
        f"even with no limit, I would have {chance.probability()} of {say.words.goal}",
    )


@wording.register
def _(facts: Spread, say: Phrases) -> str:
    if not facts.quantiles:
        return sentences(f"{say.from_here}I do not expect any run to succeed")
    low, median, high = facts.quantiles
    usual = f"from {low:,} to {high:,}" if low < high else f"exactly {low:,}"
    return sentences(
        f"{say.from_here}a run that succeeds takes a median of {counted(median, 'move')}, and at "
        f"least nine in ten take {usual}",
        f"the mean is {mean_moves(facts.mean)}, with a standard deviation of "
        + mean_moves(facts.deviation),
    )


@wording.register
def _(facts: Failing, say: Phrases) -> str:
    late = facts.moves_left and f"one that runs out of moves takes all {facts.moves_left:,}"
    if facts.moves is None:
        return sentences(
            f"{say.from_here}I expect no run in which I {say.words.failure.do}", late or None
        )
    return sentences(
        f"{say.from_here}a run in which I {say.words.failure.do} takes {mean_moves(facts.moves)} "
        "moves on average",
        late or None,
    )


ANSWERS: Answers = {"lengths": Answer(lengths, "aim", *SCOPE)}
