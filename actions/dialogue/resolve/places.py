"""Finds the states that a request's places mean."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.conversation import Conversation
from actions.facts import Refusal
from actions.features import action_named
from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.language.requests import (
    Becomes,
    Event,
    Place,
    Request,
)
from actions.places import (
    names_the_danger,
    names_the_goal,
    names_the_world,
    states_described,
)
from actions.robots import feature_index
from policies.analysis.geography import geography
from policies.core.episode import Episode, State
from policies.robot import Robot

_THERE = re.compile(
    r"(?:(?:in|from|over|back) )?there|(?:that|the same|this) (?:\w+ )?(?:one|place|square"
    r"|cell|room|spot|tile|position|state)|it|that(?: corner)?"
)
_THOSE = re.compile(
    r"(?i)(?:(?:all|any|either|both|one) (?:of )?)?(?:them|(?:those|these)(?: [a-z]+s)?)"
    r"|all (?:three|four|five|six)"
)
_A_CELL_BY_ITS_SORT = re.compile(r"(?i)(?:the )?(?:corner|edge) (?:at )?(\d+, ?\d+)")
_FROM_ELSEWHERE = {"chance", "risk", "why", "why_not", "shortest", "itinerary", "duration"}
_HEADING = re.compile(r"(?i)\b(?:to|into|in|until|till?|towards?|for|reach|get|fetch)\b")
_UNFINISHED = re.compile(r"(?i)\b(?:of|to|from|the)$")
_CHANCE_OF = re.compile(r"(?i)\b(?:chances?|odds|probability) (?:of|for) (the \w+)")
_NEXT = re.compile(r"(?i)(?:the )?next (?:room|square|cell|tile|one)")
_FAILING = re.compile(
    r"(?i)\b(?:fa[il]l|fell|los[eit]|d(?:ie|ying|eath)|drown|crash|wrong|doom|grief|perish|blow"
    r"|trip|tumbl|plung|sink|mess|screw|wip|cropper|end(?:s|ing)? (?!up)|over\b|off (?!at|in))"
)
_A_CLAUSE = re.compile(r"(?i)\b(?:the|your) \w+ (?:is|was) ")
_THE_LAST = re.compile(r"(?i)(?:that last|(?:the|that) previous) (?:room|square|cell|tile|place)")
_INSTEAD = re.compile(r"(?i)\b(?:instead of|rather than|and not)\b")
_A_SHIFT = re.compile(r"(?i)\b(?:row|column|square|cell|tile)s? (?:lower|higher|further|over)\b")
_POSSESSES = re.compile(r"(?i)\b(?:have|got) (?:the|your|a)\b")
_OF_THAT = re.compile(r"(?i)(.+) (?:that|it|there)(?: one)?")
_BESIDE_THAT = re.compile(
    r"(?i)((?:\w+ (?:square|cell|tile|step)s? )?(?:to )?(?:the )?"
    r"(?:(?:north|south|east|west|left|right) of|above|below)) (?:that|it|there)(?: one)?\W*$"
)
_RELATION = re.compile(
    r"(?i)\b(?:next to|beside|above|below|under|(?:north|south|east|west|left|right) of) (?:the )?$"
)


def with_places(request: Request, robot: Robot, conversation: Conversation) -> Request:
    here = conversation.episode.state

    def found(place: Place) -> Place:
        if place.states:
            return place
        unnamed = "corner" in place.words and not conversation.subject.places
        if _THERE.fullmatch(place.words.casefold().strip(" ?.,")) and not unnamed:
            return _there(place, robot, conversation)
        if _THOSE.fullmatch(place.words) and conversation.subject.places:
            return replace(place, states=conversation.subject.places)
        relative = _BESIDE_THAT.search(request.words)
        if not (relative and place.words in relative[0]):
            relative = _OF_THAT.fullmatch(place.words)
        if relative and conversation.subject.places:
            states = states_described(robot, f"{relative[1]} you", conversation.subject.places[0])
            if states:
                return replace(place, states=states)
        for words in _phrases_around(place.words, request.words):
            if not _UNFINISHED.search(words) and (states := states_described(robot, words, here)):
                return Place(words, states)
        if cell := _A_CELL_BY_ITS_SORT.fullmatch(place.words):  # "The corner 0,0."
            return found(Place(cell[1]))
        raise Declined(Refusal("unknown_place", place.words))

    changed: dict[str, Any] = {}
    request = _with_its_start_mended(request, robot, conversation.episode)
    if request.at and request.kind in _FROM_ELSEWHERE and not request.at.states:
        request = _without_an_ending_as_start(request, robot)
    if to := request.to:
        if len(pair := to.words.split(" & ")) == 2 and _INSTEAD.search(request.words):
            to = Place(pair[request.kind == "why_not"])  # "The hall rather than the shop."
        changed["to"] = None if names_the_goal(robot, to.words) else found(to)
    if (event := request.event) and (via := event.place):
        words = via.words
        if not via.states and event.ending is None and " & " in words:
            # In "the hall or the gym on your way to the exit", each but the goal is to be passed.
            others = [part for part in words.split(" & ") if not names_the_goal(robot, part)]
            both = states_described(robot, " & ".join(others), here) if others else ()
            either = robot.world.names and others and not both and " or " in request.words
            via = Place(words := (" or " if either else " & ").join(others) or words)
        safe = [part for part in words.split(" & ") if not names_the_danger(robot, part)]
        if len(safe) == 1 and safe != [words] and not via.states:  # "Into the bilge from the deck."
            event = replace(event, place=found(Place(safe[0])), ending="failure")
        elif names_the_goal(robot, words):
            event = replace(event, place=None)
        elif names_the_danger(robot, words) and not via.states:
            event = replace(event, place=None, ending="failure")
        else:
            event = replace(event, place=found(via))
            if event.ending == "failure" and not _speaks_of_failing(robot, request.words):
                event = replace(event, ending=None)  # "Will you wind up in the hall?"
        changed["event"] = None if event == Event() else event
    if until := request.until:
        remark = re.search(rf"{re.escape(until.words)}[.!] \w", request.words)  # "The hall. Go on."
        if _NEXT.fullmatch(until.words) or (
            remark and not _HEADING.search(request.words[: remark.start()])
        ):
            changed["until"] = None
        elif carried := _carried(robot, until.words):
            changed["until"] = replace(until, states=carried)
        elif names_the_goal(robot, until.words) and not _POSSESSES.search(until.words):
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
        everywhere = not request.among.states and names_the_world(robot, request.among.words)
        changed["among"] = None if everywhere else found(request.among)
    if request.apart_from and _excludes_nothing(robot, request.apart_from.words):
        changed["apart_from"] = None
    elif request.apart_from:
        among, left_out = changed.get("among"), set(found(request.apart_from).states)
        rest = (
            s for s in (among.states if among else geography(robot).reachable) if s not in left_out
        )
        if request.kind != "places":
            raise Declined(Refusal("unknown", request.apart_from.words))
        changed |= {"among": Place("", tuple(rest)), "apart_from": None}
    if request.at and request.kind != "command":
        named = [words for words in request.at.words.split(" & ") if content_words(words)]
        # In "from the hall, what is the chance of the exit?", the goal is no part of the start.
        aims = _CHANCE_OF.findall(request.words)
        named = [w for w in named if not (w in aims and names_the_goal(robot, w))] or named
        if request.at.words.casefold() in ("the", "a"):  # A scrap of a place that went unread.
            raise Declined(Refusal("unknown", request.words))
        if not named and (beside := _BESIDE_THAT.search(request.words)):
            named = [beside[1]]
        if not named and _A_SHIFT.search(request.words):
            raise Declined(Refusal("unknown_place", request.words.strip("?.! ")))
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
            if any(isinstance(other, Becomes) for other in changes):
                continue  # "If the hall were a trap like the cellar."
            event = changed.get("event") or Event()
            changed["event"] = replace(event, ending="failure", place=change.place)
    return replace(request, changes=tuple(changes), **changed)


def _with_its_start_mended(request: Request, robot: Robot, episode: Episode) -> Request:
    """A span may run on past its place, point into the past, or be a remark on how things stand."""
    at, here = request.at, episode.state
    if at and episode.moves and _THE_LAST.fullmatch(at.words):
        return replace(request, at=replace(at, states=(episode.moves[-1].before,)))
    if not at or at.states or states_described(robot, at.words, here):
        return request
    if request.kind in ("why", "shortfall") and _A_CLAUSE.search(at.words):
        return replace(request, at=None)  # "Why isn't it 100% when the goal is next to you?"
    start, _, end = at.words.partition(" to ")
    if end and not request.to and states_described(robot, start, here):
        return replace(request, at=Place(start), to=Place(end))  # "From the hall to the shop."
    return request


def _without_an_ending_as_start(request: Request, robot: Robot) -> Request:
    """No run goes on from a goal or a hazard, so the question is about getting there."""
    assert request.at
    words, geo = request.at.words, geography(robot)
    if re.search(rf"(?i)\bfrom (?:the )?{re.escape(words)}", request.words):
        return request
    supposed = re.search(rf"(?i)\b(?:were|are|start\w*) \w+ {re.escape(words)}", request.words)
    if names_the_goal(robot, words) and (request.kind in ("why", "why_not") or not supposed):
        return replace(request, at=None)
    states = states_described(robot, words, "")
    if request.kind in ("why", "why_not") and states and set(states) <= set(geo.goals):
        return replace(request, at=None)  # "Why left, when the present is bottom right?"
    if states and set(states) <= set(geo.hazards) and request.event and request.event.ending:
        return replace(request, at=None, event=replace(request.event, place=request.at))
    if not (states and set(states) <= set(geo.hazards)) or request.event or request.moves:
        return request
    if request.kind == "chance" and re.search(r"(?i)\bif\b", request.words):
        return replace(request, at=None, to=request.at)
    if request.kind in ("chance", "risk"):
        return replace(request, kind="chance", at=None, event=Event(place=request.at))
    return request


def _excludes_nothing(robot: Robot, words: str) -> bool:
    """Goals and hazards are in no ranking, so "not counting the holes" leaves it as it is."""
    parts = [re.sub(r"(?i)\bcount\w* ", "", part) for part in words.split(" or ")]
    tests = (names_the_danger, names_the_goal, names_the_world)
    return all(any(test(robot, part) for test in tests) for part in parts)


def _speaks_of_failing(robot: Robot, text: str) -> bool:
    own = content_words(vocabulary_of(robot.scenario).failure.do) - {"end", "land", "get", "go"}
    return bool(_FAILING.search(text) or own & content_words(text))


def _carried(robot: Robot, words: str) -> tuple[State, ...]:
    """To go for something that can be carried is to go until it is aboard: "get the passenger"."""
    things = content_words(words) - {"take", "pick", "fetch", "collect"}
    words = " ".join(things)
    return (
        states_described(robot, f"{words} aboard", "")
        if len(things) == 1 and things != {"aboard"}
        else ()
    )


def _phrases_around(words: str, line: str) -> Iterator[str]:
    """The span, whose edges may be a word or two off: "the goal" of "next to the goal"."""
    before, found, after = line.partition(words)
    relation = _RELATION.search(before) if found else None
    following = list(re.finditer(r"[^\s.?!;]+", re.split(r"[.?!;]|, (?!\d)", after)[0]))[:3]
    longer = [after[: word.end()] for word in following]
    ends = [*longer, ""] if after.startswith(" of ") else ["", *longer]
    for start in (relation[0], "") if relation else ("",):
        yield from (start + words + end for end in ends)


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
