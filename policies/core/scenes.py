"""What a world looks like at one moment, for the shell and the pages to draw in their own ways."""

from dataclasses import dataclass, replace
from typing import Literal

from policies.core.episode import State

Ground = Literal["floor", "wall", "goal", "hazard"]
Terrain = Literal["land", "ice", "cliff", "road", "lava"]
Cell = tuple[int, int]
# The sides on which a wall may have stopped the last move. After a slip there can be several.
Bump = tuple[int, ...]

# Headings are degrees anticlockwise from the page's right, where y grows downward.
STEPS = {0: (1, 0), 90: (0, -1), 270: (0, 1), 180: (-1, 0)}


@dataclass(frozen=True)
class Thing:
    kind: str  # Taxi's "stand", "destination" and "passenger", or one of MiniGrid's objects.
    cell: Cell
    colour: str = ""


@dataclass(frozen=True)
class GridScene:
    """Cells are (x, y), with y growing southward."""

    rows: tuple[tuple[Ground, ...], ...]
    edge: Literal["sea", "wall"]
    robot: Cell  # One cell outside the rows if it has stepped off.
    terrain: Terrain = "land"
    states: tuple[tuple[State, ...], ...] = ()  # Each cell's state, where that is not `x,y`.
    fences: frozenset[Cell] = frozenset()  # The cells with a wall along their east side.
    things: tuple[Thing, ...] = ()
    carried: Thing | None = None
    heading: int | None = None  # For a robot that turns, and walks only forward.
    unseen: frozenset[Cell] = frozenset()  # The cells that are out of the robot's sight.
    mission: str = ""  # The environment's own words for this episode's task.
    bump: Bump = ()
    sent_back_from: Cell | None = None  # A hazard that the last move entered, and went on from.

    def ground(self, x: int, y: int) -> Ground | None:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else None

    def state(self, x: int, y: int) -> State:
        return self.states[y][x] if self.states else f"{x},{y}"

    def bumped(self, heading: int, *, slipped: bool) -> "GridScene":
        """The scene after a move toward `heading` that left the robot where it was."""
        sides = (side for side in STEPS if (side == heading) != slipped)
        return replace(self, bump=tuple(filter(self._is_walled, sides)))

    def _is_walled(self, side: int) -> bool:
        (x, y), (dx, dy) = self.robot, STEPS[side]
        fenced = dx != 0 and (min(x, x + dx), y) in self.fences
        return fenced or (self.ground(x + dx, y + dy) or self.edge) == "wall"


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
    heading: float
    bump: Bump = ()


@dataclass(frozen=True)
class ArmScene:
    """Seen from behind the arm, so that its left is the viewer's."""

    tables: tuple[tuple[str, ...], ...]  # The colours of the objects on the left, middle and right.
    over: int  # The table under the arm.
    held: str | None
    bump: Bump = ()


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
