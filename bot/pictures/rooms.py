"""Rooms seen from above, with their doors and the ways out."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bot.pictures.marks import Marks, arrow, bump, chance_tile, place_frame, route, supposed_frame
from bot.pictures.sprites import Mood, flag, robot_from_above, table_from_above
from bot.pictures.svg import (
    Drawing,
    Point,
    animation,
    at,
    label,
    legible,
    letters,
    line,
    number,
    paint,
    rect,
    stroke,
    tag,
    travelling,
)
from policies.core.episode import State
from policies.core.scenes import STEPS, Room, RoomsScene, Scene

_ACROSS, _DOWN = 220, 136  # Of a cell: wide, so that a room's name can be read on a phone.
_MARGIN = 66, 40
_DOOR = 56
_FILLS = {"floor": "floor", "wall": "wall", "goal": "lawn", "hazard": "danger"}


def draw(scene: RoomsScene, marks: Marks) -> Drawing:
    plan = _Plan(scene)
    if marks.chances is None:
        over = [*plan.asked_about(marks), *plan.routes(marks), *plan.names(), *plan.robot(marks)]
    else:
        over = [*plan.names(), *plan.chances(marks.chances)]
    return Drawing(plan.box, paint("backdrop"), [*plan.building(), *over])


class _Plan:
    """The rooms in the picture's units."""

    def __init__(self, scene: RoomsScene) -> None:
        self.scene = scene
        self.left = min(room.x for room in scene.rooms)
        self.top = min(room.y for room in scene.rooms)
        across = max(room.x + room.width for room in scene.rooms) - self.left
        down = max(room.y + room.height for room in scene.rooms) - self.top
        self.width, self.height = across * _ACROSS, down * _DOWN
        x, y = _MARGIN
        self.box = (-x, -y, self.width + 2 * x, self.height + 2 * y)
        self.font_size = max(20, legible(*self.box[2:], 30))
        self.rooms = {
            r.name: Room(
                r.name, *self._point(r.x, r.y), r.width * _ACROSS, r.height * _DOWN, r.ground
            )
            for r in scene.rooms
        }

    def _point(self, x: float, y: float) -> Point:
        return (x - self.left) * _ACROSS, (y - self.top) * _DOWN

    def _place(self, scene: Scene) -> Point:
        assert isinstance(scene, RoomsScene)
        x, y = self._point(*scene.robot)
        across, down = _MARGIN[0] - 30, _MARGIN[1] - 22  # A robot that has left stays in view.
        return min(max(x, -across), self.width + across), min(max(y, -down), self.height + down)

    def _impact(self, scene: Scene) -> Point | None:
        assert isinstance(scene, RoomsScene)
        if not scene.bump or not (room := self._room(scene)):
            return None
        (x, y), (dx, dy) = self._place(scene), STEPS[scene.bump[0]]
        wall_x, wall_y = _side(room, dx, dy)
        return wall_x if dx else x, wall_y if dy else y

    def _room(self, scene: Scene) -> Room | None:
        x, y = self._place(scene)
        rooms = self.rooms.values()
        return next((r for r in rooms if 0 < x - r.x < r.width and 0 < y - r.y < r.height), None)

    def _way(self, scenes: Sequence[Scene]) -> list[Point]:
        """The places in turn, by way of the doors between them."""
        points = [self._place(scenes[0])]
        for before, after in pairwise(scenes):
            one, other = self._room(before), self._room(after)
            if one and other and one != other and (doorway := _doorway(one, other)):
                points.append(doorway[0])
            points.append(self._place(after))
        return points

    def building(self) -> Iterator[str]:
        wall = {"stroke": paint("wall"), "stroke_width": 7, "stroke_linejoin": "round"}
        doors = [(self.rooms[one], self.rooms[other]) for one, other in self.scene.doors]
        for room in self.rooms.values():
            yield rect(room.x, room.y, room.width, room.height, paint(_FILLS[room.ground]), **wall)
        for one, other in doors:
            if doorway := _doorway(one, other):
                yield _opening(*doorway, paint("floor"))
            else:
                passage = line([_middle(one), _middle(other)])
                yield stroke(passage, paint("wall"), 4, stroke_dasharray="1 10", opacity=0.7)
        for name, heading in self.scene.exits:
            yield from _exit(self.rooms[name], heading, self.font_size)
        for room in self.rooms.values():
            if room.ground == "goal":
                x, y = _middle(room)
                if max(room.width / _ACROSS, room.height / _DOWN) < 3:  # Clear of the robot.
                    x, y = room.x + room.width - 46, room.y + room.height - 36
                yield at((x, y), table_from_above() if "table" in room.name else flag(), scale=1.2)

    def asked_about(self, marks: Marks) -> Iterator[str]:
        """The supposed ground, the supposed start, and the rooms that the answer is about."""
        other = marks.supposed if isinstance(marks.supposed, RoomsScene) else self.scene
        for room, supposed in zip(self.rooms.values(), other.rooms, strict=True):
            box = room.x + 8, room.y + 8, room.width - 16, room.height - 16
            ground = marks.grounds.get(room.name, supposed.ground)
            if ground != room.ground:
                fill = rect(
                    *box, paint(_FILLS[ground]), rx=11, opacity=0.5 if ground == "wall" else 1
                )
                cross = stroke("M-13-13L13 13M13-13L-13 13", paint("hazard"), 6)
                mark = at(_middle(room), cross) if ground == "hazard" else ""
                yield supposed_frame(box, fill, mark, what=ground)
            if marks.elsewhere and room == self._room(other):
                ghost = tag("g", robot_from_above(), transform=f"rotate({90 - other.heading})")
                yield supposed_frame(box, at(self._place(other), ghost, opacity=0.55), what="start")
            if room.name in marks.places:
                yield place_frame(box)

    def names(self) -> Iterator[str]:
        size = self.font_size
        for room in self.rooms.values():
            name, most = room.name.replace("_", " "), letters(room.width - 12, size)
            colours = paint("faint"), paint(_FILLS[room.ground])
            for row, words in enumerate(textwrap.wrap(name, most, max_lines=2, placeholder="…")):
                y = room.y + room.height - 12 if row else room.y + 2 + size
                yield label(room.x + 10, y, words, size, *colours, text_anchor="start")

    def chances(self, chances: Mapping[State, float | None]) -> Iterator[str]:
        here = self._room(self.scene)
        for room in self.rooms.values():
            if room.name in chances:
                x, y = _middle(room)
                box = x - 62, y - 24, 124, 54
                yield chance_tile(box, chances[room.name], 32, here=room == here)

    def routes(self, marks: Marks) -> Iterator[str]:
        if marks.moved_from and len(set(path := self._way((marks.moved_from, self.scene)))) > 1:
            yield arrow(path, paint("ink"), gap=34)
        for trail in marks.trails:
            yield route(trail, self._way, self._impact)

    def robot(self, marks: Marks) -> Iterator[str]:
        scene, before = self.scene, marks.before
        path, turns = [self._place(scene)], [90 - scene.heading]
        if isinstance(before, RoomsScene) and before.robot != scene.robot:
            path = self._way((before, scene))
            turns.insert(0, turns[0] + (scene.heading - before.heading + 180) % 360 - 180)
            ghost = tag("g", robot_from_above(), transform=f"rotate({number(turns[0])})")
            yield at(path[0], ghost, opacity=0.28, data_part="before")
        if before and (spot := self._impact(scene)):
            yield arrow([*path, spot], paint("ink"), gap=20)
            yield bump(spot, paint("ink"))
            path = [*path, spot, *path]
        room = self._room(scene)
        mood: Mood = "hurt" if room is None else "glad" if room.ground == "goal" else "calm"
        turning = animation("rotate", [number(turn) for turn in turns])
        figure = tag("g", turning, robot_from_above(mood), transform=f"rotate({number(turns[-1])})")
        yield travelling(path, figure, data_part="robot")


