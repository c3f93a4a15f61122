"""Overrules the network where the words beside a span say outright what it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from actions.language.reading.spans import SUPPOSED, Span


class _Cue(NamedTuple):
    """A span with one of the `mistaken` tags has `tag`, if these words stand around it."""

    tag: str
    mistaken: str
    before: str = ""
    after: str = ""
    unless: str = ""  # Anywhere in the request.


_BECOMES = r" (?:is|was|were|becomes?|became|turns? into|turned into) (?:now |just |only )?"
_NEGATION = r"n't|\b(?:not|no|never|without|avoid\w*|skip\w*)\b"
_WHOLLY = r"\b(?:only|fully|completely|totally|purely|entirely|nothing but)"
_CUES = (
    _Cue("exactly", "within beyond", r"\b(?:exact(?:ly)?|precisely) ", unless=r"\bthan \w+ \w+ly"),
    _Cue("exactly", "within", after=r"(?: moves| steps)? exactly\b"),
    _Cue("wall", "at to hazard", after=rf"{_BECOMES}(?:a wall|blocked|closed|sealed|locked)\b"),
    _Cue("hazard", "at to wall", after=rf"{_BECOMES}(?:an? (?:hazard|trap|pit|hole)|deadly)\b"),
    _Cue("at", "wall hazard", r"\b(?:odds|chances?|probability|success|start\w*) from "),
    _Cue("at", "wall hazard", after=r" (?:that )?(?:you|u) (?:start|begin)\w* (?:from|at|on)\b"),
    _Cue("at", "to", r"\b(?:choose|pick|do|your (?:moves?|options)) (?:in|at|on) "),
    _Cue("at", "via", r"\b(?:(?:through|via|visit\w*) .*|moves?|steps?) from "),
    _Cue("within", "exactly", after=r".* at (?:the )?(?:latest|most)\b"),
    _Cue("via", "avoid", r"\b(?:stop by|pass through|go through|visit|call at) ", unless=_NEGATION),
    _Cue("amount", "limit count hazard", after=r"(?: of)? (?:your|the) moves (?:are|were) "),
    _Cue("random", "explore", rf"{_WHOLLY} (?:at )?", unless=r"\d ?%|per ?cent|half|time"),
    _Cue("random", "explore", after=r" only\b", unless=r"\d ?%|per ?cent|half|time"),
)
# These turn the question into another one. On a guess, their words are named as not understood.
_WEIGHTY = frozenset(
    {"wall", "hazard", "floor", "slip", "explore", "no_slip", "no_explore", "fails", "beyond"}
)
_SURE_ENOUGH = 0.65
_SCRAPS = frozenset({"the", "a", "you", "there", "it", "way"})
_SET_ASIDE = re.compile(r"(?i)\b(?:instead of|rather than|and not|, not) $")
_AWAY = re.compile(
    r"(?i) (?:squares?|cells?|tiles?) (?:to the )?"
    r"(?:above|below|(?:north|south|east|west|left|right) of) [^?.,;]+(?:,\d+)?"
)
_OF_A_PLACE = re.compile(r" of [^?.,;]+(?:,\d+)?")


def retagged(kind: str, spans: Sequence[Span], text: str) -> list[Span]:
    spans = _with_whole_places(kind, [_as_cued(span, text) for span in spans], text)
    return list(_without_scraps(spans, text))


def _as_cued(span: Span, text: str) -> Span:
    for cue in _CUES:
        if (
            span.tag in cue.mistaken.split()
            and re.search(f"(?i){cue.before}$", text[: span.start])
            and re.match(f"(?i){cue.after}", text[span.end :])
            and not (cue.unless and re.search(f"(?i){cue.unless}", text))
        ):
            return span._replace(tag=cue.tag)
    doubted = span.tag in _WEIGHTY and span.confidence < _SURE_ENOUGH
    return span._replace(tag="unknown") if doubted else span


def _with_whole_places(kind: str, spans: list[Span], text: str) -> list[Span]:
    """The number in "two squares below the goal" counts no moves."""
    for count in (span for span in spans if span.tag == "count"):
        rest = _AWAY.match(text, count.end)
        inside = [span for span in spans if rest and count.start <= span.start < rest.end()]
        if rest and kind not in ("step", "command") and any(span.tag == "at" for span in inside):
            whole = Span("at", text[count.start : rest.end()], count.start, rest.end(), False)
            return [whole if s == count else s for s in spans if s == count or s not in inside]
    for at, move in pairwise(spans):  # Nor is the "right" of "the square right of that" a move.
        rest = _OF_A_PLACE.match(text, move.end)
        if rest and (at.tag, move.tag) == ("at", "action") and move.start - at.end <= 1:
            whole = at._replace(words=text[at.start : rest.end()], end=rest.end())
            return [whole, *(s for s in spans if not at.start <= s.start < rest.end())]
    return spans


def _without_scraps(spans: Sequence[Span], text: str) -> Iterator[Span]:
    """A lone small word belongs to another span of its tag, or else to a condition around it."""
    for span in spans:
        alike = [other for other in spans if other.tag == span.tag and other != span]
        if span.words.casefold() not in _SCRAPS:
            if not (span.tag in ("limit", "amount") and _gives_way(span, alike, text)):
                yield span
        elif span.tag in ("same", "other") and span.words.casefold() in ("the", "a"):
            continue
        elif all(other.words.casefold() in _SCRAPS for other in alike):
            around = (c for c in SUPPOSED.finditer(text) if c.start(1) <= span.start < c.end())
            condition = next(around, None) if span.tag == "unknown" and not spans[1:] else None
            yield span._replace(words=condition[1]) if condition else span


def _gives_way(span: Span, alike: Sequence[Span], text: str) -> bool:
    """Whether another span has the figure: "3 and not 4", "a few more, say 12"."""
    meant = [other for other in alike if not _SET_ASIDE.search(text[: other.start])]
    vague = span.tag == "limit" and not re.search(r"\d", span.words)
    figured = any(other.start > span.start and other.words.isdecimal() for other in meant)
    return (vague and figured) or bool(meant and _SET_ASIDE.search(text[: span.start]))
