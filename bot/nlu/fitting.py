"""Fine-tunes the weights with TensorFlow. Time grows in step with the examples."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from bot.nlu.features import Features
from bot.nlu.transformer import Tensor, forward

_PIECES_IN_A_BATCH = 800
_RATE, _WARM_UP = 3e-4, 0.04
# Multiples of the rate, for the weights that start from nothing.
_FASTER = {"marks": 8, "labels": 30, "tags": 30, "cuts": 30}
# These follow Muon (Jordan et al., 2024), and the others Adam. All lines' vectors point much the
# same way, and under Adam the heads then learn the rare labels many times more slowly.
_BY_MUON = {"labels.weight", "tags.weight"}
_MUON, _MOMENTUM, _STEPS = 0.4, 0.9, 4
_DROPOUT, _SMOOTHING = 0.1, 0.05
_TAG_WEIGHT = 0.3  # Of each word's loss, beside 1 for the line's label.
_ALWAYS_SHOWN_ABOVE = 0.7  # After the first epoch, a line's chance to be shown follows its loss.


@dataclass(frozen=True)
class Row:
    features: Features
    label: int
    tags: np.ndarray  # For each token, the positions of its tag and its boundary.


@dataclass(frozen=True)
class Schedule:
    epochs: int
    least_shown: float  # The chance that an epoch shows a line which was read well.
    matrices: bool  # Whether the encoder's matrices learn too.


def fit(
    start: Mapping[str, np.ndarray],
    count: int,
    row_of: Callable[[int], Row],
    schedule: Schedule,
    seed: int,
    report: Callable[[float], None],
) -> dict[str, np.ndarray]:
    """The weights that were trained. `row_of` may give a line in another form each time.

    `report` is told the share done. The rate warms up and then falls to 0.
    """
    rng = np.random.default_rng(seed)
    tf.random.set_seed(seed)
    learner = _Learner(start, schedule.matrices)
    losses, number = np.full(count, np.inf), 0
    for epoch in range(schedule.epochs):
        chances = np.maximum(losses / _ALWAYS_SHOWN_ABOVE, schedule.least_shown)
        rows = {n: row_of(n) for n in np.flatnonzero(rng.random(count) < chances).tolist()}
        batches = _batches(rows, rng)
        for index, chosen in enumerate(batches):
            number, done = number + 1, (epoch + (index + 0.5) / len(batches)) / schedule.epochs
            report(done)
            rate = _RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            losses[chosen] = learner.descend(*_stacked([rows[n] for n in chosen]), rate, number)
    report(1)
    return {name: weight.numpy() for name, weight in learner.trained.items()}


class _Learner:
    """The weights, and the optimiser's state."""

    def __init__(self, start: Mapping[str, np.ndarray], matrices: bool) -> None:
        def learns(name: str) -> bool:
            matrix = name.startswith("encoder.") and start[name].ndim == 2
            return "_embeddings." not in name and (matrices or not matrix)

        self._weights = {name: tf.Variable(w, trainable=learns(name)) for name, w in start.items()}
        self.trained = {name: w for name, w in self._weights.items() if w.trainable}
        self._moments = {
            name: [tf.Variable(np.zeros_like(start[name])) for _ in "mv"] for name in self.trained
        }
        lines, scalar = tf.TensorSpec([None, None], tf.int32), tf.TensorSpec([], tf.float32)
        signature = [lines, lines, tf.TensorSpec([None], tf.int32), lines, lines, scalar, scalar]
        self.descend = tf.function(self._descend, input_signature=signature, autograph=False)

    def _descend(self, *batch: Tensor) -> Tensor:
        """Takes one step, and returns each line's loss."""
        pieces, types, label, tags, cuts, rate, number = batch
        with tf.GradientTape() as tape:
            of_labels, *of_words = forward(self._weights, pieces, types, _DROPOUT)
            labels = of_labels.shape[1]
            smooth = tf.one_hot(label, labels) * (1 - _SMOOTHING) + _SMOOTHING / labels
            loss = tf.reduce_sum(tf.nn.softmax_cross_entropy_with_logits(smooth, of_labels))
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(label, of_labels)
            for wanted, scores in zip((tags, cuts), of_words, strict=True):
                one_hot = tf.one_hot(tf.reshape(wanted, [-1]), scores.shape[1])  # -1 gives zeros.
                each = -tf.reduce_sum(one_hot * tf.nn.log_softmax(scores), 1)
                loss += _TAG_WEIGHT * tf.reduce_sum(each)
                losses += tf.reduce_sum(tf.reshape(each, tf.shape(wanted)), 1)
        for name, gradient in tape.gradient(loss, self.trained).items():
            weight, (mean, square) = self.trained[name], self._moments[name]
            own_rate = rate * _FASTER.get(name.partition(".")[0], 1)
            if name in _BY_MUON:
                mean.assign(_MOMENTUM * mean + gradient)
                weight.assign_sub(own_rate * _MUON * _orthogonalised(_MOMENTUM * mean + gradient))
                continue
            tf.raw_ops.ResourceApplyAdam(
                var=weight.handle, m=mean.handle, v=square.handle, grad=gradient,
                lr=own_rate, epsilon=1e-5,
                beta1=0.9, beta2=0.99, beta1_power=0.9**number, beta2_power=0.99**number,
            )  # fmt: skip
        return losses


def _orthogonalised(update: Tensor) -> Tensor:
    """With its singular values near 1, by Newton-Schulz steps, and entries of about unit size."""
    x = tf.transpose(update) / (tf.norm(update) + 1e-7)
    for _ in range(_STEPS):
        gram = tf.matmul(x, x, transpose_b=True)
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return tf.transpose(x) * update.shape[0] ** 0.5


def _batches(rows: Mapping[int, Row], rng: np.random.Generator) -> list[list[int]]:
    """One epoch, in batches of lines of equal length, so that nothing needs padding."""
    by_length = defaultdict(list)
    for index in rng.permutation(list(rows)).tolist():
        by_length[len(rows[index].features.pieces)].append(index)
    batches = []
    for length, alike in by_length.items():
        count = -(-len(alike) * length // _PIECES_IN_A_BATCH)
        batches += [alike[first::count] for first in range(count)]
    return [batches[index] for index in rng.permutation(len(batches))]


def _stacked(rows: Sequence[Row]) -> list[np.ndarray]:
    """The pieces, types, labels, tags and boundaries. A piece that carries no tag has -1."""
    pieces = np.stack([row.features.pieces for row in rows])
    types = np.stack([row.features.types for row in rows])
    wanted = np.full((*pieces.shape, 2), -1)
    for line, row in zip(wanted, rows, strict=True):
        line[row.features.firsts] = row.tags
    labels = np.array([row.label for row in rows])
    return [each.astype(np.int32) for each in (pieces, types, labels, *np.moveaxis(wanted, 2, 0))]
