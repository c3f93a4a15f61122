"""Where rooms lie on the page, and which way the robot faces in each."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from policies.core.episode import Action, State
from policies.core.scenes import STEPS
from policies.worlds.base import words_of

Doors = Mapping[State, Mapping[Action, State]]

_FIXED = {"east": 0, "north": 90, "up": 90, "west": 180, "south": 270, "down": 270}
_TURNS = {"straight": 0, "forward": 0, "ahead": 0, "left": 90, "back": 180, "right": 270}


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int = 1
    height: int = 1

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def entrance(self, source: "Box") -> tuple[float, float]:
        """Where the robot stops when it comes from `source`: just inside, in line with the door."""

        def along(low: int, length: int, other_low: int, other_length: int) -> float:
            door = (max(low, other_low) + min(low + length, other_low + other_length)) / 2
            return min(max(door, low + 0.5), low + length - 0.5)

        return (
            along(self.x, self.width, source.x, source.width),
            along(self.y, self.height, source.y, source.height),
        )

    def heading_to(self, other: "Box") -> int:
        gaps = {
            0: other.x - self.x - self.width,
            90: self.y - other.y - other.height,
            270: other.y - self.y - self.height,
            180: self.x - other.x - other.width,
        }
        return max(gaps, key=gaps.__getitem__)


def is_top_down(actions: Collection[Action]) -> bool:
    """Beside up and down, left and right are sides of the page and not of the robot."""
    return any(_last_word(action) in ("up", "down") for action in actions)


def heading_of(action: Action, facing: int, top_down: bool) -> int | None:
    """The way that an action's name points, if it does."""
    word = _last_word(action)
    if word in _TURNS:
        return ((90 if top_down else facing) + _TURNS[word]) % 360
    return _FIXED.get(word)


def arrivals(doors: Doors, rooms: Sequence[State]) -> Iterator[tuple[State | None, Action, State]]:
    """Each room once, nearest the first room first, with the room and action that lead to it."""
    known, seen = set(rooms), set()
    for root in rooms:
        queue: deque[tuple[State | None, Action, State]] = deque([(None, "", root)])
        while queue:
            _, _, room = arrival = queue.popleft()
            if room in known and room not in seen:
                seen.add(room)
                yield arrival
                queue.extend((room, action, to) for action, to in doors.get(room, {}).items())


def facings(doors: Doors, boxes: Mapping[State, Box]) -> dict[State, int]:
    """The robot faces the way it walks in by the shortest route, and to the right at the start."""
    return {
        room: 0 if source is None else boxes[source].heading_to(boxes[room])
        for source, _, room in arrivals(doors, list(boxes))
    }


def default_layout(doors: Doors, rooms: Sequence[State], top_down: bool) -> dict[State, Box]:
    """Each room goes where its door's name points, or else on the nearest free cell."""
    boxes: dict[State, Box] = {}
    facing: dict[State, int] = {}
    taken: set[Box] = set()
    lowest = -1
    for source, action, room in arrivals(doors, rooms):
        if source is None:
            box, facing[room] = Box(0, lowest + 1), 0
        else:
            heading = heading_of(action, facing[source], top_down)
            box = next(box for box in _around(boxes[source], heading) if box not in taken)
            facing[room] = boxes[source].heading_to(box)
        boxes[room] = box
        taken.add(box)
        lowest = max(lowest, box.y)
    left, top = min(box.x for box in taken), min(box.y for box in taken)
    return {room: Box(boxes[room].x - left, boxes[room].y - top) for room in rooms}


def _around(box: Box, heading: int | None) -> Iterator[Box]:
    steps = [STEPS[heading]] if heading is not None else []
    for distance in count(1):
        for dx, dy in (*steps, *STEPS.values(), (1, -1), (1, 1), (-1, -1), (-1, 1)):
            yield Box(box.x + dx * distance, box.y + dy * distance)


def _last_word(action: Action) -> str:
    return words_of(action).casefold().split()[-1]
