"""The best and the worst of the places in its world, and how several of them rank."""

import math
from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Subject
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.chance import Chance
from policies.core.episode import State

_FEW_MOVES = 20  # With no more left than this, the limit shapes the ranking, so it is mentioned.
_MOST_RANKED = 8

Rated = tuple[tuple[State, Chance], ...]


@dataclass(frozen=True)
class Extreme(Facts):
    """The places from which the chance of success is highest, or lowest."""

    best: bool
    states: tuple[State, ...]  # Those that share that chance.
    chance: Chance
    among: int  # How many places were ranked, if they were not all.
    everywhere: bool  # Whether the chance is the same in all of them.
    moves_left: int | None

    @property
    def subject(self) -> Subject:
        return Subject(places=self.states)


@dataclass(frozen=True)
class Ranking(Facts):
    """Several places with their chances, from one end of the order."""

    best: bool
    told: Rated
    other_end: Rated = ()  # The last in the order, where those between are left out.
    moves_left: int | None = None

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.told[0][0],))


def places(asked: Asked) -> Facts:
    moment, request = asked.moment.verified(), asked.request
    chances = moment.robot.chance_map(moment.episode, "verified")
    if chances is None:
        raise Declined(Refusal("needs_transitions"))
    everywhere = geography(asked.robot).reachable
    wanted = request.among.states if request.among else everywhere
    rated = {state: chance for state in wanted if (chance := chances.get(state)) is not None}
    if not rated:
        raise Declined(Refusal("terminal_place"))
    best, left = request.detail != "worst", moment.robot.moves_left(moment.episode)
    left = left if moment.episode.moves and left and left <= _FEW_MOVES else None
    just_one = len(rated) == 1 < len(everywhere)  # "Is the hall the safest?"
    if just_one:
        known = {
            state: chance for state in everywhere if (chance := chances.get(state)) is not None
        }
        rated |= {s: known[s] for s in (pick(known, key=known.__getitem__) for pick in (max, min))}
    if just_one or request.detail == "ranking" or (request.count or 1) > 1:
        order = sorted(rated, key=rated.__getitem__, reverse=best)
        count = request.count or (len(order) if len(order) <= _MOST_RANKED else 3)
        last = order[count:][-1:] if request.count is None else []
        told, end = (
            tuple((state, Chance(rated[state], "verified", exact=True)) for state in part)
            for part in (order[: min(count, _MOST_RANKED)], last)
        )
        return Ranking(best, told, end, left)
    extreme = (max if best else min)(rated.values())
    states = tuple(s for s, chance in rated.items() if math.isclose(chance, extreme, abs_tol=1e-7))
    return Extreme(
        best,
        states,
        Chance(extreme, "verified", exact=True),
        among=len(rated) if request.among else 0,
        everywhere=len(states) == len(rated) > 1,
        moves_left=left,
    )


def _with(moves_left: int | None) -> str:
    return f"with {counted(moves_left, 'move')} left, " if moves_left else ""


@wording.register
def _(facts: Extreme, say: Phrases) -> str:
    chance = f"{say.percentage('place', facts.chance).probability()} of {say.words.goal}"
    left = _with(facts.moves_left)
    if facts.everywhere:
        return sentences(
            f"{left}no such place is better than another", f"from each I have {chance}"
        )
    among = f"of those {counted(facts.among, 'place')}, " if facts.among > 1 else ""
    several = len(facts.states) > 1
    superlative = "best" if facts.best else "worst"
    return sentences(
        f"{left}{among}the {superlative} "
        f"{'places for me are' if several else 'place for me is'} {say.places(facts.states)}",
        f"from there I {say.have} {chance}",
    )


@wording.register
def _(facts: Ranking, say: Phrases) -> str:
    told, last = (
        [
            f"{say.percentage('place', chance)} from {say.place(state, short=True)}"
            for state, chance in part
        ]
        for part in (facts.told, facts.other_end)
    )
    return sentences(
        f"{_with(facts.moves_left)}taking the {'best' if facts.best else 'worst'} first, my "
        f"probability of {say.words.goal} is {listed(told)}",
        f"the lowest is {last[0]}" if last else None,
    )


ANSWERS: Answers = {
    "places": Answer(places, "among", "count", "changes", "manner", "moves", "foil")
}
