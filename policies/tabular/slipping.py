"""The compiled loop that lets each action have the outcomes of a state's other actions."""

import numpy as np
from numpy.typing import NDArray

from policies.tabular.compiling import compiled

Indices = NDArray[np.int64]


@compiled
def mix_outcomes(
    first: Indices,
    probability: NDArray[np.float64],
    slipped: NDArray[np.bool_],
    kind: Indices,
    kinds: Indices,
    actions: int,
    slip: float,
) -> tuple[Indices, NDArray[np.int32], NDArray[np.float64], NDArray[np.bool_]]:
    """The new `first`, and for each new transition an old one like it, its chance and its slip.

    A state has `kinds` different outcomes, and `kind` says which of them a transition is. Stored
    agents are named after these numbers, so the order of the additions must not change.
    """
    most = kinds.sum() * actions
    like, chances, slips = np.empty(most, np.int32), np.empty(most), np.empty(most, np.bool_)
    new_first = np.zeros(len(first), np.int64)
    sums, examples = np.zeros(kinds.max()), np.zeros(kinds.max(), np.int64)
    made = 0
    for pair in range(len(first) - 1):
        state = pair // actions
        row, source, weight = state * actions, pair, 1 - slip
        for _ in range(actions):
            for old in range(first[source], first[source + 1]):
                if sums[kind[old]] == 0:
                    examples[kind[old]] = old
                sums[kind[old]] += probability[old] * weight
            source, weight = source - 1 if source > row else row + actions - 1, slip / (actions - 1)
        total = 0.0
        for each in range(kinds[state]):
            total += sums[each]
        for each in range(kinds[state]):
            if sums[each] > 0:
                old = like[made] = examples[each]
                chances[made] = sums[each] / total
                slips[made] = slipped[old] or not first[pair] <= old < first[pair + 1]
                sums[each] = 0
                made += 1
        new_first[pair + 1] = made
    return new_first, like[:made], chances[:made], slips[:made]
