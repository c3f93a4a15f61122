"""The compiled loop that plays episodes and updates the Q-values and the paper's estimators."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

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
            # Choose the next move first: the last move's updates look ahead to it.
            chosen, q_next, p_next = -1, 0.0, 1.0 if ended == SUCCESS else 0.0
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
                # Running out of moves is no property of the state, so Q still looks ahead.
                # It does settle whether the episode succeeded, so P does not.
                q_next, p_next = top if settings.off_policy else q[chosen], p[chosen]
                if moves == move_limit:
                    p_next = 1.0 if outlasting else 0.0

            if moves:
                tries[pair] += 1
                alpha = min(settings.alpha, tries[pair] ** -settings.alpha_decay)
                q[pair] += alpha * (gain + settings.gamma * q_next - q[pair])
                p[pair] += alpha * (p_next - p[pair])
            if ended != GOES_ON or moves == move_limit:
                break

            pair = trail[moves] = chosen
            moves += 1
            outcome = first[pair]
            if first[pair + 1] - outcome > 1:
                outcome = _draw(probability, outcome, first[pair + 1], _uniform(rng))
            state, gain, ended = to[outcome], reward[outcome], ending[outcome]

        if ended == SUCCESS or (outlasting and ended == GOES_ON):
            for move in range(moves):
                successes[trail[move]] += 1
