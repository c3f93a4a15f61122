"""Arranges a Q-table's contents as a row for each state and a column for each action."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from policies.errors import UserError, unknown
from policies.files.sheet import Sheet, fold
from policies.scenarios.q_table.formats import TABLE_NAMES, Contents, open_table
from policies.scenarios.q_table.layout import NAME_COLUMNS, Layout
from policies.scenarios.q_table.sheet import read_q_sheet
from policies.tabular.mdp import Floats


def read_q_table(path: Path, layout: Layout) -> Floats:
    """NaN where the file gives no value."""
    return arranged(path, open_table(path), layout)


def unwrapped(data: Contents, layout: Layout | None = None) -> Contents:
    """The table by itself, if it was saved beside its settings."""
    if not isinstance(data, dict):
        return data
    named = [key for key in data if isinstance(key, str) and fold(key) in TABLE_NAMES]
    inner = [data[key] for key in named if not (layout and layout.knows(key))]
    return inner[0] if len(inner) == 1 and isinstance(inner[0], np.ndarray | dict | list) else data


def arranged(path: Path, data: Contents, layout: Layout) -> Floats:
    data = unwrapped(data, layout)
    if isinstance(data, Sheet):
        return read_q_sheet(data, layout)
    if isinstance(data, np.ndarray):
        return layout.from_array(path, data)
    if not data:
        raise UserError(f"{path} holds no table. Give a list of rows, or a row for each state.")
    rows = _rows_by_state(path, _plain(data), layout) if isinstance(data, list) else _plain(data)
    if _is_by_action(rows, layout):
        states = dict.fromkeys(state for column in rows.values() for state in column)
        rows = {state: {action: rows[action].get(state) for action in rows} for state in states}
    elif all("," in key and isinstance(value, float) for key, value in rows.items()):
        rows = _by_pairs(rows)
    table = layout.empty()
    for state, values in rows.items():
        try:
            if (row := layout.row(state)) is not None:
                table[row] = _row(values, layout)
        except UserError as error:
            raise UserError(f"{path}, state {state}: {error}") from error
    return table


def _plain(value: Any) -> Any:
    """As JSON would hold it: keys as text, and every number as a float."""
    if isinstance(value, np.ndarray):
        return value.astype(float).tolist()
    if isinstance(value, dict):
        return {_label(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return float(value) if type(value) is int and abs(value) < 1e300 else value


def _label(key: object) -> str:
    return ",".join(map(_label, key)) if isinstance(key, tuple) else str(key)


def _by_pairs(values: dict[str, float]) -> dict[str, Any]:
    """From a value under each key (state, action)."""
    rows: dict[str, dict[str, float]] = {}
    for key, value in values.items():
        state, _, action = key.rpartition(",")
        rows.setdefault(state.strip("()[]'\" "), {})[action.strip("()[]'\" ")] = value
    return rows


def _rows_by_state(path: Path, rows: list[Any], layout: Layout) -> dict[str, Any]:
    shape, inner = [], rows
    while isinstance(inner, list) and inner:
        shape.append(len(inner))
        inner = inner[0]
    if isinstance(inner, dict):
        if all(isinstance(row, dict) and "state" in row for row in rows):
            return {str(row.pop("state")): row for row in rows}
        shape.append(len(inner))
    layout.check_shape(path, tuple(shape))
    for size in shape[1:-1]:
        if not all(isinstance(block, list) and len(block) == size for block in rows):
            raise UserError(f"{path} has lists of different lengths. Make them the same.")
        rows = [row for block in rows for row in block]
    return dict(zip(layout.order, rows, strict=True))


def _is_by_action(data: dict[str, Any], layout: Layout) -> bool:
    """Whether the outer keys are actions and the inner keys states, as pandas writes them."""
    if len(data) != len(layout.actions) or not all(isinstance(v, dict) for v in data.values()):
        return False
    return bool(layout.columns(list(data))) and not layout.columns(list(next(iter(data.values()))))


def _row(values: Any, layout: Layout) -> list[float]:
    count = len(layout.actions)
    if isinstance(values, dict):
        labels = list(values)
        if len(labels) == count and (places := layout.columns(labels)):
            values = [values[labels[places[action]]] for action in range(count)]
        elif len(labels) == count and layout.columns_given:
            values = list(values.values())
        else:
            given = {_column(label, layout): value for label, value in values.items()}
            values = [given.get(action) for action in range(count)]
    if not isinstance(values, list) or len(values) != count:
        raise UserError(f"Expected a value for each of {count} actions, but found {values!s:.60}.")
    # `robowhy table --json` gives each action more than its Q-value.
    values = [value.get("q", value) if isinstance(value, dict) else value for value in values]
    for action, value in zip(layout.actions, values, strict=True):
        if value is not None and not (isinstance(value, float) and math.isfinite(value)):
            raise UserError(f"Expected a number for {action!r}, but found {value!r:.60}.")
    return [math.nan if value is None else value for value in values]


def _column(label: str, layout: Layout) -> int:
    numbers = [str(layout.first_action + column) for column in range(len(layout.actions))]
    column = layout.column(label)
    if column is None and label not in numbers:
        raise UserError(f"{unknown('action', label, layout.actions)} {NAME_COLUMNS}")
    return numbers.index(label) if column is None else column
