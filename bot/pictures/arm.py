"""An arm on a rail above three tables, seen from behind, and the objects that it sorts."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from markupsafe import Markup

from bot.pictures.marks import Marks, arrow, bump, chance_tile
from bot.pictures.sprites import OUTLINE, SHELL, TRIM
from bot.pictures.svg import (
    Drawing,
    Point,
    animation,
    at,
    circle,
    label,
    legible,
    paint,
    rect,
    stroke,
    tag,
    text,
    travelling,
)
from policies.core.scenes import ArmScene

_WIDTH, _HEIGHT = 540, 400
_SIZE = legible(_WIDTH, _HEIGHT, 30)
_TABLES = (95, 270, 445)
_NAMES = ("left", "middle", "right")
_BELONGS = ("blue", None, "red")
_RAIL, _HAND, _TOP = 50, 170, 296  # Heights on the page: the rail, the hand at rest, a table's top.
_COLOURS = {"red": "#e5484d", "blue": "#2f7de1"}
_EDGE = {"stroke": OUTLINE, "stroke_width": 2}


def draw(scene: ArmScene, marks: Marks) -> Drawing:
    if marks.chances is not None and has_chart(scene):
        return _chart(scene, marks)
    before = marks.before if isinstance(marks.before, ArmScene) else scene
    parts = [*_workshop(), *_objects(before, scene), *_arm(before, scene)]
    if marks.before and scene.bump:
        side = -1 if scene.bump == (180,) else 1
        parts.append(bump((_TABLES[scene.over] + 48 * side, _RAIL), paint("ink")))
    return Drawing((0, 0, _WIDTH, _HEIGHT), paint("backdrop"), parts)


def has_chart(scene: ArmScene) -> bool:
    return _most_of_a_colour(scene) <= 4


def _most_of_a_colour(scene: ArmScene) -> int:
    return max(Counter(chain(*scene.tables, filter(None, [scene.held]))).values(), default=0)


def _object(colour: str) -> Markup:
    """A mark goes with the colour, for those who cannot tell the colours apart."""
    cube = rect(-13.5, -13.5, 27, 27, _COLOURS.get(colour, paint("steel")), rx=5, **_EDGE)
    return cube + (circle(0, 0, 4.5, "#fff") if colour == "red" else stroke("M-5 5L5-5", "#fff", 3))


def _workshop() -> Iterator[str]:
    yield rect(-2000, 356, 4540, 2000, paint("ground"))
    yield rect(-2000, _RAIL - 7, 4540, 14, paint("steel"))
    for x, name, colour in zip(_TABLES, _NAMES, _BELONGS, strict=True):
        yield stroke(f"M{x - 56} {_TOP + 12}v50M{x + 56} {_TOP + 12}v50", paint("timber"), 9)
        yield rect(x - 72, _TOP, 144, 14, paint("wood"), rx=5)
        yield label(x, 388, name if colour is None else f"its {name}", _SIZE, paint("faint"))
        if colour:
            yield rect(x - 62, _TOP + 14, 124, 32, _COLOURS[colour], rx=4)
            yield label(x, _TOP + 38, f"for {colour}", _SIZE, "#fff", font_weight=600)


def _spots(scene: ArmScene, scale: float) -> dict[tuple[int, str, int], Point]:
    """Each colour piles up on its own side, so that taking one object disturbs no other."""
    spots: dict[tuple[int, str, int], Point] = {}
    across = int(2 / scale)
    for table, colours in enumerate(scene.tables):
        for colour, count in Counter(colours).items():
            middle = _TABLES[table]
            if colour != _BELONGS[table]:
                middle += 34 if colour == "red" else -34
            for index in range(count):
                level, column = divmod(index, across)
                beside = (
                    0 if level and index == count - 1 and not column else column - (across - 1) / 2
                )
                spots[table, colour, index] = (
                    middle + 29 * scale * beside,
                    _TOP - (14.5 + 28 * level) * scale,
                )
    return spots


def _objects(before: ArmScene, scene: ArmScene) -> Iterator[str]:
    scale = 1 if _most_of_a_colour(scene) <= 6 else 0.65
    was, now = _spots(before, scale), _spots(scene, scale)
    for key, spot in now.items():
        path = [spot] if key in was else [(_TABLES[before.over], _HAND + 24), spot, spot]
        yield travelling(path, at((0, 0), _object(key[1]), scale=scale), data_object=key[1])
    for key in sorted(was.keys() - now.keys()):
        yield at(was[key], _object(key[1]), scale=scale, opacity=0.2, data_part="before")


def _arm(before: ArmScene, scene: ArmScene) -> Iterator[str]:
    there, here = _TABLES[before.over], _TABLES[scene.over]
    path: list[Point] = [(there, 0), (here, 0)]
    if before.held and not scene.held:  # It lets go, and only then returns.
        path.insert(0, path[0])
    if there != here:
        yield at((there, 0), _gripper(before.held, grabbing=False), opacity=0.2, data_part="before")
        side = 1 if here > there else -1
        yield arrow([(there + 45 * side, 118), (here, 118)], paint("ink"), gap=45)
    grabbing = bool(scene.held and not before.held)
    yield travelling(path, _gripper(scene.held, grabbing=grabbing), data_part="robot")


def _gripper(held: str | None, *, grabbing: bool) -> Markup:
    dips = [0, 56, 0] if grabbing else [0]
    grip = 17 if held else 24
    fingers = f"M-12 0L{-grip - 8} 15L{-grip} 33M12 0L{grip + 8} 15L{grip} 33"
    appearing = animation("opacity", ["0", "0", "1", "1", "1"]) if grabbing else ""
    hand = [
        at((0, 24), appearing, _object(held), data_held=held) if held else "",
        stroke(fingers, OUTLINE, 9),
        stroke(fingers, SHELL, 5),
        rect(-19, -14, 38, 20, TRIM, rx=7, **_EDGE),
    ]
    reach = animation("height", [str(_HAND - _RAIL + dip) for dip in dips])
    rod = {"x": -5, "y": _RAIL, "width": 10, "height": _HAND - _RAIL, "fill": paint("steel")}
    return tag(
        "g",
        tag("rect", reach, **rod, **_EDGE),
        rect(-11, _RAIL, 22, 62, TRIM, rx=6, **_EDGE),
        travelling([(0, _HAND + dip) for dip in dips], *hand),
        rect(-34, _RAIL - 24, 68, 48, SHELL, rx=17, **_EDGE),
        # Vents and no face: if it looked at the viewer, its left would be the viewer's right.
        at((0, _RAIL), stroke("M-16-9h32M-16 0h32M-16 9h32", paint("steel"), 4)),
    )


def _situation(scene: ArmScene) -> tuple[tuple[int, int], tuple[str, int]]:
    """A state's row (what is left to take) and column (what is held, and where) in the chart."""
    waiting = scene.tables[1]
    return (waiting.count("blue"), waiting.count("red")), (scene.held or "", scene.over)


