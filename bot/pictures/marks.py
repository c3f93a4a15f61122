"""What is drawn over a world: the last move, routes, chances, and what an answer is about."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from markupsafe import Markup

from bot.pictures.svg import (
    Point,
    at,
    circle,
    label,
    line,
    paint,
    rect,
    squeezed,
    stroke,
    tag,
    text,
)
from policies.core.episode import Ending, State
from policies.core.scenes import Cell, Ground, Scene

Leg = Literal["happened", "forecast", "alternative"]

# Each leg's colour, its dashes, and how far to the right of its way it runs.
_LEGS: dict[Leg, tuple[str, str | None, float]] = {
    "happened": ("taken", None, 6),
    "forecast": ("taken", "0.1 9", 6),
    "alternative": ("asked", "9 9", 17),
}
UNTRIED = "?"
_SCALE = ((253, 240, 196), (190, 227, 176), (104, 196, 178), (26, 122, 148), (22, 66, 116))
_DARK_FROM = 0.72  # Where white text becomes easier to read on the scale than black.


@dataclass(frozen=True)
class Trail:
    """A route, as the scenes along it."""

    scenes: tuple[Scene, ...]
    ending: Ending | None
    asked: bool  # Whether it is the one asked about, and not the one that the robot takes.
    happened: int = 0  # How many of its moves were really made. The rest are a forecast.
    lucky: bool = False  # Whether the forecast is only the likeliest of the ways that succeed.

    @property
    def legs(self) -> dict[Leg, tuple[Scene, ...]]:
        rest: Leg = "alternative" if self.asked else "forecast"
        parts: dict[Leg, tuple[Scene, ...]] = {
            "happened": self.scenes[: self.happened + 1],
            rest: self.scenes[self.happened :],
        }
        return {leg: scenes for leg, scenes in parts.items() if len(scenes) > 1}


@dataclass(frozen=True)
class Marks:
    before: Scene | None = None  # Shown as a ghost, from which the robot moves.
    trails: Sequence[Trail] = ()
    chances: Mapping[State, float | None] | None = None  # Makes it a map, where `has_map`.
    scene_of: Callable[[State], Scene] | None = None  # For a map of states that are no places.
    places: frozenset[State] = frozenset()  # Those that an answer is about.
    grounds: Mapping[State, Ground] = field(default_factory=dict)  # Those that are supposed.
    supposed: Scene | None = None  # Any ground in which it differs is drawn as supposed too.
    elsewhere: bool = False  # Whether the robot's place in `supposed` is supposed too.
    focus: Cell | None = None  # What a large grid keeps in view, instead of the robot.

    @property
    def moved_from(self) -> Scene | None:
        """`before`, if the last move needs an arrow of its own because no route has it."""
        made = (trail.scenes[: trail.happened] for trail in self.trails)
        return None if any(self.before in scenes for scenes in made) else self.before


def arrow(
    points: Sequence[Point],
    colour: str,
    *,
    dashes: str | None = None,
    gap: float = 0,
    head: bool = True,
) -> Markup:
    """A line that stops `gap` short of its last point, outlined to show on any ground."""
    *rest, (x, y) = points
    angle = math.atan2(y - rest[-1][1], x - rest[-1][0])
    gap = min(gap, math.dist(rest[-1], (x, y)) - 1)
    tip = (x - gap * math.cos(angle), y - gap * math.sin(angle))
    barbs = [(tip[0] - 11 * math.cos(a), tip[1] - 11 * math.sin(a)) for a in _barbs(angle)]
    shaft, point = line([*rest, tip]), line([barbs[0], tip, barbs[1]]) if head else ""
    return tag(
        "g",
        stroke(shaft + point, paint("paper"), 9, opacity=0.85),
        stroke(shaft, colour, 5, stroke_dasharray=dashes, data_part="shaft"),
        stroke(point, colour, 5) if head else "",
    )


def _barbs(angle: float) -> tuple[float, float]:
    return angle - 0.7, angle + 0.7


def route(
    trail: Trail,
    way: Callable[[Sequence[Scene]], list[Point]],
    impact: Callable[[Scene], Point | None],
) -> Markup:
    """`way` gives the points along some scenes, and `impact` the spot where a move hit a wall.

    Lines keep to the right of their way, and no stretch is drawn twice: dashes that lay over each
    other would look solid.
    """
    drawn: set[tuple[Point, Point]] = set()
    parts, end = [], way(trail.scenes[:1])[0]
    for leg, scenes in trail.legs.items():
        colour, dashes, lane = _LEGS[leg]
        runs = [_beside(run, lane) for run in _new_runs(way(scenes), drawn)]
        lines = [
            arrow(run, paint(colour), dashes=dashes, gap=20 * last, head=last)
            for run in runs
            for last in [run is runs[-1]]
        ]
        if runs:
            start = runs[0][0]
            lines.append(circle(*start, 6, paint(colour), stroke=paint("paper"), stroke_width=2))
        spots = dict.fromkeys(filter(None, map(impact, scenes[1:])))
        lines += [bump(spot, paint(colour)) for spot in spots]
        parts.append(tag("g", *lines, data_leg=leg))
        end = way(scenes)[-1]
    if trail.ending in ("failure", "timeout"):
        cross = stroke("M-4-4L4 4M4-4L-4 4", "#fff", 2.8)
        badge = circle(0, 0, 11, paint("hazard"), stroke=paint("paper"), stroke_width=2)
        parts.append(at(end, badge, cross))
    return tag("g", *parts, data_route="asked" if trail.asked else "taken")


def _new_runs(points: list[Point], drawn: set[tuple[Point, Point]]) -> list[list[Point]]:
    """The unbroken stretches of a way that are not yet in `drawn`, which gains them."""
    runs: list[list[Point]] = []
    for here, there in pairwise(points):
        if here != there and (here, there) not in drawn:
            drawn.add((here, there))
            if not runs or runs[-1][-1] != here:
                runs.append([here])
            runs[-1].append(there)
    return runs


def _beside(points: list[Point], lane: float) -> list[Point]:
    """The line that runs `lane` to the right of `points`."""
    rights = [
        ((y - to_y) / length, (to_x - x) / length)
        for (x, y), (to_x, to_y) in pairwise(points)
        for length in [math.dist((x, y), (to_x, to_y))]
    ]
    corners = zip(points, [rights[0], *rights], [*rights, rights[-1]], strict=True)
    return [
        (x + lane * dx, y + lane * dy)
        for (x, y), into, out_of in corners
        for dx, dy in _corner(into, out_of)
    ]


def _corner(into: Point, out_of: Point) -> Iterator[Point]:
    """A mitre between two sideways directions. Where the way turns back, it crosses over."""
    alignment = 1 + into[0] * out_of[0] + into[1] * out_of[1]
    if alignment < 0.5:
        yield from (into, out_of)
    else:
        yield (into[0] + out_of[0]) / alignment, (into[1] + out_of[1]) / alignment


def bump(spot: Point, colour: str) -> Markup:
    """A star, where a move hit a wall."""
    tips = [
        (radius * math.sin(n * math.pi / 8), radius * math.cos(n * math.pi / 8))
        for n, radius in enumerate([17, 8] * 8)
    ]
    edge = {"stroke": colour, "stroke_width": 2.5, "stroke_linejoin": "round"}
    return at(spot, tag("path", d=line(tips) + "Z", fill="#ffd25e", **edge), data_part="bump")


def place_frame(box: tuple[float, float, float, float]) -> Markup:
    """Four corners around a place that an answer is about."""
    x, y, width, height = box
    corners = "".join(
        line([(cx + 20 * dx, cy), (cx, cy), (cx, cy + 20 * dy)])
        for cx, dx in ((x, 1), (x + width, -1))
        for cy, dy in ((y, 1), (y + height, -1))
    )
    lines = stroke(corners, paint("paper"), 10), stroke(corners, paint("ink"), 5)
    return tag("g", *lines, data_part="place")


def supposed_frame(box: tuple[float, float, float, float], *children: str, what: str) -> Markup:
    """A dashed frame around a thing that is only supposed."""
    halo = rect(*box, "none", rx=11, stroke=paint("paper"), stroke_width=8)
    edge = rect(
        *box, "none", rx=11, stroke=paint("supposed"), stroke_width=5, stroke_dasharray="11 7"
    )
    return tag("g", *children, halo, edge, data_supposed=what)


def _depth(chance: float) -> float:
    """A chance's place on the colour scale. Half of it is for 90-100%, where most lie."""
    chance = min(max(chance, 0), 1)
    return 0.45 * chance + 0.55 * chance**20


