"""Observations as numbers and names. Spaces are known by their attributes, not their classes."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from .fault import Fault

MOST_READINGS = 32  # A larger observation is a picture, of which single numbers say nothing.
MOST_ACTIONS = 1000


def _inner(space: Any) -> list[Any] | None:
    spaces = getattr(space, "spaces", None)
    return list(spaces.values() if isinstance(spaces, Mapping) else spaces) if spaces else None


def is_discrete(space: Any) -> bool:
    return hasattr(space, "n") and not getattr(space, "shape", None)


def is_continuous(space: Any) -> bool:
    return hasattr(space, "low") and space.dtype.kind == "f"


def action_numbers(space: Any) -> range:
    if not is_discrete(space):
        raise Fault(
            f"The environment's actions, {space}, are neither Discrete nor a Box of real numbers. "
            "Wrap it in a gymnasium.ActionWrapper that offers one of those."
        )
    if space.n > MOST_ACTIONS:
        raise Fault(f"The environment has {space.n:,} actions. The limit is {MOST_ACTIONS:,}.")
    first = int(getattr(space, "start", 0))
    return range(first, first + int(space.n))


def digits(space: Any) -> list[tuple[int, int]] | None:
    """The first value and the count of values of each reading, if all are whole numbers."""
    inner = _inner(space)
    found: list[tuple[int, int]] = []
    if inner:
        for part in map(digits, inner):
            if part is None:
                return None
            found += part
    elif is_discrete(space):
        found = [(int(getattr(space, "start", 0)), int(space.n))]
    elif not 0 < width(space) <= MOST_READINGS:
        return None
    elif hasattr(space, "nvec"):
        firsts = flat(getattr(space, "start", space.nvec * 0))
        found = [(firsts[i], count) for i, count in enumerate(flat(space.nvec))]
    elif hasattr(space, "n"):
        found = [(0, 2)] * width(space)
    elif hasattr(space, "low") and space.dtype.kind in "iub":
        highs = flat(space.high)
        found = [(int(low), highs[i] - low + 1) for i, low in enumerate(flat(space.low))]
    return found if 0 < len(found) <= MOST_READINGS else None


def width(space: Any) -> int:
    """How many numbers an observation holds, or 0 if it holds something else."""
    inner = _inner(space)
    if inner:
        widths = [width(part) for part in inner]
        return sum(widths) if all(widths) else 0
    shape = () if is_discrete(space) else getattr(space, "shape", None)
    if shape is None:
        return 0
    count = 1
    for size in shape:
        count *= int(size)
    return count


def names(space: Any, name: str = "") -> list[str]:
    """A name for each number, from the keys of a Dict. Those of a long vector have none."""
    inner = getattr(space, "spaces", None)
    if isinstance(inner, Mapping):
        return [n for key in inner for n in names(inner[key], f"{name} {key}".strip())]
    count = width(space)
    if count == 1:
        return [name]
    return [f"{name} {n + 1}" if name and count <= 3 else "" for n in range(count)]


def middles(space: Any) -> list[float]:
    """Where to cut each number in two: at 0 if it has both signs, or else in the middle."""
    inner = _inner(space)
    if inner:
        return [middle for part in inner for middle in middles(part)]
    if not hasattr(space, "low"):
        firsts = digits(space) or [(0, 0)] * width(space)
        return [first + count // 2 for first, count in firsts]
    bounds = [(low, flat(space.high)[n]) for n, low in enumerate(flat(space.low))]
    return [
        float(f"{(low + high) / 2:.3g}") if not low < 0 < high and high - low < 1e30 else 0
        for low, high in bounds
    ]


def flat(value: Any, space: Any = None) -> list[Any]:
    """The plain numbers in a value. Those of a dictionary come in the order of its space."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        spaces = getattr(space, "spaces", None) or dict.fromkeys(value)
        return [number for key in spaces for number in flat(value[key], spaces[key])]
    if isinstance(value, (list, tuple)):
        return [number for part in value for number in flat(part)]
    return [value]


def digest(value: Any) -> str:
    """Equal for equal observations, whatever they hold."""
    if isinstance(value, Mapping):
        raw = repr([(key, digest(value[key])) for key in sorted(value)]).encode()
    elif isinstance(value, (list, tuple)):
        raw = repr([digest(part) for part in value]).encode()
    else:
        raw = value.tobytes() if getattr(value, "ndim", 0) else repr(flat(value)).encode()
    return hashlib.sha256(raw).hexdigest()[:12]
