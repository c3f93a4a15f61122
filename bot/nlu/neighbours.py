"""A second opinion on a line's label: kernel ridge regression on the examples that share its words.

Nothing is solved until a line is read, so training only stores the examples. It errs on other
lines than the network does, and where the two disagree the reading is less sure.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from sys import intern

import numpy as np
from scipy import linalg, sparse

from bot.nlu.words import word_list

_NEAREST, _RIDGE = 192, 0.3
# Which move is named says nothing of the label. "Shift" stands in for a scenario's own moves.
_MOVES = frozenset(word_list("north south east west left right straight shift shifted shifting"))


class Neighbours:
    def __init__(self, grams: Sequence[str], arrays: Mapping[str, np.ndarray]) -> None:
        self.grams, self.arrays = grams, arrays
        self._columns = {gram: column for column, gram in enumerate(grams)}
        parts = tuple(arrays[name] for name in ("values", "columns", "starts"))
        self._bags = sparse.csr_matrix(parts, (len(arrays["labels"]), len(grams)))
        self._by_gram = self._bags.T.tocsr()

    @classmethod
    def of(cls, lines: Sequence[Sequence[str]], labels: Sequence[int]) -> "Neighbours":
        """From the words of each example. A rare n-gram weighs more."""
        bags = [_grams(words) for words in lines]
        counts = Counter(gram for bag in bags for gram in bag)
        grams = sorted(gram for gram, count in counts.items() if count > 1)
        column = {gram: number for number, gram in enumerate(grams)}
        shares = np.array([counts[gram] / len(bags) for gram in grams], np.float32)
        rarity = 1 - np.log(shares)
        rows = [sorted(column[gram] for gram in bag if gram in column) for bag in bags]
        arrays = {
            "rarity": rarity,
            "values": np.concatenate([_unit(rarity[row]) for row in rows]),
            "columns": np.array([each for row in rows for each in row], np.int32),
            "starts": np.cumsum([0, *map(len, rows)], dtype=np.int32),
            "labels": np.array(labels, np.int32),
        }
        return cls(grams, arrays)

    def scores(self, words: Sequence[str], labels: int) -> np.ndarray:
        """For each label: near 1 if it is the right one, and near 0 if not."""
        seen = sorted(self._columns[gram] for gram in _grams(words) if gram in self._columns)
        likeness = _unit(self.arrays["rarity"][seen]) @ self._by_gram[seen]
        near = _highest(likeness)
        rows = self._bags[near]
        among = (rows @ rows.T).toarray()
        among[np.diag_indices(len(near))] += _RIDGE
        weights = linalg.cho_solve(linalg.cho_factor(among, check_finite=False), likeness[near])
        return np.bincount(self.arrays["labels"][near], weights, labels)


def _highest(likeness: np.ndarray) -> np.ndarray:
    """The nearest examples. Where enough of them are close, only those are sorted."""
    close = np.flatnonzero(likeness > likeness.max() / 4)
    among = close if len(close) > _NEAREST else np.arange(len(likeness))
    return among[np.argpartition(-likeness[among], min(_NEAREST, len(among) - 1))[:_NEAREST]]


def _grams(words: Sequence[str]) -> tuple[str, ...]:
    """Each word, its first letters, and each pair of words."""
    words = ["MOVE" if word in _MOVES else "N" if word.isdecimal() else word for word in words]
    pairs = zip(["^", *words], [*words, "$"], strict=True)
    return tuple({intern(gram) for a, b in pairs for gram in (b, f"{b[:4]}-", f"{a} {b}")})


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.sqrt(vector @ vector) + 1e-9)
