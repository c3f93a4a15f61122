"""Fits the networks' weights with TensorFlow. Time and memory grow in step with the examples."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from bot.nlu.features import MARKS, RARE, WIDTH, Features, standardised, standardiser
from bot.nlu.network import NETWORKS, Ops, Tensor, distances, forward, initial_weights
from bot.nlu.tags import TAGS

_EPOCHS = 5
# After the first epoch, a line is shown with a chance that follows its last loss.
_LEAST_SHOWN, _ALWAYS_SHOWN_ABOVE = 0.12, 1.0
_WORDS_IN_A_BATCH = 1400
_RATE, _DECAY, _WARM_UP = 3.5e-3, 0.1, 0.03
_DROPOUT, _WORD_DROPOUT = 0.15, 0.1
# These follow Muon (Jordan et al., 2024), which learns the rare labels in fewer steps than Adam.
# The other weights follow AdamW.
_HIDDEN_LAYERS = {"input", "near", "attend", "attended", "far", "pool", "line", "context", "word"}
_MUON, _MOMENTUM, _STEPS = 0.4, 0.9, 4
_SMOOTHING = 0.03
_TAG_WEIGHT = 0.4  # Of each word's loss, beside 1 for the line's label.


@dataclass(frozen=True)
class Row:
    features: Features
    label: int
    tags: np.ndarray  # For each row of the features, the positions of its tag and its boundary.


def _dense(x: Tensor, weights: Tensor) -> Tensor:
    flat = tf.reshape(x, [-1, weights.shape[0]]) @ weights
    return tf.reshape(flat, [*tf.unstack(tf.shape(x))[:-1], weights.shape[1]])


_TENSORFLOW = Ops(
    tf.einsum,
    take=tf.gather,
    join=lambda parts: tf.concat(parts, -1),
    reshape=tf.reshape,
    relu=tf.nn.relu,
    softmax=tf.nn.softmax,
    mean=tf.reduce_mean,
    max=tf.reduce_max,
    dense=_dense,
    dropout=lambda x: tf.nn.dropout(x, _DROPOUT),
    length=lambda x: tf.shape(x)[0],
)


def _orthogonalised(update: Tensor) -> Tensor:
    """With its singular values near 1, by Newton-Schulz steps, and entries of about unit size."""
    tall = update.shape[0] > update.shape[1]
    x = tf.transpose(update) if tall else update
    x /= tf.norm(x) + 1e-7
    for _ in range(_STEPS):
        gram = tf.matmul(x, x, transpose_b=True)
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return (tf.transpose(x) if tall else x) * max(update.shape) ** 0.5


class _Learner:
    """One network's weights, and its optimiser's state."""

    def __init__(self, initial: Mapping[str, np.ndarray]) -> None:
        self.weights = {name: tf.Variable(w) for name, w in initial.items()}
        self._moments = {
            name: [tf.Variable(np.zeros_like(w)) for _ in "mv"] for name, w in initial.items()
        }

    def descend(self, *batch: Tensor) -> Tensor:
        """Takes one step, and returns each line's loss."""
        *inputs, label, tags, rate, number = batch
        weights, moments, labels = self.weights, self._moments, self.weights["labels"].shape[1]
        with tf.GradientTape() as tape:
            of_labels, of_tags = forward(weights, *inputs, _TENSORFLOW)  # type: ignore[call-arg]
            wanted = tf.one_hot(label, labels) * (1 - _SMOOTHING) + _SMOOTHING / labels
            loss = tf.reduce_sum(tf.nn.softmax_cross_entropy_with_logits(wanted, of_labels))
            errors = tf.nn.sparse_softmax_cross_entropy_with_logits(label, of_labels)
            for head, scores in enumerate((of_tags[..., : len(TAGS)], of_tags[..., len(TAGS) :])):
                losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tags[..., head], scores)
                loss += _TAG_WEIGHT * tf.reduce_sum(losses)
                errors += tf.reduce_sum(losses, 1)
        for name, gradient in tape.gradient(loss, weights).items():
            weight, (mean, square) = weights[name], moments[name]
            weight.assign(weight * (1 - rate * _DECAY))
            if name in _HIDDEN_LAYERS:
                mean.assign(_MOMENTUM * mean + gradient)
                weight.assign_sub(rate * _MUON * _orthogonalised(_MOMENTUM * mean + gradient))
                continue
            tf.raw_ops.ResourceApplyAdam(
                var=weight.handle, m=mean.handle, v=square.handle,
                grad=tf.convert_to_tensor(gradient),
                lr=rate * (5.0 if name == "words" else 1.0), epsilon=1e-6,
                beta1=0.9, beta2=0.99, beta1_power=0.9**number, beta2_power=0.99**number,
            )  # fmt: skip
        return errors


def fit(
    rows: Sequence[Row], words: int, labels: int, seed: int, report: Callable[[float], None]
) -> dict[str, np.ndarray]:
    """Each array has a row for each network. `report` is told the share done.

    The networks learn side by side from the same batches. The rate warms up and then falls to 0.
    """
    rng = np.random.default_rng(seed)
    tf.random.set_seed(seed)
    networks = [_Learner(initial_weights(words, labels, rng)) for _ in range(NETWORKS)]
    shapes = [
        ([None, None, WIDTH], tf.float32),
        ([None, None, MARKS], tf.float32),
        ([None, None], tf.int32),
        ([None, None], tf.int32),
        ([None], tf.int32),
        ([None, None, 2], tf.int32),
        ([], tf.float32),
        ([], tf.float32),
    ]

    @tf.function(input_signature=[tf.TensorSpec(*shape) for shape in shapes], autograph=False)
    def descend(*batch: Tensor) -> Tensor:
        return tf.reduce_mean([network.descend(*batch) for network in networks], 0)

    scaling = standardiser([row.features for row in rows[:: 1 + len(rows) // 2000]])
    errors, number = np.full(len(rows), np.inf), 0
    for epoch in range(_EPOCHS):
        shown = rng.random(len(rows)) < np.maximum(errors / _ALWAYS_SHOWN_ABOVE, _LEAST_SHOWN)
        batches = _batches(rows, np.flatnonzero(shown), rng)
        for index, chosen in enumerate(batches, start=1):
            number, done = number + 1, (epoch + index / len(batches)) / _EPOCHS
            report(done)
            batch = [rows[each] for each in chosen]
            known = np.stack([row.features.words for row in batch])
            errors[chosen] = descend(
                standardised(np.stack([row.features.packed for row in batch]), scaling),
                np.stack([row.features.marks for row in batch]).astype(np.float32),
                np.where(rng.random(known.shape) < _WORD_DROPOUT, RARE, known),
                distances(known.shape[1]).astype(np.int32),
                np.array([row.label for row in batch], np.int32),
                np.stack([row.tags for row in batch]),
                np.float32(_RATE * min(done / _WARM_UP, 1 - done)),
                np.float32(number),
            )
    return scaling | {
        name: np.stack([network.weights[name].numpy() for network in networks])
        for name in networks[0].weights
    }


def _batches(rows: Sequence[Row], shown: np.ndarray, rng: np.random.Generator) -> list[list[int]]:
    """One epoch, in batches of lines of equal length, so that nothing needs padding."""
    by_length = defaultdict(list)
    for index in rng.permutation(shown):
        by_length[len(rows[index].tags)].append(index)
    batches = []
    for length, alike in by_length.items():
        count = -(-len(alike) * length // _WORDS_IN_A_BATCH)
        batches += [alike[first::count] for first in range(count)]
    return [batches[index] for index in rng.permutation(len(batches))]
