"""Worlds that have no drawing of ours: their own rendering, or their state in words."""

import base64
import struct

from bot.pictures.marks import Marks
from bot.pictures.sprites import standing_robot
from bot.pictures.svg import Drawing, animation, at, paint, rect, tag, text
from policies.core.scenes import ImageScene, PlainScene
from policies.core.terminal import without_codes

_WIDTH = 480
_SMALL_IMAGE = 300  # Pixels. Smoothing would blur one that is enlarged so much.
_MOST_FEATURES = 12


def draw_image(scene: ImageScene, marks: Marks) -> Drawing:
    width, height = struct.unpack(">II", scene.png[16:24])  # From the PNG's header.

    sharpness = "pixelated" if max(width, height) < _SMALL_IMAGE else None

    def image(png: bytes, *children: str, **more: object) -> str:
        address = "data:image/png;base64," + base64.b64encode(png).decode()
        return tag(
            "image",
            *children,
            href=address,
            width=width,
            height=height,
            image_rendering=sharpness,
            **more,
        )

    parts = [image(scene.png)]
    if isinstance(marks.before, ImageScene) and marks.before != scene:
        fading = animation("opacity", ["1", "0"])
        parts.append(image(marks.before.png, fading, opacity=0, data_part="before"))
    margin = 0.04 * max(width, height)
    return Drawing(
        (-margin, -margin, width + 2 * margin, height + 2 * margin), paint("backdrop"), parts
    )


def draw_words(scene: PlainScene, marks: Marks) -> Drawing:
    before = marks.before if isinstance(marks.before, PlainScene) else scene
    was = {"state": before.state, **dict(before.features)}
    rows = dict(scene.features[:_MOST_FEATURES]) or {"state": scene.state}  # A code says less.
    parts, y = [], 104
    for name, value in rows.items():
        changed = was.get(name, value) != value
        shown = f"{_fit(was[name], 12)} → {_fit(value, 12)}" if changed else _fit(value, 26)
        named = _fit(name, max(14, 40 - len(shown)))
        parts.append(text(44, y + 22, named, 16, paint("faint"), text_anchor="start"))
        colour = paint("taken" if changed else "ink")
        parts.append(
            text(_WIDTH - 44, y + 22, shown, 16, colour, text_anchor="end", font_weight=600)
        )
        y += 32
    lines = without_codes(scene.text or "").strip("\n").splitlines()
    size = min(18, (_WIDTH - 88) / 0.62 / max([1, *map(len, lines)]))
    for words in lines:
        y += round(size * 1.25)
        kept = words.replace(" ", "\N{NO-BREAK SPACE}")
        parts.append(
            text(44, y, kept, size, paint("ink"), text_anchor="start", font_family="monospace")
        )
    card = rect(20, 72, _WIDTH - 40, y - 52, paint("paper"), rx=18)
    robot = at((_WIDTH / 2, 56), standing_robot(), scale=1.3, data_part="robot")
    return Drawing((0, 0, _WIDTH, y + 44), paint("backdrop"), [card, robot, *parts])


def _fit(words: str, most: int) -> str:
    words = without_codes(words).replace("_", " ")
    return words if len(words) <= most else words[: most - 1] + "…"
