"""Finds where a named move is asked about: here, later in its plan, or wherever it works."""

import re

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.how_far import told_its_plan
from actions.dialogue.resolve.tense import is_past
from actions.language.requests import Now, Place, Request
from policies.analysis.geography import geography
from policies.core.episode import Episode
from policies.robot import Robot

_OF_THIS_PLACE = re.compile(
    r"(?i)\b(?:(?:in|from|on) this (?:room|square|cell)|from here|here(?=\W*$)|next)\b(?! to)"
)
_KEEPING_ON = re.compile(r"(?i)\b(?:keep|continu\w+|carry on|again)\b")
_OF_TRYING_IT = re.compile(
    r"(?i)\b(?:if|now|here|suppos\w+|say|chances?|odds|probab\w+|about|and)\b"
)
_OF_A_MOVE = ("chance", "risk", "outcomes", "worst_case", "exits")
_THAT_ONE = re.compile(r"(?i)^(?!.*\b(?:if|now|first|here)\b).*\b(?:is|does|will) (?:that|the) ")


def later_in_its_plan(request: Request, robot: Robot, conversation: Conversation) -> Request:
    """After its plan, "why go upstairs?" and "is that gate safe?" are about where it does so."""
    one_move = len(request.moves) == 1 and request.when in (None, Now()) and not request.manner
    if not (one_move and request.words and told_its_plan(conversation)):
        return request
    if request.at or request.changes:
        return request
    asks_why = request.kind in ("why", "why_not")
    if not (asks_why or (request.kind in _OF_A_MOVE and _THAT_ONE.search(request.words))):
        return request
    route, made = robot.route(conversation.episode), conversation.episode.moves[-1:]
    if request.moves[0] not in route.actions[1:] or request.moves[0] in (
        route.actions[0], *(move.action for move in made if asks_why),
    ):  # fmt: skip
        return request
    later = route.actions.index(request.moves[0])
    there = Place("there", (route.states[later],), later)
    kind = "compare" if asks_why else request.kind
    return replace(request, kind=kind, when=None, at=there, concern=None)


def about_a_door_elsewhere(request: Request, robot: Robot, episode: Episode) -> Request:
    """ "Isn't the chute dangerous?", in a room with none, is about the rooms that have one."""
    one_move = request.kind in ("chance", "risk", "exits") and [*request.arguments()] == ["moves"]
    if not (one_move and robot.world.names and request.moves[0] in robot.actions):
        return request
    idle = geography(robot).leads_to(episode.state, request.moves[0]) == episode.state
    a_thing = re.search(rf"(?i)\b(?:the|an?|that) {re.escape(request.moves[0])}\b", request.words)
    asks = "?" in request.words and not _OF_TRYING_IT.search(request.words)
    if idle and a_thing and asks and not request.moves[1:]:
        return replace(request, kind="use", detail=None)
    return request


def about_its_next_move(request: Request, robot: Robot, episode: Episode) -> Request:
    """A "why" in no past tense is about the next move, if it fits that one and not the last."""
    warned = request.kind == "plan" and [*request.arguments()] == ["foil"] and not episode.ending
    if warned and set(request.foil).isdisjoint(robot.best(episode)) and "?" in request.words:
        return replace(request, foil=())  # "Don't go down! What would you do?"
    asks_why = request.kind in ("why", "why_not") and (request.moves or request.foil)
    if not (asks_why and request.words and episode.moves) or episode.ending or robot.log:
        return request
    if request.when or request.at or is_past(request.words):
        return request
    last, best = episode.moves[-1].action, robot.best(episode)
    fits = request.moves and request.moves[0] in best and request.moves[0] != last
    keeps_on = request.foil == (last,) and _KEEPING_ON.search(request.words)
    ahead = fits or keeps_on or _OF_THIS_PLACE.search(request.words)
    return replace(request, when=Now()) if ahead else request
