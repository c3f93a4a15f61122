"""A Q-table in delimited text, with or without a title, a header and a column of states."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from policies.errors import UserError
from policies.files.sheet import Row, Sheet, fold, is_number, read_sheet
from policies.scenarios.q_table.layout import Layout
from policies.tabular.mdp import Floats

_HEADER_WITHIN = 50  # Rows.
_STATE_HEADINGS = ("state", "states", "s", "observation", "obs", "room", "cell", "position")
_NO_NUMBER = re.compile(r"[-+]?(nan|inf|infinity|na|n/a|null|none|#\S+)", re.IGNORECASE)


def read_q_sheet(path: Path, layout: Layout, most_bytes: int) -> Floats:
    sheet = read_sheet(path, most_bytes)
    header, rows = _without_empty_columns(*_split(sheet, layout))
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if header:
        places, label_place = _under_header(header, width, layout)
    else:
        count = len(layout.actions)
        indexed = width == count + 1 and _are_labels([row.cells[0] for row in rows], layout)
        if width != count + indexed:
            layout.check_shape(path, (len(rows), width))
        places, label_place = list(range(indexed, count + indexed)), 0 if indexed else None
    most = max(width, len(header.cells) if header else 0)
    values = np.array([_values(sheet, row, places, most, layout) for row in rows])
    if label_place is None:
        return layout.from_array(path, values)
    labels = [(*row.cells[label_place:], "")[0] for row in rows]
    if (
        _counts_rows(labels)
        and len(rows) == len(layout.order)
        and not all(map(layout.knows, labels))
    ):
        return layout.from_array(path, values)
    return _by_label(sheet, rows, labels, values, layout)


def _split(sheet: Sheet, layout: Layout) -> tuple[Row | None, list[Row]]:
    """The header if there is one, and the rows of values."""
    rows = sheet.rows
    header = None
    for first, row in enumerate(rows[:_HEADER_WITHIN]):
        if (
            header is None
            and layout.columns(row.cells)
            and _can_head(row, rows[first + 1 :], layout)
        ):
            header = row
        elif _holds_values(row, layout):
            break
    else:
        raise UserError(f"{sheet.path} has no rows of numbers. Is it the Q-table?")
    if header is None and first:
        _check_is_title(sheet, rows[first - 1], rows[first], layout)
    if header:
        first = rows.index(header) + 1
    body = [
        row
        for row in rows[first:]
        if not (header and row.cells == header.cells and not all(map(is_number, row.cells)))
        and not (row.cells[0].startswith("#") and not _NO_NUMBER.fullmatch(row.cells[0]))
    ]
    while len(body[-1].cells) == 1 < len(layout.actions) and not is_number(body[-1].cells[0]):
        body.pop()  # A note under the table.
    return header, body


def _without_empty_columns(header: Row | None, rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """In a spreadsheet a table may begin in column B, or have a gap."""
    every = [header, *rows] if header else rows
    used = sorted({place for row in every for place, cell in enumerate(row.cells) if cell})
    if len(used) == used[-1] + 1:
        return header, rows
    kept = [Row(r.line, tuple(r.cells[n] for n in used if n < len(r.cells))) for r in every]
    return (kept[0], kept[1:]) if header else (None, kept)


def _holds_values(row: Row, layout: Layout) -> bool:
    numbers = sum(bool(is_number(cell) or _NO_NUMBER.fullmatch(cell)) for cell in row.cells)
    return numbers >= min(2, len(layout.actions)) and not re.match(r"#\s", f"{row.cells[0]} ")


def _can_head(row: Row, below: Sequence[Row], layout: Layout) -> bool:
    """`0,1,2,3` is the header that pandas writes, unless a table of whole numbers needs the row."""
    if not all(map(is_number, row.cells)):
        return not layout.knows(row.cells[0]) or layout.column(row.cells[0]) is not None
    whole = all(re.fullmatch(r"-?\d+", cell) for other in below[:100] for cell in other.cells)
    return len(row.cells) == len(layout.actions) and (len(below) == len(layout.order) or not whole)


def _check_is_title(sheet: Sheet, above: Row, first: Row, layout: Layout) -> None:
    """A header that names other actions must not be passed over: its order may differ."""
    count = len(layout.actions)
    unnamed = all(action.lstrip("-").isdecimal() for action in layout.actions)
    named = {layout.column(cell) for cell in above.cells} - {None}
    if unnamed or not (len(named) > 1 or 0 <= len(first.cells) - len(above.cells) <= 1):
        return
    if len(above.cells) < count and len(named) < 2:
        return
    if len(first.cells) > count + 1 and not named:
        return  # The shape is the greater fault, and is reported next.
    missing = [action for n, action in enumerate(layout.actions) if n not in named]
    problem = f"has no column for {missing[0]!r}" if missing else "names an action twice"
    raise sheet.error(
        above.line,
        f"The header {problem}. It has {', '.join(filter(None, above.cells[:12]))}, and the "
        f"actions are {', '.join(layout.actions[:12])}. Use the same names in both files.",
    )


def _under_header(header: Row, width: int, layout: Layout) -> tuple[list[int], int | None]:
    """The place of each action's column, and of the column of states if there is one."""
    headings = header.cells
    if headings[0] == "#" and width < len(headings):  # As NumPy's savetxt writes it.
        headings = headings[1:]
    if width == len(headings) + 1 == len(layout.actions) + 1:  # R gives its row names no heading.
        headings = ("", *headings)
    columns = layout.columns(headings) or {}
    places = [columns[action] for action in range(len(layout.actions))]
    others = [place for place in range(len(headings)) if place not in places]
    stated = [place for place in others if fold(headings[place]) in _STATE_HEADINGS]
    leading = [place for place in others if place < min(places)]
    return places, next(iter(stated or leading[-1:]), None)


