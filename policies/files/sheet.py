"""Reads CSV and other delimited text into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from policies.errors import UserError, unknown
from policies.files.text import MB, read_text

MOST_BYTES = 64 * MB
_HEADER_WITHIN = 200  # Rows.
_SAMPLE_CHARACTERS = 50_000
# Quoted text, a number, or words with their spaces, as in "room 3".
_VALUE = re.compile(r'"[^"]*"|([A-Za-z#][^\t;|, \n]* +)*[^\t;|, \n]+')
_INVISIBLE = " \t\n\u00a0\u200b\ufeff"


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # Stripped of spaces, and of empty cells at the end.


class Record(NamedTuple):
    line: int
    cells: Mapping[str, str]  # By column name. A short row is filled with empty cells.


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: tuple[Row, ...]  # Every row that is not empty, including any title and header.
    delimiter: str

    def error(self, line: int, problem: str | Exception, column: str = "") -> UserError:
        place = f"{self.path}, line {line}" + (f", column {column}" if column else "")
        return UserError(f"{place}: {problem}")

    def records(self, required: Sequence[str], optional: Sequence[str] = ()) -> tuple[Record, ...]:
        """The rows under the header that names `required`, in any order and letter case.

        Rows above the header, repeats of it and other columns are skipped.
        """
        wanted = {fold(name): name for name in (*required, *optional)}
        header = max(
            self.rows[:_HEADER_WITHIN], key=lambda row: len(wanted.keys() & map(fold, row.cells))
        )
        names = [wanted.get(fold(cell)) for cell in header.cells]
        for name in wanted.values():
            if name in required and name not in names:
                problem = str(unknown("column", name, filter(None, header.cells)))
                raise self.error(header.line, problem.replace("Choose from", "The header has"))
            if names.count(name) > 1:
                raise self.error(header.line, f"Two columns are called {name!r}. Remove one.")
        records = []
        for row in self.rows:
            if row.line <= header.line or row.cells == header.cells:
                continue
            if len(row.cells) > len(names):
                raise self.error(
                    row.line,
                    f"This row has {len(row.cells)} cells, but the header has {len(names)}. "
                    f"Put quotes around any cell that holds {self.delimiter!r}.",
                )
            cells = row.cells + ("",) * (len(names) - len(row.cells))
            named = {name: cell for name, cell in zip(names, cells, strict=True) if name}
            records.append(Record(row.line, named))
        return tuple(records)


def read_sheet(path: Path) -> Sheet:
    text = read_text(path, MOST_BYTES)
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', text, re.IGNORECASE):  # Excel's own hint.
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(path, text[:_SAMPLE_CHARACTERS])
    rows = tuple(_rows(path, text, delimiter))
    if not rows:
        raise UserError(f"{path} is empty.")
    return Sheet(path, rows, delimiter)


def fold(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def _delimiter(path: Path, sample: str) -> str:
    from clevercsv import Sniffer  # It takes 70 ms to import, and most commands read no sheet.

    # The sniffer sees every value as 0, without padding. It would count each padding space as a
    # delimiter, split "0,5 1,5" at the commas, and spend a minute on a long word full of dots.
    sample = _VALUE.sub("0", sample)
    sample = re.sub(r" *([\t;|,\n ]) *", r"\1", sample).strip(" ")
    sample = re.sub(r"(?<=[\t;| ])0,0(?![0,])|(?<![0,])0,0(?=[\t;| ])", "0", sample)
    dialect = Sniffer().sniff(sample, delimiters="\t;|, ")
    if dialect is None:
        raise UserError(f"Cannot tell the delimiter of {path}. Name it in a first line, as: sep=;")
    return dialect.delimiter or "\t"  # A single column has none.


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # The added blank line is the last row, unless an open quote swallows it.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    line, last = 1, text.count("\n") + 2
    try:
        for raw in reader:
            if raw and reader.line_num == last:
                raise csv.Error
            cells = [cell.strip(_INVISIBLE) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line}: A quote is never closed, or a cell is far too long."
        ) from error
