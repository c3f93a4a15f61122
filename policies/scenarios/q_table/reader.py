"""Reads a Q-table from a NumPy, JSON or CSV file, without running any code in it."""

import json
import math
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from policies.errors import UserError, unknown
from policies.files.sheet import MOST_BYTES, fold
from policies.files.text import MB, check_file, read_text
from policies.scenarios.q_table.layout import Layout
from policies.scenarios.q_table.sheet import read_q_sheet
from policies.tabular.mdp import Floats

MOST_ARRAY_BYTES = 512 * MB
_TABLE_NAMES = ("q", "qtable", "qvalues", "table")


def read_q_table(path: Path, layout: Layout) -> Floats:
    """A row for each state and a column for each action. NaN where the file gives no value."""
    suffix = path.suffix.casefold()
    if suffix in (".npy", ".npz"):
        return _read_numpy(path, layout)
    if suffix == ".json":
        return _read_json(path, layout)
    if suffix in (".csv", ".tsv", ".txt", ".dat", ""):
        return read_q_sheet(path, layout)
    raise UserError(
        f"{path} is no kind of Q-table that can be read. Save it as .npy, .npz, .json or .csv, "
        "as with `numpy.save('q.npy', q)`."
    )


def _read_numpy(path: Path, layout: Layout) -> Floats:
    check_file(path, MOST_ARRAY_BYTES)
    try:
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                return _read_array(path, file, layout)
            with zipfile.ZipFile(file) as archive:
                names = [name.removesuffix(".npy") for name in archive.namelist()]
                with archive.open(f"{_table_name(path, names)}.npy") as member:
                    return _read_array(path, member, layout)
    except UserError:
        raise
    except Exception as error:  # NumPy, zipfile and zlib each raise several kinds.
        raise UserError(f"{path} is damaged, or is not NumPy's format. Save it again.") from error


def _read_array(path: Path, file: IO[bytes], layout: Layout) -> Floats:
    """Reads one .npy array. Its header is checked first, so a huge one is refused unread."""
    file.seek(0)
    npy = np.lib.format
    old = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(file)
    if dtype.kind not in "fiu":
        held = "pickled objects, which could run code" if dtype.hasobject else f"{dtype} values"
        raise UserError(f"{path} holds {held}. Save an array of numbers, or a dictionary as JSON.")
    layout.check_shape(path, shape)
    file.seek(0)
    return layout.from_array(path, npy.read_array(file, allow_pickle=False))


def _table_name(path: Path, names: list[str]) -> str:
    likely = [name for name in names if fold(name) in _TABLE_NAMES] or names
    if len(likely) != 1:
        raise UserError(f"{path} holds the arrays {names[:12]}. Save the Q-table under the name q.")
    return likely[0]


def _read_json(path: Path, layout: Layout) -> Floats:
    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise UserError(f"{path} gives {key!r} twice. Remove one.")
            found[key] = value
        return found

    try:
        data = json.loads(
            read_text(path, MOST_BYTES), object_pairs_hook=no_repeats, parse_int=float
        )
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: This is not JSON ({error.msg}).") from error
    except RecursionError as error:
        raise UserError(f"{path} is nested too deeply to be a Q-table.") from error
    if isinstance(data, dict):
        inner = [key for key in data if fold(key) in _TABLE_NAMES and not layout.knows(key)]
        data = data[inner[0]] if len(inner) == 1 else data
    if not data or not isinstance(data, dict | list):
        raise UserError(f"{path} holds no table. Give a list of rows, or a row for each state.")
    if isinstance(data, list):
        data = _rows_by_state(path, data, layout)
    elif _is_by_action(data, layout):
        states = dict.fromkeys(state for column in data.values() for state in column)
        data = {state: {action: data[action].get(state) for action in data} for state in states}
    table = layout.empty()
    for state, values in data.items():
        try:
            if (row := layout.row(state)) is not None:
                table[row] = _json_row(values, layout)
        except UserError as error:
            raise UserError(f"{path}, state {state}: {error}") from error
    return table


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


def _json_row(values: Any, layout: Layout) -> list[float]:
    count = len(layout.actions)
    if isinstance(values, dict):
        labels = list(values)
        if len(labels) == count and (places := layout.columns(labels)):
            values = [values[labels[places[action]]] for action in range(count)]
        else:
            given = {_json_column(label, layout): value for label, value in values.items()}
            values = [given.get(action) for action in range(count)]
    if not isinstance(values, list) or len(values) != count:
        raise UserError(f"Expected a value for each of {count} actions, but found {values!s:.60}.")
    # `robowhy table --json` gives each action more than its Q-value.
    values = [value.get("q", value) if isinstance(value, dict) else value for value in values]
    for action, value in zip(layout.actions, values, strict=True):
        if value is not None and not (isinstance(value, float) and math.isfinite(value)):
            raise UserError(f"Expected a number for {action!r}, but found {json.dumps(value):.60}.")
    return [math.nan if value is None else value for value in values]


def _json_column(label: str, layout: Layout) -> int:
    numbers = [str(layout.first_action + column) for column in range(len(layout.actions))]
    column = layout.column(label)
    if column is None and label not in numbers:
        raise unknown("action", label, layout.actions)
    return numbers.index(label) if column is None else column
