"""What a world looks like at one moment, for the shell and the pages to draw in their own ways."""

from dataclasses import dataclass
from typing import Literal

from policies.core.episode import State

Ground = Literal["floor", "wall", "goal", "hazard"]


@dataclass(frozen=True)
class GridScene:
    """Cells are the states `x,y`, with y growing southward."""

    rows: tuple[tuple[Ground, ...], ...]
    edge: Literal["sea", "wall"]
    robot: tuple[int, int]  # One cell outside the rows if it has stepped off.


@dataclass(frozen=True)
class Room:
    """A rectangle in cell units, with y growing downward on the page."""

    name: State
    x: float
    y: float
    width: float
    height: float
    ground: Ground


@dataclass(frozen=True)
class RoomsScene:
    rooms: tuple[Room, ...]
    doors: tuple[tuple[State, State], ...]
    exits: tuple[tuple[State, float], ...]  # Doors that lead outside: the room and the heading.
    robot: tuple[float, float]  # Outside every room if it has left them.
    heading: float  # Degrees anticlockwise from the page's right.


@dataclass(frozen=True)
class ArmScene:
    tables: tuple[tuple[str, ...], ...]  # The colours of the objects on the left, middle and right.
    over: int  # The table under the arm.
    held: str | None


@dataclass(frozen=True)
class ImageScene:
    """An environment's own rendering, or a camera's view."""

    png: bytes
    text: str | None = None  # The same moment for a terminal, where the world can give one.


@dataclass(frozen=True)
class PlainScene:
    """For a world with no picture: its state and named features."""

    state: State
    features: tuple[tuple[str, str], ...]
    text: str | None = None  # The environment's own text rendering.


Scene = GridScene | RoomsScene | ArmScene | ImageScene | PlainScene
