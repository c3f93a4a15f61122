"""What is drawn over a world: the last move, routes and chances."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from markupsafe import Markup

from bot.pictures.svg import Point, at, circle, line, paint, rect, stroke, tag, text
from policies.core.episode import Ending, State
from policies.core.scenes import Scene

_SCALE = ((253, 240, 196), (190, 227, 176), (104, 196, 178), (26, 122, 148), (22, 66, 116))
_DARK_FROM = 0.72  # Where white text becomes easier to read on the scale than black.


@dataclass(frozen=True)
class Trail:
    """A route, as the scenes along it."""

    scenes: tuple[Scene, ...]
    ending: Ending | None
    asked: bool  # Whether it is the one asked about, and not the one that the robot takes.


@dataclass(frozen=True)
class Marks:
    before: Scene | None = None  # Shown as a ghost, from which the robot moves.
    trails: Sequence[Trail] = ()
    chances: Mapping[State, float | None] | None = None  # Makes it a map, where `has_map`.
    scene_of: Callable[[State], Scene] | None = None  # For a map of states that are no places.


def arrow(points: Sequence[Point], colour: str, *, dashed: bool = False, gap: float = 0) -> Markup:
    """A line that stops `gap` short of its last point, outlined to show on any ground."""
    *rest, (x, y) = points
    angle = math.atan2(y - rest[-1][1], x - rest[-1][0])
    tip = (x - gap * math.cos(angle), y - gap * math.sin(angle))
    barbs = [(tip[0] - 11 * math.cos(a), tip[1] - 11 * math.sin(a)) for a in _barbs(angle)]
    shaft, head = line([*rest, tip]), line([barbs[0], tip, barbs[1]])
    return tag(
        "g",
        stroke(shaft + head, paint("paper"), 8.5, opacity=0.85),
        stroke(shaft, colour, 4.5, stroke_dasharray="5 8.5" if dashed else None),
        stroke(head, colour, 4.5),
    )


def _barbs(angle: float) -> tuple[float, float]:
    return angle - 0.7, angle + 0.7


def route(points: Sequence[Point], trail: Trail) -> Markup:
    """A trail through `points`. The two kinds run side by side where they share a stretch."""
    shift = 7 if trail.asked else -7
    stops = [(x + shift, y + shift) for (x, y), _ in groupby(points)]
    kind = "asked" if trail.asked else "taken"
    parts = [circle(*stops[0], 6, paint(kind), stroke=paint("paper"), stroke_width=2)]
    if len(stops) > 1:
        parts.insert(0, arrow(stops, paint(kind), dashed=trail.asked, gap=18))
    if trail.ending in ("failure", "timeout"):
        cross = stroke("M-4-4L4 4M4-4L-4 4", "#fff", 2.8)
        badge = circle(0, 0, 11, paint("hazard"), stroke=paint("paper"), stroke_width=2)
        parts.append(at(stops[-1], badge, cross))
    return tag("g", *parts, data_route=kind)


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
    box: tuple[float, float, float, float], chance: float | None, size: float, *, here: bool
) -> Markup:
    x, y, width, height = box
    fill, ink, words = paint("ground"), paint("faint"), "untried"
    if chance is None:
        size *= 0.75
    else:
        fill, ink, words = shade(chance), ink_on(chance), whole_percent(chance)
    ring = {"stroke": "#ff9d42", "stroke_width": 4} if here else {}
    return tag(
        "g",
        rect(x, y, width, height, fill, rx=min(9, height / 5), **ring),
        text(x + width / 2, y + height / 2 + size * 0.35, words, size, ink, font_weight=600),
        data_chance="" if chance is None else repr(chance),
    )
