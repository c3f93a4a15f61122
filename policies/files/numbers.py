"""Reads the numbers in a sheet, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from policies.files.sheet import Sheet

_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
_SPACED = re.compile(r"(?<=\d)[ '\u2019\u00a0\u202f](?=\d{3}(\D|$))")
_SWAP_MARKS = str.maketrans(".,", ",.")


@dataclass
class NumberReader:
    """Reads 1.234 or 1,234 with the decimal mark of the other numbers, or asks which is meant."""

    sheet: Sheet
    cells: Iterable[str]  # Only those of numeric columns: the label 0,0 shows no decimal comma.

    def read(self, cell: str, line: int, column: str, largest: float = math.inf) -> float:
        """A finite number. A reading above `largest` is too unlikely to ask about."""
        if _PLAIN.fullmatch(cell) and cell[-4:-3] != "." and math.isfinite(number := float(cell)):
            return number  # The usual case, twice as fast.
        readings = _readings(cell)
        if not readings or not math.isfinite(number := min(readings.values(), key=abs)):
            found = repr(cell[:60]) if cell else "an empty cell"
            raise self.sheet.error(line, f"Expected a number, but found {found}.", column)
        whole = max(readings.values(), key=abs)
        if whole == number:
            return number
        if len(marks := self._marks - {""}) == 1:
            return readings[marks.pop()]
        mark, other = ",." if "," in cell else ".,"
        # Where 1.234 is a thousand, spreadsheets save with semicolons or tabs, and its neighbours
        # are whole numbers. A decimal comma is usual only between semicolons.
        among_whole = "" in self._marks and self.sheet.delimiter not in ", "
        if abs(whole) <= largest and (among_whole or (mark == "," and self.sheet.delimiter != ";")):
            typed = f"{number:.3f}".replace(".", mark)
            problem = (
                f"{cell} could mean {whole:.0f} or {number:.3f}. In a text editor, change it to "
                f"{typed}{other}0 for the first, or to {typed}0 for the second."
            )
            raise self.sheet.error(line, problem, column)
        return number

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks of the unambiguous numbers, and "" if any number has no mark."""
        clear = (each for each in map(_readings, set(self.cells)) if len(set(each.values())) == 1)
        return {next(iter(each)) if len(each) == 1 else "" for each in clear}


def is_number(cell: str) -> bool:
    return bool(_readings(cell))


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark with which it is a number."""
    if not _PLAIN.fullmatch(cell):
        # Spreadsheets guard a cell as '-1 or ="-1", and accountants write (1).
        cell = re.sub(r'^\'|^="(.*)"$', r"\1", cell).replace("\u2212", "-").replace("\u2013", "-")
        cell = _SPACED.sub("", re.sub(r"^\(([\d.,]+)\)$", r"-\1", cell))
    return {
        mark: float(typed.replace(",", ""))
        for mark, typed in ((".", cell), (",", cell.translate(_SWAP_MARKS)))
        if (_GROUPED if "," in typed else _PLAIN).fullmatch(typed)
    }