def _values(sheet: Sheet, row: Row, places: list[int], most: int, layout: Layout) -> list[float]:
    if not max(places) < len(row.cells) <= most:
        raise sheet.error(
            row.line,
            f"This row has {len(row.cells)} cells, not {max(most, max(places) + 1)}. "
            f"Give one value for each of the {len(places)} actions.",
        )
    return [
        sheet.number(row.cells[place], row.line, action)
        for place, action in zip(places, layout.actions, strict=True)
    ]


def _counts_rows(labels: list[str]) -> bool:
    return any(labels == [str(n + first) for n in range(len(labels))] for first in (0, 1))


def _are_labels(cells: list[str], layout: Layout) -> bool:
    """Whether the first column names states, or holds the values of one action too many."""
    distinct = len(set(cells)) >= 0.9 * len(cells)
    known = sum(map(layout.knows, cells)) >= 0.9 * len(cells)
    return _counts_rows(cells) or (distinct and (known or not any(map(is_number, cells))))


def _by_label(
    sheet: Sheet, rows: list[Row], labels: list[str], values: Floats, layout: Layout
) -> Floats:
    table, lines = layout.empty(), dict[int, int]()
    for row, label, numbers in zip(rows, labels, values, strict=True):
        try:
            state = layout.row(label)
        except UserError as error:
            if _counts_rows(labels):
                layout.check_shape(sheet.path, values.shape)
            raise sheet.error(row.line, error) from error
        if state is None:
            continue
        if lines.setdefault(state, row.line) != row.line:
            raise sheet.error(
                row.line, f"State {label} is also on line {lines[state]}. Remove one."
            )
        table[state] = numbers
    if layout.needed is not None:
        for state in np.flatnonzero(layout.needed & np.isnan(table[:, 0]))[:1]:
            raise UserError(
                f"{sheet.path} has {len(rows):,} rows, and none for state {layout.states[state]} "
                f"of {layout.world}. Give a row for every state in which the agent has a choice."
            )
    return table
