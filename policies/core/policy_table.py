"""A robot's choices across its world, from which state-based reasons and summaries are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import State


@dataclass(frozen=True)
class PolicyTable:
    """A row for each reachable state in which the robot has a choice, a column for each action."""

    states: tuple[State, ...]
    features: Mapping[str, NDArray[np.str_]]
    best: NDArray[np.bool_]  # Whether the agent ranks the action first, alone or tied.
    # What the action does at once when it does not slip, most likely: 0 goes on to another state,
    # 1 succeeds, 2 fails, 3 changes nothing.
    effect: NDArray[np.int8]
    complete: bool = True  # False if the rows are only those met while watching the agent play.
