"""Q-values by value iteration on known transitions, for worlds that trial and error fails in."""

import numpy as np
from numpy.typing import NDArray

from policies.progress import Progress
from policies.tabular.compiling import compiled
from policies.tabular.mdp import GOES_ON, Counts, Floats, TabularMDP

_MOST_BACKUPS = 1_500_000_000  # Of single transitions: a few seconds.
_BACKUPS_AT_A_TIME = 50_000_000  # The compiled loop hears no Ctrl-C and shows no progress.
_MOST_SWEEPS = 100_000
_SETTLED = 1e-10  # As a share of the value, since values far from any reward are tiny.


def planned_q(mdp: TabularMDP, gamma: float, progress: Progress, task: str) -> Floats:
    """The discounted reward after each action under the best policy, as far as can be afforded."""
    most = max(1, min(_MOST_SWEEPS, _MOST_BACKUPS // len(mdp.to)))
    part = max(1, _BACKUPS_AT_A_TIME // len(mdp.to))
    gains = np.bincount(mdp.pairs(), mdp.probability * mdp.reward, len(mdp.first) - 1).astype(float)
    onward = gamma * mdp.probability * (mdp.ending == GOES_ON)
    q = np.zeros(mdp.shape)
    for done in range(0, most, part):
        progress(task, done / most)
        if _sweep(mdp.first, mdp.to, onward, gains, q, min(part, most - done)):
            break
    return q


@compiled
def _sweep(
    first: Counts, to: NDArray[np.int32], onward: Floats, gains: Floats, q: Floats, sweeps: int
) -> bool:
    """Update `q` in place, and say whether it has settled."""
    states, actions = q.shape
    values = np.empty(states)
    for _ in range(sweeps):
        for state in range(states):
            values[state] = q[state, 0]
            for action in range(1, actions):
                values[state] = max(values[state], q[state, action])
        settled = True
        for state in range(states):
            for action in range(actions):
                pair = state * actions + action
                value = gains[pair]
                for outcome in range(np.uint64(first[pair]), np.uint64(first[pair + 1])):
                    value += onward[outcome] * values[np.uint32(to[outcome])]
                settled &= abs(value - q[state, action]) <= _SETTLED * abs(value)
                q[state, action] = value
        if settled:
            return True
    return False
