"""What lies on a grid, centred on the origin of a cell 80 units wide."""

from markupsafe import Markup

from bot.pictures.sprites import OUTLINE, flag
from bot.pictures.svg import at, circle, paint, rect, stroke, tag, text
from policies.core.scenes import Ground, Terrain, Thing

_COLOURS = {
    "red": "#f26d71", "green": "#4cc785", "blue": "#62a3f5",
    "yellow": "#f7d046", "purple": "#b48af0", "grey": "#a4abbd",
}  # fmt: skip
_EDGE = {"stroke": OUTLINE, "stroke_width": 2}
_FLOORS = {"land": "sand", "ice": "ice", "cliff": "lawn", "road": "road", "lava": "floor"}
_HAZARDS = {"land": "danger", "ice": "ice", "cliff": "chasm", "lava": "lava"}


def ground_fill(terrain: Terrain, ground: Ground) -> str:
    if ground == "floor":
        return paint(_FLOORS[terrain])
    return paint(_HAZARDS[terrain] if ground == "hazard" else ground)


def ground_mark(terrain: Terrain, ground: Ground) -> Markup | None:
    if ground == "goal":
        return _present() if terrain == "ice" else flag()
    if ground != "hazard":
        return None
    if terrain == "ice":
        return tag("ellipse", cy=11, rx=31, ry=21, fill=paint("water"), data_part="hole")
    if terrain == "cliff":
        return stroke("M-22 2l9 12l8-8l9 16l9-13l9 7", "#a08d90", 3)
    if terrain == "lava":
        return stroke("M-24-8q6-8 12 0t12 0t12 0t12 0M-24 12q6-8 12 0t12 0t12 0t12 0", OUTLINE, 3)
    return stroke("M-13-13L13 13M13-13L-13 13", paint("hazard"), 6)


def _present() -> Markup:
    return tag(
        "g",
        stroke("M0-3q-16-16-14-3zq16-16 14-3z", "#ffd25e", 4),
        rect(-17, 4, 34, 24, "#e5484d", rx=3, **_EDGE),
        rect(-20, -3, 40, 10, "#e5484d", rx=3, **_EDGE),
        rect(-3.5, -2, 7, 29, "#ffd25e"),
        data_part="present",
    )


def thing(item: Thing, font_size: float) -> Markup:
    colour = _COLOURS.get(item.colour, paint("steel"))
    if item.kind == "stand":  # Its letter is for those who cannot tell the colours apart.
        letter = text(-23, -12, item.colour[:1].upper(), font_size, OUTLINE, font_weight=700)
        return rect(-37, -37, 74, 74, colour, rx=11) + letter
    if item.kind == "destination":
        return at((14, 8), flag(), scale=1.2)
    if item.kind == "passenger":
        body = tag("path", d="M-11 18v-9q0-11 11-11t11 11v9z", fill="#b48af0", **_EDGE)
        return at((-25, 17), body, circle(0, -10, 8, "#ffdcb8", **_EDGE))
    if item.kind == "key":
        blade = "M0-4v28h10M0 15h8"
        bow = circle(0, -14, 11, colour, **_EDGE) + circle(0, -14, 4, OUTLINE)
        return stroke(blade, OUTLINE, 9) + stroke(blade, colour, 5) + bow
    if item.kind == "ball":
        return circle(0, 0, 22, colour, **_EDGE)
    if item.kind == "box":
        return rect(-22, -22, 44, 44, colour, rx=4, **_EDGE) + stroke("M-22-8h44", OUTLINE, 2)
    if item.kind == "open door":
        return rect(-33, -33, 66, 66, "none", rx=6, stroke=colour, stroke_width=7)
    if item.kind in ("door", "locked door"):
        keyhole = circle(0, -6, 8, OUTLINE) + stroke("M0-2v16", OUTLINE, 7)
        handle = keyhole if item.kind == "locked door" else circle(20, 0, 5, "#fff", **_EDGE)
        return rect(-35, -35, 70, 70, colour, rx=6, **_EDGE) + handle
    return rect(-37, -37, 74, 74, colour, rx=11, opacity=0.5)
