"""Splits a log file, in CSV, JSON lines or Excel, into named columns."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice, repeat
from operator import iadd
from pathlib import Path
from typing import Any

import msgspec

from policies.errors import UserError
from policies.files.sheet import fold
from policies.files.text import MB, read_utf8
from policies.files.workbook import is_workbook, read_workbook
from policies.logs.column import Column, ColumnBuilder
from policies.logs.log import REQUIRED
from policies.progress import report

MOST_BYTES = 500 * MB
_MOST_COLUMNS = 200
_TITLE_LINES = 20
_CHUNK = 128  # Rows at a time. More would outlive the garbage collector's youngest generation.
_REPORT_EVERY = 400  # Chunks.
_OTHER_NAMES = {
    "episode": ("run", "episodeid", "runid"),
    "state": ("from", "observation", "obs"),
    "next_state": ("to", "newstate", "nextobservation", "nextobs"),
    "ending": ("outcome", "result"),
}


@dataclass(frozen=True)
class Cells:
    path: Path
    columns: dict[str, Column]  # Those of REQUIRED have those names.
    header: dict[str, str]  # Each column's name as it was typed.
    line_of: Callable[[int], int]  # A row's line in the file.

    def error(self, row: int, problem: str) -> UserError:
        return UserError(f"{self.path}, line {self.line_of(row)}: {problem}")


def read_cells(path: Path) -> Cells:
    if is_workbook(path):
        rows = (
            [cell.replace("\n", " ") for cell in row] for row in read_workbook(path, MOST_BYTES)
        )
        csv.writer(text := io.StringIO()).writerows(rows)
        return _delimited(path, text.getvalue().encode())
    data = read_utf8(path, MOST_BYTES)
    if b"\r\r\n" in data[:MB]:  # As `csv` writes on Windows, unless it is told otherwise.
        data = data.replace(b"\r\r\n", b"\n")
    if not (start := data[:MB].strip()):
        raise UserError(f"{path} is empty.")
    if start.startswith(b"["):
        raise UserError(f"{path} is one JSON list. Write one move on each line, with no brackets.")
    is_json = start.startswith(b"{") or path.suffix.casefold() in (".jsonl", ".ndjson")
    return _json_lines(path, data) if is_json else _delimited(path, data)


def _delimited(path: Path, data: bytes) -> Cells:
    title_lines, delimiter, header = _header(path, data)

    def reader(source: io.BytesIO) -> Any:
        lines = islice(io.TextIOWrapper(source, "utf-8"), title_lines + 1, None)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)

    def line_of(row: int | None) -> int:
        """Only an error needs a line, so it is found by reading again. None: the unreadable row."""
        rows, read = reader(io.BytesIO(data)), 0
        try:
            for _ in islice(rows, row):
                read = rows.line_num
        except csv.Error:
            pass
        return title_lines + 2 + read

    def fitted(cells: list[str], row: int) -> list[str]:
        if cells and cells[0].startswith("#") and len(cells) != len(header):
            cells = []
        if any(map(str.strip, cells[len(header) :])):
            raise UserError(
                f"{path}, line {line_of(row)}: This row has {len(cells)} cells, and the header has "
                f"{len(header)}. Put a value that holds {delimiter!r} in double quotes."
            )
        return [*cells, *repeat("", len(header))][: len(header)]

    source, builders = io.BytesIO(data), [ColumnBuilder() for _ in header]
    try:
        for number, chunk in enumerate(_chunks(path, reader(source), source, len(data))):
            if set(map(len, chunk)) != {len(header)}:
                chunk = [fitted(cells, row) for row, cells in enumerate(chunk, number * _CHUNK)]
            flat: list[str] = reduce(iadd, chunk, [])  # Slices of this are quicker than `zip`.
            for place, builder in enumerate(builders):
                builder.extend(flat[place :: len(header)])
    except csv.Error as error:
        problem = "A quote is never closed or has text after it, or a cell is far too long."
        raise UserError(f"{path}, line {line_of(None)}: {problem}") from error
    columns = [builder.column() for builder in builders]
    return _named(path, header, columns, line_of)


def _header(path: Path, data: bytes) -> tuple[int, str, list[str]]:
    """The lines above it, the delimiter and its cells. It is the line that names the columns."""
    lines = io.StringIO(data[:100_000].decode(errors="ignore"), None).readlines()[
        :_TITLE_LINES
    ] or [""]
    readings = (
        (number, mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True), []))
        for number, line in enumerate(lines)
        for mark in ",;\t| "
    )
    number, mark, cells = max(readings, key=lambda reading: len(_required_in(reading[2])))
    _check_names(f"{path}, line {number + 1}", cells)
    return number, mark, cells


def _json_lines(path: Path, data: bytes) -> Cells:
    source, rows = io.BytesIO(data), 0
    builders: dict[str, ColumnBuilder] = {}
    text = io.TextIOWrapper(source, "utf-8")
    for lines in _chunks(path, text, source, len(data)):
        moves = [_object(path, line, number) for number, line in enumerate(lines, rows + 1)]
        for key in dict.fromkeys(key for move in moves for key in move if key not in builders):
            if len(builders) == _MOST_COLUMNS:
                raise UserError(f"{path} has more than the limit of {_MOST_COLUMNS} keys.")
            builders[key] = ColumnBuilder()
            builders[key].extend([""] * rows)
        for key, builder in builders.items():
            cells = (move.get(key, "") for move in moves)
            builder.extend([cell if type(cell) is str else _text(cell) for cell in cells])
        rows += len(moves)
    _check_names(str(path), list(builders))
    columns = [builder.column() for builder in builders.values()]
    return _named(path, list(builders), columns, lambda row: row + 1)


def _object(path: Path, line: str, number: int) -> dict[str, Any]:
    try:
        try:
            move = msgspec.json.decode(line) if line.strip() else {}
        except msgspec.DecodeError:
            move = json.loads(line)  # Python writes NaN, which strict JSON lacks.
    except (ValueError, RecursionError):
        move = None
    if not isinstance(move, dict):
        raise UserError(
            f"{path}, line {number}: This is not a whole JSON object. Write each move on one line."
        )
    return {**move.pop("features"), **move} if isinstance(move.get("features"), dict) else move


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


def _chunks(path: Path, rows: Iterator[Any], source: io.BytesIO, size: int) -> Iterator[list[Any]]:
    for number, chunk in enumerate(iter(lambda: list(islice(rows, _CHUNK)), []), 1):
        if number % _REPORT_EVERY == 0:
            report(f"Reading {path.name}", source.tell() / size)
        yield chunk


def _required_in(header: Sequence[str]) -> dict[str, int]:
    """The position of each required column that is there, under its own name or another."""
    folded = [fold(cell.strip()) for cell in header]
    return {
        name: folded.index(typed)
        for name in REQUIRED
        for typed in reversed((fold(name), *_OTHER_NAMES.get(name, ())))
        if typed in folded
    }


def _check_names(place: str, header: Sequence[str]) -> None:
    if missing := [name for name in REQUIRED if name not in _required_in(header)]:
        raise UserError(
            f"{place}: Found no column called {' or '.join(missing)}. A log names these columns: "
            f"{', '.join(REQUIRED)}."
        )
    if len(header) > _MOST_COLUMNS:
        raise UserError(f"{place}: There are more than the limit of {_MOST_COLUMNS} columns.")
    folded = [fold(cell.strip()) for cell in header]
    for cell, name in zip(header, folded, strict=True):
        if name and folded.count(name) > 1:
            raise UserError(f"{place}: Two columns are called {cell.strip()!r}. Rename one.")


def _named(
    path: Path, header: list[str], columns: list[Column], line_of: Callable[[int], int]
) -> Cells:
    """A column with no name, such as the index that pandas writes, is left out."""
    required = {position: name for name, position in _required_in(header).items()}
    kept = {required.get(n, cell.strip()): n for n, cell in enumerate(header) if cell.strip()}
    typed = {name: header[n] for name, n in kept.items()}
    return Cells(path, {name: columns[n] for name, n in kept.items()}, typed, line_of)
