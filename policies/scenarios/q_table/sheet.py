"""Reads a Q-table from a sheet, with or without a title, a header and a column of states."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from policies.errors import UserError
from policies.files.numbers import NumberReader, is_number
from policies.files.sheet import Row, Sheet, fold
from policies.scenarios.q_table.layout import NAME_COLUMNS, Layout
from policies.tabular.mdp import Floats

_HEADER_WITHIN = 50  # Rows.
_STATE_HEADINGS = ("state", "states", "s", "observation", "obs", "room", "cell", "position")
_NO_NUMBER = re.compile(r"[-+]?(nan|inf|infinity|na|n/a|null|none|#\S+)", re.IGNORECASE)


def read_q_sheet(sheet: Sheet, layout: Layout) -> Floats:
    path, count = sheet.path, len(layout.actions)
    header, rows = _without_empty_columns(*_split(sheet, layout))
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if header:
        places, label_places, layout = _under_header(header, width, layout)
    else:
        parts = width - count
        if parts not in (1, len(layout.axes)) or not _are_labels(
            _labels(rows, range(parts)), layout
        ):
            parts = 0
        if width != count + parts:
            layout.check_shape(path, (len(rows), width))
        places, label_places = list(range(parts, count + parts)), list(range(parts))
    most = max(width, len(header.cells) if header else 0)
    values = _values(sheet, rows, dict(zip(layout.actions, places, strict=True)), most)
    if not label_places:
        return layout.from_array(path, values)
    labels = _labels(rows, label_places)
    numbered = _are_row_numbers(labels) and len(rows) == len(layout.order)
    if numbered and not all(map(layout.knows, labels)):
        return layout.from_array(path, values)
    return _by_label(sheet, rows, labels, values, layout)


def _split(sheet: Sheet, layout: Layout) -> tuple[Row | None, list[Row]]:
    """The header if there is one, and the rows of values."""
    rows = sheet.rows
    header = None
    for first, row in enumerate(rows[:_HEADER_WITHIN]):
        if header is None and _is_header(row, rows[first + 1 :], layout):
            header = row
        elif _holds_values(row, layout):
            break
    else:
        raise UserError(f"{sheet.path} has no rows of numbers. Is it the Q-table?")
    if header:
        first = rows.index(header) + 1
    elif first:
        _check_is_title(sheet, rows[first - 1], rows[first], layout)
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
    """Drops empty columns: in a spreadsheet, a table may begin in column B or have a gap."""
    every = [header, *rows] if header else rows
    used = sorted({place for row in every for place, cell in enumerate(row.cells) if cell})
    if len(used) == used[-1] + 1:
        return header, rows
    kept = [Row(r.line, tuple(r.cells[n] for n in used if n < len(r.cells))) for r in every]
    return (kept[0], kept[1:]) if header else (None, kept)


def _holds_values(row: Row, layout: Layout) -> bool:
    numbers = sum(bool(is_number(cell) or _NO_NUMBER.fullmatch(cell)) for cell in row.cells)
    return numbers >= min(2, len(layout.actions)) and not re.match(r"#\s", f"{row.cells[0]} ")


def _is_header(row: Row, below: Sequence[Row], layout: Layout) -> bool:
    """Whether the row names every action. `0,1,2,3` may be pandas' header, or integer Q-values."""
    if not layout.columns(row.cells):
        return False
    if not all(map(is_number, row.cells)):
        return not layout.knows(row.cells[0]) or layout.column(row.cells[0]) is not None
    whole = all(re.fullmatch(r"-?\d+", cell) for other in below[:100] for cell in other.cells)
    return len(row.cells) == len(layout.actions) and (len(below) == len(layout.order) or not whole)


def _check_is_title(sheet: Sheet, above: Row, first: Row, layout: Layout) -> None:
    """Refuses a header with unknown actions. Skipping it as a title could mix up the columns."""
    count, width = len(layout.actions), len(first.cells)
    named = {layout.column(cell) for cell in above.cells} - {None}
    # A table that is too wide has the greater fault in its shape, which is reported next.
    fits = max(count, width - 1) <= len(above.cells) <= width and (
        named or width <= count + max(1, len(layout.axes))
    )
    numbered = all(action.lstrip("-").isdecimal() for action in layout.actions)
    if numbered or layout.columns_given or not (len(named) > 1 or fits):
        return
    missing = [action for n, action in enumerate(layout.actions) if n not in named]
    problem = f"has no column for {missing[0]!r}" if missing else "names an action twice"
    raise sheet.error(
        above.line,
        f"The header {problem}. It has {', '.join(filter(None, above.cells[:12]))}, and the "
        f"actions are {', '.join(layout.actions[:12])}. {NAME_COLUMNS}",
    )


def _under_header(header: Row, width: int, layout: Layout) -> tuple[list[int], list[int], Layout]:
    """The places of the actions' columns and of the states', and the layout that fits those."""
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
    parts = len(layout.axes)
    named = [place for place in others if layout.has_axis(headings[place])]
    if parts and (axes := layout.axes_named([headings[place] for place in named])):
        return places, named, layout.keyed(axes)
    numbers = len(leading) == parts and fold(headings[0]) in ("", "index", "unnamed0")
    if parts and len(leading) >= parts and not (stated or numbers):
        return places, leading[-parts:], layout
    return places, (stated or leading[-1:])[:1], layout


def _labels(rows: list[Row], places: Sequence[int]) -> list[str]:
    """pandas leaves a part of the state blank where it is the same as in the row above."""
    labels, above = [], [""] * len(places)
    for row in rows:
        cells = [(*row.cells[place:], "")[0] for place in places]
        above = [*(cell or above[n] for n, cell in enumerate(cells[:-1])), *cells[-1:]]
        labels.append(",".join(above))
    return labels


def _values(sheet: Sheet, rows: list[Row], places: dict[str, int], width: int) -> Floats:
    """The numbers in the actions' columns. No row may have more cells than `width`."""
    least = max(places.values()) + 1
    for row in rows:
        if not least <= len(row.cells) <= width:
            raise sheet.error(
                row.line,
                f"This row has {len(row.cells)} cells, not {max(width, least)}. "
                f"Give one value for each of the {len(places)} actions.",
            )
    read = NumberReader(sheet, (row.cells[n] for row in rows for n in places.values())).read
    return np.array([[read(row.cells[n], row.line, a) for a, n in places.items()] for row in rows])


def _are_row_numbers(labels: list[str]) -> bool:
    return any(labels == [str(n + first) for n in range(len(labels))] for first in (0, 1))


def _are_labels(cells: list[str], layout: Layout) -> bool:
    """Whether the first column names states, rather than holding Q-values."""
    distinct = len(set(cells)) >= 0.9 * len(cells)
    known = sum(map(layout.knows, cells)) >= 0.9 * len(cells)
    return _are_row_numbers(cells) or (distinct and (known or not any(map(is_number, cells))))


def _by_label(
    sheet: Sheet, rows: list[Row], labels: list[str], values: Floats, layout: Layout
) -> Floats:
    table, lines = layout.empty(), dict[int, int]()
    for row, label, numbers in zip(rows, labels, values, strict=True):
        try:
            state = layout.row(label)
        except UserError as error:
            if _are_row_numbers(labels):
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
