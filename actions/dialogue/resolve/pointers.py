"""Questions that point at the places, the way or the mishap that the last answer told of."""

import re

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.facts import Subject
from actions.language.requests import SAME, Event, Place, Request

_PASSES_THEM = re.compile(
    r"(?i)\b(?:pass|through|visit|enter)\w* (?:(?:either|any|one) of )?"
    r"(?:those|them|these|it|there)\b"
)
_OF_THOSE = re.compile(r"(?i)\bof (?:those|them|these)\b")
THAT_WAY = re.compile(r"(?i)\b(?:that|this) (?:route|way|path|one|take|go)\b")
_WITHOUT_THEM = re.compile(
    r"(?i)\b(?:without|avoid\w*)(?: \w+){0,4} (?:those|them|these)(?: \w+s| two)?\W*$"
)
_THAT_OFTEN = re.compile(
    r"(?i)\b(?:that (?:happen (?:often|a lot|much)|sort of thing)"
    r"|often (?:does that|do you do that)|like that (?:a lot|often))"
)


def what_is_pointed_at(
    request: Request, focus: Request, conversation: Conversation
) -> Request | None:
    return (
        _those_places(request, focus, conversation.subject)
        or _that_way(request, focus, conversation.subject)
        or _that_mishap(request, focus, conversation)
    )


def _those_places(request: Request, focus: Request, subject: Subject) -> Request | None:
    those, words = Place("there", subject.places), request.words
    if request.kind == "plan" and subject.places and _PASSES_THEM.search(words):
        places = (request.event and request.event.place) or those
        return replace(request, at=None, event=Event(place=places))
    if focus.kind == "dangers" and request.detail == "places" and _OF_THOSE.search(words):
        return replace(request, detail="near")  # "How many of those are on your route?"
    if request.kind in ("shortest", "chance") and subject.places and _WITHOUT_THEM.search(words):
        return replace(request, event=Event(place=those, happens=False))
    place = request.at or request.to
    named = place and set(place.states) <= set(subject.places) and not request.moves + request.foil
    if focus.kind == "places" and request.kind == "why" and named:  # "Why square 6?"
        return Request("shortfall", at=place, changes=focus.changes, words=words)
    return None


def _that_way(request: Request, focus: Request, subject: Subject) -> Request | None:
    of_a_way = focus.kind in ("shortest", "itinerary") and THAT_WAY.search(request.words)
    if request.kind == "itinerary" and request.detail != "other" and of_a_way:
        return replace(request, moves=subject.moves)
    if focus.kind == "shortest" and not any(focus.arguments()) and _is_why_not_that(request):
        return Request("detour", words=request.words)
    return None


def _that_mishap(request: Request, focus: Request, conversation: Conversation) -> Request | None:
    """A slip, or a random move."""
    if focus.kind == "exploring" and _is_why_not_that(request):  # "Why not stop doing that?"
        return Request("exploring", "off", words=request.words)
    made = conversation.episode.moves
    of_a_rate = request.kind in ("record", "chance", "slipping")
    if of_a_rate and made and _THAT_OFTEN.search(request.words):
        move = made[-(conversation.subject.ago or 1)]
        if move.slipped or move.cause == "explored":
            return Request("slipping" if move.slipped else "exploring", words=request.words)
    return None


def _is_why_not_that(request: Request) -> bool:
    points = request.kind == "why_not" and set(request.moves + request.foil) <= {SAME}
    return points and not (request.to or request.at or request.which)
