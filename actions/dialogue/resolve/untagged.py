"""Finds the places that a line names although the network gave them no tag, so none is dropped."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.language.requests import Becomes, Event, Place, Request
from actions.places import names_the_goal, places_mentioned
from policies.analysis.geography import geography
from policies.robot import Robot

_FROM_A_PLACE = {
    "chance",
    "risk",
    "plan",
    "options",
    "compare",
    "duration",
    "shortfall",
    "exits",
    "shortest",
    "outcomes",
    "choice",
    "value",
    "lengths",
    "safer",
}
_LAST_SENTENCE = re.compile(r"(?:.*(?:[.!](?= +\w)))?(.*)", re.DOTALL)
_FROM_THERE = re.compile(
    r"(?i)\b(?:(?:from|in|over|do|choose|pick|take|best|move|play|plan|odds|chances?) there\b"
    r"|(?:from|in|at|on) that (?:place|room|square|cell|spot|tile|position)"
    r"|you(?:'re| are) in it\b)"
)
_GOING_THERE = re.compile(r"(?i)(?:you|u) (?:went|go|did go) (?:in )?there")
_STANDING = re.compile(r"(?i)\b(?:you|u)\b[^,.]* (?:at|on|from) $")
_BEING_AT = re.compile(
    r"(?i)(?:^|\b(?:time|back|were|was|when|while|earlier) )(?:at|in|on) (?:the )?$"
)
_A_POINTER = re.compile(r"\b(?:there|that|it)\b")
_THE_FORMER = re.compile(r"(?i)\b(?:the former|the first (?:one|of))\b")
_OF_SUCCESS = re.compile(
    r"(?i)n't|\b(?:not|never|without|avoid\w*|despite|succe\w+|win\w*|make it|your (?:chance|odds))"
)
_FIELDS = {
    "via": r"through|thru|via|past|visit\w*|pass\w*|cross\w*",
    "to": r"(?:go|goes|going|gone|went|walk\w*|step\w*|head\w*|mov(?!es)\w+) (?:in|into|to)"
    r"|enter\w*",
}


def with_untagged_places(request: Request, robot: Robot, conversation: Conversation) -> Request:
    if request.kind in ("why", "why_not") and not (request.at or request.to or request.which):
        return _where_it_chose(request, robot, conversation)
    if request.kind != "places" and request.kind not in _FROM_A_PLACE:
        return request
    # What comes before the last sentence is most often a remark on the last answer.
    text = _LAST_SENTENCE.sub(r"\1", request.words, count=1)
    mentioned = list(places_mentioned(robot, text))
    for words, *_ in mentioned:  # Going there is no unknown condition.
        going = re.compile(rf"(?i)(?:you|u)\W?\w* (?:{_FIELDS['to']})(?: the)? {re.escape(words)}")
        request = replace(request, unknown=tuple(filterfalse(going.fullmatch, request.unknown)))
    for words, start, _ in mentioned:
        if request.unknown == (words,) and not request.at and _STANDING.search(text[:start]):
            request = replace(request, at=Place(words), unknown=())  # "If you washed up at 3,0."
    if conversation.subject.places and any(map(_GOING_THERE.fullmatch, request.unknown)):
        others = tuple(filterfalse(_GOING_THERE.fullmatch, request.unknown))
        request = replace(request, to=Place("there", conversation.subject.places), unknown=others)
    tagged = " ".join(_tagged(request)).casefold()
    untagged = [each for each in mentioned if each[0].casefold() not in tagged]
    for words, _, state in untagged:
        if state in geography(robot).hazards:
            request = _with_untagged_hazard(request, robot, text, words)
    pointed = _FROM_THERE.search(text)
    remarked = [words for words, *_ in places_mentioned(robot, request.words.removesuffix(text))]
    only_points = not request.at or request.at.words.casefold() == "there"
    if pointed and len(remarked) == 1 and only_points and not untagged:
        request = replace(request, at=Place(remarked[0]))  # "A nursery! How far from there?"
    if conversation.subject.places and pointed and not (request.at or _A_POINTER.search(tagged)):
        former = conversation.earlier if _THE_FORMER.search(text) else None
        request = replace(request, at=former.at if former and former.at else Place("there"))
    found = [
        (words, start)
        for words, start, state in untagged
        if geography(robot).is_live(state)
        and (state != conversation.episode.state or request.kind == "places")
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


def _where_it_chose(request: Request, robot: Robot, conversation: Conversation) -> Request:
    """ "That time at the bar, why not the lift?" is about the move that it made there."""
    origins = {move.before for move in conversation.episode.moves}
    for words, start, state in places_mentioned(robot, request.words):
        if state in origins and _BEING_AT.search(request.words[:start]):
            return replace(request, at=Place(words))
    return request


def _with_untagged_hazard(request: Request, robot: Robot, text: str, words: str) -> Request:
    """ "The cellar on your next move, how likely?" does not ask for the chance of success."""
    event = request.event or Event()
    supposes = request.changes or request.to or event.ending or event.place
    of_success = _OF_SUCCESS.search(text) or any(names_the_goal(robot, w) for w in text.split())
    # A room may have a common word for its name: "how would that work out?"
    as_a_noun = re.search(rf"(?i)(?:^|\b(?:the|at|in|into) ){re.escape(words)}", text)
    if request.kind != "chance" or supposes or of_success or not as_a_noun:
        return request
    return replace(request, event=replace(event, place=Place(words)))


def _tagged(request: Request) -> Iterator[str]:
    places = [request.at, request.among, request.until, request.to, request.apart_from]
    places += [change.place for change in request.changes if isinstance(change, Becomes)]
    places.append(request.event.place if request.event else None)
    yield from (place.words for place in places if place)
    yield from request.unknown
