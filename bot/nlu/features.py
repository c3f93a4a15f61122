"""The input features of the intent and role classifiers, from one pass of the encoder."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bot.nlu.encoder import Encoder
from bot.nlu.kernel import Features
from bot.nlu.lexicon import Match
from bot.nlu.sentence import Token

_MOVE = "MOVE"
_MOST_CANDIDATES = 16  # Each costs a comparison with every example.
_NEAR = 3  # Pieces of words.


@dataclass(frozen=True)
class Views:
    sentence: Features
    candidates: Mapping[int, Features]  # Of each token that may name a move, by its index.


def views_of(tokens: Sequence[Token], encoder: Encoder) -> Views:
    pieces, owners = encoder.pieces([token.text for token in tokens])
    layers = encoder.vectors(pieces)
    # The middle layers know a word's part in the sentence. The last knows mostly the topic.
    middle = layers[1:-1].mean(axis=0)
    words = [_generic(token) for token in tokens]
    named = [index for index, token in enumerate(tokens) if token.meaning][:_MOST_CANDIDATES]

    def candidate(index: int) -> Features:
        first, last = np.flatnonzero(owners == index)[[0, -1]]
        parts = [*np.split(middle, [first, last + 1]), middle[max(first - _NEAR, 0) : first]]
        grams = [*_context(words, index), *_among_moves(tokens, words, index)]
        return Features(np.concatenate([part.mean(axis=0) for part in parts]), frozenset(grams))

    # A mean alone would lose the point of a ramble, which is at one of its ends or at its moves.
    at_moves = middle[np.isin(owners, named)] if named else middle
    parts = [*layers, middle[: _NEAR + 1], middle[-_NEAR - 2 :], at_moves]
    vector = np.concatenate([*(part.mean(axis=0) for part in parts), middle.max(axis=0)])
    sentence = Features(vector, frozenset(_grams(words)))
    return Views(sentence, {index: candidate(index) for index in named})


def _generic(token: Token) -> str:
    sure = token.meaning and token.meaning.match in (Match.PLAIN, Match.OWN)
    return _MOVE if sure else token.text


def _grams(words: Sequence[str]) -> Iterator[str]:
    """Words, their stems and pairs of words."""
    for before, word in zip(["^", *words], [*words, "$"], strict=True):
        yield from (word, f"{word[:4]}-", f"{before} {word}")


def _context(words: Sequence[str], index: int) -> Iterator[str]:
    """The words on each side of a candidate: the nearest in order, and the rest as a bag."""
    for side, beyond in (("<", [*words[:index][::-1], "^"]), (">", [*words[index + 1 :], "$"])):
        for reach in (1, 2, 3):
            yield f"{side}{reach} {' '.join(beyond[:reach])}"
        between = beyond[: beyond.index(_MOVE) + 1] if _MOVE in beyond else beyond
        yield from (f"{side} near {word}" for word in between[:6])
        yield from (f"{side} {word}" for word in beyond)


def _among_moves(tokens: Sequence[Token], words: Sequence[str], index: int) -> Iterator[str]:
    """The candidate itself, and the words around it given whether other moves precede or follow."""
    token = tokens[index]
    others = [n for n, word in enumerate(words) if word == _MOVE and tokens[n].move != token.move]
    place = f"{any(n < index for n in others):d}{any(n > index for n in others):d}"
    yield from (f"is {token.text}", f"match {token.meaning and token.meaning.match.name}", place)
    for side, beyond in (("<", words[:index][::-1]), (">", words[index + 1 :])) if others else ():
        gap = beyond.index(_MOVE) if _MOVE in beyond else len(beyond)
        yield from (f"{place}{side} {word}" for word in beyond[:gap])
        yield from (f"{place}{side} far {word}" for word in beyond[gap + 1 :])
