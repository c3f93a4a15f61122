"""Reads a request's places and times, and the conditions that nothing here can hold."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from actions.language.matching import content_words
from actions.language.reading.spans import Span, not_read
from actions.language.requests import (
    Earlier,
    LastTime,
    Now,
    NthMove,
    Place,
    Request,
)
from actions.language.times import when_in

# Each tag's field, and how two spans are joined: as one description, or as a list.
_PLACES = {
    **{tag: (tag, "&") for tag in ("at", "until", "to")},
    "among": ("among", "or"),
    "except": ("apart_from", "or"),
}
# No condition is made of these words alone.
_IDLE = content_words("move step like as so then go way limit through run last floor door moment")
# Success already means this.
_UNHARMED = re.compile(
    r"(?i)without (?:fall|fail|dy|crash|drown|los)ing(?: (?:in|off|over|down|through))?"
)
_WHILE_AT = re.compile(
    r"(?i)(?:at the time of|(?:(?:back )?(?:when|while) (?:you|u) (?:were|was|stood)|back) "
    r"(?:at|in|on)) (.+)"
)
_EXCEPT = re.compile(
    r"(?i)\b(?:other than|except(?: for)?|apart from|aside from|besides|barring) $"
)
_DENIED = re.compile(r"(?i)(?:^|[,.] )(?:no,? )?not (?:\w+ ){0,2}$")
_IF_IT_GOES = re.compile(
    r"(?i)\bif (?:you|u|we) (?:go|went|(?:walk|head|return)(?:ed)?)(?: back)? (?:in)?to $"
)
_BY_A_MOVE = re.compile(r"(?i)\b(?:before|when|the time) (?:you|u|i)(?: \w+){0,4} $")
_BEFORE_ANY_MOVE = re.compile(
    r"(?i)before (?:you|u|we)\S* (?:had |even )*(?:moved|started|began)\b(?! [nsewlrud])"
)
_PAST = re.compile(r"(?i)\b(?:was|were|had|did|been)\b")
_A_COUNT_OF_THEM = re.compile(r"(?i)(?:the|those|all) (?:two|three|four|five|six)")
_FINISHED = re.compile(r"(?i)\b(?:finish|complet|play)ed\b")
_AT_FIRST = re.compile(
    r"(?i)\b(?:you|u)(?:\W?d| had)? (?:kicked off|opened|started(?: off| out)?|begun|began)"
    r" (?:with|by) (?!.*\b(?:moves|steps)\b)|\bbefore (?:you|u)\S* (?:had )?(?:even|ever) \w+ed\b"
)
_JUST_NOW = re.compile(r"(?i)\bjust now\b")
_LEAVES = re.compile(r"(?i)\b(?:leave|left) (?:you|u)r?\b")
_AFTER = re.compile(r"(?i)\b(?:after|following)\b[\w ]{0,12}$")  # "just after move 1"


def with_others(request: Request, spans: Sequence[Span], text: str) -> Request:
    request, spans = _timed_by_a_move(request, spans, text)
    if sum(span.tag == "when" for span in spans) > 1:  # "Not the last one, the one before it."
        spans = [s for s in spans if not (s.tag == "when" and _DENIED.search(text[: s.start]))]
    for span in _merged(spans, text):
        if span.tag == "among" and _EXCEPT.search(text[: span.start]):
            span = span._replace(tag="except")
        elif span.tag == "at" and not request.moves and _IF_IT_GOES.search(text[: span.start]):
            span = span._replace(tag="to")  # Getting there costs moves.
        elif span.tag == "when":
            span = _whole_time(span, text)
        if span.tag == "until" and any(s.tag == "then" and s.start > span.end for s in spans):
            span = span._replace(tag="unknown")  # An order has one end, after its last move.
        if span.tag in _PLACES:
            field, joint = _PLACES[span.tag]
            said: Place | None = getattr(request, field)
            joins = said and not _A_COUNT_OF_THEM.fullmatch(said.words)
            words = f"{said.words} {joint} {span.words}" if said and joins else span.words
            request = replace(request, **{field: Place(words)})
        elif span.tag == "thing" and request.kind in ("locate", "check", "follow_up"):
            request = replace(request, thing=f"{request.thing or ''} {span.words}".strip())
        elif span.tag == "now" and request.when is None:
            just_made = request.kind in ("why", "why_not") and _JUST_NOW.search(text)
            request = request if just_made else replace(request, when=Now())
        elif span.tag == "when" and (when := when_in(span.words)):
            vague = when == Earlier() and request.when is not None
            request = request if vague else replace(request, when=when)
            plain = not (request.moves or request.changes or request.event)
            after = _AFTER.search(text[: span.start + 5]) or _FINISHED.search(
                text, span.start, span.end + 16
            )
            after = after or _LEAVES.search(text, span.end)
            if request.kind == "chance" and plain and after:
                request = replace(request, kind="review", detail="effect")
        elif span.tag == "when" and not request.at and (there := _WHILE_AT.fullmatch(span.words)):
            request = replace(request, at=Place(there[1]), when=Earlier())
        elif span.tag == "unknown" and _UNHARMED.fullmatch(span.words):
            continue
        elif span.tag in ("when", "unknown") and content_words(span.words) - _IDLE:
            request = not_read(request, span)
    if request.kind == "chance" and not (request.which or request.at) and _AT_FIRST.search(text):
        request = replace(request, when=NthMove(1))
    if request.kind == "review" and request.detail in ("progress", "course"):
        request = replace(request, moves=(), foil=())  # "Did your chance go up or down?"
    elif request.kind == "review" and request.foil:
        request = replace(request, moves=request.moves or request.foil, foil=())
    if request.kind in ("locate", "check") and request.thing is None:
        return replace(request, thing=text)
    return request


def _timed_by_a_move(
    request: Request, spans: Sequence[Span], text: str
) -> tuple[Request, Sequence[Span]]:
    """In "just before you climbed", the move says when, and is not itself supposed."""
    first = next((span for span in spans if span.tag == "action" and span.known), None)
    cue = _BY_A_MOVE.search(text[: first.start]) if first else None
    if not (first and cue and request.kind in ("chance", "options", "compare")):
        return request, spans
    if request.moves[:1] != (first.words,) or not _PAST.search(text):
        return request, spans
    moves = request.moves[1:] or request.foil
    request = replace(request, when=LastTime(first.words), moves=moves, foil=())
    return request, [s for s in spans if not (s.tag == "when" and s.start < first.end)]


def _whole_time(span: Span, text: str) -> Span:
    """The span, with a word more on its left or all on its right if it stopped short."""
    before = "".join(re.findall(r"\w+ $", text[: span.start]))
    if _BEFORE_ANY_MOVE.match(text[span.start :]):
        return span._replace(words="at the start")
    if when_in(span.words) is None and when_in(before + span.words):
        return span._replace(words=before + span.words)
    return span


def _merged(spans: Sequence[Span], text: str) -> list[Span]:
    """Spans of one tag with a small word between them are one: "the room" to "the left"."""
    merged = list(spans[:1])
    for last, span in pairwise(spans):
        between = text[last.end : span.start].strip()
        if span.tag == last.tag and (len(between) <= 3 or between == "from"):
            merged[-1] = merged[-1]._replace(words=text[merged[-1].start : span.end], end=span.end)
        else:
            merged.append(span)
    return merged
