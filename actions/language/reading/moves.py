"""Reads the moves that a request names, each as often as it is asked for."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from actions.language.numerals import count_in
from actions.language.reading.spans import Span, not_read
from actions.language.requests import (
    OTHER,
    SAME,
    Kind,
    Request,
)
from policies.core.episode import Action

MOST_NAMED = 1000  # Moves in one request.
_MOVES = ("action", "then", "foil", "same", "other")
_EITHER = re.compile(r"(?i)\b(?:or|vs|versus)\b")
_COULD_HAVE = re.compile(r"(?i)^(?!.*(?:n't|\bnot\b|never|avoid|skip)).*\bcould(?:a|\W?ve| have)\b")
_RANKS = re.compile(r"(?i)\b(?:order|rank\w*|sort|best|worst)\b")
_A_FEW = re.compile(r"(?i)(?:a )?few(?: more)?|several|some")
_BUT_FIRST = re.compile(r"(?i)\b(?:before (?:that|this)|but first)\b")
_LEADING_UP = re.compile(r"(?i) (?:\w+ )?to the | the ")
# What a count of its own moves may count. "Sort two cubes" asks for more than two moves.
_OF_OTHER_THINGS = re.compile(
    r"(?i)(?: more)? (?!(?:move|step|time|turn|square|cell|tile|room|space|pace|block|goe|action"
    r"|\w*step|tick|decision|choice|door|field|hop|place|position|spot|stride|transition|frame"
    r"|iteration|round|pl|thank|plu|alway|perhap|(?:for|on|after)ward)s\b)\w{3,}[^s\W]s\b"
)
_JOIN = re.compile(
    r"[,.;]|\b(?:and|then|or|vs|versus|than|instead|followed|after)\b", re.IGNORECASE
)


def with_moves(request: Request, spans: Sequence[Span], text: str) -> Request:
    request, named = _named(request, spans, text)
    counts = [span for span in spans if span.tag == "count"]
    counts = [
        s._replace(words="three") if _A_FEW.fullmatch(s.words) and request.kind == "step" else s
        for s in counts
    ]
    if unread := [span for span in counts if count_in(span.words) is None]:
        return not_read(request, *unread)
    if not named:
        request = not_read(request, *counts[1:])
        things = _OF_OTHER_THINGS.match(text, counts[0].end) if counts else None
        if things and request.kind == "step":
            return not_read(request, counts[0]._replace(words=text[counts[0].start : things.end()]))
        return replace(request, count=count_in(counts[0].words)) if counts else request
    moves, foil = _in_their_order(request.kind, named, _times(named, counts, text))
    if not moves and not foil:  # "Go east zero times."
        return replace(request, kind="step" if request.kind == "command" else request.kind, count=0)

    if len(moves) == len(named) == 2 and _BUT_FIRST.search(text[named[0].end : named[1].start]):
        moves = (named[1].words, named[0].words) if named[0].known and named[1].known else moves
    if len(set(moves)) > 1 and not foil and _EITHER.search(text[named[0].end : named[-1].start]):
        if request.kind in ("chance", "follow_up", "compare"):  # "What if north or east?"
            kind: Kind = "options" if len(moves) > 2 else "compare"
            return replace(request, kind=kind, moves=moves[:1], foil=moves[1:])
        if request.kind == "command":
            return replace(request, unknown=(*request.unknown, text))
    if request.kind == "chance" and foil and not moves and _COULD_HAVE.search(text):
        moves, foil = foil, ()  # "You could have gone west": that move is supposed, not left out.
    if request.kind == "compare" and len(set(moves + foil)) > 2 and _RANKS.search(text):
        return replace(request, kind="options", moves=moves, foil=foil)
    if request.kind in ("why_not", "compare") and sum(span.tag == "foil" for span in named) > 1:
        request = replace(request, detail="each")  # "Why not north or east?"
    return replace(request, moves=moves, foil=foil)


def _named(request: Request, spans: Sequence[Span], text: str) -> tuple[Request, list[Span]]:
    """The spans that stand for moves of this world. Any other move is noted as lacking."""
    named = []
    for span in (span for span in spans if span.tag in _MOVES):
        if span.known or span.tag in ("same", "other"):
            named.append(span)
        elif span.words == "back":
            named.append(span._replace(tag="other"))
        elif any(_describes(span, each, text) for each in spans):
            continue
        # Beside a move of the world's in the same role, the "down" of "put it down" is not lacking.
        elif span.tag == "then" or not any(each.tag == span.tag and each.known for each in spans):
            request = replace(request, lacking=request.lacking or span.words)
    actions = [span for span in named if span.tag == "action"]
    if actions and request.kind != "why_not":
        named = [span for span in named if span.tag != "same"]  # "Do it, go east."
    if named and all(span.tag in ("same", "other") for span in named):
        # It may be said twice over: "flip it, the reverse".
        named = [next((span for span in named if span.tag == "other"), named[0])]
    if (
        request.kind == "chance"
        and len(actions) == 2
        and re.search(r"[.?] |\bif\b", text[actions[0].end : actions[1].start])
    ):
        named.remove(actions[0])  # "You stayed. What if you had gone left?"
    return request, named


def _describes(span: Span, move: Span, text: str) -> bool:
    """Whether a word only leads up to one of the world's moves: "up" in "up the ladder"."""
    between = text[span.end : move.start]
    return move.known and span.end < move.start and bool(_LEADING_UP.fullmatch(between))


def _in_their_order(
    kind: Kind, named: Sequence[Span], times: Mapping[Span, int]
) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """The moves and the foil. The action comes first in time, wherever it stands in the line."""
    moves: list[Action] = []
    foil: list[Action] = []
    last = foil if kind == "why_not" else moves
    for span in sorted(named, key=lambda span: span.tag == "then" and not _follows(span, named)):
        against = kind in ("why_not", "stop") or (kind == "compare" and moves)
        if span.tag != "then":
            last = foil if span.tag == "foil" or (span.tag == "other" and against) else moves
        elif kind == "follow_up" and not (moves or foil):
            moves.append(SAME)  # "And then west?"
        name = {"same": SAME, "other": OTHER}.get(span.tag, span.words)
        last += [name] * min(times.get(span, 1), MOST_NAMED + 1)
    return tuple(moves), tuple(foil)


def _follows(span: Span, named: Sequence[Span]) -> bool:
    return any(other.tag != "then" and other.start < span.start for other in named)


def _times(named: Sequence[Span], counts: Sequence[Span], text: str) -> dict[Span, int]:
    """The count of each move that has one: "two south one east", "west twice, then south"."""
    leading = bool(counts) and counts[0].start < named[0].start
    times = {}
    for count in counts:
        before = [span for span in named if span.start < count.start and span not in times][-1:]
        after = [span for span in named if span.start > count.start][:1]

        def joins(span: Span, count: Span = count) -> int:
            start, end = min(span.end, count.end), max(span.start, count.start)
            others = sum(start <= other.start < end for other in named)
            return len(_JOIN.findall(text[start:end])) + 3 * others

        if options := after + before if leading else before + after:
            times[min(options, key=joins)] = cast(int, count_in(count.words))
    return times
