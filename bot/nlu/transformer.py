"""MiniLM and its three heads in TensorFlow, for training. Answering needs no TensorFlow."""

from collections.abc import Mapping
from typing import Any

import tensorflow as tf

from bot.nlu.features import MARKS_OF_TYPES

Tensor = Any

WIDTH = 384
_LAYERS, _HEADS = 6, 12


def forward(
    weights: Mapping[str, Tensor], pieces: Tensor, types: Tensor, dropout: float
) -> tuple[Tensor, Tensor, Tensor]:
    """The logits of each line's labels, and of each piece's tags and boundaries.

    The lines are of equal length. The pieces of them all lie in one matrix, a row for each.
    """
    length = tf.shape(pieces)[1]

    def dense(name: str, x: Tensor) -> Tensor:
        return tf.nn.bias_add(x @ weights[f"{name}.weight"], weights[f"{name}.bias"])

    def dropped(x: Tensor) -> Tensor:
        return tf.nn.dropout(x, dropout)

    def normalised(name: str, x: Tensor) -> Tensor:
        x -= tf.reduce_mean(x, -1, keepdims=True)
        x *= tf.math.rsqrt(tf.reduce_mean(tf.square(x), -1, keepdims=True) + 1e-12)
        return tf.nn.bias_add(
            x * weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        )

    def added(name: str, x: Tensor, inner: Tensor) -> Tensor:
        return normalised(name, x + dropped(dense(f"{name}.dense", inner)))

    def attention(name: str, x: Tensor) -> Tensor:
        shape = [-1, length, _HEADS, WIDTH // _HEADS]
        query, key, value = (
            tf.transpose(tf.reshape(dense(f"{name}.{part}", x), shape), [0, 2, 1, 3])
            for part in ("query", "key", "value")
        )
        shares = tf.nn.softmax(tf.matmul(query, key, transpose_b=True) * shape[-1] ** -0.5)
        return tf.reshape(tf.transpose(shares @ value, [0, 2, 1, 3]), [-1, WIDTH])

    x = tf.gather(weights["embeddings.word_embeddings.weight"], pieces)
    x += weights["embeddings.position_embeddings.weight"][:length]
    x = tf.reshape(x, [-1, WIDTH]) + weights["embeddings.token_type_embeddings.weight"][0]
    x += tf.gather(MARKS_OF_TYPES, tf.reshape(types, [-1])) @ weights["marks"]
    x = dropped(normalised("embeddings", x))
    for number in range(_LAYERS):
        layer = f"encoder.layer.{number}"
        x = added(f"{layer}.attention.output", x, attention(f"{layer}.attention.self", x))
        x = added(f"{layer}.output", x, _gelu(dense(f"{layer}.intermediate.dense", x)))

    states = tf.reshape(x, [-1, length, WIDTH])
    line = dropped(tf.concat([states[:, 0], tf.reduce_mean(states, 1)], -1))
    return dense("labels", line), dense("tags", x), dense("cuts", x)


@tf.custom_gradient
def _gelu(x: Tensor) -> tuple[Tensor, Any]:
    """With its slope written out, which takes half the time of TensorFlow's own."""
    below = 0.5 + 0.5 * tf.math.erf(x * 0.5**0.5)
    return x * below, lambda gradient: gradient * (below + x * 0.39894228 * tf.exp(-0.5 * x * x))
