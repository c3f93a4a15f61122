"""Labelled sentences: as they are written, and as the network sees them."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.nlu.sentence import Token
from bot.nlu.tags import ROLES, Span


@dataclass(frozen=True)
class Example:
    text: str
    label: str  # An intent, with its detail if it has one: "why", "style/technical".
    scenario: str
    spans: tuple[Span, ...] = ()

    @property
    def digest(self) -> int:
        """By this a checkpoint knows whether it has learned the example, as it is now labelled."""
        spans = [(span.tag, span.start, span.end) for span in self.spans]
        return zlib.crc32(repr((self.text, self.label, self.scenario, spans)).encode())


@dataclass(frozen=True)
class TaggedWord:
    token: Token
    tag: str = ""
    boundary: str = ""


@dataclass(frozen=True)
class Tagged:
    label: str
    words: tuple[TaggedWord, ...]


def tagged(example: Example, tokens: Sequence[Token]) -> Tagged:
    tags: dict[Token, str] = {}
    for span in example.spans:
        within = [token for token in tokens if span.start < token.end and token.start < span.end]
        moves = [token for token in within if token.meaning]
        if span.tag in ROLES and moves:  # "put it down" is one move, and its "down" no direction.
            within = [token for token in moves if token.move == moves[0].move]
        tags |= dict.fromkeys(within, span.tag)
    boundaries = {
        next((token for token in tokens if token.start >= bar.end()), None): bar[1]
        for bar in re.finditer(r" ([|^]) ", example.text if example.label == "several" else "")
    }
    words = (TaggedWord(t, tags.get(t, ""), boundaries.get(t, "")) for t in tokens)
    return Tagged(example.label, tuple(words))
