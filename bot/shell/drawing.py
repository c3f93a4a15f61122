"""Draws a world in characters. Colour only repeats what a letter already says."""

import io

from rich.text import Text

from bot.shell.rooms import draw_rooms
from policies.core.scenes import (
    STEPS,
    ArmScene,
    Cell,
    GridScene,
    ImageScene,
    PlainScene,
    RoomsScene,
    Scene,
)

_ROBOT = "bold cyan"
_GROUNDS = {"floor": ("·", ""), "wall": ("#", "dim"), "goal": ("G", "bold green")}
_GROUNDS["hazard"] = ("X", "bold red")
_EDGES = {"sea": ("~", "blue"), "wall": ("#", "dim")}
_ARROWS = {(0, -1): "↑", (0, 1): "↓", (1, 0): "→", (-1, 0): "←"}
# A stand, or a coloured floor, is the first letter of its colour.
_THINGS = {"passenger": "P", "destination": "D", "key": "K", "ball": "O", "box": "B"}
_THINGS |= {"door": "D", "locked door": "L", "open door": "/"}
_COLOURS = {"grey": "white"}
_WINDOW = 11  # Cells each way, of a grid too large to show whole.
_TABLE = 11  # Characters.
_PIXELS = 32


def draw(scene: Scene, before: Scene | None = None, *, colour: bool = True) -> Text:
    """The scene, with a trace of the move from `before`."""
    match scene:
        case GridScene():
            return _grid(scene, before.robot if isinstance(before, GridScene) else None)
        case RoomsScene():
            return draw_rooms(scene, before.robot if isinstance(before, RoomsScene) else None)
        case ArmScene():
            return _arm(scene, before.over if isinstance(before, ArmScene) else None)
        case ImageScene():
            if scene.text:
                return Text.from_ansi(scene.text.strip("\n"))
            return _pixels(scene.png) if colour else Text()
        case PlainScene():
            if scene.text:
                return Text.from_ansi(scene.text.strip("\n"))
            return Text("\n".join(f"{name}: {value}" for name, value in scene.features))


def _window(centre: int, size: int, most: int) -> range:
    """Indexes around `centre`, the rim at -1 and `size` included."""
    first = max(-1, min(centre - most // 2, size + 1 - most))
    return range(first, min(first + most, size + 1))


def _grid(scene: GridScene, was: Cell | None) -> Text:
    width, height = len(scene.rows[0]), len(scene.rows)
    numbered = scene.terrain in ("ice", "cliff")  # Answers name their squares by number.
    columns = _window(scene.robot[0], width, 14 if numbered else _WINDOW)
    rows = _window(scene.robot[1], height, _WINDOW)
    cell = max(3, len(str(width * height - 1 if numbered else max(width, height))) + 1)
    first = int(scene.terrain == "road")  # Taxi's rows and columns count from 1.
    lines = []
    if not numbered:
        names = (f"{x + first if 0 <= x < width else '':>{cell}}" for x in columns)
        lines.append(Text(" " * cell + "".join(names), "dim"))
    for y in rows:
        name = f"{y + first if 0 <= y < height else '':>{cell}}"
        line = Text.assemble(("" if numbered else name, "dim"))
        for x in columns:
            mark, style = _mark(scene, x, y, was, numbered=numbered)
            line.append("|" if (x - 1, y) in scene.fences else " ", "dim")
            line.append(f"{mark:>{cell - 1}}", style)
        lines.append(line)
    return Text("\n").join(lines)


def _mark(scene: GridScene, x: int, y: int, was: Cell | None, *, numbered: bool) -> tuple[str, str]:
    ground = scene.ground(x, y)
    mark, style = _GROUNDS[ground] if ground else _EDGES[scene.edge]
    things = [thing for thing in scene.things if thing.cell == (x, y)]
    if (x, y) == scene.robot:
        style = _ROBOT if ground == "floor" else style if ground else "bold red"
        return "R" + _beside_the_robot(scene, moved=was is not None), style
    if things:
        marks = [_THINGS.get(thing.kind, thing.colour[:1]) for thing in things]
        return "".join(marks[:1] + marks[1:][-1:]), _COLOURS.get(things[0].colour, things[0].colour)
    if (x, y) == was:
        return _ARROWS.get((scene.robot[0] - x, scene.robot[1] - y), "○"), "cyan"
    return (scene.state(x, y), "dim") if numbered and ground == "floor" else (mark, style)


def _beside_the_robot(scene: GridScene, *, moved: bool) -> str:
    if scene.heading is not None:
        return _ARROWS[STEPS[scene.heading]]
    if scene.bump and moved:
        return "*"
    return _THINGS.get(scene.carried.kind, "") if scene.carried else ""


def _cubes(colours: tuple[str, ...]) -> Text:
    return Text("").join(Text(colour[0].upper(), f"bold {colour}") for colour in colours)


def _arm(scene: ArmScene, was: int | None) -> Text:
    def row(parts: list[Text]) -> Text:
        for part in parts:
            part.align("center", max(_TABLE, part.cell_len))
        return Text(" ").join(parts)

    rail, hand = [Text() for _ in scene.tables], [Text() for _ in scene.tables]
    if was is not None:
        rail[was] = Text("→" if was < scene.over else "←", "cyan")
    rail[scene.over] = Text("│", _ROBOT)
    held = _cubes((scene.held,)) if scene.held else " "
    hand[scene.over] = Text.assemble(("[", _ROBOT), held, ("]", _ROBOT))
    lines = [
        row(rail),
        row(hand),
        row([_cubes(cubes) for cubes in scene.tables]),
        row([Text("▔" * (_TABLE - 2), "dim") for _ in scene.tables]),
        row([Text(name, "dim") for name in ("left", "middle", "right")]),
    ]
    return Text("\n").join(lines)


def _pixels(png: bytes) -> Text:
    """Two pixels to a character."""
    from PIL import Image

    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.thumbnail((_PIXELS, _PIXELS))
    pixels = image.tobytes()

    def colour(x: int, y: int) -> str:
        at = 3 * (y * image.width + x)
        return "#" + pixels[at : at + 3].hex()

    return Text("\n").join(
        Text.assemble(*(("▀", f"{colour(x, y)} on {colour(x, y + 1)}") for x in range(image.width)))
        for y in range(0, image.height - 1, 2)
    )
