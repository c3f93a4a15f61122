"""What the worker finds out about an environment."""

import math
from dataclasses import dataclass
from itertools import product

from policies.core.episode import State


@dataclass(frozen=True)
class Description:
    kinds: list[str]  # The classes of Gymnasium's own that it is, or derives from.
    stock: bool  # One of those itself, under no wrapper that could change it.
    reshaped: bool  # Whether a wrapper gives other observations than the environment does.
    actions: list[int]
    meanings: list[str]  # The names that it gives its actions, as Atari games do.
    points: list[list[float]] | None  # If its actions are continuous, the value of each named one.
    digits: list[tuple[int, int]] | None  # Each reading's first value and count, if all are whole.
    readings: int  # How many numbers an observation holds. 0 for a picture.
    names: list[str]  # Those of the readings, by a Dict's keys. Empty where there is none.
    middles: list[float]  # Where to cut each reading in two, if the file does not say.
    is_discrete: bool  # Whether observations can serve as the states of a table.
    move_limit: int | None
    why_not_exact: str | None  # Why chances cannot be solved exactly, if they cannot.
    map: list[str] | None
    is_minigrid: bool
    has_lava: bool
    source: str  # A digest of its code.

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(count for _, count in self.digits or ())

    @property
    def state_count(self) -> int | None:
        return math.prod(self.shape) if self.digits else None

    def states(self) -> tuple[State, ...]:
        """Every state's name, in the order of an array's rows."""
        values = (map(str, range(first, first + count)) for first, count in self.digits or ())
        return tuple(map(",".join, product(*values)))
