"""The compiled loops that carry chances backward, and the robot's whereabouts forward, in time."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from policies.tabular.compiling import compiled
from policies.tabular.mdp import Counts, Floats

# What is possible never gets a chance below this. So 0 always means impossible, and the loops meet
# no subnormal numbers, which are many times slower.
FLOOR = 1e-150
_NEGLIGIBLE = 1e-20


class Chain(NamedTuple):
    """A world under a policy: a sparse matrix of the moves that go on, and those that end."""

    first: NDArray[np.uint32]  # Unsigned, which spares numba its test for a negative index.
    to: NDArray[np.uint32]
    probability: Floats
    success: Floats
    failure: Floats


@njit(inline="always")
def _floored(chance: float) -> float:
    return max(chance, FLOOR) if chance > 0 else 0.0


@compiled
def look_further(chain: Chain, known: Floats, moves: int, further: int) -> Floats:
    """From the prospects with `moves` left, those with `further` more.

    A state's row holds the chances of success, failure and still going, then the expected number
    of moves, then that number counted only in episodes that have ended in success.
    """
    return look_further_in(chain, known.copy(), np.empty_like(known), moves, further)


@compiled
def look_further_in(chain: Chain, old: Floats, new: Floats, moves: int, further: int) -> Floats:
    """The same from the prospects in `old`. It overwrites both tables, and returns one of them."""
    first, to, probability, succeeds, fails = chain
    for left in range(moves + 1, moves + further + 1):
        for state in range(len(old)):
            success, failure, going = succeeds[state], fails[state], 0.0
            for edge in range(first[state], first[state + 1]):
                weight, there = probability[edge], to[edge]
                success += weight * old[there, 0]
                failure += weight * old[there, 1]
                going += weight * old[there, 2]
            success = _floored(success)
            new[state, 0] = success
            new[state, 1] = _floored(failure)
            new[state, 2] = _floored(going)
            new[state, 3] = old[state, 3] + old[state, 2]
            new[state, 4] = old[state, 4] + left * (success - old[state, 0])
        old, new = new, old
    return old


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