def shade(chance: float) -> str:
    """One scale for all worlds, which grows steadily darker so that it needs no colour vision."""
    position = _depth(chance) * (len(_SCALE) - 1)
    index = min(int(position), len(_SCALE) - 2)
    low, high = list(pairwise(_SCALE))[index]
    mixed = (round(a + (b - a) * (position - index)) for a, b in zip(low, high, strict=True))
    return "#" + "".join(f"{channel:02x}" for channel in mixed)


def ink_on(chance: float) -> str:
    return "#fff" if _depth(chance) >= _DARK_FROM else "#000"


def whole_percent(chance: float) -> str:
    """Rounded to fit a cell, but never to a certainty that it is not."""
    rounded = round(chance * 100)
    if rounded == 100 and chance < 1:
        return ">99%"
    return "<1%" if rounded == 0 and chance > 0 else f"{rounded}%"


def chance_tile(
    box: tuple[float, float, float, float],
    chance: float | None,
    size: float,
    *,
    here: bool,
    name: str = "",
) -> Markup:
    x, y, width, height = box
    fill, ink, words = paint("ground"), paint("faint"), UNTRIED
    if chance is not None:
        fill, ink, words = shade(chance), ink_on(chance), whole_percent(chance)
    ring = {"stroke": "#ff9d42", "stroke_width": size / 4} if here else {}
    baseline = y + height - size * 0.4 if name else y + height / 2 + size * 0.35
    fitting = squeezed(words, size, width * 0.92)
    return tag(
        "g",
        rect(x, y, width, height, fill, rx=min(9, height / 5), **ring),
        label(x + 5, y + size * 0.9, name, size, ink, text_anchor="start") if name else "",
        text(x + width / 2, baseline, words, size, ink, font_weight=600, **fitting),
        data_here="" if here else None,
        data_chance="" if chance is None else repr(chance),
    )