def _middle(room: Room) -> Point:
    return room.x + room.width / 2, room.y + room.height / 2


def _doorway(one: Room, other: Room) -> tuple[Point, bool] | None:
    """The middle of the wall that two rooms share, and whether that wall runs down the page."""
    left, right = max(one.x, other.x), min(one.x + one.width, other.x + other.width)
    top, bottom = max(one.y, other.y), min(one.y + one.height, other.y + other.height)
    if min(right - left, bottom - top) < -1 or max(right - left, bottom - top) < _DOOR:
        return None
    return ((left + right) / 2, (top + bottom) / 2), bottom - top > right - left


def _opening(middle: Point, upright: bool, fill: str) -> str:
    width, height = (9, _DOOR) if upright else (_DOOR, 9)
    return rect(middle[0] - width / 2, middle[1] - height / 2, width, height, fill)


def _side(room: Room, dx: int, dy: int) -> Point:
    return room.x + room.width * (1 + dx) / 2, room.y + room.height * (1 + dy) / 2


def _exit(room: Room, heading: float, font_size: float) -> Iterator[str]:
    dx, dy = round(math.cos(math.radians(heading))), -round(math.sin(math.radians(heading)))
    x, y = _side(room, dx, dy)
    yield _opening((x, y), dx != 0, paint("danger"))
    chevron = tag("g", stroke("M8-7l7 7l-7 7", paint("hazard"), 3), transform=f"rotate({-heading})")
    yield at((x, y), chevron)
    beside = (x + 35 * dx, y - 36) if dx else (x + 62, y + 20 * dy + 9)  # Clear of any route.
    yield label(*beside, "out", font_size, paint("hazard"), font_weight=600)
