"""The input for a line: each word's vector from the encoder, and what patterns propose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sys import intern

import numpy as np

from actions.language.numerals import is_numeral
from bot.nlu.encoder import Encoder
from bot.nlu.lexicon import Match
from bot.nlu.sentence import Token

WIDTH = 2 * 384
MARKS = len(Match) + 5
RARE, MOVE, NUMBER, EDGE = range(4)  # The rows of the network's own word vectors that are shared.
SHARED_ROWS = 4
_AMBIGUOUS = frozenset({"right", "left", "up", "down", "straight"})  # They have other senses.
_STEP = 1 / 40  # Vectors are kept in 8 bits, so that training fits in memory.


@dataclass(frozen=True)
class Summary:
    """A whole line, for finding the examples that are like it."""

    vector: np.ndarray
    grams: tuple[str, ...]


@dataclass(frozen=True)
class Features:
    """A row for [CLS], for each token, and for [SEP]."""

    packed: np.ndarray
    marks: np.ndarray
    words: np.ndarray


def features_of(
    tokens: Sequence[Token], encoder: Encoder, rows: Mapping[str, int]
) -> tuple[Features, Summary]:
    """`rows` numbers the words that are common enough to have a vector of their own."""
    pieces, owners = encoder.pieces([token.text for token in tokens])
    return features_from(tokens, encoder.vectors(pieces), owners, rows)


def features_from(
    tokens: Sequence[Token], layers: np.ndarray, owners: np.ndarray, rows: Mapping[str, int]
) -> tuple[Features, Summary]:
    # The middle layers know a word's part in the sentence. The last know mostly the topic.
    vectors = np.hstack([(layers[0] + layers[1] + layers[2]) / 3, (layers[3] + layers[4]) / 2])
    if len(owners) > len(tokens) + 2:  # A word of several pieces has their mean.
        firsts = np.flatnonzero(np.diff(owners, prepend=-2))
        ends = [*firsts[1:], len(owners)]
        vectors = np.stack(
            [
                vectors[a:b].mean(axis=0) if b - a > 1 else vectors[a]
                for a, b in zip(firsts, ends, strict=True)
            ]
        )
    packed = np.clip(np.rint(vectors / _STEP), -127, 127).astype(np.int8)

    marks = np.zeros((len(tokens) + 2, MARKS), np.int8)
    words = [EDGE]
    for index, token in enumerate(tokens):
        meaning, numeral = token.meaning, is_numeral(token.text)
        again = any(t.move == token.move for t in tokens[:index]) if meaning else False
        marks[index + 1] = [
            *(meaning is not None and meaning.match is match for match in Match),
            meaning is not None and meaning.lacking,
            again,
            numeral,
            token.in_place,
            token.text not in rows,
        ]
        if meaning and meaning.match in (Match.PLAIN, Match.OWN) and " " not in token.text:
            words.append(rows.get(token.text, MOVE) if token.text in _AMBIGUOUS else MOVE)
        else:
            words.append(NUMBER if token.text.isdecimal() else rows.get(token.text, RARE))
    features = Features(packed, marks, np.array([*words, EDGE], np.int32))
    return features, _summary(tokens, layers, owners)


def _summary(tokens: Sequence[Token], layers: np.ndarray, owners: np.ndarray) -> Summary:
    """A mean alone would lose the point of a ramble, which is at an end or at its moves."""
    middle = (layers[1] + layers[2] + layers[3]) / 3
    named = [owner >= 0 and tokens[owner].meaning is not None for owner in owners.tolist()]
    parts = np.zeros((3, len(owners)), np.float32)
    parts[0, :4] = parts[1, -5:] = parts[2, named if any(named) else slice(None)] = 1
    means = layers.mean(axis=1), parts @ middle / parts.sum(axis=1, keepdims=True)
    vector = np.concatenate([*(mean.ravel() for mean in means), middle.max(axis=0)])
    sure = (Match.PLAIN, Match.OWN)
    words = ["MOVE" if t.meaning and t.meaning.match in sure else t.text for t in tokens]
    pairs = zip(["^", *words], [*words, "$"], strict=True)
    grams = {intern(gram) for a, b in pairs for gram in (b, f"{b[:4]}-", f"{a} {b}")}
    return Summary(vector.astype(np.float16), tuple(grams))


def standardised(packed: np.ndarray, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    """A transformer has a few dimensions that would drown the rest."""
    return (packed - weights["centre"]) * weights["scale"]


def standardiser(sample: Sequence[Features]) -> dict[str, np.ndarray]:
    vectors = np.concatenate([features.packed for features in sample]).astype(np.float32)
    return {"centre": vectors.mean(axis=0), "scale": 0.5 / (vectors.std(axis=0) + 2)}
