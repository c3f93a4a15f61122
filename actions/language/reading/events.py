"""Reads the event that a request asks about, with its deadline."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from actions.language.numerals import count_in, numbers_in
from actions.language.reading.changes import NO_LIMIT
from actions.language.reading.spans import Span, not_read
from actions.language.requests import (
    Event,
    Place,
    Request,
)

_OF_TIME = re.compile(
    r"(?i)time|\bout\b|limit|clock|moves|steps|turns|late|expir|budget|slow|horizon|truncat|us(?:e|ing)"
    r"|long|buzzer|allow|exhaust|deadline|whistle|bell|cap\b|short"
)
_AT_ONCE = re.compile(r"(?i)\b(?:on|right|with) (?:this|(?:the|your) next) (?:move|step)\b")
_FAILING_AT = re.compile(r"(?i)\bfail(?:s|ing|ure)? (?:at|in|on) $")
_KEEPING_OUT = re.compile(
    r"(?i)(?:\b(?:never|without|avoid\w*)|(?:\byou|\bof|\bu) (?:\w+n'?t|(?:\w+ )?not)) "
    r"(?:ever |once )?(?:set(?:ting)? foot|(?:visit|enter|pass|cross|touch|step|go|walk)\w*)"
    r"(?: \w+){0,2} $"
)


def with_event(request: Request, spans: Sequence[Span], text: str) -> Request:
    event = Event()
    for span in spans:
        words = span.words.casefold()
        if span.tag == "timeout" and NO_LIMIT.search(text):
            continue
        if span.tag in ("fails", "timeout"):
            late = any(each.tag == "timeout" for each in spans) and _OF_TIME.search(text)
            event = replace(event, ending="timeout" if late else "failure")
        elif span.tag == "survives":
            event = replace(event, ending="failure", happens=False)
        elif span.tag in ("via", "avoid"):
            joint = "or" if span.tag == "avoid" else "&"  # It is to keep out of both.
            words = f"{event.place.words} {joint} {span.words}" if event.place else span.words
            enters = span.tag == "via" and not _KEEPING_OUT.search(text[: span.start])
            event = replace(event, place=Place(words), happens=event.happens and enters)
            if _FAILING_AT.search(text[: span.start]):
                event = replace(event, ending="failure")
        elif span.tag in ("within", "exactly", "beyond"):
            soon = re.search(
                r"next|away|immediate|now|this|once|instant|coming|following|^an?$", words
            )
            count = count_in(words) if numbers_in(words) else 1 if soon else None
            if count is None:
                request = not_read(request, span)
            elif span.tag == "beyond":
                around = text[max(span.start - 10, 0) : span.end + 16].casefold()
                event = replace(
                    event, first=count + (not re.search(r"least|or more|or longer", around))
                )
            else:
                around = text[max(span.start - 14, 0) : span.end].casefold()
                strict = re.search(
                    r"(?<!or )(?:under|than|before|below)", around
                ) and not re.search(r"not? more", around)
                first = count if span.tag == "exactly" else event.first
                event = replace(event, first=first, last=count - bool(strict))
    untimed = (event.first, event.last) == (1, None) and not request.moves
    if event.ending == "failure" and untimed and _AT_ONCE.search(text):
        event = replace(event, last=1)
    if not event.happens and event.ending:  # "Still alive after three moves" is within them.
        event = replace(event, first=1, last=event.last or event.first - 1 or None)
    return request if event == Event() else replace(request, event=event)
