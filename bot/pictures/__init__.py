"""Pictures of the worlds, for the widget and the study's pages."""

from collections.abc import Callable
from typing import Any

from bot.pictures import arm, grid, plain, rooms
from bot.pictures.marks import Marks, Trail
from bot.pictures.svg import Drawing, number, rect, tag
from policies.core.scenes import ArmScene, GridScene, ImageScene, PlainScene, RoomsScene, Scene

__all__ = ["Marks", "Trail", "can_overlay", "has_map", "has_routes", "legend", "picture"]

_ARTISTS: dict[type, Callable[[Any, Marks], Drawing]] = {
    GridScene: grid.draw,
    RoomsScene: rooms.draw,
    ArmScene: arm.draw,
    ImageScene: plain.draw_image,
    PlainScene: plain.draw_words,
}


def has_routes(scene: Scene) -> bool:
    return isinstance(scene, GridScene | RoomsScene)


def has_map(scene: Scene) -> bool:
    return has_routes(scene) or (isinstance(scene, ArmScene) and arm.has_chart(scene))


def can_overlay(scene: Scene, other: Scene) -> bool:
    """Whether marks on `scene` can show `other`: only the ground and the robot's place differ."""
    layout = _layout(scene)
    return scene == other or (layout is not None and layout == _layout(other))


def _layout(scene: Scene) -> object:
    if isinstance(scene, GridScene):
        return len(scene.rows), len(scene.rows[0]), scene.fences, scene.things, scene.carried
    if isinstance(scene, RoomsScene):
        return [(room.name, room.x, room.y, room.width, room.height) for room in scene.rooms]
    return None


def legend(scene: Scene, marks: Marks) -> list[str]:
    """The kinds of mark in the picture that need explaining."""
    keys: list[str] = [
        f"{leg} lucky" if trail.lucky and leg != "happened" else leg
        for trail in marks.trails
        for leg, stops in trail.legs.items()
        if len({stop.robot for stop in stops if isinstance(stop, GridScene | RoomsScene)}) > 1
    ]
    arrivals = [stop for trail in marks.trails for stop in trail.scenes[1:]]
    if marks.before:
        arrivals.append(scene)
    if any(isinstance(stop, GridScene | RoomsScene | ArmScene) and stop.bump for stop in arrivals):
        keys.append("bump")
    if isinstance(scene, GridScene) and scene.unseen:
        keys.append("unseen")
    if isinstance(scene, GridScene) and scene.terrain == "road":
        keys.append("destination")
    if isinstance(scene, ArmScene):
        keys.append("behind")
    return keys


def picture(scene: Scene, *, label: str, marks: Marks | None = None) -> str:
    """A self-contained inline <svg> that fills its container. `label` is its accessible name."""
    drawing = _ARTISTS[type(scene)](scene, marks or Marks())
    left, top, width, height = drawing.box
    # The backdrop overflows the view box, so a container of any shape is filled to its edges.
    backdrop = rect(left - 4 * width, top - 4 * height, 9 * width, 9 * height, drawing.backdrop)
    return tag(
        "svg",
        backdrop,
        *drawing.parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, drawing.box)),
        role="img",
        aria_label=label,
        font_family="system-ui, sans-serif",
    )
