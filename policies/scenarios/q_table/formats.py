"""Opens a Q-table's file in whichever format it has, without running any code in it."""

import json
import math
import re
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from policies.errors import UserError
from policies.files.pickles import read_pickle
from policies.files.sheet import MOST_BYTES, Sheet, fold, read_sheet
from policies.files.text import MB, check_file, read_text
from policies.files.workbook import is_workbook

MOST_ARRAY_BYTES = 512 * MB
TABLE_NAMES = ("q", "qtable", "qvalues", "table")
_PICKLES = (".pkl", ".pickle", ".p")
_SHEETS = (".csv", ".tsv", ".txt", ".dat", "")
_PICKLE_START = re.compile(rb"\x80[\x02-\x05]")
_JSON_START = re.compile(r"\s*(\{|\[\s*[\[{])")

Contents = np.ndarray | Sheet | dict[Any, Any] | list[Any]


def open_table(path: Path) -> Contents:
    """The first bytes tell the format where they can, since people give files any ending."""
    check_file(path, MOST_ARRAY_BYTES)
    suffix = path.suffix.casefold()
    if is_workbook(path):
        return read_sheet(path)
    with path.open("rb") as file:
        start = file.read(6)
        file.seek(0)
        if _PICKLE_START.match(start) or (suffix in _PICKLES and start != b"\x93NUMPY"):
            return _table(path, read_pickle(path, file))
        if start == b"\x93NUMPY" or suffix in (".npy", ".npz"):
            return _table(path, _read_numpy(path, file))
    if suffix not in (".json", *_SHEETS):
        raise UserError(
            f"{path} is no kind of Q-table that can be read. Save it as .npy, .npz, .pkl, .json, "
            ".csv or .xlsx, as with `numpy.save('q.npy', q)`."
        )
    text = read_text(path, MOST_BYTES)
    if suffix == ".json" or _JSON_START.match(text):
        return _table(path, _parse_json(path, text))
    return read_sheet(path)


def _table(path: Path, data: Any) -> Contents:
    if not isinstance(data, np.ndarray) and not (data and isinstance(data, dict | list)):
        raise UserError(f"{path} holds no table. Give a list of rows, or a row for each state.")
    return data


def _read_numpy(path: Path, file: IO[bytes]) -> Any:
    try:
        if file.read(2) != b"PK":
            return _read_array(path, file)
        with zipfile.ZipFile(file) as archive:
            names = [name.removesuffix(".npy") for name in archive.namelist()]
            name = f"{_table_name(path, names)}.npy"
            if archive.getinfo(name).file_size > MOST_ARRAY_BYTES:
                raise _too_large(path)
            with archive.open(name) as member:
                return _read_array(path, member)
    except UserError:
        raise
    except Exception as error:  # NumPy, zipfile and zlib each raise several kinds.
        raise UserError(f"{path} is damaged, or is not NumPy's format. Save it again.") from error


def _read_array(path: Path, file: IO[bytes]) -> Any:
    """Reads one .npy array. Its header is checked first, so a huge one is refused unread."""
    file.seek(0)
    npy = np.lib.format
    old = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(file)
    if dtype.hasobject:
        return read_pickle(path, file)
    if dtype.kind not in "fiu":
        raise UserError(f"{path} holds {dtype} values. Save an array of numbers.")
    if math.prod(shape) * dtype.itemsize > MOST_ARRAY_BYTES:
        raise _too_large(path)
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)


def _too_large(path: Path) -> UserError:
    return UserError(f"{path} holds more than the limit of {MOST_ARRAY_BYTES // MB} MB of values.")


def _table_name(path: Path, names: list[str]) -> str:
    likely = [name for name in names if fold(name) in TABLE_NAMES] or names
    if len(likely) != 1:
        raise UserError(f"{path} holds the arrays {names[:12]}. Save the Q-table under the name q.")
    return likely[0]


def _parse_json(path: Path, text: str) -> Any:
    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise UserError(f"{path} gives {key!r} twice. Remove one.")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=no_repeats, parse_int=float)
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: This is not JSON ({error.msg}).") from error
    except RecursionError as error:
        raise UserError(f"{path} is nested too deeply to be a Q-table.") from error
