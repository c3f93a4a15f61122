"""A grid of cells: an island in the sea, or a walled yard."""

from collections.abc import Iterator

from bot.pictures.marks import Marks, arrow, chance_tile, route
from bot.pictures.sprites import Mood, flag, standing_robot
from bot.pictures.svg import Drawing, Point, at, paint, rect, stroke, tag, text, travelling
from policies.core.scenes import GridScene, Ground, Scene

CELL = 80
_MOST_CELLS = 16
_FILLS = {"floor": "sand", "wall": "wall", "goal": "goal", "hazard": "danger"}


def draw(scene: GridScene, marks: Marks) -> Drawing:
    width, height = len(scene.rows[0]) * CELL, len(scene.rows) * CELL
    xs, ys = _window(scene.robot[0], len(scene.rows[0])), _window(scene.robot[1], len(scene.rows))
    at_sea = scene.edge == "sea"
    margin = CELL * (0.95 if at_sea else 0.55)
    left, top = xs[0] * CELL - margin, ys[0] * CELL - margin
    box = (left, top, len(xs) * CELL + 2 * margin, len(ys) * CELL + 2 * margin)
    parts = [
        *(_island(width, height) if at_sea else _yard(width, height)),
        *(part for y in ys for x in xs for part in _cell(scene, x, y, marks)),
        *_compass(box),
    ]
    if marks.chances is None:
        parts += _action(scene, marks)
    else:
        x, y = _centre(scene)
        parts.append(at((x + 25, y - 26), standing_robot(), scale=0.5))
    return Drawing(box, paint("sea" if at_sea else "backdrop"), parts)


def _window(robot: int, size: int) -> range:
    """The cells to draw along one side: of a large grid, those around the robot."""
    first = max(0, min(robot - _MOST_CELLS // 2, size - _MOST_CELLS))
    return range(first, min(size, first + _MOST_CELLS))


def _centre(scene: Scene) -> Point:
    assert isinstance(scene, GridScene)
    return (scene.robot[0] + 0.5) * CELL, (scene.robot[1] + 0.5) * CELL


def _ground(scene: GridScene) -> Ground | None:
    x, y = scene.robot
    return scene.rows[y][x] if 0 <= y < len(scene.rows) and 0 <= x < len(scene.rows[y]) else None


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


def _yard(width: int, height: int) -> Iterator[str]:
    yield rect(-10, -10, width + 20, height + 20, paint("wall"), rx=20)
    yield rect(-2, -2, width + 4, height + 4, paint("beach"), rx=13)


def _cell(scene: GridScene, x: int, y: int, marks: Marks) -> Iterator[str]:
    ground, name = scene.rows[y][x], f"{x},{y}"
    left, top = x * CELL, y * CELL
    box, centre = (left + 3, top + 3, CELL - 6, CELL - 6), (left + CELL / 2, top + CELL / 2)
    if marks.chances and name in marks.chances:
        yield chance_tile(box, marks.chances[name], 19, here=(x, y) == scene.robot)
        return
    yield rect(*box, paint(_FILLS[ground]), rx=11)
    if ground == "goal":
        yield at(centre, flag())
    elif ground == "hazard":
        yield at(centre, stroke("M-13-13L13 13M13-13L-13 13", paint("hazard"), 6))
    elif ground == "floor":  # Answers name cells, so a visitor must be able to find them.
        yield text(
            left + 8, top + 16, name, 10.5, paint("faint"), text_anchor="start", data_part="name"
        )


def _compass(box: tuple[float, float, float, float]) -> Iterator[str]:
    left, top, width, height = box
    x, y = left + width / 2, top + height / 2
    sides = {
        "N": (x, top + 17), "S": (x, top + height - 17),
        "W": (left + 17, y), "E": (left + width - 17, y),
    }  # fmt: skip
    for letter, (x, y) in sides.items():
        yield text(x, y + 5, letter, 15, paint("ink"), font_weight=700, opacity=0.75)


def _action(scene: GridScene, marks: Marks) -> Iterator[str]:
    here, ground = _centre(scene), _ground(scene)
    path = [here]
    if marks.before and (there := _centre(marks.before)) != here:
        path = [there, here]
        yield at(there, standing_robot(), opacity=0.28, data_part="before")
        if not marks.trails:
            yield arrow(path, paint("ink"), gap=33)
    for trail in marks.trails:
        yield route([_centre(stop) for stop in trail.scenes], trail)
    mood: Mood = "glad" if ground == "goal" else "calm" if ground == "floor" else "hurt"
    figure = [standing_robot(mood)]
    if ground is None:
        ripple = {"fill": paint("sea"), "stroke": paint("wave"), "stroke_width": 2.4}
        figure.append(tag("ellipse", cx=0, cy=22, rx=28, ry=10, **ripple))
    yield travelling(path, *figure, data_part="robot")
