"""A Q-table that is looked up by the bin of each continuous reading."""

from __future__ import annotations

import base64
import math
import zlib
from array import array
from bisect import bisect_right
from typing import Any

from . import spaces
from .agents import Policy, Prediction, greedy
from .environment import Environment

_LARGEST = 1e300  # JSON has no infinity.


def bounds(space: Any) -> list[list[float]]:
    """The lowest and highest value of each reading. A whole number owns the span around it."""
    digits = spaces.digits(space)
    if digits:
        return [[first - 0.5, first + count - 0.5] for first, count in digits]
    if hasattr(space, "spaces"):
        parts = space.spaces.values() if hasattr(space.spaces, "values") else space.spaces
        return [pair for part in parts for pair in bounds(part)]
    lows, highs = spaces.flat(space.low), spaces.flat(space.high)
    return [[max(low, -_LARGEST), min(highs[n], _LARGEST)] for n, low in enumerate(lows)]


def load(world: Environment, cuts: list[list[float]], q: str) -> Policy:
    """`q` holds the packed table. A value that was never learned ranks at 0."""
    values, count = array("d", zlib.decompress(base64.b64decode(q))), len(world.actions)

    def predict(run: Any) -> Prediction:
        cell = 0
        for axis, reading in enumerate(run.readings):
            cell = cell * (len(cuts[axis]) + 1) + bisect_right(cuts[axis], reading)
        row = [None if math.isnan(v) else v for v in values[cell * count : (cell + 1) * count]]
        return Prediction(greedy([value or 0.0 for value in row]), row)

    return lambda runs: [predict(run) for run in runs]
