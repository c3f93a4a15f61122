"""Rooms seen from above, with their doors and the ways out."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from bot.pictures.marks import Marks, arrow, chance_tile, route
from bot.pictures.sprites import Mood, flag, robot_from_above, table_from_above
from bot.pictures.svg import (
    Drawing,
    Point,
    animation,
    at,
    line,
    number,
    paint,
    rect,
    stroke,
    tag,
    text,
    travelling,
)
from policies.core.episode import State
from policies.core.scenes import Room, RoomsScene, Scene

_UNIT = 140
_MARGIN = 66
_DOOR = 46
_FILLS = {"floor": "floor", "wall": "wall", "goal": "lawn", "hazard": "danger"}


def draw(scene: RoomsScene, marks: Marks) -> Drawing:
    plan = _Plan(scene)
    over = plan.action(marks) if marks.chances is None else plan.chances(marks.chances)
    box = (-_MARGIN, -_MARGIN, plan.width + 2 * _MARGIN, plan.height + 2 * _MARGIN)
    return Drawing(box, paint("backdrop"), [*plan.building(), *over])


class _Plan:
    """The rooms in the picture's units."""

    def __init__(self, scene: RoomsScene) -> None:
        self.scene = scene
        self.left = min(room.x for room in scene.rooms)
        self.top = min(room.y for room in scene.rooms)
        across = max(room.x + room.width for room in scene.rooms) - self.left
        down = max(room.y + room.height for room in scene.rooms) - self.top
        self.width, self.height = across * _UNIT, down * _UNIT
        self.rooms = {
            r.name: Room(
                r.name, *self._point(r.x, r.y), r.width * _UNIT, r.height * _UNIT, r.ground
            )
            for r in scene.rooms
        }

    def _point(self, x: float, y: float) -> Point:
        return (x - self.left) * _UNIT, (y - self.top) * _UNIT

    def _place(self, scene: Scene) -> Point:
        assert isinstance(scene, RoomsScene)
        x, y = self._point(*scene.robot)
        reach = _MARGIN - 30  # A robot that has left stays in the picture.
        return min(max(x, -reach), self.width + reach), min(max(y, -reach), self.height + reach)

    def _room(self, scene: Scene) -> Room | None:
        x, y = self._place(scene)
        rooms = self.rooms.values()
        return next((r for r in rooms if 0 < x - r.x < r.width and 0 < y - r.y < r.height), None)

    def _way(self, scenes: tuple[Scene, ...]) -> list[Point]:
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
            yield from _exit(self.rooms[name], heading)
        for room in self.rooms.values():
            name = room.name.replace("_", " ")
            size = min(13, 1.7 * (room.width - 20) / len(name or " "))
            yield text(room.x + 10, room.y + 20, name, size, paint("faint"), text_anchor="start")
            if room.ground == "goal":
                x, y = _middle(room)
                if max(room.width, room.height) > _UNIT:  # There is space for the robot beside it.
                    x, y = (x, y - 76) if room.height > room.width else (x + 76, y)
                yield at((x, y), table_from_above() if "table" in name else flag(), scale=1.3)

    def chances(self, chances: Mapping[State, float | None]) -> Iterator[str]:
        here = self._room(self.scene)
        for room in self.rooms.values():
            if room.name in chances:
                x, y = _middle(room)
                yield chance_tile(
                    (x - 45, y - 26, 90, 56), chances[room.name], 23, here=room == here
                )

    def action(self, marks: Marks) -> Iterator[str]:
        scene, before = self.scene, marks.before
        path, turns = [self._place(scene)], [90 - scene.heading]
        if isinstance(before, RoomsScene) and before != scene:
            path = self._way((before, scene))
            turns.insert(0, turns[0] + (scene.heading - before.heading + 180) % 360 - 180)
            ghost = tag("g", robot_from_above(), transform=f"rotate({number(turns[0])})")
            yield at(path[0], ghost, opacity=0.28, data_part="before")
            if not marks.trails and path[0] != path[-1]:
                yield arrow(path, paint("ink"), gap=34)
        for trail in marks.trails:
            yield route(self._way(trail.scenes), trail)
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


def _exit(room: Room, heading: float) -> Iterator[str]:
    dx, dy = round(math.cos(math.radians(heading))), -round(math.sin(math.radians(heading)))
    x, y = room.x + room.width * (1 + dx) / 2, room.y + room.height * (1 + dy) / 2
    yield _opening((x, y), dx != 0, paint("danger"))
    chevron = tag("g", stroke("M8-7l7 7l-7 7", paint("hazard"), 3), transform=f"rotate({-heading})")
    yield at((x, y), chevron)
    beside = (x + 24 * dx, y - 34) if dx else (x + 40, y + 16 * dy + 5)  # Clear of any route.
    yield text(*beside, "out", 14, paint("hazard"), font_weight=600)
