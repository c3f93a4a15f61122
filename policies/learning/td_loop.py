"""The compiled loop that plays episodes and updates the Q-values and the paper's estimators."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from policies.learning import td
from policies.tabular.compiling import compiled
from policies.tabular.mdp import GOES_ON, SUCCESS, Counts, Floats

EPSILON_GREEDY, SOFTMAX, FIXED = range(3)

RngState = NDArray[np.uint64]


class MDPArrays(NamedTuple):
    """A Model's arrays, and the states in which episodes begin."""

    first: Counts
    to: NDArray[np.int32]
    probability: Floats
    reward: Floats
    ending: NDArray[np.int8]
    starts: Counts
    start_below: Floats  # The running sum of the starts' chances.
    move_limit: int
    outlasting: bool


class Hyperparameters(NamedTuple):
    selection: int
    off_policy: bool
    gamma: float
    epsilon: float
    temperature: float
    alpha: float
    alpha_decay: float


class Tables(NamedTuple):
    """All that the loop changes. Each table is flat, and indexed by the pair."""

    q: Floats
    p: Floats
    tries: Counts
    successes: Counts
    rng: RngState


# Numba's cache watches only this file. After editing td.py, touch this one.
_step_size, _q_target, _p_target = (
    njit(inline="always")(rule) for rule in (td.step_size, td.q_target, td.p_target)
)


@njit(inline="always")
def _uniform(rng: RngState) -> float:
    """A uniform number, by SplitMix64. Its state is ours, so threads cannot disturb a seed."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    z = rng[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@njit(inline="always")
def _draw(weights: Floats, low: int, high: int, roll: float) -> int:
    for position in range(low, high - 1):
        roll -= weights[position]
        if roll < 0:
            return position
    return high - 1


@compiled
def play(
    mdp: MDPArrays,
    settings: Hyperparameters,
    policy: Floats,
    tables: Tables,
    actions: int,
    episodes: int,
) -> None:
    """SARSA or Q-learning, with Eq. 1 and Eq. 2 alongside. `policy` is followed if FIXED."""
    first, to, probability, reward, ending, starts, start_below, move_limit, outlasting = mdp
    q, p, tries, successes, rng = tables
    trail = np.empty(move_limit, np.int64)
    weights = np.empty(actions)
    for _ in range(episodes):
        state = starts[min(np.searchsorted(start_below, _uniform(rng), "right"), len(starts) - 1)]
        moves, pair, gain, ended = 0, -1, 0.0, GOES_ON
        while True:
            # 1. Choose the next move. The last move's updates look ahead to it.
            chosen, q_next, p_next = -1, 0.0, 0.0
            if ended == GOES_ON:
                row = state * actions
                top, chosen, ties = q[row], row, 1
                for other in range(row + 1, row + actions):
                    if q[other] > top:
                        top, chosen, ties = q[other], other, 1
                    elif q[other] == top:
                        ties += 1
                        if _uniform(rng) * ties < 1:
                            chosen = other
                roll = _uniform(rng)
                if settings.selection == FIXED:
                    chosen = _draw(policy, row, row + actions, roll)
                elif settings.selection == SOFTMAX:
                    total = 0.0
                    for action in range(actions):
                        weights[action] = np.exp((q[row + action] - top) / settings.temperature)
                        total += weights[action]
                    chosen = row + _draw(weights, 0, actions, roll * total)
                elif roll < settings.epsilon:
                    chosen = row + int(_uniform(rng) * actions)
                q_next, p_next = top if settings.off_policy else q[chosen], p[chosen]

            # 2. Update the last move's Q-value, and its P-value by Eq. 2.
            over = ended != GOES_ON or moves == move_limit
            succeeded = ended == SUCCESS or (outlasting and ended == GOES_ON)
            if moves:
                tries[pair] += 1
                alpha = _step_size(tries[pair], settings.alpha, settings.alpha_decay)
                q[pair] += alpha * (
                    _q_target(gain, settings.gamma, q_next, ended != GOES_ON) - q[pair]
                )
                p[pair] += alpha * (_p_target(p_next, over, succeeded) - p[pair])
            if over:
                break

            # 3. Make the move.
            pair = trail[moves] = chosen
            moves += 1
            outcome = first[pair]
            if first[pair + 1] - outcome > 1:
                outcome = _draw(probability, outcome, first[pair + 1], _uniform(rng))
            state, gain, ended = to[outcome], reward[outcome], ending[outcome]

        # 4. Credit the episode's moves, for Eq. 1.
        if succeeded:
            for move in range(moves):
                successes[trail[move]] += 1
