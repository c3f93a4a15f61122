"""Ratings as columns, ready for the statistics."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.study.analysis.published import published
from bot.study.analysis.statistics import Mask, Numbers, People, person_means
from bot.study.design.frozen import HIGHEST, LOWEST

GROUPS = {"non-experts": (0, 2), "experts": (8, 10)}  # By expertise, as in the paper.


@dataclass(frozen=True)
class Ratings:
    """Every array has an entry for each rating. A missing number is NaN."""

    person: People
    expertise: Numbers
    seconds: Numbers
    finished: Mask
    situation: NDArray[np.str_]
    style: NDArray[np.str_]
    form: NDArray[np.str_]
    rating: Numbers
    extras: Mapping[str, Numbers] = field(default_factory=dict)  # Other columns, by name.
    simulated: bool = False
    scale: tuple[float, float] = (LOWEST, HIGHEST)
    order: tuple[str, ...] = ()  # The conditions, where the researcher has listed them.
    lacks: frozenset[str] = frozenset()  # Which of expertise, seconds and form the file has not.
    printed: frozenset[str] = frozenset()  # The situations that showed the paper's own stimuli.
    warnings: tuple[str, ...] = ()  # What may make the results wrong.
    notes: tuple[str, ...] = ()  # How the file was read, and what had to be skipped.

    @property
    def midpoint(self) -> float:
        return sum(self.scale) / 2

    @property
    def is_the_papers(self) -> bool:
        """Whether the stimuli were the paper's eight and no others, so that its means compare."""
        return len(self.printed) == len(published().situations) and self.printed >= set(
            self.situation
        )

    @property
    def groups(self) -> tuple[str, ...]:
        return () if "expertise" in self.lacks else tuple(GROUPS)

    @property
    def people(self) -> int:
        return len(np.unique(self.person))

    def where(self, rows: Mask) -> "Ratings":
        kept: dict[str, Any] = {
            name: column[rows]
            for name, column in vars(self).items()
            if isinstance(column, np.ndarray)
        }
        extras = {name: column[rows] for name, column in self.extras.items()}
        return replace(self, extras=extras, **kept)

    def group(self, name: str) -> Mask:
        lowest, highest = GROUPS[name]
        return (self.expertise >= lowest) & (self.expertise <= highest)

    def means(self, values: Numbers, rows: Mask) -> Numbers:
        """The mean over these rows of each person who has any."""
        means = person_means(self.person, values, rows)
        return means[~np.isnan(means)]

    def per_person(self, column: Numbers) -> Numbers:
        """One value for each person who has one, from a column that repeats it."""
        values = column[np.unique(self.person, return_index=True)[1]]
        return values[~np.isnan(values)]
