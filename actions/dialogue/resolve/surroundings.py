"""Settles by the scenario's own words which part of its world a request is about."""

import re

from msgspec.structs import replace

from actions.dialogue.resolve.kinds import OF_DANGER
from actions.language.matching import content_words
from actions.language.requests import Place, Request
from actions.places import (
    mentions_the_danger,
    mentions_the_goal,
    names_the_danger,
    names_the_goal,
    names_walls,
    states_described,
)
from policies.core.episode import Episode
from policies.robot import Robot

_NEARBY = re.compile(
    r"(?i)\b(?:near\w*|close\w*|next to|beside|adjacent|below|under\w*|above|ahead|behind|around"
    r"|(?:of|to|by) (?:you|u)r?)\b"
)
_WHAT_IS_IN = re.compile(r"(?i)\bwhat(?:\W?s| is)(?: there)? (?:in|inside|at|on) ([\w ,]+)\W*$")
_WHAT_IS = re.compile(r"(?i)\bwhat(?:\W?s| is| are)(?: so \w+ about)? ((?:an? |the )?\w+)\W*$")
_JOINED_TO = re.compile(
    r"(?i)\b(?:what\W?s?|which)\b.*\b(?:next (?:door )?to|connect\w* to|adjoin\w*) (the [\w ]+)\W*$"
)
_IS_IT_HERE = re.compile(r"(?i)\b(the \w+) (?:is )?in (?:this room|here|there)\b")
_NEXT_ROOMS = re.compile(
    r"(?i)\b(?:the next room|(?:which|what) rooms? (?:is|are) (?:ahead|behind|near|next to you))\b"
)
_COUNTING = re.compile(r"(?i)\bhow many\b|\bremain")
_ON_ITS_ROUTE = re.compile(
    r"(?i)\b(?:on|along|of|in) (?:your|ur|that|this|the) (?:\w+ )?(?:route|way|path|journey|trip)\b"
)


def about_its_surroundings(request: Request, robot: Robot, episode: Episode) -> Request:
    counts = request.kind in ("where", "locate", "check") and _COUNTING.search(request.words)
    if counts and not request.at and robot.world.pieces_left(episode.start):
        return Request("progress", words=request.words)
    inside = _WHAT_IS_IN.search(request.words) if not request.at else None
    vague = request.kind in ("where", "locate", "check") or request.detail in ("beyond", "unclear")
    of_an_end = inside and (names_the_goal(robot, inside[1]) or names_the_danger(robot, inside[1]))
    peers = vague or (of_an_end and request.kind in ("goal", "risk", "aside"))
    if inside and peers and robot.solution and states_described(robot, inside[1], ""):
        return Request("where", at=Place(inside[1]), words=request.words)
    what = _WHAT_IS.search(request.words) if request.kind in ("aside", "shortfall") else None
    if what and robot.solution and names_the_danger(robot, what[1]):
        return Request("dangers", words=request.words)
    if (request.kind, request.detail) == ("aside", "meaning"):  # "What means mezzanine?"
        for word in sorted(content_words(request.words)):
            if mentions_the_goal(robot, word):
                return Request("whereabouts", words=request.words)
            if robot.solution and mentions_the_danger(robot, word):
                return Request("dangers", words=request.words)
            if word in robot.actions:
                return Request("use", moves=(word,), words=request.words)
            if word in robot.world.names:
                return Request("locate", thing=word, words=request.words)
    looks = request.kind in ("where", "dangers") and _NEXT_ROOMS.search(request.words)
    if looks and robot.world.names and not mentions_the_danger(robot, request.words):
        return Request("exits", words=request.words)
    joined = _JOINED_TO.search(request.words) if vague or request.kind == "exits" else None
    if joined and robot.world.names and (room := states_described(robot, joined[1], "")):
        if names_the_danger(robot, joined[1]):
            return Request("dangers", words=request.words)
        if not names_the_goal(robot, joined[1]):
            return Request("exits", at=Place(joined[1], room), words=request.words)
    here = request.kind in ("check", "locate", "where") and _IS_IT_HERE.search(request.words)
    if here and robot.world.names and names_the_goal(robot, here[1]) and not episode.ending:
        return Request("whereabouts", words=request.words)
    if request.kind == "places" and _ON_ITS_ROUTE.search(request.words) and not request.among:
        if request.detail == "worst" and OF_DANGER.search(request.words) and robot.solution:
            return replace(request, kind="culprits", detail=None)
        route = robot.route(episode.before(0) if episode.ending else episode)
        return replace(request, among=Place("", tuple(dict.fromkeys(route.states))))
    if request.kind not in ("locate", "check") or not (request.thing and robot.solution):
        return request
    words, nearby = content_words(request.thing), bool(_NEARBY.search(request.words))
    if request.kind == "check" and nearby and any(map(names_walls, words)):
        return Request("exits", words=request.words)
    # "The pond" and "a hole below you" are hazards, but "the cellar" is a room to be found.
    names_a_room = robot.world.names and states_described(robot, request.thing, "")
    of_danger = any(names_the_danger(robot, word) for word in words) and not names_a_room
    if of_danger and (nearby or not states_described(robot, request.thing, "")):
        return Request("dangers", "nearest" if nearby else None, words=request.words)
    return request
