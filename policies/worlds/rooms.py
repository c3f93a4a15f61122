"""A table of rooms: for each room and action, the room that its door leads to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from policies.core.episode import Action, Episode, State
from policies.core.scenes import Ground, Room, RoomsScene
from policies.scenarios.verbs import COMPASS, verb, words_of
from policies.scenarios.vocabulary import Vocabulary
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP, Transition
from policies.worlds import layout
from policies.worlds.base import World
from policies.worlds.layout import Box, Doors

_OUTSIDE = ("out", "outside")
_SIDES = {
    "left": "on my left",
    "right": "on my right",
    "back": "behind me",
    "up": "above me",
    "down": "below me",
    **dict.fromkeys(("straight", "forward", "ahead"), "ahead"),
    **{side: f"to my {side}" for side in COMPASS},
}


@dataclass(eq=False)
class Rooms(World):
    actions: tuple[Action, ...]
    doors: Doors  # Where an action has no door, there is a wall and the robot stays.
    starts: Sequence[State]
    goals: Sequence[State]
    hazards: Sequence[State] = ()
    boxes: Mapping[State, Box] | None = None  # A hazard with no box lies outside.
    step_reward: float = 0.0

    @cached_property
    def names(self) -> tuple[State, ...]:
        return tuple(dict.fromkeys((*self.starts, *self.doors, *self.goals, *self.hazards)))

    def _build(self) -> TabularMDP:
        row = {name: position for position, name in enumerate(self.names)}
        results = {"floor": (self.step_reward, GOES_ON), "goal": (1, SUCCESS)}
        transitions = (
            Transition(row[room], column, row[to], 1, *results.get(self._ground(to), (-1, FAILURE)))
            for room, doors in self.doors.items()
            for column, action in enumerate(self.actions)
            for to in [doors.get(action, room)]
        )
        return TabularMDP.of(
            self.names, self.actions, {row[s]: 1.0 for s in self.starts}, transitions
        )

    def vocabulary(self) -> Vocabulary:
        plain = super().vocabulary()
        goal = _called(self.goals[0]) if len(self.goals) == 1 else "the goal"
        failure = plain.failure
        if self.hazards and not any(hazard in self._boxes for hazard in self.hazards):
            failure = verb("end up outside")
        elif len(self.hazards) == 1:
            failure = verb(f"end up in {_called(self.hazards[0])}")
        return replace(
            plain,
            goal=f"reaching {goal}",
            success=verb(f"reach {goal}"),
            failure=failure,
            places={
                room: f"in {_called(room)}" if room in self._boxes else "outside"
                for room in self.names
            },
            features={
                action: self._clauses(action, plain.actions[action].doing, goal)
                for action in self._door_actions
            },
        )

    def _clauses(self, action: Action, doing: str, goal: str) -> dict[str, str]:
        side = _SIDES.get(words_of(action).casefold().split()[-1])
        way = f"the door {side}" if side else doing
        danger = _called(self.hazards[0]) if len(self.hazards) == 1 else "danger"
        return {
            "wall": f"there is a wall {side}" if side else f"{doing} leads nowhere",
            "room": f"{way} leads to another room",
            "goal": f"{way} leads to {goal}",
            "hazard": f"{way} leads to {danger}",
            "outside": f"{way} leads outside",
        }

    def features(self, state: State) -> dict[str, str]:
        """What lies behind each door."""
        if state not in self.doors:
            return {}

        def behind(to: State) -> str:
            if to == state or to not in self._boxes:
                return "wall" if to == state else "outside"
            return "room" if to in self.doors else self._ground(to)

        return {a: behind(self.doors[state].get(a, state)) for a in self._door_actions}

    def scene(self, episode: Episode) -> RoomsScene:
        state = episode.state
        if state in self._boxes:
            heading = self._facing[state]
            if state not in self.doors and episode.moves:
                heading = self._boxes[episode.moves[-1].before].heading_to(self._boxes[state])
            return replace(self._plan, robot=self._boxes[state].centre, heading=heading)
        move = episode.moves[-1]
        exits = self._exits[move.before]
        # After a slip it has left by another action's door.
        heading = exits.get(move.action, next(iter(exits.values())))
        box, (dx, dy) = self._boxes[move.before], layout.STEPS[heading]
        x, y = box.centre
        outside = x + dx * (box.width + 1) / 2, y + dy * (box.height + 1) / 2
        return replace(self._plan, robot=outside, heading=heading)

    def _ground(self, room: State) -> Ground:
        return "floor" if room in self.doors else "goal" if room in self.goals else "hazard"

    @cached_property
    def _door_actions(self) -> list[Action]:
        used = {a for room, doors in self.doors.items() for a, to in doors.items() if to != room}
        return [action for action in self.actions if action in used]

    @cached_property
    def _boxes(self) -> Mapping[State, Box]:
        outside = {room for room in self.hazards if room.casefold() in _OUTSIDE}
        inside = [room for room in self.names if room not in outside]
        top_down = layout.is_top_down(self.actions)
        return self.boxes or layout.default_layout(self.doors, inside, top_down)

    @cached_property
    def _facing(self) -> dict[State, int]:
        return layout.facings(self.doors, self._boxes)

    @cached_property
    def _exits(self) -> dict[State, dict[Action, int]]:
        top_down = layout.is_top_down(self.actions)

        def heading(room: State, action: Action) -> int:
            named = layout.heading_of(action, self._facing[room], top_down)
            if named is not None:
                return named
            others = [self._boxes[to] for to in self.doors[room].values() if to in self._boxes]
            used = {*map(self._boxes[room].heading_to, others), (self._facing[room] + 180) % 360}
            return next((side for side in (90, 270, 0, 180) if side not in used), 90)

        return {
            room: {a: heading(room, a) for a, to in doors.items() if to not in self._boxes}
            for room, doors in self.doors.items()
        }

    @cached_property
    def _plan(self) -> RoomsScene:
        joined = {
            frozenset((room, to)): (room, to)
            for room, doors in self.doors.items()
            for to in doors.values()
            if to != room and to in self._boxes
        }
        return RoomsScene(
            rooms=tuple(
                Room(name, box.x, box.y, box.width, box.height, self._ground(name))
                for name, box in self._boxes.items()
            ),
            doors=tuple(joined.values()),
            exits=tuple((room, way) for room, ways in self._exits.items() for way in ways.values()),
            robot=(0, 0),
            heading=0,
        )


def _called(room: State) -> str:
    """A room's name in a sentence: "the kitchen", but "room 2" and "room B"."""
    words = words_of(room)
    if re.fullmatch(r"([A-Z][a-z]+){2,}", room):
        words = words.casefold()
    if len(words) == 1 or words[0].isdigit():
        return f"room {words}"
    return words if words[-1].isdigit() or words.casefold().startswith("the ") else f"the {words}"
