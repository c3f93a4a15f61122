"""Reads a request's places and times, and the conditions that nothing here can hold."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from actions.language.matching import content_words
from actions.language.reading.spans import Span, not_read
from actions.language.requests import (
    Earlier,
    Now,
    Place,
    Request,
)
from actions.language.times import when_in

# No condition is made of these words alone.
_IDLE = content_words("move step like as so then go way limit through run last floor door moment")
# Success already means this.
_UNHARMED = re.compile(
    r"(?i)without (?:fall|fail|dy|crash|drown|los)ing(?: (?:in|off|over|down|through))?"
)
_AFTER = re.compile(r"(?i)\b(?:after|following)\b[\w ]{0,12}$")  # "just after move 1"


def with_others(request: Request, spans: Sequence[Span], text: str) -> Request:
    for span in _merged(spans, text):
        if span.tag in ("at", "among", "until"):
            said: Place | None = getattr(request, span.tag)
            words = f"{said.words} & {span.words}" if said else span.words
            request = replace(request, **{span.tag: Place(words)})
        elif span.tag == "thing" and request.kind in ("locate", "check", "follow_up"):
            request = replace(request, thing=f"{request.thing or ''} {span.words}".strip())
        elif span.tag == "now" and request.when is None:
            request = replace(request, when=Now())
        elif span.tag == "when" and (when := when_in(span.words)):
            vague = when == Earlier() and request.when is not None
            request = request if vague else replace(request, when=when)
            plain = not (request.moves or request.changes or request.event)
            if request.kind == "chance" and plain and _AFTER.search(text[: span.start + 5]):
                request = replace(request, kind="review", detail="effect")
        elif span.tag == "unknown" and _UNHARMED.fullmatch(span.words):
            continue
        elif span.tag == "when" or (span.tag == "unknown" and content_words(span.words) - _IDLE):
            request = not_read(request, span)
    if request.kind == "review" and request.foil:
        request = replace(request, moves=request.moves or request.foil, foil=())
    if request.kind in ("locate", "check") and request.thing is None:
        return replace(request, thing=text)
    return request


def _merged(spans: Sequence[Span], text: str) -> list[Span]:
    """Spans of one tag with a small word between them are one: "the room" to "the left"."""
    merged = list(spans[:1])
    for last, span in pairwise(spans):
        if span.tag == last.tag and len(text[last.end : span.start].strip()) <= 3:
            merged[-1] = merged[-1]._replace(words=text[merged[-1].start : span.end], end=span.end)
        else:
            merged.append(span)
    return merged
