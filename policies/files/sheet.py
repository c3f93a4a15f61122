"""Reads CSV, other delimited text and Excel workbooks into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from policies.errors import UserError
from policies.files.text import MB, read_text
from policies.files.workbook import is_workbook, read_workbook

MOST_BYTES = 64 * MB
_SAMPLE_CHARACTERS = 50_000
_TITLE_LINES = 10
# Quoted text, a date with its time, a labelled point as in "1 - Poor", words with their spaces as
# in "room 3", or a number.
_VALUE = re.compile(
    r'"[^"]*"'
    r"|(\d[\d/.-]+ (?=\d\d?:\d\d)|\d+ [-=(] ?(?=[A-Za-z]))[^\t;|,\n]+"
    r"|(\(?[A-Za-z#][^\t;|, \n]* +)*[^\t;|, \n]+"
)
_NUMBERS = re.compile(r"([-+]?\d[\d.,eE+-]*[\t;| ]+)+[-+]?\d[\d.,eE+-]*")
INVISIBLE = " \t\n\u00a0\u200b\ufeff"


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # Stripped of spaces, and of empty cells at the end.


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: tuple[Row, ...]  # Every row that is not empty, including any title and header.
    delimiter: str

    def error(self, line: int, problem: str | Exception, column: str = "") -> UserError:
        place = f"{self.path}, line {line}" + (f", column {column}" if column else "")
        return UserError(f"{place}: {problem}")


def read_sheet(path: Path) -> Sheet:
    if is_workbook(path):  # Its numbers come with a decimal point, as they do between commas.
        rows = (_row(*numbered) for numbered in enumerate(read_workbook(path, MOST_BYTES), 1))
        sheet = Sheet(path, tuple(row for row in rows if row.cells), ",")
    else:
        sheet = _delimited(path)
    if not sheet.rows:
        raise UserError(f"{path} is empty.")
    return sheet


def _delimited(path: Path) -> Sheet:
    text = read_text(path, MOST_BYTES)
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', text, re.IGNORECASE):  # Excel's own hint.
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(path, text[:_SAMPLE_CHARACTERS])
    return Sheet(path, tuple(_rows(path, text, delimiter)), delimiter)


def fold(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def _delimiter(path: Path, sample: str) -> str:
    from clevercsv import Sniffer  # It takes 70 ms to import, and most commands read no sheet.

    # The punctuation of a few title lines would outvote a still shorter table of numbers.
    lines = [line.strip() for line in sample.splitlines() if line.strip()]
    numbers = list(takewhile(_NUMBERS.fullmatch, reversed(lines)))
    if numbers and len(numbers) < len(lines) - len(numbers) <= _TITLE_LINES:
        sample = "\n".join(numbers)
    # The sniffer sees every value as 0, without padding. It would count each padding space as a
    # delimiter, split "0,5 1,5" at the commas, and spend a minute on a long word full of dots.
    sample = _VALUE.sub("0", sample)
    sample = re.sub(r" *([\t;|,\n ]) *", r"\1", sample).strip(" ")
    sample = re.sub(r"(?<=[\t;| ])0,0(?![0,])|(?<![0,])0,0(?=[\t;| ])", "0", sample)
    dialect = Sniffer().sniff(sample, delimiters="\t;|, ")
    if dialect is None:
        raise UserError(f"Cannot tell the delimiter of {path}. Name it in a first line, as: sep=;")
    return dialect.delimiter or "\t"  # A single column has none.


def _row(line: int, raw: list[str]) -> Row:
    cells = [cell.strip(INVISIBLE) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, tuple(cells))


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # The added blank line is the last row, unless an open quote swallows it.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    line, last = 1, text.count("\n") + 2
    try:
        for raw in reader:
            if raw and reader.line_num == last:
                raise csv.Error
            if (row := _row(line, raw)).cells:
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line}: A quote is never closed, or a cell is far too long."
        ) from error
