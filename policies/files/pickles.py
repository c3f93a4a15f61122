"""Reads a pickle of NumPy arrays and plain containers, without running any code that it names.

Nothing is imported for the pickle, not even from NumPy, whose own constructors would trust its
bytes as pointers. Each name that NumPy writes gets a stand-in that only collects plain values.
"""

import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np

from policies.errors import UserError

_MOST_VALUES = 20_000_000  # References included, since a few of them can stand for billions.
_NUMERIC = re.compile(r"[biuf]\d\d?")


class _Refused(Exception):
    """Its argument names what the pickle holds."""


class _Dtype:
    def __init__(self, code: str, *_: object) -> None:
        self.code = code
        self.order: Any = "="

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = state[1]

    def array(self, data: Any, shape: Any, order: str = "C") -> np.ndarray:
        if not _NUMERIC.fullmatch(self.code):
            raise _Refused("an array that is not of numbers")
        raw = data.encode("latin1") if isinstance(data, str) else data  # As Python 2 wrote it.
        dtype = np.dtype(self.code).newbyteorder(self.order)
        return np.frombuffer(raw, dtype).reshape(shape, order="F" if order == "F" else "C")


class _Array:
    """It is made empty, and filled afterwards."""

    value: Any = None

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        *_, shape, dtype, fortran, data = state
        if dtype.code.startswith("O") and len(shape) < 2:  # As `numpy.save` wraps a dictionary.
            self.value = data if shape else data[0]
        else:
            self.value = dtype.array(data, shape, "F" if fortran else "C")


class _Mapping(dict[Any, Any]):
    """For a defaultdict, whose factory is not needed, and an OrderedDict."""


_STAND_INS: dict[str, Callable[..., Any]] = {
    "numpy._reconstruct": lambda *_: _Array(),
    "numpy._frombuffer": lambda data, dtype, shape, order: dtype.array(data, shape, order),
    "numpy.dtype": _Dtype,
    "numpy.scalar": lambda dtype, data: dtype.array(data, ()).item(),
    "collections.defaultdict": lambda *_: _Mapping(),
    "collections.OrderedDict": lambda items=(): _Mapping(items),
    "_codecs.encode": lambda text, _: text.encode("latin1"),  # How protocol 2 writes bytes.
}


# The unpickler in C would allocate as much memory as any index in the file asks for.
class _Unpickler(pickle._Unpickler):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, encoding="latin1")
        self.strangers: list[str] = []

    def find_class(self, module: str, name: str) -> Any:
        """Other names may be mentioned, as a defaultdict's factory is, but never called."""
        stand_in = _STAND_INS.get(f"{module.partition('.')[0]}.{name}")
        if stand_in is None and name != "ndarray":
            self.strangers.append(f"{module}.{name}")

        def call(*arguments: Any) -> Any:
            if stand_in is None:
                raise _Refused(f"a {module}.{name}")
            return stand_in(*arguments)

        return call


def read_pickle(path: Path, file: IO[bytes]) -> Any:
    """Dictionaries, lists, tuples, arrays of numbers, numbers and text."""
    unpickler, left = _Unpickler(file), _MOST_VALUES

    def plain(value: Any) -> Any:
        nonlocal left
        if (left := left - 1) < 0:
            raise _Refused(f"more than {_MOST_VALUES:,} values")
        if isinstance(value, _Array):
            return plain(value.value)
        if isinstance(value, dict):
            return {plain(key): plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(plain, value))
        return value if isinstance(value, int | float | str | np.ndarray) else None

    try:
        return plain(unpickler.load())
    except Exception as error:  # A damaged pickle can raise nearly anything.
        if not (unpickler.strangers or isinstance(error, _Refused)):
            raise UserError(f"{path} is damaged, or is no pickle. Save it again.") from error
        held = error if isinstance(error, _Refused) else f"a {unpickler.strangers[-1]}"
        raise UserError(
            f"{path} holds {held!s:.80}. So that no code runs, a pickle may hold only NumPy arrays "
            "of numbers, dictionaries and lists. Save just the table, as with "
            "`numpy.save('q.npy', q)`."
        ) from error
