"""Draws a world of rooms in characters: walls, with gaps for the doors."""

from collections import defaultdict

from rich.text import Text

from policies.core.scenes import Room, RoomsScene

Spot = tuple[int, int]

_WIDE, _HIGH = 14, 4  # Characters to a cell.
_MARGIN = 1  # Around the rooms, for a robot that has left them.
_MOST_CELLS = 6
_HEADINGS = "→↑←↓"
_WALLS = dict(
    zip(
        ["ew", "ns", "es", "sw", "en", "nw", "ens", "nsw", "esw", "enw", "ensw"],
        "─│┌┐└┘├┤┬┴┼",
        strict=True,
    )
)
_NAME_STYLES = {"goal": "bold green", "hazard": "bold red"}


def draw_rooms(scene: RoomsScene, was: tuple[float, float] | None) -> Text:
    width = max(room.x + room.width for room in scene.rooms)
    height = max(room.y + room.height for room in scene.rooms)
    if max(width, height) > _MOST_CELLS:
        return Text()  # It would not fit; the answer names the room.
    canvas = {spot: (mark, "dim") for spot, mark in _walls(scene.rooms).items()}
    boxes = {room.name: _box(room) for room in scene.rooms}
    for first, second in scene.doors:
        _open(canvas, _shared(boxes[first], boxes[second]))
    for name, heading in scene.exits:
        left, top, right, bottom = boxes[name]
        sides = [(right, top, right, bottom), (left, top, right, top)]
        sides += [(left, top, left, bottom), (left, bottom, right, bottom)]
        _open(canvas, sides[_quarter(heading)], ("x", "red"))

    for room in scene.rooms:
        left, top, right, bottom = boxes[room.name]
        name = room.name.replace("_", " ")[: right - left - 2]
        style = _NAME_STYLES.get(room.ground, "dim")
        _write(canvas, ((left + right + 1 - len(name)) // 2, top + 1), name, style)

    def place(point: tuple[float, float]) -> Spot:
        x = min(max(round(point[0] * _WIDE), -2 * _MARGIN), round(width * _WIDE) + _MARGIN)
        y = min(max(round(point[1] * _HIGH), -_MARGIN), round(height * _HIGH) + _MARGIN)
        return x, y

    if was is not None:
        _write(canvas, place(was), "○", "cyan")
    _write(canvas, place(scene.robot), "R" + _HEADINGS[_quarter(scene.heading)], "bold cyan")

    xs, ys = [x for x, _ in canvas], [y for _, y in canvas]
    return Text("\n").join(
        Text.assemble(*(canvas.get((x, y), " ") for x in range(min(xs), max(xs) + 1)))
        for y in range(min(ys), max(ys) + 1)
    )


def _quarter(heading: float) -> int:
    return round(heading / 90) % 4


def _box(room: Room) -> tuple[int, int, int, int]:
    left, right = round(room.x * _WIDE), round((room.x + room.width) * _WIDE)
    return left, round(room.y * _HIGH), right, round((room.y + room.height) * _HIGH)


def _walls(rooms: tuple[Room, ...]) -> dict[Spot, str]:
    joins: dict[Spot, set[str]] = defaultdict(set)
    for left, top, right, bottom in map(_box, rooms):
        for x in range(left, right):
            for y in (top, bottom):
                joins[x, y].add("e")
                joins[x + 1, y].add("w")
        for y in range(top, bottom):
            for x in (left, right):
                joins[x, y].add("s")
                joins[x, y + 1].add("n")
    return {spot: _WALLS["".join(sorted(ways))] for spot, ways in joins.items()}


def _shared(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, int, int, int]:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    return left, top, min(first[2], second[2]), min(first[3], second[3])


def _open(
    canvas: dict[Spot, tuple[str, str]],
    wall: tuple[int, int, int, int],
    fill: tuple[str, str] = (" ", ""),
) -> None:
    """Makes a gap in the middle of a stretch of wall, if it is one."""
    left, top, right, bottom = wall
    if left == right and bottom > top:
        canvas[left, (top + bottom) // 2] = fill
    elif top == bottom and right > left:
        _write(canvas, ((left + right) // 2 - 1, top), f" {fill[0]} ", fill[1])


def _write(canvas: dict[Spot, tuple[str, str]], start: Spot, text: str, style: str) -> None:
    for offset, character in enumerate(text):
        canvas[start[0] + offset, start[1]] = (character, style)
