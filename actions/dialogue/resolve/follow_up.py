"""Follow-ups that change one thing in the last question: "and north?", "and from there?"."""

import re
from typing import Any

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.tense import is_past_only_by_instead
from actions.language.requests import (
    ORDERS,
    OTHER,
    SAME,
    Becomes,
    Change,
    Earlier,
    Event,
    MovesAgo,
    MovesLeft,
    Now,
    Rate,
    Request,
)

FORECASTS = {
    "chance",
    "risk",
    "duration",
    "shortest",
    "plan",
    "record",
    "options",
    "compare",
    "places",
    "outcomes",
    "choice",
    "value",
    "lengths",
    "safer",
    "dangers",
    "culprits",
    "dwelling",
    "itinerary",
    "slack",
    "worst_case",
    "critical",
    "tries",
}
_KEEPS_ITS_KIND = {
    "chance", "habit", "history", "would_change", "risk", "duration", "review", "outcomes",
    "choice", "worst_case", "tries", "use",
}  # fmt: skip
_ONCE_MORE = re.compile(r"(?i)\b(?:(?:one|once) more|another|again after)\b")
_A_DEADLINE = re.compile(r"(?i)\b(?:in|within|inside|by|under|exactly)\b")
_AFTERWARDS = re.compile(r"(?i)\b(?:afterwards?|after (?:that|it)\b|once that\W?(?:s| is) done)")
_SUPPOSING = re.compile(r"(?i)(?:and |but |what )*if (?:you|u) (?!had)")
_THE_TIME = re.compile(r"(?i)\bwhen (?:you|u)\b|\bthe going\b")
_THE_OTHERS = re.compile(r"(?i)\bother (?:two |three )?(?:actions|moves|options|ones|doors)\b")
_A_LIMIT = re.compile(r"(?i)\b(?:left|remain\w*|limit|to go|budget|allow\w*|cap)\b")


def names_the_other_moves(words: str) -> bool:
    return bool(_THE_OTHERS.search(words))


def edited(change: Request, conversation: Conversation) -> Request:
    focus, subject = conversation.focus, conversation.subject
    if names_the_other_moves(change.words) and change.moves in ((), (OTHER,)) and not change.at:
        when = MovesAgo(subject.ago) if subject.ago else None
        at, changes = (focus.at, focus.changes) if focus and focus.kind in FORECASTS else (None, ())
        return Request("options", when=when, at=at, changes=changes)
    if change.detail == "bare":  # "Why?"
        if focus and focus.kind == "plan" and not (focus.moves or focus.event or focus.manner):
            return replace(focus, kind="compare", detail="pointless", count=None)
        if focus and focus.kind in FORECASTS and not focus.which:
            return Request("more")
        return replace(change, detail=None)
    if focus and focus.kind in ORDERS and not change.moves and conversation.last_query:
        # The robot has moved since: "and now?" asks the same of where it stands.
        focus = replace(conversation.last_query, when=None)
    if focus is None or focus.kind in ORDERS:
        focus = Request("chance")
    request = replace(focus, words=change.words)
    if change.moves == (SAME,) and _ONCE_MORE.search(change.words):
        change = replace(change, moves=(SAME, SAME))
    if change.moves[:1] not in ((), (SAME,)) and subject.moves and _AFTERWARDS.search(change.words):
        change = replace(change, moves=(SAME, *change.moves))
    limited = MovesLeft in map(_sort, focus.changes) and not focus.event
    if limited and change.event and change.event.last and not _A_DEADLINE.search(change.words):
        change = replace(change, event=None, count=change.event.last)  # "Make it twelve."
    timed = focus.event and focus.event.last and MovesLeft not in map(_sort, focus.changes)
    match change.changes:
        case (MovesLeft(count, None),) if timed and not _A_LIMIT.search(change.words):
            change = replace(change, changes=(), count=count)  # "And with four?"
    ahead = conversation.focus == focus and focus.kind in FORECASTS
    if ahead and change.when == Earlier() and is_past_only_by_instead(change.words):
        change = replace(change, when=None)  # Instead of the move supposed, not of the one made.
    if change.when == Now():
        request = replace(request, when=None, at=None)
        if focus.kind in ("why", "why_not") and conversation.focus == focus:
            request = replace(request, when=Now())
        elif focus.kind == "review" and conversation.focus == focus:
            request = Request("chance")
        elif focus.kind in ("why", "review"):
            request = replace(request, moves=())
    elif (
        change.when == MovesAgo(2)
        and subject.ago
        and "before" in change.words
        and "last" not in change.words
    ):
        request = _without_its_move(replace(request, when=MovesAgo(subject.ago + 1), at=None))
    elif change.when and (change.when != Earlier() or not focus.when):
        request = _without_its_move(replace(request, when=change.when, at=None))
    elif subject.ago > 1 and not focus.when:
        request = replace(request, when=MovesAgo(subject.ago))
    if change.at:
        request = _elsewhere(request, change)
    if change.moves or change.foil:
        request = _with_other_moves(request, change, conversation)
    elif change.count is not None and request.runs:
        request = replace(request, runs=change.count or request.runs)
    elif change.count is not None and request.event and request.event.last:  # "Make it nine."
        exact = request.event.first == request.event.last > 1
        window = replace(request.event, first=change.count if exact else 1, last=change.count)
        request = replace(request, event=window)
    elif change.count is not None and MovesLeft in map(_sort, request.changes):
        request = _under_other_terms(request, replace(change, changes=(MovesLeft(change.count),)))
    elif change.count is not None and subject.moves:  # "And twice?"
        request = replace(request, moves=subject.moves[:1] * change.count, manner=None)
    elif change.count is not None:
        request = replace(request, count=change.count)
    if change.manner and not (change.moves or change.foil):
        moves = () if change.manner == "random" else subject.moves[:1]
        request = replace(request, kind="chance", manner=change.manner, moves=moves, foil=())
    if change.changes or change.event:
        request = _under_other_terms(request, change)
    others: dict[str, Any] = {
        n: getattr(change, n) for n in ("among", "until", "thing") if getattr(change, n)
    }
    return replace(request, **others)


