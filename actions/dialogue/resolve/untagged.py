"""Finds the places that a line names although the network gave them no tag, so none is dropped."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from msgspec.structs import replace

from actions.language.requests import Becomes, Event, Place, Request
from actions.places import places_mentioned
from policies.analysis.geography import geography
from policies.core.episode import State
from policies.robot import Robot

_FROM_A_PLACE = {"chance", "risk", "plan", "options", "compare", "duration", "shortfall", "exits"}
_LAST_SENTENCE = re.compile(r"(?:.*(?:[.!](?= +\w)))?(.*)", re.DOTALL)
_FIELDS = {
    "via": r"through|thru|via|past|visit\w*|pass\w*|cross\w*",
    "to": r"(?:go|goes|going|gone|went|walk\w*|step\w*|head\w*|mov\w+) (?:in|into|to)|enter\w*",
}


def with_untagged_places(request: Request, robot: Robot, here: State) -> Request:
    if request.kind != "places" and request.kind not in _FROM_A_PLACE:
        return request
    # What comes before the last sentence is most often a remark on the last answer.
    text = _LAST_SENTENCE.sub(r"\1", request.words, count=1)
    for words, *_ in places_mentioned(robot, text):  # Going there is no unknown condition.
        going = re.compile(rf"(?i)(?:you|u)\W?\w* (?:{_FIELDS['to']})(?: the)? {re.escape(words)}")
        request = replace(request, unknown=tuple(filterfalse(going.fullmatch, request.unknown)))
    tagged = " ".join(_tagged(request)).casefold()
    found = [
        (words, start)
        for words, start, state in places_mentioned(robot, text)
        if words.casefold() not in tagged
        and geography(robot).is_live(state)
        and (state != here or request.kind == "places")
    ]
    if not found:
        return request
    if request.at and request.at.words.casefold() in ("the", "a"):  # The span stopped short.
        request = replace(request, at=None)
    names = [words for words, _ in found]
    if request.kind == "places":
        listed = [request.among.words] if request.among else []
        return replace(request, among=Place(" or ".join([*listed, *names])))
    words, start = found[0]
    before = (
        name
        for name, cue in _FIELDS.items()
        if re.search(rf"(?i)\b(?:{cue})( the)? $", text[:start])
    )
    field = next(before, "at")
    event = request.event or Event()
    taken = {"via": event.place, "to": request.to, "at": request.at}[field]
    if taken or found[1:]:
        return replace(request, unknown=(*request.unknown, names[0 if taken else 1]))
    if field == "via":
        return replace(request, event=replace(event, place=Place(words)))
    return replace(request, **{field: Place(words)})


def _tagged(request: Request) -> Iterator[str]:
    places = [request.at, request.among, request.until, request.to, request.apart_from]
    places += [change.place for change in request.changes if isinstance(change, Becomes)]
    places.append(request.event.place if request.event else None)
    yield from (place.words for place in places if place)
    yield from request.unknown