def _chart(scene: ArmScene, marks: Marks) -> Drawing:
    """The chance of each state as a table, since the arm's states are not places."""
    assert marks.chances and marks.scene_of
    scenes = [(marks.scene_of(state), chance) for state, chance in marks.chances.items()]
    cells = {_situation(s): chance for s, chance in scenes if isinstance(s, ArmScene)}
    rows = sorted({row for row, _ in cells}, key=lambda row: (-sum(row), row))
    columns = sorted({column for _, column in cells})
    lefts = {column: 56 + 33 * n + 4 * (n // 3) for n, column in enumerate(columns)}
    parts = [text(28, 36, "to take", 12, paint("faint"))]
    for (held, over), x in lefts.items():
        parts.append(text(x + 16, 36, ("left", "mid", "right")[over], 12, paint("faint")))
        if over == 1:
            heading = f"holding {held}" if held else "hand empty"
            parts.append(text(x + 16, 19, heading, 12, paint("ink"), font_weight=600))
    for n, row in enumerate(rows):
        y = 42 + 20 * n
        for count, colour, up in ((row[1], "red", 4.5), (row[0], "blue", 13.5)):
            parts += [at((47 - 10 * i, y + up), _object(colour), scale=0.3) for i in range(count)]
        for column, x in lefts.items():
            if (row, column) in cells:
                here = (row, column) == _situation(scene)
                parts.append(chance_tile((x, y, 32, 18), cells[row, column], 12, here=here))
    box = (0, 0, max(lefts.values()) + 36, 48 + 20 * len(rows))
    return Drawing(box, paint("backdrop"), [tag("g", *parts, data_part="chart")])
