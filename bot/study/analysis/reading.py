"""Reads ratings from a study's database or from a table, and names each faulty row."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from bot.study.analysis.published import published
from bot.study.analysis.ratings import Ratings
from bot.study.collect.database import is_database
from bot.study.collect.export import CORE, ratings_table
from bot.study.collect.store import Study
from bot.study.design.frozen import CONDITIONS, FORMS, HIGHEST, LOWEST, Design
from policies.errors import UserError, unknown
from policies.files.numbers import NumberReader
from policies.files.sheet import Record, Row, Sheet, fold, read_sheet

SIMULATED = "simulated"  # A column's name, and the prefix of simulated participants' names.
_MOST_FAULTS = 10
_MISSING = {"", "na", "n/a", "nan", "null", "none", "#n/a", "-"}
_FLAGS = dict.fromkeys(("yes", "true", "1"), True) | dict.fromkeys(("no", "false", "0"), False)
_STYLES = {name: name for name in CONDITIONS} | {"human-like": "human", "state-based": "state"}
_FORMS = {name: name for name in FORMS}
_MEASURE = re.compile(r"scale_[a-z_]+|item_[a-z_]+_\d+r?")
_RANGES = {"prediction_correct": (0, 1), "prediction_chance": (0, 1), "age": (0, 150)}
_DAY = 86_400  # Seconds. Nobody takes longer, so 612.345 has a decimal point.

Meaning = TypeVar("Meaning")


def read_ratings(path: Path) -> tuple[Ratings, Design | None]:
    """The ratings, and from a database, the design that they were given under."""
    if not is_database(path):
        return _ratings(read_sheet(path)), None
    study = Study.open(path)
    columns, rows = ratings_table(study.design, study.participants())
    # Read through the exported table, so that the database and its export cannot disagree.
    cells = [columns, *(["" if r.get(c) is None else str(r[c]) for c in columns] for r in rows)]
    sheet = Sheet(path, tuple(Row(line, tuple(c)) for line, c in enumerate(cells, 1)), ",")
    return _ratings(sheet), study.design


def _ratings(sheet: Sheet) -> Ratings:
    header = next((row.cells for row in sheet.rows if "rating" in map(fold, row.cells)), ())
    names = (re.sub(r"[\s-]+", "_", cell.casefold()) for cell in header)
    measures = [name for name in names if _MEASURE.fullmatch(name)]
    optional = ["finished", "professional", SIMULATED, *_RANGES, *measures]
    records = sheet.records(CORE, optional)
    reader = _Reader(sheet, records, measures)
    rows, faults = [], []
    for record in records:
        try:
            rows.append(reader.read(record))
        except UserError as fault:
            faults.append(str(fault))
    if faults:
        more = len(faults) - _MOST_FAULTS
        rest = [f"And {more:,} more rows like these."] if more > 0 else []
        raise UserError("\n".join([*faults[:_MOST_FAULTS], *rest]))
    if all(math.isnan(row["rating"]) for row in rows):
        raise UserError(f"{sheet.path} holds no ratings yet.")
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    core = {name: columns.pop(name) for name in ("person", "finished", *CORE[1:])}
    simulated = bool(columns.pop(SIMULATED).any())
    return Ratings(**core, extras=columns, simulated=simulated)


class _Reader:
    """Reads rows in order, and checks that each agrees with the rows above it."""

    def __init__(self, sheet: Sheet, records: Sequence[Record], measures: list[str]) -> None:
        self._sheet = sheet
        self._ranges = _RANGES | dict.fromkeys(measures, (-math.inf, math.inf))
        numeric = ("expertise", "seconds", "rating", *self._ranges)
        self._numbers = NumberReader(sheet, (r.cells.get(c, "") for r in records for c in numeric))
        self._people: dict[str, int] = {}
        self._spellings = {name: name for name in published().situations}
        self._rated: dict[tuple[str, str], int] = {}
        self._said: dict[tuple[str, str], tuple[str, Record]] = {}

    def read(self, record: Record) -> dict[str, Any]:
        cells = record.cells
        who, situation = self._text(record, "participant"), self._text(record, "situation")
        situation = self._spellings.setdefault(situation.casefold(), situation)
        row: dict[str, Any] = {
            "person": self._people.setdefault(who, len(self._people)),
            "expertise": self._number(record, "expertise", LOWEST, HIGHEST),
            "seconds": self._number(record, "seconds", 0, math.inf),
            "situation": situation,
            "style": self._word(record, "style", _STYLES),
            "form": self._word(record, "form", _FORMS),
            "rating": self._number(record, "rating", LOWEST, HIGHEST),
            "finished": self._flag(record, "finished") != 0,
            SIMULATED: self._flag(record, SIMULATED) == 1 or who.casefold().startswith(SIMULATED),
            "professional": self._flag(record, "professional"),
        }
        for column in (column for column in self._ranges if column in cells):
            row[column] = self._number(record, column, *self._ranges[column])

        first = self._rated.setdefault((who, situation), record.line)
        if first != record.line:
            problem = f"Duplicate: {who!r} also rated {situation!r} in row {first}. Remove one."
            raise self._fault(record, problem)
        for column in ("expertise", "seconds", "finished"):
            self._agree(record, column, row[column], f"participant {who!r}")
        self._agree(record, "form", row["form"], f"situation {situation!r}")
        marked, top = self._said.setdefault((SIMULATED, ""), (str(row[SIMULATED]), record))
        if marked != str(row[SIMULATED]):
            problem = f"Only one of this row and row {top.line} is simulated. Keep them apart."
            raise self._fault(record, problem)
        return row

    def _agree(self, record: Record, column: str, value: object, owner: str) -> None:
        said, first = self._said.setdefault((column, owner), (str(value), record))
        if said != str(value):
            raise self._fault(
                record,
                f"{column} is {record.cells[column]!r}, but {first.cells[column]!r} in row "
                f"{first.line}, for the same {owner}. Make them agree.",
            )

    def _text(self, record: Record, column: str) -> str:
        if not record.cells[column]:
            raise self._fault(record, f"The {column} is missing. Fill it in, or remove the row.")
        # Normalised, so that a no-break space or a split accent does not make a second participant.
        return " ".join(unicodedata.normalize("NFKC", record.cells[column]).split())

    def _word(self, record: Record, column: str, known: Mapping[str, Meaning]) -> Meaning:
        typed = self._text(record, column)
        for word, meaning in known.items():
            if fold(word) == fold(typed):
                return meaning
        raise self._fault(record, unknown(f"{column} value", typed, known))

    def _flag(self, record: Record, column: str) -> float:
        if record.cells.get(column, "").casefold() in _MISSING:
            return math.nan
        return float(self._word(record, column, _FLAGS))

    def _number(self, record: Record, column: str, lowest: float, highest: float) -> float:
        cell = record.cells[column]
        if cell.casefold() in _MISSING:
            return math.nan
        number = self._numbers.read(cell, record.line, column, _DAY if column == "seconds" else 0)
        if not lowest <= number <= highest:
            span = f"from {lowest} to {highest}" if highest < math.inf else f"{lowest} or more"
            problem = f"The {column} {cell} is out of range: it must be {span}. Correct it."
            raise self._fault(record, problem)
        return number

    def _fault(self, record: Record, problem: str | Exception) -> UserError:
        return UserError(f"{self._sheet.path}, row {record.line}: {problem}")
