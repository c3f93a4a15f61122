"""A grid of cells: an island in the sea, a walled yard, or one of Gymnasium's grid worlds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from bot.pictures.marks import Marks, arrow, bump, chance_tile, place_frame, route, supposed_frame
from bot.pictures.sprites import Mood, robot_from_above, standing_robot
from bot.pictures.svg import (
    Drawing,
    Point,
    at,
    label,
    legible,
    paint,
    rect,
    stroke,
    tag,
    travelling,
)
from bot.pictures.things import ground_fill, ground_mark, thing
from policies.core.episode import State
from policies.core.scenes import STEPS, Cell, GridScene, Scene

CELL = 80
_MOST_CELLS = 16
_MOST_NAMED = 8  # Cells along a side. A larger grid is numbered along its edges.
_FONT_SIZES = 26, 31  # At the largest, a cell holds its name above its chance.
_STRIP = 36  # Of the margin, for a line of text.


def draw(scene: GridScene, marks: Marks) -> Drawing:
    board = _Board(scene, marks.focus or scene.robot)
    parts = [*board.surroundings(), *board.cells(marks.chances or {})]
    if marks.chances is None:
        parts += [*board.things(), *board.asked_about(marks), *_routes(scene, marks)]
        parts += [*board.names({}), *_robot(scene, marks)]
    else:
        parts += board.names(marks.chances)
    backdrop = paint("sea" if scene.edge == "sea" else "backdrop")
    return Drawing(board.box, backdrop, [*parts, *board.fences(), *board.margins()])


class _Board:
    """The part of the grid that is drawn, and the way that its places are named."""

    def __init__(self, scene: GridScene, focus: Cell) -> None:
        self.scene = scene
        self.columns, self.rows = len(scene.rows[0]), len(scene.rows)
        self.xs, self.ys = _window(focus[0], self.columns), _window(focus[1], self.rows)
        self.shown = [(x, y) for y, x in product(self.ys, self.xs)]
        # Answers name places and directions, so a visitor must be able to find them.
        small = scene.terrain == "land" and max(self.columns, self.rows) <= _MOST_NAMED
        self.names_cells = small or scene.terrain in ("ice", "cliff")
        self.has_compass = scene.terrain in ("land", "road")
        self.rim = 26 if scene.edge == "sea" else 12
        far = self.rim + _STRIP * self.has_compass
        top = far + _STRIP * (not self.names_cells)
        left = top + 18 * (not self.names_cells) * (len(str(self.ys[-1])) - 1)
        self.box = (
            self.xs[0] * CELL - left,
            self.ys[0] * CELL - top,
            len(self.xs) * CELL + left + far,
            len(self.ys) * CELL + top + far,
        )
        self.font_size = max(_FONT_SIZES[0], legible(*self.box[2:], _FONT_SIZES[1]))
        if self.names_cells:
            longest = len(scene.state(self.xs[-1], self.ys[-1]))
            self.font_size = min(self.font_size, 108 // longest)

    def surroundings(self) -> Iterator[str]:
        width, height = self.columns * CELL, self.rows * CELL
        if self.scene.edge == "sea":
            yield from _island(width, height)
            return
        between = {"land": "beach", "ice": "snow"}.get(self.scene.terrain, "ground")
        yield rect(-10, -10, width + 20, height + 20, paint("wall"), rx=20)
        yield rect(-2, -2, width + 4, height + 4, paint(between), rx=13)

    def cells(self, chances: Mapping[State, float | None]) -> Iterator[str]:
        scene = self.scene
        for x, y in self.shown:
            ground, state = scene.rows[y][x], scene.state(x, y)
            box = (x * CELL + 3, y * CELL + 3, CELL - 6, CELL - 6)
            if state in chances:
                name, here = state if self.names_cells else "", (x, y) == scene.robot
                yield chance_tile(box, chances[state], self.font_size, here=here, name=name)
                continue
            yield rect(*box, ground_fill(scene.terrain, ground), rx=11)
            if mark := ground_mark(scene.terrain, ground):
                yield at(_centre((x, y)), mark)

    def things(self) -> Iterator[str]:
        for item in self.scene.things:
            yield at(_centre(item.cell), thing(item, self.font_size), data_thing=item.kind)
        for x, y in self.shown:
            if (x, y) in self.scene.unseen:
                yield rect(x * CELL, y * CELL, CELL, CELL, "#000", opacity=0.22, data_part="unseen")

    def asked_about(self, marks: Marks) -> Iterator[str]:
        """The supposed ground, the supposed start, and the places that the answer is about."""
        scene = self.scene
        other = marks.supposed if isinstance(marks.supposed, GridScene) else scene
        for x, y in self.shown:
            box = x * CELL + 3, y * CELL + 3, CELL - 6, CELL - 6
            ground = marks.grounds.get(scene.state(x, y), other.rows[y][x])
            if ground != scene.rows[y][x]:
                fill = rect(*box, ground_fill(scene.terrain, ground), rx=11)
                mark = at(_centre((x, y)), ground_mark(scene.terrain, ground) or "")
                yield supposed_frame(box, fill, mark, what=ground)
            if marks.elsewhere and (x, y) == other.robot:
                ghost = at(_centre((x, y)), _body(other, "calm"), opacity=0.55)
                yield supposed_frame(box, ghost, what="start")
            if scene.state(x, y) in marks.places:
                yield place_frame(box)

    def fences(self) -> Iterator[str]:
        for x, y in sorted(self.scene.fences):
            side = f"M{(x + 1) * CELL} {y * CELL}v{CELL}"
            yield stroke(side, paint("wall"), 8, data_part="fence")

    def names(self, named: Mapping[State, object]) -> Iterator[str]:
        """The names of the cells, except those that are `named` already."""
        scene, size = self.scene, self.font_size
        for x, y in self.shown if self.names_cells else ():
            ground, state = scene.rows[y][x], scene.state(x, y)
            if ground != "wall" and state not in named:
                ink = "#fff" if (scene.terrain, ground) == ("cliff", "hazard") else paint("ink")
                colours = ink, ground_fill(scene.terrain, ground)
                corner = x * CELL + 8, y * CELL + 3 + size * 0.9
                yield label(*corner, state, size, *colours, text_anchor="start", opacity=0.8)

    def margins(self) -> Iterator[str]:
        size, (left, top, width, height) = self.font_size, self.box
        west, north = self.xs[0] * CELL, self.ys[0] * CELL
        ink = paint("ink"), paint("sea" if self.scene.edge == "sea" else "backdrop")
        if not self.names_cells:
            first = int(self.scene.terrain == "road")  # Taxi's rows and columns count from 1.
            for x in self.xs:
                yield label((x + 0.5) * CELL, north - self.rim - 6, str(x + first), size, *ink)
            for y in self.ys:
                spot = west - self.rim - 6, (y + 0.5) * CELL + size / 3
                yield label(*spot, str(y + first), size, *ink, text_anchor="end")
        if self.has_compass:
            across, down = west + len(self.xs) * CELL / 2, north + len(self.ys) * CELL / 2
            sides = {
                "N": (across, top + 20), "S": (across, top + height - 20),
                "W": (left + 20, down), "E": (left + width - 20, down),
            }  # fmt: skip
            for letter, (middle, level) in sides.items():
                yield label(middle, level + size / 3, letter, size, *ink, font_weight=700)


def _window(focus: int, size: int) -> range:
    """The cells to draw along one side: of a large grid, those around the focus."""
    first = max(0, min(focus - _MOST_CELLS // 2, size - _MOST_CELLS))
    return range(first, min(size, first + _MOST_CELLS))


def _centre(cell: Cell) -> Point:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def _island(width: int, height: int) -> Iterator[str]:
    yield rect(-24, -22, width + 48, height + 52, paint("shallows"), rx=40)
    across, down = width / 4, height / 4
    crests = [
        (-64, 0.5 * down), (-120, 1.6 * down), (-68, 3.2 * down), (-150, 3.9 * down),
        (width + 36, 0.9 * down), (width + 95, 0.1 * down), (width + 40, 3.3 * down),
        (width + 115, 2.5 * down), (0.3 * across, -48), (3.1 * across, -54),
        (0.7 * across, height + 56), (3.2 * across, height + 50),
    ]  # fmt: skip
    for crest in crests:
        yield at(crest, stroke("M0 0q5-5 10 0t10 0t10 0", paint("wave"), 2.4, opacity=0.7))
    yield rect(-8, 0, width + 16, height + 16, paint("cliff"), rx=22)
    yield rect(-8, -8, width + 16, height + 16, paint("beach"), rx=22)


def _way(scenes: Sequence[Scene]) -> list[Point]:
    grids = [scene for scene in scenes if isinstance(scene, GridScene)]
    later = (cell for scene in grids[1:] for cell in (scene.sent_back_from, scene.robot) if cell)
    return [_centre(cell) for cell in (grids[0].robot, *later)]


def _impact(scene: Scene) -> Point | None:
    """Where the last move hit a wall. If a slip may have hit any of several, over the robot."""
    assert isinstance(scene, GridScene)
    if not scene.bump:
        return None
    (x, y), (dx, dy) = _centre(scene.robot), STEPS[scene.bump[0]]
    return (x + 34 * dx, y + 34 * dy) if len(scene.bump) == 1 else (x + 20, y - 20)


def _routes(scene: GridScene, marks: Marks) -> Iterator[str]:
    if marks.moved_from and len(set(path := _way((marks.moved_from, scene)))) > 1:
        yield arrow(path, paint("ink"), gap=33)
    for trail in marks.trails:
        yield route(trail, _way, _impact)


def _robot(scene: GridScene, marks: Marks) -> Iterator[str]:
    path, before = _way([scene]), marks.before
    if isinstance(before, GridScene):
        path = _way((before, scene))
        if before.robot != scene.robot:
            yield at(path[0], _body(before, "calm"), opacity=0.28, data_part="before")
    ground = scene.ground(*scene.robot)
    mood: Mood = "glad" if ground == "goal" else "calm" if ground == "floor" else "hurt"
    figure = [_body(scene, mood)]
    if ground is None or (scene.terrain, ground) == ("ice", "hazard"):
        water = paint("water" if ground else "sea")
        ripple = {"fill": water, "stroke": paint("wave"), "stroke_width": 2.4}
        figure.append(tag("ellipse", cx=0, cy=22, rx=28, ry=10, **ripple))
    if scene.carried:
        held = thing(scene.carried, 0)
        spot, scale = ((46, -4), 0.9) if scene.carried.kind == "passenger" else ((24, 20), 0.55)
        figure.append(at(spot, held, scale=scale, data_held=scene.carried.kind))
    impact = _impact(scene) if before else None
    if impact and len(scene.bump) == 1:
        path = [path[0], impact, path[0]]
    yield travelling(path, *figure, data_part="robot")
    if impact:
        yield bump(impact, paint("ink"))


def _body(scene: GridScene, mood: Mood) -> str:
    if scene.heading is None:
        return at((2, 6), standing_robot(mood), scale=0.9)  # Clear of the cell's name.
    return tag("g", robot_from_above(mood), transform=f"rotate({90 - scene.heading})")
