"""Named features of an observation's numbers."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from policies.gym.description import Description

_MOST_VALUES = 64  # A whole number with more values than this is treated as a measurement.
_BANDS = {1: ("low", "high"), 2: ("low", "middle", "high")}


@dataclass(frozen=True)
class Reading:
    """One number of the observation. Cuts part it into low, perhaps middle, and high."""

    name: str
    clauses: Mapping[str, str]
    cuts: tuple[float, ...] = ()  # None: each whole number is a value of its own.

    def value(self, number: float) -> str:
        if not self.cuts:
            return str(int(number))
        return _BANDS[len(self.cuts)][bisect(self.cuts, number)]


def banded(name: str, cuts: Sequence[float], *clauses: str) -> Reading:
    return Reading(name, dict(zip(_BANDS[len(cuts)], clauses, strict=True)), tuple(cuts))


def plain_reading(
    description: Description, index: int, name: str | None = None, cuts: Sequence[float] = ()
) -> Reading:
    """The best that can be said from the reading's name, or without one."""
    subject = f"the {name}" if name else f"reading {index + 1}"
    name = name or subject
    if description.digits and not cuts:
        first, count = description.digits[index]
        if count <= _MOST_VALUES:
            values = map(str, range(first, first + count))
            return Reading(name, {value: f"{subject} is {value}" for value in values})
        cuts = (first + count // 2,)
    low, high = (cuts[0], cuts[-1]) if cuts else (0, 0)
    middle = [f"{subject} is from {low:g} to {high:g}"] if len(cuts) == 2 else []
    below, above = f"{subject} is below {low:g}", f"{subject} is {high:g} or more"
    return banded(name, cuts or (0,), below, *middle, above)
