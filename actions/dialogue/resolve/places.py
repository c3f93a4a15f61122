"""Finds the states that a request's places mean."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.conversation import Conversation
from actions.facts import Refusal
from actions.features import action_named
from actions.language.matching import content_words
from actions.language.numerals import is_numeral
from actions.language.requests import (
    Becomes,
    Event,
    Place,
    Request,
)
from actions.places import names_the_danger, names_the_goal, states_described
from actions.robots import feature_index
from policies.analysis.geography import geography
from policies.core.episode import State
from policies.robot import Robot

_THERE = re.compile(
    r"(?:(?:in|from|over|back) )?there|(?:that|the same|this) (?:\w+ )?(?:one|place|square"
    r"|cell|room|spot|tile|position|state)|it|that"
)
_POSSESSES = re.compile(r"(?i)\b(?:have|got) (?:the|your|a)\b")
_OF_THAT = re.compile(r"(?i)(.+) (?:that|it|there)(?: one)?")
_RELATION = re.compile(
    r"(?i)\b(?:next to|beside|above|below|under|(?:north|south|east|west|left|right) of) (?:the )?$"
)


def with_places(request: Request, robot: Robot, conversation: Conversation) -> Request:
    here = conversation.episode.state

    def found(place: Place) -> Place:
        if place.states:
            return place
        if _THERE.fullmatch(place.words.casefold().strip(" ?.,")):
            return _there(place, robot, conversation)
        if (relative := _OF_THAT.fullmatch(place.words)) and conversation.subject.places:
            states = states_described(robot, f"{relative[1]} you", conversation.subject.places[0])
            if states:
                return replace(place, states=states)
        for words in _phrases_around(place.words, request.words):
            if states := states_described(robot, words, here):
                return Place(words, states)
        raise Declined(Refusal("unknown_place", place.words))

    changed: dict[str, Any] = {}
    if (event := request.event) and (via := event.place):
        words = via.words
        if names_the_goal(robot, words):
            event = replace(event, place=None)
        elif names_the_danger(robot, words) and not via.states:
            event = replace(event, place=None, ending="failure")
        else:
            event = replace(event, place=found(via))
        changed["event"] = None if event == Event() else event
    if until := request.until:
        if names_the_goal(robot, until.words) and not _POSSESSES.search(until.words):
            changed |= {
                "until": None,
                "detail": "to_end",
                "manner": "always" if request.moves else None,
            }
        elif action := action_named(robot, until.words):
            changed["until"] = replace(until, after=action)
        else:
            changed["until"] = found(until)
    if request.among:
        changed["among"] = found(request.among) if not _is_everywhere(request.among) else None
    if request.at and request.kind != "command":
        named = [words for words in request.at.words.split(" & ") if content_words(words)]
        place = found(
            replace(
                request.at,
                words=" & ".join(named)
                or ("there" if _THERE.fullmatch(request.at.words.casefold()) else "here"),
            )
        )
        changed["at"] = replace(place, states=_nearest_first(place.states, robot, here))
    changes = [
        replace(c, place=found(c.place)) if isinstance(c, Becomes) else c for c in request.changes
    ]
    for change in changes:  # A hazard that is there already is where it is asked about failing.
        if (
            isinstance(change, Becomes)
            and change.ground == "hazard"
            and set(change.place.states) <= set(geography(robot).hazards)
        ):
            changes.remove(change)
            event = changed.get("event") or Event()
            changed["event"] = replace(event, ending="failure", place=change.place)
    return replace(request, changes=tuple(changes), **changed)


def _is_everywhere(place: Place) -> bool:
    """ "the whole island", "all five rooms"."""
    words = content_words(place.words)
    return not place.states and len(words) < 2 and all(is_numeral(w) and w.isalpha() for w in words)


def _phrases_around(words: str, line: str) -> Iterator[str]:
    """The span, whose edges may be a word or two off: "the goal" of "next to the goal"."""
    before, found, after = line.partition(words)
    relation = _RELATION.search(before) if found else None
    for start in (relation[0], "") if relation else ("",):
        yield start + words
        for end in list(re.finditer(r"[^\s.?!;]+", re.split(r"[.?!;]|, (?!\d)", after)[0]))[:3]:
            yield start + words + after[: end.end()]


def _there(place: Place, robot: Robot, conversation: Conversation) -> Place:
    """The place last talked of, or else where the moves last talked of most likely lead."""
    subject, focus, episode = conversation.subject, conversation.focus, conversation.episode
    index = len(episode.moves) - subject.ago
    state = episode.before(index).state
    if subject.places and not (focus and focus.kind == "chance" and focus.at and subject.moves):
        return replace(place, states=subject.places)
    if focus and focus.kind in ("chance", "compare", "options") and subject.moves:
        there: State | None = subject.places[0] if subject.places else state
        for move in subject.moves:
            there = there and geography(robot).leads_to(there, move)
        if there is None:
            raise Declined(Refusal("unknown_place", place.words))
        later = len(subject.moves) + (focus.at.later if focus.at else 0)
        return replace(place, states=(there,), later=0 if subject.ago else later)
    return replace(place, states=(state,))


def _nearest_first(states: tuple[State, ...], robot: Robot, here: State) -> tuple[State, ...]:
    """Of several states that fit, the one most like the present one is answered for."""
    if len(states) == 1:
        return states
    geo = geography(robot)
    live = [state for state in states if geo.is_live(state)] or list(states)
    cell = geo.cell(here) if geo.size else None
    index = None if robot.scenario.world.has_coordinates else feature_index(robot)

    differences = index.differences(here) if index else {}

    def distance(state: State) -> tuple[int, int, int]:
        there = geo.cell(state) if cell else None
        away = abs(there[0] - cell[0]) + abs(there[1] - cell[1]) if cell and there else 0
        parts = sum(a != b for a, b in zip(here.split(","), state.split(","), strict=False))
        return away, differences.get(state, 0), parts

    return tuple(sorted(live, key=distance))
