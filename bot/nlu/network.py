"""A small network on the encoder's word vectors: it scores a line's labels and each word's tags.

It is written once, for NumPy and for TensorFlow, so answering needs no TensorFlow.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from bot.nlu.features import MARKS, WIDTH
from bot.nlu.tags import BOUNDARIES, TAGS

Tensor = Any  # An array of either library.

# Networks that start from other weights err on other lines, so their scores are averaged.
# A third gained nothing that could be measured.
NETWORKS = 2
_HIDDEN, _HEADS = 160, 4
_REACH = 8  # Attention tells distances apart up to this many words.


class Ops(NamedTuple):
    """The operations that the two libraries spell differently."""

    einsum: Callable[..., Tensor]
    take: Callable[[Tensor, Tensor], Tensor]
    join: Callable[[list[Tensor]], Tensor]
    reshape: Callable[[Tensor, list[Any]], Tensor]
    relu: Callable[[Tensor], Tensor]
    softmax: Callable[[Tensor], Tensor]
    mean: Callable[..., Tensor]
    max: Callable[..., Tensor]
    dense: Callable[[Tensor, Tensor], Tensor]
    dropout: Callable[[Tensor], Tensor]
    length: Callable[[Tensor], Any]


NUMPY = Ops(
    np.einsum,
    take=lambda table, rows: table[rows],
    join=lambda parts: np.concatenate(parts, -1),
    reshape=np.reshape,
    relu=lambda x: np.maximum(x, 0),
    softmax=lambda x: softmax(x, -1),
    mean=np.mean,
    max=np.max,
    dense=np.matmul,
    dropout=lambda x: x,
    length=len,
)


def initial_weights(words: int, labels: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    h = _HIDDEN
    layers = {
        "input": (WIDTH + MARKS, h),
        "near": (3 * h, h),
        "attend": (h, 3 * h),
        "attended": (h, h),
        "far": (3 * h, h),
        "pool": (h, 2 * h),
        "line": (4 * h, h),
        "labels": (h + WIDTH, labels),
        "context": (h, h),
        "word": (h, h),
        "tags": (h, len(TAGS) + len(BOUNDARIES)),
    }
    weights = {
        name: rng.normal(0, 0.7 * rows**-0.5, (rows, n)) for name, (rows, n) in layers.items()
    }
    weights |= {f"{name}_bias": np.zeros(n) for name, (_, n) in layers.items()}
    weights["labels"] *= 0
    weights["words"] = rng.normal(0, 0.05, (words, h))
    # At first, two heads look to the left and two to the right, each near and far.
    offsets = np.arange(-_REACH, _REACH + 1)[:, None]
    weights["distance"] = -4.0 * (offsets * [1, 1, -1, -1] >= 0) - abs(offsets) * [0.5, 0, 0.5, 0]
    return {name: array.astype(np.float32) for name, array in weights.items()}


def distances(length: int) -> np.ndarray:
    """For each pair of words, the row of the `distance` weights that applies."""
    places = np.arange(length)
    return (places - places[:, None]).clip(-_REACH, _REACH) + _REACH


def forward(
    weights: Mapping[str, Tensor],
    vectors: Tensor,
    marks: Tensor,
    words: Tensor,
    distance: Tensor,
    ops: Ops = NUMPY,
) -> tuple[Tensor, Tensor]:
    """The scores of labels, and of each word's tags, for a batch of lines of equal length.

    Each line has a first and a last place that hold the encoder's [CLS] and [SEP].
    """

    def layer(name: str, x: Tensor) -> Tensor:
        return ops.dense(x, weights[name]) + weights[f"{name}_bias"]

    def normalised(x: Tensor) -> Tensor:
        return x * (ops.mean(x * x, -1, keepdims=True) + 1e-5) ** -0.5

    def with_neighbours(x: Tensor) -> Tensor:
        near = ops.take(
            np.eye(2 * _REACH + 1, dtype=np.float32)[:, [_REACH - 1, _REACH + 1]], distance
        )
        return ops.join([x, *(ops.einsum("ij,bjh->bih", near[..., side], x) for side in (0, 1))])

    def attention(x: Tensor) -> Tensor:
        size = _HIDDEN // _HEADS
        parts = ops.reshape(layer("attend", x), [-1, ops.length(distance), 3, _HEADS, size])
        scores = ops.einsum("bikh,bjkh->bkij", parts[:, :, 0], parts[:, :, 1]) * size**-0.5
        scores += ops.einsum("ijk->kij", ops.take(weights["distance"], distance))
        mixed = ops.einsum("bkij,bjkh->bikh", ops.softmax(scores), parts[:, :, 2])
        return layer("attended", ops.reshape(mixed, [-1, ops.length(distance), _HIDDEN]))

    # Each word in its context.
    x = layer("input", ops.join([vectors, marks])) + ops.take(weights["words"], words)
    x = normalised(ops.dropout(x))
    x = normalised(x + ops.relu(layer("near", with_neighbours(x))))
    x = normalised(x + attention(x))
    x = normalised(x + ops.relu(layer("far", with_neighbours(x))))

    # The line as a whole. A mean alone would lose the point of a ramble.
    pooled = ops.relu(layer("pool", x))
    line = ops.dropout(ops.join([ops.max(pooled, 1), ops.mean(pooled, 1)]))
    line = ops.relu(layer("line", line))
    labels = layer("labels", ops.dropout(ops.join([line, ops.mean(vectors, 1)])))

    # Each word again, now knowing what the line asks.
    x = ops.relu(layer("word", x) + layer("context", line)[:, None])
    return labels, layer("tags", x)
