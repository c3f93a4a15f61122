"""When to stop playing: comparing plans in pairs, and finding how long a move must be kept up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from policies.core.chance import Chance, Gap, KeptUp
from policies.core.parts import Named
from policies.core.suppositions import Unanswerable
from policies.gym.sample import Sample

_FIRST_LOOK = 50  # Rollouts of each plan. Each later look has twice as many.
_Z = 2.4  # In place of 1.96, since each of several looks could mislead (Pocock's correction).
_ALIKE = 0.1  # A gap that is surely smaller than this is not worth more rollouts...
_CHEAP_MOVES = 10_000  # ...but so few moves are played in any case, as they take no time.

_LEAST_CHANCE = 0.2  # With less to lose, a few rollouts could not show that half of it is lost.
_SCREENED, _SEARCHED = 2, 10  # Rollouts for one length.
_GROWTH = 4
_NEAR_ENOUGH = 1.3  # The ratio to which a length is found, where rollouts are random.


def gap(ours: Sample, theirs: Sample) -> Gap:
    """Agresti and Min's interval for paired proportions. Only pairs that differ widen it."""
    if ours.fixed and theirs.fixed:
        difference = ours.chance().probability - theirs.chance().probability
        return Gap(difference, difference)
    pairs = list(zip(ours.wins(theirs.count), theirs.wins(ours.count), strict=False))
    ahead, behind = (pairs.count(pair) + 0.5 for pair in ((True, False), (False, True)))
    count = len(pairs) + 2
    margin = _Z * math.sqrt(ahead + behind - (ahead - behind) ** 2 / count) / count
    return Gap((ahead - behind) / count - margin, (ahead - behind) / count + margin)


def race(
    play: Callable[[Sequence[Named], int], list[Sample]], plans: Sequence[Named], most: int
) -> list[Sample]:
    """Sets the first plan against each other. One drops out once it differs or is alike."""
    samples: dict[Named, Sample] = {}
    ours, rivals, count = plans[0], list(plans[1:]), min(_FIRST_LOOK, most)
    while True:
        playing = [ours, *rivals]
        for plan, sample in zip(playing, play(playing, count), strict=True):
            samples[plan] = replace(sample, stopped_early=sample.count == count < most)
        if any(not samples[plan].fixed and samples[plan].count < count for plan in playing):
            break  # Time has run out.
        if sum(len(p.actions) for sample in samples.values() for p in sample.plays) > _CHEAP_MOVES:
            gaps = {plan: gap(samples[ours], samples[plan]) for plan in rivals}
            rivals = [p for p in rivals if not (gaps[p].is_clear or gaps[p].is_within(_ALIKE))]
            if not rivals:
                break
        if count == most:
            break
        count = min(2 * count, most)
    return [samples[plan] for plan in plans]


def kept_up(play: Callable[[int, str, int], Sample], own: Chance, left: int) -> KeptUp | None:
    """`play` takes a number of repeats, a stream of random numbers, and a count of rollouts.

    A length is picked because its rollouts went badly, so they would overstate the harm. The figure
    comes from fresh ones, and is given whatever it turns out to be.
    """
    if own.probability < _LEAST_CHANCE or left < 2:
        return None

    def chance(moves: int, stream: str, count: int) -> Chance:
        sample = play(moves, stream, count)
        if not sample.count:
            raise Unanswerable("too_large")
        return sample.chance()

    def screened(moves: int) -> Chance:
        return chance(moves, " search", 1 if own.fixed else _SCREENED)

    def halves(moves: int) -> bool:
        found = screened(moves)
        if found.probability < 1 and not found.fixed:
            found = chance(moves, " search", _SEARCHED)
        return found.probability <= own.probability / 2

    moves = _shortest(halves, left, exactly=own.fixed)
    found = screened(moves) if screened(moves).fixed else chance(moves, " check", _FIRST_LOOK)
    highest, lowest = (found.interval or (0, found.probability))[1], (own.interval or (1,))[0]
    return KeptUp(moves, found, highest < lowest, moves == left)


def _shortest(holds: Callable[[int], bool], most: int, *, exactly: bool) -> int:
    """About the least length from 2 of which it holds, or `most` if none is found."""
    low, high = 1, min(_GROWTH, most)
    while not holds(high):
        if high == most:
            return most
        low, high = high, min(high * _GROWTH, most)
    while high - low > 1 and (exactly or high > _NEAR_ENOUGH * low):
        middle = min(max(round(math.sqrt(low * high)), low + 1), high - 1)
        try:
            low, high = (low, middle) if holds(middle) else (middle, high)
        except Unanswerable:  # Time has run out, and `high` is as true as a shorter one would be.
            break
    return high
