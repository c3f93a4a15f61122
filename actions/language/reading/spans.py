"""A tagged part of a request's words."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from actions.language.requests import (
    Request,
)

SUPPOSED = re.compile(r"(?i)\b(?:if|suppos\w+|imagine|assum\w+) ([^,.?]+)")


class Span(NamedTuple):
    tag: str
    words: str  # For a move that the lexicon knows, its name.
    start: int
    end: int
    known: bool
    confidence: float = 1.0


def not_read(request: Request, *spans: Span) -> Request:
    return replace(request, unknown=(*request.unknown, *(span.words for span in spans)))
