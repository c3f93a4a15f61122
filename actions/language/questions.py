"""Between a request and the public `Question`, which the JSON shows and buttons send."""

import re
from collections.abc import Mapping
from typing import Any, cast, get_args

from actions.language.requests import OTHER, SAME, Event, Kind, Place, Request, when_of
from actions.question import Kind as PublicKind
from actions.question import Question, Topic

# The kinds of a Question are fixed for good, so each newer kind of request is a topic of one.
_PUBLIC: Mapping[Kind, tuple[PublicKind, Topic | None]] = {
    "outcome": ("why", "outcome"),
    "compare": ("what_if", "comparison"),
    "options": ("chance", "options"),
    "would_change": ("when", "would_change"),
    "own_choice": ("history", "own_choice"),
    "detour": ("duration", "detour"),
    "exits": ("abilities", "exits"),
    "outcomes": ("what_if", "outcomes"),
    "choice": ("plan", "policy"),
    "value": ("chance", "value"),
    "lengths": ("duration", "lengths"),
    "safer": ("risk", "safer"),
    "culprits": ("risk", "culprits"),
    "dwelling": ("plan", "dwelling"),
    "itinerary": ("plan", "itinerary"),
    "slack": ("duration", "slack"),
    "differences": ("confidence", "differences"),
    "quoted": ("confidence", "quoted"),
    "counted_in": ("confidence", "counted_in"),
    "tie": ("why", "tie"),
    "worst_case": ("risk", "worst_case"),
    "critical": ("plan", "critical"),
    "tries": ("confidence", "tries"),
    "use": ("abilities", "use"),
    "policy_map": ("when", "policy_map"),
    "progress": ("where", "progress"),
    "layout": ("goal", "layout"),
    "dangers": ("where", "dangers"),
    "habit": ("when", None),
    "shortest": ("duration", "shortest"),
    "places": ("risk", "places"),
    "shortfall": ("risk", "shortfall"),
    "ending": ("history", "ending"),
    "review": ("history", "review"),
    "whereabouts": ("goal", "whereabouts"),
    "locate": ("where", "locate"),
    "check": ("where", "check"),
    "record": ("chance", "record"),
    "optimal": ("confidence", "optimal"),
    "exploring": ("out_of_scope", "exploring"),
    "slipping": ("risk", "slipping"),
    "training": ("out_of_scope", "training"),
    "define": ("out_of_scope", "meaning"),
    "follow_up": ("what_if", "follow_up"),
    "source": ("confidence", None),
    "repeat": ("more", "repeat"),
    "simpler": ("more", "simpler"),
    "aside": ("out_of_scope", None),
}
_KINDS = {public: kind for kind, public in _PUBLIC.items()}
_CHOICES = {"1": 1, "2": 2, "3": 3, "last": -1}
_ABOUT_FIGURES = (
    "probability",
    "q_value",
    "estimator",
    "verified",
    "memory",
    "learning",
    "introspection",
)


def side_of(request: Request) -> str | None:
    """Where a move that is no move to a side is to be made: "drop it on the right"."""
    side = re.search(r"(?i)\b(?:on|onto|at|over) (?:the|your) (left|right)\b", request.words)
    single = len(request.moves) == 1 and request.moves[0] not in ("left", "right", "east", "west")
    return side[1].lower() if side and single and request.kind in ("command", "chance") else None


def question_of(request: Request) -> Question:
    same = cast(
        PublicKind, request.kind if request.kind in get_args(PublicKind) else "out_of_scope"
    )
    kind, topic = _PUBLIC.get(request.kind, (same, None))
    moves, foil = (
        [m for m in named if m not in (SAME, OTHER)] for named in (request.moves, request.foil)
    )
    if request.lacking and kind != "why_not":
        moves = []
    if request.kind == "chance" and (request.moves or request.foil or request.lacking):
        kind, topic = (
            "what_if",
            "follow_up"
            if request.follows
            else None
            if request.moves or request.lacking
            else "negated",
        )
        moves = moves if request.moves else foil
    elif request.kind == "chance" and request.event and request.event.ending:
        kind = "risk"
    elif request.term in _ABOUT_FIGURES:
        kind = "confidence"
    elif request.detail in _CHOICES:
        topic = "choice"
    elif request.detail == "bare" or (request.follows and topic is None):
        topic = "follow_up"
    elif topic is None and request.detail in get_args(Topic):
        topic = cast(Topic, request.detail)
    concern = request.concern
    if OTHER in request.foil:
        concern = "other_side"
    elif kind == "what_if" and request.event and request.event.ending == "failure":
        concern = "failure"
    words = request.at.words.casefold() if request.at else ""
    cell, side = re.search(r"(\d+) ?, ?(\d+)", words), side_of(request)
    sequence = foil if kind == "why_not" and foil else moves
    return Question(
        kind,
        action=moves[0]
        if moves and kind in ("why", "why_not", "what_if", "history", "when", "command")
        else None,
        foil=foil[0] if foil and kind == "why_not" else None,
        then=tuple(sequence[1:]) if request.detail != "each" else (),
        which=request.which,
        place=cell and f"{cell[1]},{cell[2]}",
        side=side,
        lacking=request.lacking,
        count=request.count if request.count != 1 else None,
        topic=topic,
        concern=concern,
        term=request.term,
        choice=_CHOICES.get(request.detail or ""),
        preferences=request.preferences,
        alternatives=tuple(map(question_of, request.alternatives)),
    )


def request_of(question: Question) -> Request:
    topic: str | None = question.topic
    kind: Any = question.kind
    if (question.kind, question.topic) in _KINDS:
        kind, topic = _KINDS[question.kind, question.topic], None
    else:
        kind = "chance" if kind == "what_if" else _KINDS.get((question.kind, None), kind)
    moves: tuple[str, ...] = (question.action,) if question.action else ()
    foil = (question.foil,) if question.foil else (OTHER,) * (question.concern == "other_side")
    moves, foil = (moves, foil + question.then) if question.foil else (moves + question.then, foil)
    if topic == "negated":
        moves, foil, topic = (), moves or (SAME,), None
    fails = question.kind == "what_if" and question.concern == "failure"
    choice = next((name for name, number in _CHOICES.items() if number == question.choice), None)
    side = f"on the {question.side}" if question.side else ""
    where = question.place or (side if kind == "chance" else None)
    return Request(
        "define" if question.term else "aside" if kind == "define" else kind,
        choice or ("bare" if topic == "follow_up" else topic),
        moves=moves,
        foil=foil,
        when=when_of(question.which),
        at=Place(where) if where else None,
        event=Event("failure") if fails else None,
        count=question.count,
        lacking=question.lacking,
        concern=None if fails or question.concern == "other_side" else question.concern,
        term=question.term,
        preferences=question.preferences,
        words=side,
        alternatives=tuple(map(request_of, question.alternatives)),
    )
