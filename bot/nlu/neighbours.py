"""A second opinion on a line's label: kernel ridge regression on its nearest examples.

The kernel is a Gaussian one on embeddings plus a linear one on n-grams. Nothing is solved until a
line is read, so training only stores the examples. It errs on other lines than the network does.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from bot.nlu.features import Summary
from bot.nlu.packing import packed, products

_NEAREST = 192
_DIMENSIONS = 320  # Principal components kept.
_SAMPLE = 4000  # The examples from which they are found.
_SHARPNESS, _GRAM_SHARE, _RIDGE = 1.5, 0.25, 0.05


@dataclass(frozen=True)
class Neighbours:
    grams: Sequence[str]
    arrays: Mapping[str, np.ndarray]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.grams)}

    @cached_property
    def _bags(self) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
        """A row of n-grams for each example, and a row of examples for each n-gram."""
        parts = tuple(self.arrays[name] for name in ("values", "columns", "starts"))
        bags = sparse.csr_matrix(parts, (len(self.arrays["labels"]), len(self.grams)))
        return bags, bags.T.tocsr()

    def grams_of(self, labels: Sequence[int]) -> frozenset[str]:
        """Those that occur in the examples of these labels."""
        rows = self._bags[0][np.isin(self.arrays["labels"], labels)]
        return frozenset(self.grams[column] for column in np.unique(rows.indices))

    def scores(self, summary: Summary, labels: int) -> np.ndarray:
        """For each label: near 1 if it is the right one, and near 0 if not."""
        arrays, (bags, by_gram) = self.arrays, self._bags
        point = _unit((summary.vector - arrays["centre"]) @ arrays["axes"])
        seen = sorted(self._columns[gram] for gram in summary.grams if gram in self._columns)
        shared = _unit(arrays["rarity"][seen]) @ by_gram[seen]
        likeness = _kernel(products(arrays["points"], arrays["steps"], point), shared)
        near = np.argpartition(-likeness, min(_NEAREST, len(likeness) - 1))[:_NEAREST]
        points, rows = arrays["points"][near] * arrays["steps"], bags[near]
        among = _kernel(points @ points.T, (rows @ rows.T).toarray())
        among[np.diag_indices(len(near))] += _RIDGE
        weights = linalg.cho_solve(linalg.cho_factor(among, check_finite=False), likeness[near])
        return np.bincount(arrays["labels"][near], weights, labels)


class Indexer:
    """Takes the examples in random order. It keeps whole vectors only until it has its axes."""

    def __init__(self) -> None:
        self._waiting: list[np.ndarray] = []
        self._points: list[np.ndarray] = []
        self._grams: list[tuple[str, ...]] = []
        self._space: dict[str, np.ndarray] = {}

    def add(self, summary: Summary) -> None:
        self._waiting.append(summary.vector)
        self._grams.append(summary.grams)
        if len(self._waiting) == _SAMPLE:
            self._project()

    def index(self, labels: Sequence[int]) -> Neighbours:
        if self._waiting:
            self._project()
        points, steps = packed(np.concatenate(self._points))
        grams, bags = _bags_of(self._grams)
        arrays = {"points": points, "steps": steps, "labels": np.array(labels, np.int32)}
        return Neighbours(grams, self._space | arrays | bags)

    def _project(self) -> None:
        vectors, self._waiting = np.stack(self._waiting).astype(np.float32), []
        self._space = self._space or _space_of(vectors)
        self._points.append(_unit((vectors - self._space["centre"]) @ self._space["axes"]))


def _space_of(sample: np.ndarray) -> dict[str, np.ndarray]:
    from sklearn.utils.extmath import randomized_svd

    # The vectors are standardised first: a transformer has a few dimensions that drown the rest.
    centre, spread = sample.mean(axis=0), sample.std(axis=0) + 0.02
    *_, axes = randomized_svd(
        _unit((sample - centre) / spread), _DIMENSIONS, n_iter=1, random_state=0
    )
    return {"centre": centre, "axes": np.ascontiguousarray(axes.T / spread[:, None], np.float32)}


def _bags_of(lines: Sequence[tuple[str, ...]]) -> tuple[list[str], dict[str, np.ndarray]]:
    counts = Counter(gram for line in lines for gram in line)
    grams = sorted(gram for gram, count in counts.items() if count > 1)
    column = {gram: number for number, gram in enumerate(grams)}
    rarity = 1 + np.log(len(lines) / np.array([counts[gram] for gram in grams], np.float32))
    rows = [sorted(column[gram] for gram in line if gram in column) for line in lines]
    return grams, {
        "rarity": rarity,
        "values": np.concatenate([_unit(rarity[row]) for row in rows]),
        "columns": np.concatenate(rows).astype(np.int32),
        "starts": np.cumsum([0, *map(len, rows)], dtype=np.int32),
    }


def _kernel(cosines: np.ndarray, shared_grams: np.ndarray) -> np.ndarray:
    return np.exp(_SHARPNESS * (cosines - 1)) + _GRAM_SHARE * shared_grams


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
