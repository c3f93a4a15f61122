"""Reads ratings from a study's database or from a table, and names each faulty row."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from bot.study.analysis.layout import MEASURE, SIMULATED, Layout
from bot.study.analysis.published import published
from bot.study.analysis.ratings import Ratings
from bot.study.analysis.table import Entry, Table
from bot.study.collect.database import is_database
from bot.study.collect.export import CHECKS_FAILED, CORE, ratings_table
from bot.study.collect.store import Study
from bot.study.design.frozen import CONDITIONS, FORMS, HIGHEST, LOWEST, Design
from policies.errors import UserError, unknown
from policies.files.numbers import NumberReader, is_number
from policies.files.sheet import Row, Sheet, fold, read_sheet

_MOST_FAULTS = 10
_MOST_CONDITIONS = 12
_FLAGS = dict.fromkeys(("yes", "true", "1"), True) | dict.fromkeys(("no", "false", "0"), False)
_STYLES = {name: name for name in CONDITIONS} | {"humanlike": "human", "statebased": "state"}
_FORMS = {name: name for name in FORMS}
_RANGES = {
    "prediction_correct": (0, 1),
    "prediction_chance": (0, 1),
    "age": (0, 150),
    CHECKS_FAILED: (0, math.inf),
}
_DAY = 86_400  # Seconds. Nobody takes longer, so 612.345 has a decimal point.
# A point with its label, as in "1 - Not at all", "7 (Very much)" and "(Very much) 7".
_LABELLED = re.compile(r"(-?\d+)(?: *[-\u2013=:(]|\.? ) *[^\W\d]\D*|\D+[ )(](-?\d+)\)?")
_SKIPPED = {
    "seconds": "nobody is excluded as too fast",
    "expertise": "experts and non-experts are not compared",
    "form": "standalone and counterfactual explanations are not compared",
}

Meaning = TypeVar("Meaning")


def read_ratings(path: Path, layout: Layout | None = None) -> tuple[Ratings, Design | None]:
    """The ratings, and from a database, the design that they were given under."""
    layout = layout or Layout()
    if not is_database(path):
        return _ratings(read_sheet(path), layout), None
    if layout != Layout():
        raise UserError(
            f"{path} is a study, which knows its own columns and scale. Leave out --condition, "
            "--column, --check, --scale and --missing."
        )
    study = Study.open(path)
    columns, rows = ratings_table(study.design, study.participants())
    # Read through the exported table, so that the database and its export cannot disagree.
    cells = [columns, *(["" if r.get(c) is None else str(r[c]) for c in columns] for r in rows)]
    sheet = Sheet(path, tuple(Row(line, tuple(c)) for line, c in enumerate(cells, 1)), ",")
    ratings, least = _ratings(sheet, layout), study.design.youngest
    if young := int((ratings.per_person(ratings.extras["age"]) < least).sum()):
        warning = f"Participants who gave an age under {least}: {young}. `study erase` removes one."
        ratings = replace(ratings, warnings=(*ratings.warnings, warning))
    return ratings, study.design


def _ratings(sheet: Sheet, layout: Layout) -> Ratings:
    table = Table(sheet, layout)
    entries = list(table.entries())
    reader = _Reader(sheet, entries, layout)
    rows, faults = [], dict[int, str]()
    for entry in entries:
        try:
            rows.append(reader.read(entry))
        except UserError as fault:
            faults.setdefault(entry.line, str(fault))
    if faults:
        more = len(faults) - _MOST_FAULTS
        rest = [f"And {more:,} more rows like these."] if more > 0 else []
        raise UserError("\n".join([*list(faults.values())[:_MOST_FAULTS], *rest]))
    if all(math.isnan(row["rating"]) for row in rows):
        raise UserError(f"{sheet.path} holds no ratings yet.")
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    if (count := len(set(columns["style"]) - {""})) > _MOST_CONDITIONS:
        raise UserError(
            f"{sheet.path} has {count} conditions, and at most {_MOST_CONDITIONS} can be compared. "
            "Is the style in another column? Name it with --column style=COLUMN."
        )
    core: dict[str, Any] = {name: columns.pop(name) for name in ("person", "finished", *CORE[1:])}
    simulated, own = bool(columns.pop(SIMULATED).any()), columns.pop("own_stimulus")
    printed = set(published().situations) & set(core["situation"]) - set(core["situation"][own])
    if reader.scale != (LOWEST, HIGHEST) or not set(core["style"]) <= {"human", "technical", ""}:
        printed = set()
    ratings = Ratings(
        **core,
        extras=columns,
        simulated=simulated,
        scale=reader.scale,
        lacks=frozenset(column for column in _SKIPPED if not table.has(column)),
        printed=frozenset(printed),
        notes=(*table.notes, *_notes(table, layout)),
        order=tuple(map(reader.style, layout.conditions)),
    )
    return replace(ratings, warnings=tuple(_warnings(ratings, table, layout)))


def _notes(table: Table, layout: Layout) -> Iterator[str]:
    if not table.has("participant"):
        yield "There is no participant column, so each row counts as one person."
    for column, skipped in _SKIPPED.items():
        if not table.has(column) and not (column == "form" and layout.conditions):
            yield f"There is no {column} column, so {skipped}. See --column {column}=COLUMN."


def _warnings(ratings: Ratings, table: Table, layout: Layout) -> Iterator[str]:
    """Signs that numbers are on another scale. Our own exports are known to be on ours."""
    lowest, highest = np.nanmin(ratings.rating), np.nanmax(ratings.rating)
    if not layout.scale and not table.has("staged_from"):
        seven = highest == 7 and lowest >= 1
        if highest <= 5 or seven:
            top = 7 if seven else 5
            yield (
                f"No rating exceeds {top}, but they are read as from 0 to 10 and tested against 5. "
                f"If your scale is another, say so, as in --scale 1-{top}."
            )
    if "expertise" in layout.columns and not ratings.group("experts").any():
        yield "Expertise is read as from 0 to 10, on which nobody is an expert (8 or more)."


class _Reader:
    """Reads entries in order, and checks that each agrees with those above it."""

    def __init__(self, sheet: Sheet, entries: Sequence[Entry], layout: Layout) -> None:
        self._sheet, self._layout = sheet, layout
        self.scale = layout.scale or (LOWEST, HIGHEST)
        measures = filter(MEASURE.fullmatch, entries[0].cells if entries else ())
        self._ranges = _RANGES | dict.fromkeys(measures, (-math.inf, math.inf))
        numeric = ("expertise", "seconds", "rating", *self._ranges)
        self._numbers = NumberReader(sheet, (e.cells.get(c, "") for e in entries for c in numeric))
        self._people: dict[str, int] = {}
        self._spellings = {name: name for name in published().situations}
        self._styles: dict[str, str] = {}
        self._style_counts = Counter(self.style(entry.cells["style"]) for entry in entries)
        self._crossed = bool(layout.conditions) or _is_crossed(entries)
        self._rated: dict[tuple[str, str, str], int] = {}
        self._said: dict[tuple[str, str], tuple[str, Entry]] = {}

    def style(self, typed: str) -> str:
        """One spelling for each condition: ours, or else the file's first."""
        name = _normal(typed)
        return _STYLES.get(re.sub(r"[^\w+]|_", "", name.casefold())) or self._styles.setdefault(
            name.casefold(), name
        )

    def read(self, entry: Entry) -> dict[str, Any]:
        cells = entry.cells
        who, situation = self._text(entry, "participant"), self._text(entry, "situation")
        situation = self._spellings.setdefault(situation.casefold(), situation)
        rating = self._rating(entry)
        row: dict[str, Any] = {
            "person": self._people.setdefault(who, len(self._people)),
            "expertise": self._number(entry, "expertise", LOWEST, HIGHEST),
            "seconds": self._number(entry, "seconds", 0, math.inf),
            "situation": situation,
            # Someone who left early may have been given no condition.
            "style": "" if math.isnan(rating) and not cells["style"] else self._style(entry),
            "form": self._word(entry, "form", _FORMS) if "form" in cells else "",
            "rating": rating,
            "finished": self._flag(entry, "finished") != 0,
            SIMULATED: self._flag(entry, SIMULATED) == 1 or who.casefold().startswith(SIMULATED),
            "professional": self._flag(entry, "professional"),
            "own_stimulus": cells.get("staged_from", "").casefold() not in ("paper", ""),
        }
        for column in (column for column in self._ranges if column in cells):
            row[column] = self._number(entry, column, *self._ranges[column])
        if entry.checks:
            wrong = sum(_is_wrong(given, right) for given, right in entry.checks)
            row[CHECKS_FAILED] = np.nansum([row.get(CHECKS_FAILED, 0.0), wrong])

        rated = who, situation, row["style"] if self._crossed else ""
        if (first := self._rated.setdefault(rated, entry.line)) != entry.line:
            problem = f"Duplicate: {who!r} also rated {situation!r} in row {first}. Remove one."
            raise self._fault(entry, problem)
        for column in ("expertise", "seconds", "finished"):
            self._agree(entry, column, row[column], f"participant {who!r}")
        self._agree(entry, "form", row["form"], f"situation {situation!r}")
        marked, top = self._said.setdefault((SIMULATED, ""), (str(row[SIMULATED]), entry))
        if marked != str(row[SIMULATED]):
            problem = f"Only one of this row and row {top.line} is simulated. Keep them apart."
            raise self._fault(entry, problem)
        return row

    def _style(self, entry: Entry) -> str:
        """Any name will do, but not one that is used once and is nearly another."""
        name, counts = self.style(self._text(entry, "style")), self._style_counts
        if counts[name] == 1 and name not in CONDITIONS and not self._layout.conditions:
            usual = [
                other
                for other in counts
                if (counts[other] > 1 or other in CONDITIONS)
                and re.findall(r"\d+", other) == re.findall(r"\d+", name)
            ]
            if close := get_close_matches(name, usual, 1, cutoff=0.8):
                problem = f"Only this row has the style {name!r}. Did you mean {close[0]!r}?"
                raise self._fault(entry, problem)
        return name

    def _rating(self, entry: Entry) -> float:
        cell, labels = entry.cells["rating"], self._layout.labels
        if (label := " ".join(cell.casefold().split())) in labels:
            return labels.index(label) + 1.0
        if label in self._layout.missing or is_number(_point(cell)):
            return self._number(entry, "rating", *self.scale)
        cure = (
            "If it is no answer, name it with --missing. If the points are words, list them all "
            "from the lowest, as in --scale Poor,Fair,Good."
        )
        problem = (
            f"Expected a number{' or a word of --scale' * bool(labels)}, but found {cell[:60]!r}."
        )
        raise self._sheet.error(entry.line, f"{problem} {cure}", entry.headings["rating"])

    def _agree(self, entry: Entry, column: str, value: object, owner: str) -> None:
        said, first = self._said.setdefault((column, owner), (str(value), entry))
        if said != str(value):
            raise self._fault(
                entry,
                f"{column} is {entry.cells[column]!r}, but {first.cells[column]!r} in row "
                f"{first.line}, for the same {owner}. Make them agree.",
            )

    def _text(self, entry: Entry, column: str) -> str:
        if not entry.cells[column]:
            raise self._fault(entry, f"The {column} is missing. Fill it in, or remove the row.")
        return _normal(entry.cells[column])

    def _word(self, entry: Entry, column: str, known: Mapping[str, Meaning]) -> Meaning:
        typed = self._text(entry, column)
        for word, meaning in known.items():
            if fold(word) == fold(typed):
                return meaning
        raise self._fault(entry, unknown(f"{column} value", typed, known))

    def _flag(self, entry: Entry, column: str) -> float:
        if entry.cells.get(column, "").casefold() in self._layout.missing:
            return math.nan
        return float(self._word(entry, column, _FLAGS))

    def _number(self, entry: Entry, column: str, lowest: float, highest: float) -> float:
        cell = entry.cells.get(column, "")
        if cell.casefold() in self._layout.missing:
            return math.nan
        typed = _point(cell) if column in ("rating", "expertise") else cell
        heading = entry.headings[column]
        number = self._numbers.read(typed, entry.line, heading, _DAY if column == "seconds" else 0)
        if not lowest <= number <= highest:
            span = f"from {lowest:g} to {highest:g}" if highest < math.inf else f"{lowest} or more"
            where = "" if fold(heading) == fold(column) else f" under {heading!r}"
            cure = "Correct it, or give --scale LOW-HIGH" if column == "rating" else "Correct it"
            problem = f"The {column} {cell}{where} is out of range: it must be {span}. {cure}."
            raise self._fault(entry, problem)
        return number

    def _fault(self, entry: Entry, problem: str | Exception) -> UserError:
        return UserError(f"{self._sheet.path}, row {entry.line}: {problem}")


def _normal(text: str) -> str:
    """So that a no-break space or a split accent does not make a second participant."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _point(cell: str) -> str:
    labelled = None if is_number(cell) else _LABELLED.fullmatch(cell)
    return labelled[1] or labelled[2] if labelled else cell


def _is_wrong(given: str, right: str) -> bool:
    """Whether an attention check was failed. One that was not reached or not shown was not."""
    if not given or is_number(right):
        return bool(given) and re.sub(r"[.,]0+$", "", _point(given)) != right
    return _normal(given).casefold() != _normal(right).casefold()


def _is_crossed(entries: Sequence[Entry]) -> bool:
    """Whether it is the design, and no slip, that a person rates a situation in several styles."""
    rated = {(e.cells["participant"], e.cells["situation"], e.cells["style"]) for e in entries}
    styles = Counter((who, situation) for who, situation, _ in rated)
    return sum(count > 1 for count in styles.values()) > len(styles) / 2
