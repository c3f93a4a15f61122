"""The network's input for a line: its word pieces, and what patterns propose for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from actions.language.numerals import is_numeral
from bot.nlu.encoder import Encoder
from bot.nlu.lexicon import Match
from bot.nlu.sentence import Token

MARKS = len(Match) + 4
# A piece's marks are the bits of its token type, BERT's only other input. This has a row for each.
MARKS_OF_TYPES = (np.arange(2**MARKS)[:, None] >> np.arange(MARKS) & 1).astype(np.float32)


@dataclass(frozen=True)
class Features:
    pieces: np.ndarray  # Between [CLS] and [SEP].
    types: np.ndarray  # Of each piece.
    firsts: np.ndarray  # For each token, the place of its first piece, which carries its tag.


def features_of(tokens: Sequence[Token], encoder: Encoder) -> Features:
    pieces, types, firsts = [encoder.vocabulary["[CLS]"]], [0], []
    for index, token in enumerate(tokens):
        own = encoder.pieces(token.text)
        firsts.append(len(pieces))
        pieces += own
        types += [_type_of(token, tokens[:index])] * len(own)
    pieces.append(encoder.vocabulary["[SEP]"])
    return Features(np.array(pieces), np.array([*types, 0]), np.array(firsts))


def _type_of(token: Token, earlier: Sequence[Token]) -> int:
    meaning = token.meaning
    marks = (
        *(meaning is not None and meaning.match is match for match in Match),
        meaning is not None and meaning.lacking,
        meaning is not None and any(each.move == token.move for each in earlier),
        is_numeral(token.text),
        token.in_place,
    )
    return sum(mark << bit for bit, mark in enumerate(marks))
