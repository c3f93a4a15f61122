"""The best chance of success that any policy has, from every state."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from policies.core.suppositions import Unanswerable
from policies.tabular.compiling import compiled
from policies.tabular.mdp import FAILURE, FLOOR, SUCCESS, Counts, Floats, TabularMDP
from policies.tabular.solver import ALMOST_ONE, Solver

Indices = NDArray[np.uint32]

_LEAST_GAIN = 1e-11  # A smaller one may be the linear solver's rounding.
_AFFORDABLE_STATES = 1_000_000  # Over all improvements: a few seconds.
_MOST_STATES_IMPROVED = 50_000  # Each improvement costs a solve, and large worlds need many.


def best_within(mdp: TabularMDP, slip: float, allowed: Counts, moves: int) -> Floats:
    """By value iteration. `slip` is applied on the way: `mdp.with_slip` has far more outcomes."""
    return last_tables(mdp, slip, allowed, moves, 0)[0]


def last_tables(
    mdp: TabularMDP, slip: float, allowed: Counts, moves: int, fewer: int
) -> list[Floats]:
    """`best_within` for so many moves, then for one fewer, and so on, down to `fewer` fewer."""
    count, actions = mdp.shape
    tables = [np.full(count, float(mdp.outlasting))]
    permitted = np.isin(np.arange(actions), allowed)
    first, to, slip = mdp.first.astype(np.uint32), _to_or_ended(mdp), slip * (actions > 1)
    for further in [max(moves - fewer, 0)] + [1] * min(fewer, moves):
        values = np.append(tables[-1], (1.0, 0.0))
        tables.append(_iterate(first, to, mdp.probability, permitted, slip, values, further))
    return tables[:0:-1]


def best_ever(mdp: TabularMDP, allowed: Counts) -> Floats:
    """With no move limit, by policy iteration: value iteration would only approach the answer.

    A state's action changes only for a strict gain, since one that merely keeps the chance may go
    round for ever.
    """
    count, actions = mdp.shape
    policy = np.eye(actions)[allowed[moves_to_success(mdp)[:, allowed].argmin(axis=1)]]
    for _ in range(1 if count > _MOST_STATES_IMPROVED else _AFFORDABLE_STATES // (count + 1000)):
        solver = Solver(mdp, policy, None)
        values, chances = solver.success(solver.prospects(None)), solver.chances(None)[:, allowed]
        gains = chances.max(axis=1) > values + _LEAST_GAIN
        if not gains.any():
            return values
        policy[gains] = np.eye(actions)[allowed[chances[gains].argmax(axis=1)]]
    raise Unanswerable("too_large")


def moves_to_success(mdp: TabularMDP) -> Floats:
    """For each state and action, how far from success it leads on average: a good first guess."""
    from scipy.sparse import csgraph, csr_matrix  # Importing them takes a while.

    (count, actions), pair, to = mdp.shape, mdp.pairs(), _to_or_ended(mdp)
    backward = csr_matrix((mdp.probability, (to, pair // actions)), (count + 2, count + 2))
    moves = np.minimum(csgraph.dijkstra(backward, indices=count, unweighted=True), count + 1)
    means = np.bincount(pair, mdp.probability * moves[to], count * actions)
    return means.astype(float).reshape(mdp.shape)


def _to_or_ended(mdp: TabularMDP) -> Indices:
    """Where each transition leads. Two rows after the last stand for success and for failure."""
    count, endings = len(mdp.states), [mdp.ending == SUCCESS, mdp.ending == FAILURE]
    return np.select(endings, [count, count + 1], mdp.to).astype(np.uint32)


@njit(inline="always")
def _all_certain(values: Floats, to: Indices, low: int, high: int) -> bool:
    for outcome in range(low, high):  # noqa: SIM110 (numba has no `all` of a generator)
        if values[to[outcome]] < 1:
            return False
    return True


@compiled
def _iterate(
    first: Indices,
    to: Indices,
    probability: Floats,
    permitted: NDArray[np.bool_],
    slip: float,
    values: Floats,
    moves: int,
) -> Floats:
    """A value is 0 only where success is impossible, and 1 only where it is certain."""
    old, new, actions = values, values.copy(), np.uint64(len(permitted))
    other = slip / max(1, len(permitted) - 1)
    own = 1 - slip - other
    for _ in range(moves):
        changed = False
        for state in range(np.uint64(len(old) - 2)):
            best, total, base = -np.inf, 0.0, state * actions
            for action in range(actions):
                chance = 0.0
                for outcome in range(first[base + action], first[base + action + np.uint64(1)]):
                    chance += probability[outcome] * old[to[outcome]]
                total += chance
                if permitted[action]:
                    best = max(best, own * chance)
            value = best + other * total
            if value > 1 - 1e-9:
                value = min(value, ALMOST_ONE)
                for action in range(actions):
                    low, high = first[base + action], first[base + action + np.uint64(1)]
                    if slip:
                        low, high = first[base], first[base + actions]
                    if permitted[action] and _all_certain(old, to, low, high):
                        value = 1.0
                    if slip and permitted[action]:
                        break
            new[state] = max(value, FLOOR) if value > 0 else 0.0
            changed |= new[state] != old[state]
        old, new = new, old
        if not changed:
            break
    return old[:-2]
