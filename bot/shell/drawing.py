"""Draws a world in characters. Colour only repeats what a letter already says."""

import io

from rich.text import Text

from bot.shell.rooms import draw_rooms
from policies.core.scenes import ArmScene, GridScene, ImageScene, PlainScene, RoomsScene, Scene

_ROBOT = "bold cyan"
_GROUNDS = {"floor": ("·", ""), "wall": ("#", "dim"), "goal": ("G", "bold green")}
_GROUNDS["hazard"] = ("X", "bold red")
_EDGES = {"sea": ("~", "blue"), "wall": ("#", "dim")}
_ARROWS = {(0, -1): "↑", (0, 1): "↓", (1, 0): "→", (-1, 0): "←"}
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


def _window(centre: int, size: int) -> range:
    """Indexes around `centre`, the rim at -1 and `size` included."""
    first = max(-1, min(centre - _WINDOW // 2, size + 1 - _WINDOW))
    return range(first, min(first + _WINDOW, size + 1))


def _grid(scene: GridScene, was: tuple[int, int] | None) -> Text:
    width, height = len(scene.rows[0]), len(scene.rows)
    columns, rows = _window(scene.robot[0], width), _window(scene.robot[1], height)
    cell = max(3, len(str(max(width, height))) + 1)
    text = Text(" " * cell)
    text.append("".join(f"{x if 0 <= x < width else '':>{cell}}" for x in columns), "dim")
    for y in rows:
        text.append(f"\n{y if 0 <= y < height else '':>{cell}}", "dim")
        for x in columns:
            inside = 0 <= x < width and 0 <= y < height
            mark, style = _GROUNDS[scene.rows[y][x]] if inside else _EDGES[scene.edge]
            if (x, y) == scene.robot:
                mark, style = "R", _ROBOT if mark == "·" else style if inside else "bold red"
            elif (x, y) == was:
                mark, style = _ARROWS.get((scene.robot[0] - x, scene.robot[1] - y), "○"), "cyan"
            text.append(f"{mark:>{cell}}", style)
    return text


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
