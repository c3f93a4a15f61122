"""Features made from the numbers of an observation, which a scenario file calls `readings`."""

from bisect import bisect
from dataclasses import dataclass
from typing import Literal

from policies.gym.description import Description

_MOST_VALUES = 64  # A whole number with more values than this is treated as a measurement.
_BANDS = {1: ("low", "high"), 2: ("low", "middle", "high")}


@dataclass(frozen=True)
class ObservationFeature:
    """One number of the observation. Cuts part it into low, perhaps middle, and high."""

    name: str
    cuts: tuple[float, ...]  # With none, each whole number is a value of its own.
    named_by: Literal["file", "stock", "position"]  # A Dict's key counts as the file's name.

    @classmethod
    def of(
        cls, description: Description, index: int, name: str = "", cuts: tuple[float, ...] = ()
    ) -> "ObservationFeature":
        """By default a measurement is cut in two, and so is a long range of whole numbers."""
        if not cuts and description.digits:
            first, count = description.digits[index]
            cuts = (first + count // 2,) if count > _MOST_VALUES else ()
        elif not cuts:
            cuts = (description.middles[index],)
        name = name or description.names[index]
        return cls(name or f"reading {index + 1}", cuts, "file" if name else "position")

    def value(self, number: float) -> str:
        return _BANDS[len(self.cuts)][bisect(self.cuts, number)] if self.cuts else str(int(number))
