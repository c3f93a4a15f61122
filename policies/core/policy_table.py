"""A robot's choices across its world, from which state-based reasons and summaries are drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import State

MOVES_ON, SUCCEEDS, FAILS, CHANGES_NOTHING = range(4)  # What an action does at once.

Columns = Mapping[str, NDArray[np.str_]]  # Each feature's value in every state, or "".


def columns_of(features: Sequence[Mapping[str, str]]) -> Columns:
    names = dict.fromkeys(name for row in features for name in row)
    return {name: np.array([row.get(name, "") for row in features]) for name in names}


@dataclass(frozen=True)
class PolicyTable:
    """A row for each reachable state in which the robot has a choice, a column for each action."""

    states: tuple[State, ...]
    features: Columns
    best: NDArray[np.bool_]  # Whether the agent ranks the action first, alone or tied.
    effect: NDArray[np.int8]  # The action's likeliest effect when it does not slip.
    complete: bool = True  # False if the rows are only those met while watching the agent play.

    @classmethod
    def of(
        cls,
        states: tuple[State, ...],
        features: Columns,
        choice: NDArray[np.float64],
        effect: NDArray[np.int8],
        complete: bool = True,
    ) -> "PolicyTable":
        return cls(states, features, choice == choice.max(axis=1, keepdims=True), effect, complete)
