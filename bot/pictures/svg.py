"""SVG markup, and the palette.

Pictures use no ids, style sheets or scripts, so that any number of them can share a page, under
any content security policy.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

from markupsafe import Markup

Point = tuple[float, float]
MOVE_SECONDS = 0.7
_PHONE = (364, 180)  # The pixels that a picture gets on a screen 390 wide.
_LEAST_PIXELS = 11  # Of text. The widget scrolls a picture rather than show it any smaller.
_LETTER = 0.6  # A letter's width, in font sizes.

_DAYLIGHT = {
    "ink": "#222b45", "faint": "#5d6680", "paper": "#ffffff", "backdrop": "#edf0f7",
    "sea": "#8fd0ea", "shallows": "#b5e3f2", "wave": "#ffffff", "cliff": "#d3b078",
    "beach": "#f0d9a8", "sand": "#fbeecd", "floor": "#fcf6ea", "wall": "#4a5474",
    "goal": "#3dbb78", "lawn": "#d3f1de", "hazard": "#d6384a", "danger": "#fbdcdc",
    "wood": "#d39c62", "timber": "#a9743f", "steel": "#aab3c9", "ground": "#dde2ee",
    "taken": "#3b4fe0", "asked": "#c9480c", "ice": "#f1faff", "snow": "#c6e4f5",
    "water": "#1f5f9c", "chasm": "#3d2f33", "lava": "#f0762b", "road": "#f8f9fd",
    "supposed": "#8a2bc2",
}  # fmt: skip


def paint(name: str) -> str:
    """A colour that a page may override with the custom property --picture-NAME."""
    return f"var(--picture-{name},{_DAYLIGHT[name]})"


@dataclass(frozen=True)
class Drawing:
    box: tuple[float, float, float, float]  # Left, top, width and height.
    backdrop: str
    parts: Iterable[str]


def number(value: float) -> str:
    return f"{round(value, 2):.12g}"


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. Children and values are escaped unless they are markup already."""
    # Markup.format would take three times as long as the rest of a turn.
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    content = "".join([child if isinstance(child, Markup) else escape(child) for child in children])
    return Markup(f"<{name}{written}>{content}</{name}>")


def _attribute(value: object) -> str:
    return number(value) if isinstance(value, float | int) else escape(str(value))


def rect(x: float, y: float, width: float, height: float, fill: str, **more: object) -> Markup:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def circle(x: float, y: float, radius: float, fill: str, **more: object) -> Markup:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def stroke(path: str, colour: str, width: float, *children: str, **more: object) -> Markup:
    style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round", **more}
    return tag("path", *children, d=path, stroke=colour, stroke_width=width, **style)


def text(x: float, y: float, words: str, size: float, fill: str, **more: object) -> Markup:
    style = {"text_anchor": "middle", **more}
    return tag("text", words, x=x, y=y, font_size=size, fill=fill, **style)


def legible(width: float, height: float, most: float) -> float:
    """The font size at which a picture of this size can be read on a phone, up to `most`."""
    return min(most, math.ceil(_LEAST_PIXELS * max(width / _PHONE[0], height / _PHONE[1])))


def letters(width: float, size: float) -> int:
    return max(1, int(width / (_LETTER * size)))


def squeezed(words: str, size: float, width: float) -> dict[str, object]:
    """The attributes that narrow a text which would not fit in `width`."""
    fits = len(words) * size * _LETTER * (1.25 if "%" in words else 1) <= width
    return {} if fits else {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}


def label(
    x: float, y: float, words: str, size: float, fill: str, halo: str | None = None, **more: object
) -> Markup:
    """A name that is large enough for a phone. The widget shrinks it on a larger screen."""
    edge = {"stroke": halo, "stroke_width": size / 5, "paint_order": "stroke"} if halo else {}
    style = {"text_anchor": "middle", "stroke_linejoin": halo and "round", **edge, **more}
    name = tag("text", words, x=x, y=y, fill=fill, data_part="name", **style)
    return tag("g", name, font_size=size)


def at(point: Point, *children: str, scale: float = 1, **more: object) -> Markup:
    scaling = "" if scale == 1 else f" scale({number(scale)})"
    return tag("g", *children, transform=f"translate({pair(point)}){scaling}", **more)


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def animation(attribute: str, values: list[str]) -> Markup:
    """Passes through `values`. The element itself holds the last, for whoever cannot animate."""
    if len(set(values)) < 2:
        return Markup()
    is_transform = attribute in ("translate", "rotate")
    return tag(
        "animateTransform" if is_transform else "animate",
        attributeName="transform" if is_transform else attribute,
        type=attribute if is_transform else None,
        values=";".join(values),
        dur=f"{MOVE_SECONDS}s",
        calcMode="spline",
        keySplines=";".join([".4 0 .3 1"] * (len(values) - 1)),
    )


def travelling(points: list[Point], *children: str, **more: Any) -> Markup:
    """A group that ends at the last point, having come by the others."""
    return at(points[-1], animation("translate", [pair(p) for p in points]), *children, **more)
