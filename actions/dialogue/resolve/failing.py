"""Finds a question about the danger by the scenario's words for it, however they were tagged."""

import re

from msgspec.structs import replace

from actions.dialogue.resolve.tense import tells_of_a_deed
from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.language.requests import Becomes, Event, Place, Request
from actions.places import mentions_the_danger, mentions_the_goal, names_the_danger
from policies.robot import Robot

_OF_AN_EVENT = ("chance", "options", "record")
_ENDING_UP = content_words("end up land fall go get slide drop wind straight")
_ITS_RISK = re.compile(
    r"(?i)\b(?:the|your|its|their|what) (?:\w+ )?risks?\b(?! (?:it|free)\b)"
    r"|\b(?:accident|failure|loss|crash) rate"
    r"|\b(?:chances?|odds|probability|likelihood)\b.*\b(?:leav\w+|exit\w*) the (?:building|house)"
)
_OF_SUCCESS = re.compile(
    r"(?i)n't|\b(?:succe\w+|mak\w+ it|worth|reach\w*|finish\w*|not|never|without|avoid\w*|despite"
    r"|past|next to|beside|near|with (?:all|so)|surviv\w+|safe\w*|clear|if|no)\b"
)
_SET_ASIDE = re.compile(r"(?i)\b(?:apart from|other than|except|besides|ignoring)\b")
_A_BET = re.compile(r"(?i)\b(?:says|bet) (?:that )?(?:you|u)\b[^.?!]*")
_PASSING = re.compile(r"(?i)\b(?:past|near|close to|next to|beside|by) (?:the|an?|any|those) ")
_HOW_FAR = re.compile(r"(?i)\bhow (?:far|close|near)\b")


def about_failing(request: Request, robot: Robot) -> Request:
    sentence = re.split(r"[.!] ", request.words)[-1]
    if any(isinstance(change, Becomes) for change in request.changes):
        return request
    if request.kind == "chance" and request.event and request.event.place:
        # "The shaft" only says what the cell is, in "that you fall in the shaft at 2,0".
        rest = tuple(words for words in request.unknown if not names_the_danger(robot, words))
        return replace(request, unknown=rest)
    if request.kind in _OF_AN_EVENT and request.event is None:
        return _as_an_event(request, robot, sentence)
    if not mentions_the_danger(robot, sentence) or mentions_the_goal(robot, sentence):
        return request
    # The danger is its subject, and no place to start from.
    safe = replace(request, at=_if_safe(request.at, robot), to=_if_safe(request.to, robot))
    if request.kind in ("goal", "risk"):
        return safe
    passing = _PASSING.search(sentence)
    skirts = passing and mentions_the_danger(robot, sentence[passing.end() :])
    if request.kind in ("plan", "itinerary") and skirts and not request.moves:
        return replace(safe, kind="itinerary", detail="near", event=None)
    if request.kind in ("shortest", "progress") and _HOW_FAR.search(sentence):
        if request.kind == "progress" and tells_of_a_deed(sentence):
            return replace(request, kind="review", detail="near")
        return replace(safe, kind="dangers", detail="nearest", event=None)
    return request


def _if_safe(place: Place | None, robot: Robot) -> Place | None:
    return None if place and names_the_danger(robot, place.words) else place


def _as_an_event(request: Request, robot: Robot, sentence: str) -> Request:
    own = content_words(vocabulary_of(robot.scenario).failure.do) | _ENDING_UP
    for words in request.unknown:
        supposed = re.search(rf"(?i)\bif (?:\w+ )?{re.escape(words)}", request.words)
        alone = content_words(words) <= own and content_words(words)
        if alone and mentions_the_danger(robot, request.words) and not supposed:
            others = tuple(each for each in request.unknown if each != words)
            return replace(request, event=Event("failure"), unknown=others)
    if bet := _A_BET.search(request.words):
        sentence = bet[0]
    of_its_risk = _ITS_RISK.search(sentence)
    places = [place.words for place in (request.at, request.to, request.among) if place]
    for words in (*places, *request.unknown):
        sentence = sentence.replace(words, "")
    if mentions_the_goal(robot, sentence) or (_OF_SUCCESS.search(sentence) and not of_its_risk):
        return request
    named = mentions_the_danger(robot, sentence) and not robot.world.names
    named = named and not _SET_ASIDE.search(sentence)
    return replace(request, event=Event("failure")) if of_its_risk or named else request
