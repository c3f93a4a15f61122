"""Settles what a place is supposed to become, by what it is now and the scenario's own words."""

import re

from msgspec.structs import replace

from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.language.reading.spans import SUPPOSED
from actions.language.requests import Becomes, Event, Place, Request
from actions.places import names_the_danger, names_walls, places_mentioned, states_described
from policies.analysis.geography import geography
from policies.robot import Robot

_INTO = re.compile(r"(?i)^(?:(?:you|u) )?\w+ (?:into|through) (.+?)(?: door)?$")
_MADE_SAFE = re.compile(r"(?i)\b(?:floor|ground|safe|walkable|filled|harmless)\b")
_REMOVED = re.compile(
    r"(?i)\b(?:removed|gone|taken away|(?:not|w(?:as|ere)n\W?t) there|no(?= wall))\b"
)
_INTO_A_WALL = re.compile(r"(?i)\b(?:into|hit) (?:the|an?) (?:edge|wall)$")
_NONE_OF = re.compile(r"(?i).*\b(?:no|without|not any|n't any) (.+)")


def with_ground(request: Request, robot: Robot) -> Request:
    """A wall, or a hazard that is named in the scenario's own word, is no unknown condition."""
    if _supposes_its_failure(request, robot):
        return Request("goal", "failure", words=request.words)
    bumps = request.kind == "chance" and any(map(_INTO_A_WALL.search, request.unknown))
    if bumps and not any(request.arguments()) and geography(robot).blocks_moves:
        return Request("layout", "walls", words=request.words)
    if _names_a_hazard_to_enter(request, robot):
        supposed = SUPPOSED.search(request.words)
        asked = replace(request, unknown=(), event=Event("failure"))
        return Request("goal", "failure", words=request.words) if supposed else asked
    changes, unknown = list(request.changes), []
    for words in request.unknown:
        places = [place for place, *_ in places_mentioned(robot, words)]
        lacking = _NONE_OF.fullmatch(words)
        if lacking and names_the_danger(robot, lacking[1]) and geography(robot).hazards:
            changes.append(Becomes(Place(lacking[1], geography(robot).hazards), "floor"))
        elif _removes_the_walls(words, request.words) and geography(robot).walls:
            changes.append(Becomes(Place("the walls", geography(robot).walls), "floor"))
        elif request.kind == "chance" and _is_a_hazard(robot, words):
            changes.append(Becomes(Place(words), "hazard"))  # It is asked about failing there.
        elif not lacking and any(names_the_danger(robot, words.replace(p, "")) for p in places):
            changes.append(Becomes(Place(places[-1]), "hazard"))
        elif not lacking and any(names_walls(words.replace(p, "")) for p in places):
            changes.append(Becomes(Place(places[-1]), "wall"))
        else:
            unknown.append(words)
    for index, change in enumerate(changes):
        if isinstance(change, Becomes) and change.ground == "wall":
            filled = _MADE_SAFE.search(request.words) and _is_a_hazard(robot, change.place.words)
            changes[index] = replace(change, ground="floor") if filled else change
        elif isinstance(change, Becomes) and change.ground == "floor" and not change.place.states:
            states = states_described(robot, change.place.words, "")
            is_open = states and all(map(geography(robot).is_live, states))
            if is_open and any(names_the_danger(robot, word) for word in request.words.split()):
                changes[index] = replace(change, ground="hazard")
    return replace(request, changes=tuple(changes), unknown=tuple(unknown))


def _removes_the_walls(words: str, line: str) -> bool:
    thing = _REMOVED.sub("", words)
    return bool(_REMOVED.search(line)) and names_walls(thing)


def _names_a_hazard_to_enter(request: Request, robot: Robot) -> bool:
    """ "Blunder into the scanner" is failing, whatever its verb."""
    if request.kind != "chance" or len(request.unknown) != 1 or any(request.arguments()):
        return False
    entered = _INTO.search(request.unknown[0])
    return bool(entered and names_the_danger(robot, entered[1]))


def _is_a_hazard(robot: Robot, words: str) -> bool:
    """Whether the words name just one cell or room, and that is a hazard already."""
    named = [state for place, _, state in places_mentioned(robot, words) if place == words]
    return bool(named) and named[0] in geography(robot).hazards


def _supposes_its_failure(request: Request, robot: Robot) -> bool:
    """ "What happens if you set off the alarm?", where that is how a run fails."""
    if request.kind != "chance" or len(request.unknown) != 1 or any(request.arguments()):
        return False
    failure = content_words(vocabulary_of(robot.scenario).failure.do)
    return bool(failure) and content_words(request.unknown[0]) == failure
