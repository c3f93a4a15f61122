"""Finds our columns in a sheet, long or wide, and gives an entry for each rating."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from bot.study.analysis.layout import COLUMNS, MEASURE, OF_A_RATING, SIMULATED, Layout
from policies.errors import UserError, unknown
from policies.files.numbers import is_number
from policies.files.sheet import Row, Sheet, fold

# What Qualtrics, SurveyMonkey and LimeSurvey call the columns that they add.
_THEIR_NAMES = {
    "participant": ("Response ID", "Respondent ID"),
    "seconds": ("Duration (in seconds)", "interviewtime"),
}
_OF_A_PERSON = ("participant", "seconds", "finished", "expertise", SIMULATED)
_PREVIEWS = {
    "Status": ("survey preview", "survey test"),
    "DistributionChannel": ("preview", "test"),
}
_TOTALS = ("total", "sum", "mean", "average", "median", "sd")
_HEADER_WITHIN = 200  # Rows.
_MORE_HEADINGS = 3
_MOST_LISTED = 30
_TIME = re.compile(r"\d[\d/.T -]*\d:\d\d")


@dataclass(frozen=True)
class Entry:
    line: int
    cells: dict[str, str]  # By our name for the column.
    headings: dict[str, str]  # What the file calls each of those that it has.
    checks: list[tuple[str, str]]  # Each attention check's answer, and the right one.


class Table:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self._sheet, self._layout = sheet, layout
        self.notes: list[str] = []
        self._header, self._headings = self._find_header()
        self._columns = self._our_columns()
        self._conditions = {name: self._several(typed) for name, typed in layout.conditions.items()}
        self._checks = {self._place(name): right for name, right in layout.checks.items()}
        self._rated = [place for places in self._conditions.values() for place in places]
        self._rated = self._rated or [self._columns["rating"]]
        self._check_columns()

    def has(self, column: str) -> bool:
        return column in self._columns

    def entries(self) -> Iterator[Entry]:
        columns = self._columns
        headings = {ours: self._name(place) for ours, place in columns.items()}
        for row in self._rows():
            own = {"participant": f"row {row.line}", "situation": "situation 1"}
            own |= {ours: _cell(row, place) for ours, place in columns.items()}
            checks = [(_cell(row, place), right) for place, right in self._checks.items()]
            if not self._conditions:
                yield Entry(row.line, own, headings, checks)
            every = [
                Entry(
                    row.line,
                    own | {"situation": f"situation {n}", "style": style, "rating": _cell(row, at)},
                    headings | {"rating": self._name(at)},
                    checks,
                )
                for style, places in self._conditions.items()
                for n, at in enumerate(places, 1)
            ]
            # An empty cell is a condition that this person did not see. One row still counts them.
            yield from [
                e for e in every if e.cells["rating"].casefold() not in self._layout.missing
            ] or every[:1]

    def _find_header(self) -> tuple[Row, list[Row]]:
        """The row that has most of the names, and with it the rows around that hold no answers."""
        layout, top = self._layout, self._sheet.rows[:_HEADER_WITHIN]
        typed = [name for each in layout.conditions.values() for name in (each, *_split(each))]
        usual = (*COLUMNS, *(name for names in _THEIR_NAMES.values() for name in names))
        wanted = set(map(_key, (*typed, *layout.columns.values(), *layout.checks, *usual)))
        widest = max(len(row.cells) for row in top)
        at = max(
            range(len(top)),
            key=lambda i: (
                len(wanted & set(map(_key, top[i].cells))),
                len(top[i].cells) > widest / 2,
            ),
        )
        below = takewhile(_is_wordy, top[at + 1 : at + 1 + _MORE_HEADINGS])
        return top[at], [top[at], *below, *filter(_is_wordy, top[max(0, at - 2) : at])]

    def _our_columns(self) -> dict[str, int]:
        found = {ours: self._place(theirs) for ours, theirs in self._layout.columns.items()}
        spelled = (re.sub(r"[\s-]+", "_", cell.casefold()) for cell in self._header.cells)
        # A wide file's own "Age" may hold bands, so there only a few names are taken unasked.
        wide = bool(self._layout.conditions)
        rows = self._headings if wide else [self._header]
        for ours in _OF_A_PERSON if wide else (*COLUMNS, *filter(MEASURE.fullmatch, spelled)):
            for name in (ours, *_THEIR_NAMES.get(ours, ())):
                if ours not in found and (place := self._find(name, rows)) is not None:
                    found[ours] = place
        if wide:
            return found
        # Ratings of several situations cannot be tested without knowing who gave them.
        for ours in ("rating", "style", *["participant"] * ("situation" in found)):
            if ours not in found:
                cure = f"Name yours with --column {ours}=COLUMN."
                if ours in OF_A_RATING:
                    cure += " If each person has one row, give --condition NAME=COLUMN for each."
                raise self._no_column(ours, cure)
        return found

    def _check_columns(self) -> None:
        counts = {name: len(places) for name, places in self._conditions.items()}
        if len(set(counts.values())) > 1:
            listed = ", ".join(f"{name} has {count}" for name, count in counts.items())
            raise UserError(f"Give each --condition a column for every situation: {listed}.")
        used = self._rated + [place for ours, place in self._columns.items() if ours != "rating"]
        for place in self._rated:
            if used.count(place) > 1:
                raise UserError(f"The column {self._name(place)!r} is used twice. Use it once.")

    def _rows(self) -> Iterator[Row]:
        below = [row for row in self._sheet.rows if row.line > self._header.line]
        more = list(takewhile(lambda row: self._is_heading(row, below), below))
        if more:
            lines = " and ".join(str(row.line) for row in more)
            self.notes.append(f"Read row{'s' * (len(more) > 1)} {lines} as part of the header.")
        headings = {row.cells for row in (self._header, *more)}
        above = [row for row in self._headings if row.line < self._header.line]
        width = max(
            len(row.cells) for row in (self._header, *more, *above * bool(self._conditions))
        )
        marks = [(at, _PREVIEWS[c]) for at, c in enumerate(self._header.cells) if c in _PREVIEWS]
        previews = 0
        for row in below:
            if row.cells in headings:
                continue
            if len(row.cells) > width:
                raise self._sheet.error(
                    row.line,
                    f"This row has {len(row.cells)} cells, but the header has {width}. Put quotes "
                    f"around any cell that holds {self._sheet.delimiter!r}.",
                )
            label = next(filter(None, row.cells))
            if fold(label) in _TOTALS and not self.has("participant"):
                problem = f"This row begins with {label!r}, so it seems to be no person. Remove it."
                raise self._sheet.error(row.line, problem)
            if any(_cell(row, at).casefold() in said for at, said in marks):
                previews += 1
            else:
                yield row
        if previews:
            self.notes.append(
                f"Left out the rows that are marked as previews or tests: {previews}."
            )

    def _is_heading(self, row: Row, rows: Sequence[Row]) -> bool:
        """Whether it has, above every column of ratings, words that are not one of the answers."""
        said = {place: _cell(row, place) for place in self._rated}
        return (
            row in self._headings
            and all(
                cell.casefold() not in (*self._layout.missing, *self._layout.labels)
                for cell in said.values()
            )
            and not any(
                _cell(other, place) == cell
                for other in rows
                if other.cells != row.cells
                for place, cell in said.items()
            )
        )

    def _several(self, typed: str) -> list[int]:
        with suppress(UserError):  # A question that serves as a heading may have commas of its own.
            return [self._place(typed)]
        return [self._place(name) for name in _split(typed)]

    def _place(self, name: str) -> int:
        place = self._find(name, self._headings)
        if place is None and (numbered := re.fullmatch(r"#([1-9]\d*)", name)):
            place = int(numbered[1]) - 1
        if place is None or place >= max(len(row.cells) for row in self._headings):
            raise self._no_column(name, "A column may also be given by its number, as in #12.")
        return place

    def _find(self, name: str, rows: Sequence[Row]) -> int | None:
        for row in rows:
            alike = [place for place, cell in enumerate(row.cells) if _key(cell) == _key(name)]
            exact = [place for place in alike if row.cells[place] == name]
            if len(places := alike if name in COLUMNS or not exact else exact) > 1:
                numbers = " or ".join(f"#{place + 1}" for place in places[:_MOST_LISTED])
                problem = f"Two columns are called {name!r}. Remove one, or give it as {numbers}."
                raise self._sheet.error(row.line, problem)
            if places:
                return places[0]
        return None

    def _name(self, place: int) -> str:
        return _cell(self._header, place)[:60] or f"#{place + 1}"

    def _no_column(self, name: str, cure: str) -> UserError:
        known = [" ".join(cell.split())[:60] for cell in self._header.cells if cell]
        problem = str(unknown("column", name, known)).replace("Choose from", "The header has")
        return self._sheet.error(self._header.line, f"{problem} {cure}")


def _cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _key(name: str) -> str:
    """A name without its case and punctuation, but Q1_1 stays apart from Q11, and #1 from 1."""
    return fold(re.sub(r"(?<=\d)[\W_]+(?=\d)|^#(?=\d)", "x", name))


def _split(typed: str) -> list[str]:
    return [
        name.strip() for name in next(csv.reader([" ".join(typed.split())], skipinitialspace=True))
    ]


def _is_wordy(row: Row) -> bool:
    return not any(is_number(cell) or _TIME.match(cell) for cell in row.cells)
