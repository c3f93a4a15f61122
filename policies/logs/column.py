"""A long column of names, in which each different name is stored once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from operator import itemgetter
from struct import Struct

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Column:
    names: tuple[str, ...]
    codes: Codes  # For each row, the position of its name.

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Column":
        builder = ColumnBuilder()
        builder.extend(tuple(cells))
        return builder.column()

    @classmethod
    def blank(cls, rows: int) -> "Column":
        return cls(("",), np.zeros(rows, np.int32))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.names[self.codes[row]]

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.names, count()))

    def equals(self, name: str) -> NDArray[np.bool_]:
        return self.codes == self.index.get(name, -1)

    def take(self, rows: NDArray[np.intp] | slice) -> "Column":
        return Column(self.names, self.codes[rows])

    def renamed(self, rename: Callable[[str], str]) -> "Column":
        """Names that become the same are merged."""
        new = Column.of(map(rename, self.names))
        return Column(new.names, new.codes[self.codes])

    def pruned(self) -> "Column":
        """Without the names that no row has."""
        used = np.bincount(self.codes, minlength=len(self.names)) > 0
        if used.all():
            return self
        names = tuple(map(self.names.__getitem__, np.flatnonzero(used).tolist()))
        return Column(names, (np.cumsum(used, dtype=np.int32) - 1)[self.codes])

    def then(self, other: "Column") -> "Column":
        """Its rows, followed by the other's. Its own names keep their codes."""
        index = self.index.copy()
        codes = np.array([index.setdefault(name, len(index)) for name in other.names], np.int32)
        return Column(tuple(index), np.concatenate((self.codes, codes[other.codes])))


class ColumnBuilder:
    """Adding a cell runs no Python code, which is what makes a million rows quick."""

    def __init__(self) -> None:
        # Codes are kept as bytes, since joining those is quicker than converting integers.
        self._codes: dict[str, bytes] = defaultdict(map(Struct("=i").pack, count()).__next__)
        self._buffer = bytearray()

    def extend(self, cells: Sequence[str]) -> None:
        if len(cells) > 1:
            self._buffer += b"".join(itemgetter(*cells)(self._codes))
        elif cells:  # For one key, itemgetter gives no tuple.
            self._buffer += self._codes[cells[0]]

    def column(self) -> Column:
        return Column(tuple(self._codes), np.frombuffer(self._buffer, np.int32))
