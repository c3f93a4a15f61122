"""The moves of one sort in this run, and what they did: orders, random moves, slips, mistakes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from actions.answers.asked import Asked
from actions.answers.detour import detour
from actions.answers.moment import Moment, about_equal
from actions.answers.shortfall import chance_under
from actions.facts import Facts, Scoped, Several, Subject
from actions.language.requests import Request
from actions.wording.grammar import counted, listed, ordinal, repeated, sentences
from actions.wording.narration import made, wasted
from actions.wording.numbers import points
from actions.wording.phrases import NO_SLIP, Phrases, wording
from actions.wording.reviews import no_mistake
from policies.analysis.performance import shortest_way
from policies.analysis.review import MoveReview, review
from policies.core.chance import Chance
from policies.core.episode import Episode, Move, State
from policies.core.suppositions import Supposition

_MOST_NAMED = 6
_NOTICEABLE = 0.001
_SORTS: dict[str, Callable[[Move], bool]] = {
    "orders": lambda move: move.cause == "commanded",
    "randoms": lambda move: move.cause == "explored",
    "slips": lambda move: move.slipped,
    "mistakes": lambda _: True,
}


@dataclass(frozen=True)
class Selection(Facts):
    sort: str
    episode: Episode
    reviews: tuple[MoveReview, ...]
    exact: bool = True  # Whether the chances are, so that even a small loss would show.
    greedy: Chance | None = None  # At the start, with no random moves.

    @property
    def subject(self) -> Subject:
        if not self.reviews:
            return Subject()
        index = self.reviews[-1].index
        return Subject((self.episode.moves[index].action,), len(self.episode.moves) - index)


@dataclass(frozen=True)
class Revisits(Facts):
    visits: tuple[tuple[State, int], ...]  # Of the places that it came to more than once.


@dataclass(frozen=True)
class Length(Facts):
    episode: Episode
    fewest: int | None  # From where the run began.


def choice_tells(move: MoveReview) -> bool:
    """Whether the choice changed the chance by more than could be noise or rounding."""
    sampled = not move.before.exact and about_equal(move.before, move.chosen)
    return abs(move.choice) >= _NOTICEABLE and not sampled


def selection(asked: Asked) -> Facts:
    episode, sort = asked.episode, str(asked.request.detail)
    wanted = asked.request.moves
    indices = {
        index
        for index, move in enumerate(episode.moves)
        if _SORTS[sort](move) and (not wanted or move.action in wanted)
    }
    reviews = (
        [each for each in review(asked.robot, episode) if each.index in indices] if indices else []
    )
    exact = all(each.before.exact for each in reviews)
    if sort == "mistakes":
        reviews = [each for each in reviews if each.choice < 0 and choice_tells(each)]
    greedy = None
    if sort == "randoms" and reviews and episode.ending in ("failure", "timeout"):
        start = Moment(asked.robot, asked.settings, episode.before(0))
        greedy = chance_under(start, Supposition(explore=0.0))
    return Selection(sort, episode, tuple(reviews), exact, greedy)


def revisits(asked: Asked) -> Facts:
    states = [asked.episode.start, *(move.after for move in asked.episode.moves)]
    counts = Counter(state for state, _ in groupby(states))
    return Revisits(tuple((state, count) for state, count in counts.most_common() if count > 1))


def length(asked: Asked) -> Facts:
    way = shortest_way(asked.robot, asked.episode.before(0))
    facts, moves = Length(asked.episode, len(way.actions) if way else None), asked.episode.moves
    by_choice = all(move.cause == "best" and not move.slipped for move in moves)
    if way and asked.episode.ending == "success" and by_choice and len(moves) > len(way.actions):
        why = replace(asked, request=Request("detour"))
        return Several((facts, Scoped(why.scope, detour(why))))
    return facts


@wording.register
def _(facts: Selection, say: Phrases) -> str:
    reviews, moves = facts.reviews, facts.episode.moves
    if not reviews:
        explored = sum(move.cause == "explored" for move in moves)
        return sentences(
            {
                "orders": "you have not told me any such move in this run",
                "randoms": "I have picked no move at random to explore in this run",
                "slips": f"{NO_SLIP} in this run"
                + f", but I picked {counted(explored, 'move')} at random" * bool(explored),
                "mistakes": no_mistake(facts.exact),
            }[facts.sort]
        )
    which = (
        f"my {listed([ordinal(each.index + 1) for each in reviews])} move{'s' * (len(reviews) > 1)}"
    )
    if len(reviews) > _MOST_NAMED:
        which = f"{len(reviews):,} of my {counted(len(moves), 'move')}"
    elif len(reviews) == 1:
        which += f", when I {made(moves[reviews[0].index], say).removesuffix(' but slipped')}"
    opening = {
        "orders": f"you chose {which}",
        "randoms": f"I chose at random on {which}",
        "slips": f"I slipped on {which}",
        "mistakes": f"{counted(len(reviews), 'choice')} lowered my chance: {which}",
    }[facts.sort]
    cause = "slip" if facts.sort == "slips" else "choice"
    those = f"together those {cause}s" if reviews[1:] else f"that {cause}"
    change = sum(each.luck if facts.sort == "slips" else each.choice for each in reviews)
    if abs(change) < _NOTICEABLE / 2:
        return sentences(opening, f"{those} made no difference to my chance")
    verb = "raised" if change > 0 else "lowered"
    before = reviews[0].before
    told = f"{those} {verb} my chance by {points(abs(change), before)}"
    told += ", added up over the run: it recovered in between" * (abs(change) > 1)
    if facts.sort == "orders":
        them = "them" if reviews[1:] else "it"
        told += f"; left to myself before {them}, I had {say.percentage('before', before)}"
    if facts.greedy:
        greedy = say.percentage("greedy", facts.greedy).probability()
        without = f"with no random moves, I would have had {greedy} of {say.words.goal}"
        return sentences(opening, told if abs(change) <= 1 else None, without)
    return sentences(opening, told)


@wording.register
def _(facts: Revisits, say: Phrases) -> str:
    if not facts.visits:
        return sentences("I have not come back to any place in this run")
    told = [repeated(say.words.where(state), count) for state, count in facts.visits[:3]]
    others = len(facts.visits) - len(told)
    rest = f", and came back to {counted(others, 'other place')}" if others else ""
    return sentences(f"I have been {listed(told)}{rest}")


@wording.register
def _(facts: Length, say: Phrases) -> str:
    moves = len(facts.episode.moves)
    if facts.fewest is None:
        return sentences(f"from where I started there is no way to {say.words.success.do}")
    fewest = f"the shortest way from where I started takes {counted(facts.fewest, 'move')}"
    spent = wasted(facts.episode.moves, f"of my {counted(moves, 'move')}")
    if facts.episode.ending != "success":
        so_far = f"I have made {counted(moves, 'move')}, and {fewest}"
        return sentences(so_far, spent if moves > facts.fewest else None)
    if moves <= facts.fewest:
        return sentences(f"I took {counted(moves, 'move')}, and there is no shorter way")
    return sentences(f"I took {counted(moves, 'move')}, but {fewest}", spent)


TALLIES: dict[str, Callable[[Asked], Facts]] = {
    **dict.fromkeys(_SORTS, selection),
    "repeats": revisits,
    "shortest": length,
}
