"""How hot loops are compiled."""

from collections.abc import Callable
from typing import TypeVar

from numba import njit

Loop = TypeVar("Loop", bound=Callable[..., object])


def compiled(loop: Loop) -> Loop:
    """Machine code that lets other threads run, and is kept on disk: compiling takes seconds."""
    try:
        return njit(loop, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # Numba found no folder that it may write, as in a read-only container.
        return njit(loop, nogil=True, error_model="numpy")
