"""Reads the figures that are no part of a supposition: a number of runs, and a chance aimed at."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from actions.language.numerals import count_in, share_in
from actions.language.reading.spans import Span, not_read
from actions.language.requests import Request

_NUMBER = (
    r"(\d[\d,]*\d|\d|(?:(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\w+ty) )?"
    r"(?:hundred|thousand|million|dozen)|two|three|four|five|six|seven|eight|nine|ten|twelve"
    r"|\w+teen|\w+ty|twice)"
)
_RUNS = r"(?:\w+ )?(?:runs|attempts|tries|trials|goes|games|episodes|rounds|trips|plays|shifts)\b"
_STREAK = re.compile(
    rf"(?i)\b{_NUMBER} (?:\w+ ){{0,2}}(?:in a row|straight|consecutive\w*|running|back to back"
    r"|on the (?:trot|bounce)|in succession|one after)"
)
_MANY = re.compile(
    rf"(?i)\b{_NUMBER} {_RUNS}|\b(?:did|do|ran|run|play|played|try|tried|repeat\w*)"
    rf"(?: (?:this|it|that))?(?: again)? (?:an? )?(?=ten|hundred|thousand|10+ ){_NUMBER}"
    r"(?: more)? times\b"
)
_HOW_MANY = re.compile(r"(?i)\bhow many\b")
_ANY_NUMBER = re.compile(rf"(?i)\b(?:out of|of|in|per|over) (?:an? |every )?{_NUMBER}\b(?! move)")
_TIMES = re.compile(rf"(?i)\b{_NUMBER}(?: more)? times\b")
_HERE = re.compile(r"(?i)\b(?:from (?:right )?(?:here|now|this|where you)|right now)\b")
_ONCE = re.compile(r"(?i)\bat least (?:one|once|1)\b|\b(?:even|any) (?:one|once|fail\w*)\b")
_WINNING = re.compile(r"(?i)\b(?:succe|win|won|reach|mak\w+ it|finish|get (?:to|there)|arriv)")
_ALL = re.compile(r"(?i)\b(?:that|of) (?:they all|all(?: of them| \d+)?|every(?: single)? one)\b")
_OF_SLIPS = re.compile(r"(?i)^(?!.*\b(?:if|with|without|suppos\w+|win\w*|runs?)\b).*\bslip")
_USUAL_RUNS = 100
_SHARE = r"\d+(?:\.\d+)? ?(?:%|per ?cent)"
_AN_AIM = re.compile(rf"(?i)\b(?:at least|for|to (?:have|be|get|reach|hit)) (?:an? )?({_SHARE})")
_CERTAIN = re.compile(r"(?i)\b(?:certain\w*|guarantee\w*|sure)\b")
_EVEN = re.compile(r"(?i)\b(?:even|than not)\b")


def with_figures(request: Request, spans: Sequence[Span], text: str) -> tuple[Request, list[Span]]:
    """Also returns the spans that are left."""
    if request.kind in ("duration", "shortest") and _AN_AIM.search(text):
        request = replace(request, kind="lengths", detail="needed")
    if (request.kind, request.detail) == ("lengths", "needed"):
        return _with_aim(request, spans, text)
    if request.kind in ("record", "chance"):
        return _with_runs(request, spans, text)
    return request, list(spans)


def _with_aim(request: Request, spans: Sequence[Span], text: str) -> tuple[Request, list[Span]]:
    aims = [span for span in spans if span.tag == "amount"][-1:]
    figures = [found[1] for found in _AN_AIM.finditer(text)] or re.findall(_SHARE, text)
    words = next(iter([*(span.words for span in aims), *figures[-1:]]), text)
    aim = share_in(words) if words != text else None
    if aim is None:
        aim = 0.5 if _EVEN.search(words) else 1.0 if _CERTAIN.search(words) else None
    if aim is None or not 0 < aim <= 1:
        request = not_read(request, Span("amount", words, 0, 0, False))
    return replace(request, aim=aim), [span for span in spans if span not in aims]


def _with_runs(request: Request, spans: Sequence[Span], text: str) -> tuple[Request, list[Span]]:
    sure = request.detail == "runs"
    moves = any(span.tag in ("action", "then") for span in spans)
    streak = _STREAK.search(text) if request.kind == "record" or not moves else None
    found = streak or (None if moves and not sure else _MANY.search(text))
    if sure and not found:
        found = _ANY_NUMBER.search(text) or _TIMES.search(text)
    if not (found or sure):
        return request, list(spans)
    if streak and _OF_SLIPS.search(text):
        return Request("slipping", count=count_in(streak[1]), words=request.words), []
    if streak and any(span.tag in ("explore", "random") for span in spans):
        return not_read(request, Span("", streak[0], 0, 0, False)), []
    runs = count_in(found[found.lastindex or 0]) if found else None
    all_of_them = (streak or _ALL.search(text)) and not _HOW_MANY.search(text)
    detail = "streak" if all_of_them else "here" if _HERE.search(text) else None
    if _ONCE.search(text) and not detail:
        detail = "once"
        if not _WINNING.search(text) and all(span.tag != "fails" for span in spans):
            spans = [*spans, Span("fails", "", len(text), len(text), False)]
    request = replace(request, kind="record", detail=detail, runs=runs or _USUAL_RUNS)

    def is_told(span: Span) -> bool:
        inside = found and found.start() <= span.start < found.end()
        here = span.tag == "at" and detail == "here"
        return bool(
            inside or here or span.tag in ("same", "now") + ("count", "beyond") * (detail == "once")
        )

    return request, [span for span in spans if not is_told(span)]
