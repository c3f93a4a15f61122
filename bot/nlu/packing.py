"""8-bit quantisation of the examples' vectors: a parse is limited by memory bandwidth."""

import numpy as np

from policies.tabular.compiling import compiled

_ROW_LEVELS, _POINT_LEVELS = 127, 4095  # Thousands of their products still fit in 32 bits.


def packed(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows as 8-bit integers, and each column's scale."""
    steps = np.maximum(np.abs(points).max(axis=0), 1e-9) / _ROW_LEVELS
    return np.ascontiguousarray(np.rint(points / steps), np.int8), steps


def products(rows: np.ndarray, steps: np.ndarray, point: np.ndarray) -> np.ndarray:
    """`(rows * steps) @ point`."""
    scaled = point * steps
    step = max(float(np.abs(scaled).max()), 1e-12) / _POINT_LEVELS
    return _sums(rows, np.rint(scaled / step).astype(np.int16)).astype(np.float32) * step


@compiled
def _sums(rows: np.ndarray, point: np.ndarray) -> np.ndarray:
    sums = np.empty(len(rows), np.int32)
    for row in range(len(rows)):
        total = np.int32(0)
        for column in range(len(point)):
            total = np.int32(total + rows[row, column] * point[column])
        sums[row] = total
    return sums