def adds_a_move(request: Request) -> bool:
    """ "And going left after that, what would your chance be?" is worded whole, but is not."""
    only_one = request.kind == "chance" and len(request.moves) == 1
    joined = request.words.casefold().startswith("and ")
    return only_one and joined and bool(_AFTERWARDS.search(request.words))


def _without_its_move(request: Request) -> Request:
    """At another time, another move was made."""
    return (
        replace(request, moves=())
        if request.kind in ("why", "why_not", "history", "review")
        else request
    )


def _elsewhere(request: Request, change: Request) -> Request:
    assert change.at
    if (
        request.kind == "chance"
        and request.event
        and request.event.place
        and "from" not in change.words.casefold()
    ):
        return replace(request, event=replace(request.event, place=change.at))
    grounds = [each for each in request.changes if isinstance(each, Becomes)]
    if grounds and not re.search(r"(?i)\b(?:from|start\w*|you)\b", change.words):
        others = [each for each in request.changes if each not in grounds]
        return replace(request, changes=(*others, replace(grounds[-1], place=change.at)))
    if request.kind == "places":
        many = len(change.at.states) > 1
        return (
            replace(request, among=change.at)
            if many
            else Request("chance", at=change.at, changes=request.changes)
        )
    if change.at.later:  # The moves talked of are what takes it there.
        request = replace(
            request, kind="chance" if request.kind != "plan" else "plan", moves=(), foil=()
        )
    if request.kind not in FORECASTS | {
        "why",
        "why_not",
        "history",
        "where",
        "would_change",
        "shortfall",
    }:
        return Request("chance", at=change.at, words=change.words)
    return _without_its_move(replace(request, at=change.at, when=None))


def _with_other_moves(request: Request, change: Request, conversation: Conversation) -> Request:
    moves, kind = change.moves or change.foil, request.kind
    if kind in ("why", "why_not") and conversation.episode.moves and not change.manner:
        made = any(move.action == moves[-1] for move in conversation.episode.moves)
        if made and _THE_TIME.search(change.words):
            return replace(request, kind="why", moves=moves[-1:], foil=(), when=None, concern=None)
        if moves[0] == OTHER and request.foil:  # The opposite of the foil, not of the move made.
            return replace(
                request, kind="chance", moves=moves, foil=(), when=request.when or MovesAgo(1)
            )
        return replace(request, kind="why_not", moves=(), foil=moves, concern=None)
    if kind == "compare" and moves[0] != SAME and not change.manner:
        if change.moves and change.foil:
            return replace(request, moves=change.moves, foil=change.foil)
        return replace(
            request,
            moves=moves,
            foil=conversation.subject.moves if conversation.subject.moves != moves else (),
        )
    if (
        change.foil
        and not change.manner
        and not change.moves
        and request.moves
        and kind == "chance"
    ):
        return replace(request, kind="compare", foil=change.foil)  # "And versus west?"
    if kind not in _KEEPS_ITS_KIND or (kind == "review" and _SUPPOSING.match(change.words)):
        request = replace(request, kind="chance", detail=None, among=None, thing=None)
    manner = change.manner or (
        request.manner if len(moves) == 1 and request.manner != "random" else None
    )
    if manner == "never" or (
        request.foil and not request.moves and not change.manner and len(moves) == 1
    ):
        return replace(request, moves=(), foil=moves, manner=manner)
    when = None if kind in ("history", "review") and not change.when else request.when
    return replace(request, moves=change.moves, foil=change.foil, manner=manner, when=when)


def _under_other_terms(request: Request, change: Request) -> Request:
    changes = change.changes
    rates = [each for each in request.changes if isinstance(each, Rate)]
    if change.detail == "amount" and request.aim and isinstance(changes[-1], Rate):
        return replace(request, aim=changes[-1].share or request.aim)  # "And for 90%?"
    if change.detail == "amount" and isinstance(changes[-1], Rate):  # "And at 40%?"
        if not rates:
            return replace(request, unknown=(change.words,))
        changes = (*changes[:-1], replace(changes[-1], of=rates[-1].of))
    adds = {"too", "also", "well", "both"} & set(change.words.casefold().strip("?.!").split())
    replaced = {_sort(each) for each in changes if not (adds and isinstance(each, Becomes))}
    kept = tuple(each for each in request.changes if _sort(each) not in replaced)
    event = request.event
    if new := change.event:
        old, timed = event or Event(), (new.first, new.last) != (1, None)
        window = (new.first, new.last) if timed else (old.first, old.last)
        event = Event(new.ending or old.ending, new.place or old.place, *window)
    takes_events = request.kind in ("chance", "compare", "options") or (
        request.kind == "plan" and request.event
    )
    if request.kind not in FORECASTS or (change.event and not takes_events):
        moves = (
            request.foil
            if request.kind == "why_not"
            else request.moves
            if request.kind in FORECASTS
            else ()
        )
        when = request.when or (MovesAgo(1) if request.kind == "why_not" else None)
        request = Request("chance", moves=moves, when=when, at=request.at, manner=request.manner)
    return replace(request, changes=kept + changes, event=event)


def _sort(change: Change) -> object:
    """A follow-up replaces a change of its own sort, and keeps the others."""
    return change.of if isinstance(change, Rate) else type(change)
