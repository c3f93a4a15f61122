"""Drawings of the robot and the props, centred on the origin and about 60 units high."""

from functools import cache
from typing import Literal

from markupsafe import Markup

from bot.pictures.svg import circle, paint, rect, stroke, tag

Mood = Literal["calm", "glad", "hurt"]
OUTLINE, SHELL, TRIM, GLOW = "#222b45", "#ffffff", "#ff9d42", "#7cf0ff"
_EDGE = {"stroke": OUTLINE, "stroke_width": 2}


def eyes(mood: Mood) -> Markup:
    if mood == "glad":
        return stroke("M-10 2q3.5-6 7 0M3 2q3.5-6 7 0", GLOW, 2.4)
    if mood == "hurt":
        return stroke("M-9-3l6 6m0-6l-6 6M3-3l6 6m0-6l-6 6", "#ffb3b3", 2)
    return stroke("M-6.5-1.5v3M6.5-1.5v3", GLOW, 4.6)


@cache
def standing_robot(mood: Mood = "calm") -> Markup:
    arms = "M-12 11l-9-5M12 11l9-5" if mood != "calm" else "M-12 11l-6 8M12 11l6 8"
    return tag(
        "g",
        tag("ellipse", cx=0, cy=27, rx=17, ry=4, fill="#000", opacity=0.16),
        stroke(arms + "M-6 22v3M6 22v3", OUTLINE, 5),
        rect(-12, 4, 24, 19, TRIM, rx=7, **_EDGE),
        circle(0, 15, 2.6, SHELL),
        stroke("M0-21v-5", OUTLINE, 2),
        circle(0, -28, 3.2, TRIM, **_EDGE),
        rect(-19, -21, 38, 28, SHELL, rx=11, **_EDGE),
        rect(-14, -15.5, 28, 17, OUTLINE, rx=7.5),
        tag("g", eyes(mood), transform="translate(0 -7)"),
    )


@cache
def robot_from_above(mood: Mood = "calm") -> Markup:
    """Faces the top of the page, so that its own left and right can be seen."""
    return tag(
        "g",
        tag("path", d="M-11-14L-24-42Q0-53 24-42L11-14Z", fill="#ffd25e", opacity=0.45),
        rect(-27, -8, 54, 22, TRIM, rx=10, **_EDGE),
        rect(-19, -20, 38, 38, SHELL, rx=16, **_EDGE),
        rect(-14, -16, 28, 15, OUTLINE, rx=7.5),
        tag("g", eyes(mood), transform="translate(0 -8.5)"),
        circle(0, 8, 3.2, TRIM, **_EDGE),
    )


def flag() -> Markup:
    return tag(
        "g",
        tag("path", d="M-7-19l23 8l-23 9Z", fill="#fff", stroke="#14532d", stroke_width=1.5),
        stroke("M-7 18V-19", "#14532d", 3),
    )


def table_from_above() -> Markup:
    return tag(
        "g",
        rect(-30, -15, 60, 34, paint("timber"), rx=9),
        rect(-30, -19, 60, 34, paint("wood"), rx=9),
        circle(-9, -2, 9, "#fff"),
        circle(-9, -2, 5, "none", stroke="#dde2ee", stroke_width=1.5),
        circle(14, -6, 5, "#fff"),
        circle(14, -6, 3, "#7a4a21"),
    )
