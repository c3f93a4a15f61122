"""The compiled loops that carry chances backward, and the robot's whereabouts forward, in time."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from policies.tabular.compiling import compiled
from policies.tabular.mdp import FLOOR, Counts, Floats

_NEGLIGIBLE = 1e-20
_MOVES_IN_A_PASS = 8
_LEAST_BLOCK = 1024


class Chain(NamedTuple):
    """A world under a policy: a sparse matrix of the moves that go on, and those that end."""

    first: NDArray[np.uint32]  # Unsigned, which spares numba its test for a negative index.
    to: NDArray[np.uint32]
    probability: Floats
    success: Floats
    failure: Floats
    band: int  # No move changes the state's number by more.


@njit(inline="always")
def _floored(chance: float) -> float:
    return max(chance, FLOOR) if chance > 0 else 0.0


@compiled
def band_of(first: NDArray[np.uint32], to: NDArray[np.uint32]) -> int:
    band = 0
    for state in range(len(first) - 1):
        for edge in range(first[state], first[state + 1]):
            band = max(band, abs(int(to[edge]) - state))
    return band


@compiled
def look_further(chain: Chain, old: Floats, new: Floats, moves: int, further: int) -> Floats:
    """From the prospects in `old`, with `moves` left, those with `further` more.

    A state's row holds the chances of success, failure and still going, then the expected number
    of moves, then that number counted only in episodes that have ended in success. It overwrites
    both tables, and returns one of them.

    One pass over the states makes several moves, each a block behind the one before. A block is at
    least the band, so all that it reads is ready, and a large world's tables stay in the cache.
    """
    first, to, probability, succeeds, fails, band = chain
    count, block = len(old), max(band, _LEAST_BLOCK)
    for done in range(0, further, _MOVES_IN_A_PASS):
        together = min(_MOVES_IN_A_PASS, further - done)
        for front in range(0, count + (together - 1) * block, block):
            for move in range(together):
                low, left = front - move * block, moves + done + move + 1
                if low < 0 or low >= count:
                    continue
                known, found = (new, old) if (done + move) % 2 else (old, new)
                for state in range(np.uint64(low), np.uint64(min(low + block, count))):
                    success, failure, going = succeeds[state], fails[state], 0.0
                    for edge in range(first[state], first[state + np.uint64(1)]):
                        weight, there = probability[edge], to[edge]
                        success += weight * known[there, 0]
                        failure += weight * known[there, 1]
                        going += weight * known[there, 2]
                    success = _floored(success)
                    found[state, 0] = success
                    found[state, 1] = _floored(failure)
                    found[state, 2] = _floored(going)
                    found[state, 3] = known[state, 3] + known[state, 2]
                    found[state, 4] = known[state, 4] + left * (success - known[state, 0])
    return new if further % 2 else old


@compiled
def expected_visits(chain: Chain, states: Counts, shares: Floats, moves: int) -> Floats:
    """How often the robot will choose a move in each state, if it is now spread over `states`.

    It follows only the states where the robot may be, which in a large world are few.
    """
    first, to, probability = chain.first, chain.to, chain.probability
    visits, arriving = np.zeros(len(first) - 1), np.zeros(len(first) - 1)
    reached = np.empty(len(visits), np.int64)
    for _ in range(moves):
        count = 0
        for state, share in zip(states, shares):  # noqa: B905 (numba's zip has no `strict`)
            if share > _NEGLIGIBLE:
                visits[state] += share
                for edge in range(first[state], first[state + 1]):
                    if not arriving[to[edge]]:
                        reached[count] = to[edge]
                        count += 1
                    arriving[to[edge]] += share * probability[edge]
        if not count:
            break
        states = reached[:count].copy()
        shares = arriving[states]
        arriving[states] = 0
    return visits


@compiled
def carry_forward(chain: Chain, where: Floats, moves: int) -> tuple[Floats, Floats, Counts]:
    """From the chance of being in each state now, that chance after `moves` more.

    Also how often it chooses a move in each state on the way, and after how many moves it first
    can. Unlike `expected_visits`, it neglects no chance, so 0 means impossible.
    """
    first, to, probability = chain.first, chain.to, chain.probability
    old, new = where.copy(), np.zeros_like(where)
    visits, earliest = np.zeros_like(where), np.zeros(len(where), np.int64)
    for made in range(moves):
        for state in range(len(old)):
            if old[state]:
                share, old[state] = max(old[state], FLOOR), 0.0
                if not visits[state]:
                    earliest[state] = made
                visits[state] += share
                for edge in range(first[state], first[state + 1]):
                    new[to[edge]] += share * probability[edge]
        old, new = new, old
    for state in range(len(old)):
        old[state] = _floored(old[state])
    return old, visits, earliest
