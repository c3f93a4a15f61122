"""From Rasa's parse of a line to its requests. A span that cannot be read is kept as `unknown`."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast, get_args

from msgspec.structs import replace

from actions.language.matching import content_words
from actions.language.numerals import count_in, numbers_in, share_in
from actions.language.requests import (
    OTHER,
    SAME,
    Becomes,
    Change,
    Earlier,
    Event,
    Kind,
    MovesLeft,
    Now,
    Place,
    Rate,
    Request,
)
from actions.language.times import when_in
from actions.question import Preferences
from policies.core.episode import Action

MOST_NAMED = 1000  # Moves in one request.

# By intent, or by intent and detail. Any other intent has the name of its kind.
_KINDS: Mapping[str, tuple[Kind, str | None]] = {
    "what_if": ("chance", None),
    "chance/options": ("options", None),
    "chance/worst_option": ("options", "worst"),
    "duration/shortest": ("shortest", None),
    "why/outcome": ("outcome", None),
    "why_ended": ("ending", None),
    "when": ("habit", None),
    "goal/whereabouts": ("whereabouts", None),
    "confidence": ("source", None),
    "more/repeat": ("repeat", None),
    "more/simpler": ("simpler", None),
    "out_of_scope/training": ("training", None),
    "affirm": ("yes", None),
    "choose": ("yes", None),
    "deny": ("no", None),
    "greet": ("aside", "greeting"),
    "thanks": ("aside", "thanks"),
    "goodbye": ("aside", "goodbye"),
    "switch": ("aside", "switch"),
    "out_of_scope": ("aside", None),
    **{kind: (kind, None) for kind in get_args(Kind)},
}
_SETTINGS = {
    "style": ("technical", "human"),
    "audience": ("expert", "lay"),
    "estimator": ("memory", "learning", "introspection", "verified"),
    "reasons": ("goal", "state", "mixed"),
}
_IDLE = {"move", "step", "like", "as", "so", "then", "go", "way"}  # No condition is made of these.
_SUPPOSED = re.compile(r"(?i)\b(?:if|suppos\w+|imagine|assum\w+) ([^,.?]+)")
_CARRYING_ON = re.compile(
    r"(?i)\b(?:carr\w+ on|(?:go|goes|going|went) (?:on|ahead)|continu\w+|ke[ep]+t? (?:on"
    r"|going|moving)"
    r"|as (?:you|planned|usual)|own|next|plan|again)\b"
)
# A number is seldom small talk in these kinds, unless it is a percentage or is set aside.
_EXACTING = ("chance", "compare", "command", "step", "plan")
_LOOSE_NUMBER = re.compile(
    r"(?<!instead of )(?<!than )(?<!not )(?<![\w.,])\d+(?:,\d+)?(?![\w.,]*\d| ?%| ?per|\w)"
)
_MOVES = ("action", "then", "foil", "same", "other")
_JOIN = re.compile(r"[,.;]|\b(?:and|then|or|vs|versus|than|instead)\b", re.IGNORECASE)
_MORE, _FEWER = (
    r"\b(?:more|extra|additional|another|longer|higher|bigger)\b",
    r"\b(?:less|fewer|lower)\b",
)


class Span(NamedTuple):
    tag: str
    words: str  # For a move that the lexicon knows, its name.
    start: int
    end: int
    known: bool


def requests_from(parse_data: Mapping[str, Any]) -> tuple[Request, ...]:
    """Needs only `intent` and `entities`, which is all that Rasa gives for `/why` or in a story."""
    return tuple(map(_request, parse_data.get("clauses") or [parse_data]))


def _request(parsed: Mapping[str, Any]) -> Request:
    intent, detail = (parsed.get("intent") or {}).get("name") or "", parsed.get("detail")
    if f"{intent}/{detail}" in _KINDS:
        kind, detail = _KINDS[f"{intent}/{detail}"]
    else:
        kind, usual = _KINDS.get(intent, ("aside", "unclear"))
        detail = detail or usual
    request = Request(
        "define" if parsed.get("term") else kind,
        detail,
        concern=parsed.get("concern"),
        term=parsed.get("term"),
        words=parsed.get("words", ""),
        alternatives=tuple(map(_request, parsed.get("alternatives") or ())),
    )
    if kind == "style":
        chosen: dict[str, Any] = {name: detail for name, all in _SETTINGS.items() if detail in all}
        return replace(request, detail=None, preferences=Preferences(**chosen))
    if request.kind in ("aside", "define", "yes", "no", "repeat", "simpler"):
        return request
    offset = parsed.get("offset", 0)
    spans = [
        Span(
            e["entity"],
            e["value"],
            e.get("start", 0) - offset,
            e.get("end", 0) - offset,
            e.get("known", True),
        )
        for e in parsed.get("entities") or ()
    ]
    text = parsed.get("words", "")
    for read in (_with_moves, _with_changes, _with_event, _with_others):
        request = read(request, spans, text)
    if request.lacking and len(request.lacking) == 1 and not request.moves:  # A stray key.
        return Request("aside", "unclear")
    request = replace(request, unknown=request.unknown + _left_over(intent, request, spans, text))
    supposes = kind in ("chance", "compare", "options", "follow_up", "would_change", "plan")
    if supposes and parsed.get("past") and request.when is None:
        return replace(request, when=Earlier())
    return request


def _left_over(intent: str, request: Request, spans: Sequence[Span], text: str) -> tuple[str, ...]:
    """Words that must be part of the question, although the network gave them no tag."""
    if request.unknown or request.lacking:
        return ()
    if intent in ("what_if", "follow_up") and text and not any(request.arguments()):
        supposed = _SUPPOSED.search(text)
        return () if _CARRYING_ON.search(text) else (supposed[1] if supposed else text,)
    numbers = _LOOSE_NUMBER.finditer(text) if request.kind in _EXACTING else ()
    return tuple(n[0] for n in numbers if not any(s.start <= n.start() < s.end for s in spans))


def _not_read(request: Request, *spans: Span) -> Request:
    return replace(request, unknown=(*request.unknown, *(span.words for span in spans)))


def _with_moves(request: Request, spans: Sequence[Span], text: str) -> Request:
    named = [span for span in spans if span.tag in _MOVES]
    for span in [span for span in named if not span.known and span.tag not in ("same", "other")]:
        named.remove(span)
        if span.words == "back":
            named.append(span._replace(tag="other"))
        # Beside a move of the world's in the same role, the "down" of "put it down" is not lacking.
        elif span.tag == "then" or not any(each.tag == span.tag and each.known for each in named):
            request = replace(request, lacking=request.lacking or span.words)
    if any(span.tag == "action" for span in named) and request.kind != "why_not":
        named = [span for span in named if span.tag != "same"]  # "do it, go east"
    named.sort(key=lambda span: span.start)
    if len(named) > 1 and all(span.tag in ("same", "other") for span in named):
        named = [
            next((span for span in named if span.tag == "other"), named[0])
        ]  # Said twice over.
    actions = [span for span in named if span.tag == "action"]
    if (
        request.kind == "chance"
        and len(actions) == 2
        and re.search(r"[.?] |\bif\b", text[actions[0].end : actions[1].start])
    ):
        named.remove(actions[0])  # "You stayed. What if you had gone left?"
    counts = [span for span in spans if span.tag == "count"]
    if unread := [span for span in counts if count_in(span.words) is None]:
        return _not_read(request, *unread)
    if not named:
        if len(counts) > 1:
            return _not_read(request, *counts[1:])
        return replace(request, count=count_in(counts[0].words)) if counts else request

    times = _times(named, counts, text)
    moves: list[Action] = []
    foil: list[Action] = []
    # The action comes first in time, wherever it stands in the line.
    in_order = sorted(named, key=lambda span: span.tag == "then" and not _follows(span, named))
    last = foil if request.kind == "why_not" else moves
    for span in in_order:
        name = {"same": SAME, "other": OTHER}.get(span.tag, span.words)
        if (span.tag == "other" and request.kind in ("why_not", "stop")) or (
            span.tag == "other" and request.kind == "compare" and moves
        ):
            last = foil
        elif span.tag != "then":
            last = foil if span.tag == "foil" else moves
        elif request.kind == "follow_up" and not (moves or foil):
            moves.append(SAME)
        last += [name] * min(times.get(span, 1), MOST_NAMED + 1)
    if 0 in times.values() and not moves:
        return replace(request, kind="step" if request.kind == "command" else request.kind, count=0)
    foils = [span for span in named if span.tag == "foil"]
    if (
        len(set(moves)) > 1
        and re.search(r"(?i)\b(?:or|vs|versus)\b", text[named[0].end : named[-1].start])
        and not foil
    ):
        if request.kind == "command":
            return replace(request, unknown=(*request.unknown, text))
        if len(actions) > 1 or request.kind in ("chance", "follow_up"):  # "what if north or east?"
            kind: Any = "options" if len(moves) > 2 else "compare"
            if request.kind in ("chance", "follow_up", "compare"):
                return replace(request, kind=kind, moves=tuple(moves[:1]), foil=tuple(moves[1:]))
    if len(foils) > 1 and request.kind in ("why_not", "compare"):
        request = replace(request, detail="each")  # "why not north or east?"
    return replace(request, moves=tuple(moves), foil=tuple(foil))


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


def _with_changes(request: Request, spans: Sequence[Span], text: str) -> Request:
    changes: list[Change] = []
    amounts = [span for span in spans if span.tag == "amount"]
    if len(amounts) == 2 and not {"slip", "explore"} <= {span.tag for span in spans}:
        amounts = [
            each for each in amounts if not _factor(each.words)
        ] or amounts  # "double it to 20%"
    tags = {span.tag for span in spans}
    for span in spans:
        change: Change | None = None
        if span.tag in ("no_explore", "no_slip"):
            change = Rate("explore" if span.tag == "no_explore" else "slip", share=0.0)
        elif span.tag in ("explore", "slip") or (
            span.tag == "random" and amounts and not tags & {"explore", "slip"}
        ):
            of: Any = "slip" if span.tag == "slip" else "explore"
            if any(isinstance(other, Rate) and other.of == of for other in changes):
                continue  # "if it were icy and you slipped"
            amount = min(amounts, key=lambda each: abs(each.start - span.start), default=None)
            amounts = [each for each in amounts if each != amount]
            span = amount or span
            change = _rate(of, span.words) or (None if amount else Rate(of, times=2.0))
        elif span.tag == "limit":
            change = _limit(span.words)
        elif span.tag in ("hazard", "wall", "floor"):
            change = Becomes(Place(span.words), cast(Any, span.tag))
        elif span.tag in ("always", "never", "random"):
            counted = span.tag == "always" and "count" in tags  # "keep going east for five moves"
            request = request if counted else replace(request, manner=cast(Any, span.tag))
            continue
        else:
            continue
        if change is None:
            request = _not_read(request, span)
        elif change not in changes:
            changes.append(change)
    if amounts and request.kind == "follow_up" and (rate := _rate("explore", amounts[0].words)):
        return replace(request, detail="amount", changes=(*changes, rate))  # "and at 40%?"
    return _not_read(replace(request, changes=tuple(changes)), *amounts)


def _factor(words: str) -> float | None:
    if re.search(r"half as|halve", words):
        return 0.5
    if found := re.search(r"twice|doubl|tripl", words):
        return 3.0 if found[0] == "tripl" else 2.0
    numbers = numbers_in(words)
    if len(numbers) == 1 and re.search(r"times (?:as|more|the)|\dx\b", words):
        return numbers[0]
    if numbers:
        return None
    return (
        0.5
        if re.search(_FEWER, words)
        else 2.0
        if re.search(rf"{_MORE}|lot|often", words)
        else None
    )


def _rate(of: Any, words: str) -> Rate | None:
    words = words.casefold()
    if not re.search(r"\b(?:in|out of) \w", words) and (times := _factor(words)) is not None:
        return Rate(of, times=times)
    share = (
        1.0
        if re.search(r"\ball\b|always|every (?:move|step|time)", words) and not numbers_in(words)
        else share_in(words)
    )
    return Rate(of, share) if share is not None and 0 <= share <= 1 else None


def _limit(words: str) -> MovesLeft | None:
    words = words.casefold()
    if re.search(
        r"\bno\b(?! more)|unlimit|infinit|endless|forever|without|as (?:many|long|much).* as"
        r"|world|never",
        words,
    ):
        return MovesLeft()
    if (times := 0.5 if "half" in words else _factor(words)) is not None:
        return MovesLeft(times=times)
    if (count := count_in(re.sub(r"^an? (?=more|extra)|^another$", "one ", words))) is None:
        return None
    if re.search(_FEWER, words) and "than" not in words:
        return MovesLeft(-count, times=1.0)
    adds = re.search(_MORE, words) and not re.search(r"only|just|than", words)
    return MovesLeft(count, times=1.0) if adds else MovesLeft(count)


def _with_event(request: Request, spans: Sequence[Span], text: str) -> Request:
    event = Event()
    for span in spans:
        words = span.words.casefold()
        if span.tag in ("fails", "timeout"):
            late = any(each.tag == "timeout" for each in spans)
            event = replace(event, ending="timeout" if late else "failure")
        elif span.tag == "via":
            words = f"{event.place.words} & {span.words}" if event.place else span.words
            event = replace(event, place=Place(words))
        elif span.tag in ("within", "exactly", "beyond"):
            soon = re.search(
                r"next|away|immediate|now|this|once|instant|coming|following|^an?$", words
            )
            count = count_in(words) if numbers_in(words) else 1 if soon else None
            if count is None:
                request = _not_read(request, span)
            elif span.tag == "beyond":
                around = text[max(span.start - 10, 0) : span.end + 16].casefold()
                event = replace(
                    event, first=count + (not re.search(r"least|or more|or longer", around))
                )
            else:
                around = text[max(span.start - 14, 0) : span.end].casefold()
                strict = (
                    re.search(r"(?<!or )(?:under|than|before|below)", around)
                    and "no more" not in around
                )
                first = count if span.tag == "exactly" else event.first
                event = replace(event, first=first, last=count - bool(strict))
    return request if event == Event() else replace(request, event=event)


def _with_others(request: Request, spans: Sequence[Span], text: str) -> Request:
    for span in _merged(spans, text):
        if span.tag in ("at", "among", "until"):
            said: Place | None = getattr(request, span.tag)
            words = f"{said.words} & {span.words}" if said else span.words
            request = replace(request, **{span.tag: Place(words)})
        elif span.tag == "thing":
            request = replace(request, thing=f"{request.thing or ''} {span.words}".strip())
        elif span.tag == "now" and request.when is None:
            request = replace(request, when=Now())
        elif span.tag == "when" and (when := when_in(span.words)):
            vague = when == Earlier() and request.when is not None
            request = request if vague else replace(request, when=when)
            if re.search(
                r"(?i)(?<!ago )\b(?:after|following) (?:\w+ ){0,2}$", text[: span.start]
            ) or span.words.casefold().startswith("after"):
                after = request.kind == "chance" and not (
                    request.moves or request.changes or request.event
                )
                request = replace(request, kind="review", detail="effect") if after else request
        elif span.tag == "when" or (span.tag == "unknown" and content_words(span.words) - _IDLE):
            request = _not_read(request, span)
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
