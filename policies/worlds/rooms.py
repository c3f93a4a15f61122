"""A table of rooms: for each room and action, the room that its door leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from policies.core.episode import Action, Episode, State
from policies.core.scenes import STEPS, Bump, Ground, Room, RoomsScene
from policies.core.suppositions import Unanswerable
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP
from policies.worlds import layout
from policies.worlds.base import World
from policies.worlds.layout import Box, Doors

_OUTSIDE = ("out", "outside")


@dataclass(eq=False)
class Rooms(World):
    actions: tuple[Action, ...]
    doors: Doors  # Where an action has no door, there is a wall and the robot stays.
    starts: Sequence[State]
    goals: Sequence[State]
    hazards: Sequence[State] = ()
    layout: Mapping[State, Box] | None = None  # By default, rooms lie where their doors point.
    step_reward: float = 0.0
    walls: Sequence[State] = ()  # Rooms that a supposition has walled up.

    kinds = ("rooms",)

    @cached_property
    def names(self) -> tuple[State, ...]:
        ends = *self.goals, *self.hazards, *self.walls
        return tuple(dict.fromkeys((*self.starts, *self.doors, *ends)))

    def _build(self) -> TabularMDP:
        row = {name: position for position, name in enumerate(self.names)}
        column = {action: position for position, action in enumerate(self.actions)}
        results = {"floor": (self.step_reward, GOES_ON), "goal": (1, SUCCESS)}
        reward, ending = np.array(
            [results.get(self._ground(room), (-1, FAILURE)) for room in row]
        ).T
        source = np.array([row[room] for room in self.doors], int)[:, None]
        to = source.repeat(len(column), axis=1)
        for there, doors in zip(to, self.doors.values(), strict=True):
            there[[column[action] for action in doors]] = [row[room] for room in doors.values()]
        fields = source, np.arange(len(column)), to, 1.0, reward[to], ending[to], False
        transitions = np.stack(np.broadcast_arrays(*fields), axis=-1)
        return TabularMDP.of(
            self.names, self.actions, {row[s]: 1.0 for s in self.starts}, transitions
        )

    def features(self, state: State) -> dict[str, str]:
        """What lies behind each door."""
        if state not in self.doors:
            return {}

        def behind(to: State) -> str:
            if to == state or to not in self.boxes:
                return "wall" if to == state else "outside"
            return "room" if to in self.doors else self._ground(to)

        return {a: behind(self.doors[state].get(a, state)) for a in self.door_actions}

    def scene(self, episode: Episode) -> RoomsScene:
        state = episode.state
        if state in self.boxes:
            box, heading = self.boxes[state], self._facing[state]
            came = next((m for m in reversed(episode.moves) if m.before != state), None)
            if came and state not in self.doors:
                heading = self.boxes[came.before].heading_to(box)
            robot = box.entrance(self.boxes[came.before]) if came else box.centre
            return replace(self._plan, robot=robot, heading=heading, bump=self._bump(episode))
        move = episode.moves[-1]
        exits = self._exits.get(move.before, {})  # A supposition may have closed them.
        # After a slip it has left by another action's door.
        heading = exits.get(move.action, next(iter(exits.values()), 90))
        box, (dx, dy) = self.boxes[move.before], STEPS[heading]
        x, y = box.centre
        outside = x + dx * (box.width + 1) / 2, y + dy * (box.height + 1) / 2
        return replace(self._plan, robot=outside, heading=heading)

    def _bump(self, episode: Episode) -> Bump:
        """A robot that slips and stays may have slipped into staying, and have hit nothing."""
        move = episode.moves[-1] if episode.moves else None
        if not move or move.after != move.before or move.slipped:
            return ()
        top_down = layout.is_top_down(self.actions)
        side = layout.heading_of(move.action, self._facing[move.after], top_down)
        return () if side is None else (side,)

    def changed(self, grounds: Mapping[State, Ground]) -> "Rooms":
        """A goal or a hazard cannot become floor: the file does not say where its doors lead."""
        for room, ground in grounds.items():
            if room not in self.names or (ground == "floor" and room not in self.doors):
                raise Unanswerable("cannot_change")
        new = {room: grounds.get(room, self._ground(room)) for room in self.names}
        doors = {
            room: {action: to for action, to in ways.items() if new[to] != "wall"}
            for room, ways in self.doors.items()
            if new[room] == "floor"
        }
        goals, hazards, walls = (
            [room for room in new if new[room] == ground] for ground in ("goal", "hazard", "wall")
        )
        return replace(
            self, doors=doors, goals=goals, hazards=hazards, walls=walls, layout=self.boxes
        )

    def _ground(self, room: State) -> Ground:
        if room in self.walls:
            return "wall"
        return "floor" if room in self.doors else "goal" if room in self.goals else "hazard"

    @cached_property
    def door_actions(self) -> list[Action]:
        used = {a for room, doors in self.doors.items() for a, to in doors.items() if to != room}
        return [action for action in self.actions if action in used]

    @cached_property
    def boxes(self) -> Mapping[State, Box]:
        """Where each room lies. A hazard with no box lies outside."""
        outside = {room for room in self.hazards if room.casefold() in _OUTSIDE}
        inside = [room for room in self.names if room not in outside]
        top_down = layout.is_top_down(self.actions)
        return self.layout or layout.default_layout(self.doors, inside, top_down)

    @cached_property
    def _facing(self) -> dict[State, int]:
        return layout.facings(self.doors, self.boxes)

    @cached_property
    def _exits(self) -> dict[State, dict[Action, int]]:
        top_down = layout.is_top_down(self.actions)

        def heading(room: State, action: Action) -> int:
            named = layout.heading_of(action, self._facing[room], top_down)
            if named is not None:
                return named
            others = [self.boxes[to] for to in self.doors[room].values() if to in self.boxes]
            used = {*map(self.boxes[room].heading_to, others), (self._facing[room] + 180) % 360}
            return next((side for side in (90, 270, 0, 180) if side not in used), 90)

        return {
            room: {a: heading(room, a) for a, to in doors.items() if to not in self.boxes}
            for room, doors in self.doors.items()
        }

    @cached_property
    def _plan(self) -> RoomsScene:
        joined = {
            frozenset((room, to)): (room, to)
            for room, doors in self.doors.items()
            for to in doors.values()
            if to != room and to in self.boxes
        }
        return RoomsScene(
            rooms=tuple(
                Room(name, box.x, box.y, box.width, box.height, self._ground(name))
                for name, box in self.boxes.items()
            ),
            doors=tuple(joined.values()),
            exits=tuple((room, way) for room, ways in self._exits.items() for way in ways.values()),
            robot=(0, 0),
            heading=0,
        )
