"""Continuous actions, and the named points by which a visitor speaks of them."""

from __future__ import annotations

import importlib
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Union

from . import spaces
from .fault import Fault


class Control(NamedTuple):
    """A continuous action, carried out as it is. As a number, it is its nearest named point."""

    position: int
    value: tuple[float, ...]

    def __index__(self) -> int:
        return self.position

    def __int__(self) -> int:
        return self.position


Played = Union[int, Control]  # noqa: UP007  # A position alone plays the named point itself.


def decoded(actions: Iterable[Any]) -> tuple[Played, ...]:
    """Actions that came as JSON, which makes a list of each Control."""
    return tuple(a if isinstance(a, int) else Control(a[0], tuple(a[1])) for a in actions)


class Points:
    """Named points in a Box of actions. By default they are zero and the two ends of each axis."""

    def __init__(self, space: Any, given: dict[str, list[float]] | None) -> None:
        self.numpy, self._space = importlib.import_module("numpy"), space
        self.low, self.high = spaces.flat(space.low), spaces.flat(space.high)
        for name, value in (given or {}).items():
            self._check(name, value)
        self.values = list(given.values()) if given else self._ends()
        spans = [high - self.low[axis] for axis, high in enumerate(self.high)]
        self._spans = self.numpy.array([span if 0 < span < math.inf else 1 for span in spans])
        self._scaled = self.numpy.array(self.values) / self._spans

    def distances(self, values: Any) -> Any:
        """For each action, its squared distance from each point. Every axis has the same weight."""
        scaled = values / self._spans
        return ((scaled[..., None, :] - self._scaled) ** 2).sum(-1)

    def array(self, action: Played) -> Any:
        """What the environment's `step` is given."""
        value = action.value if isinstance(action, Control) else self.values[action]
        return self.numpy.array(value, self._space.dtype).reshape(self._space.shape)

    def _ends(self) -> list[list[float]]:
        if not all(map(math.isfinite, self.low + self.high)):
            raise Fault(
                f"The environment's actions, {self._space}, have no ends to name. Name some "
                "under `actions`, each with its `value`."
            )
        rest = [min(max(0.0, low), self.high[axis]) for axis, low in enumerate(self.low)]
        lows, highs = (
            [[*rest[:axis], end, *rest[axis + 1 :]] for axis, end in enumerate(ends)]
            for ends in (self.low, self.high)
        )
        return [*(p for p in lows if p != rest), rest, *(p for p in highs if p != rest)]

    def _check(self, name: str, value: Sequence[float]) -> None:
        if len(value) != len(self.low):
            raise Fault(
                f"The `value` of the action {name!r} has {len(value)} numbers, but an action here "
                f"has {len(self.low)}. Write decimals with a point, as in [0.5]."
            )
        stored = self.numpy.array(value, self._space.dtype).tolist()  # As 0.4 is in the bounds.
        for axis, number in enumerate(stored):
            if not self.low[axis] <= number <= self.high[axis]:
                raise Fault(
                    f"The `value` of the action {name!r} holds {value[axis]:g}, but that axis "
                    f"goes from {self.low[axis]:g} to {self.high[axis]:g}."
                )
