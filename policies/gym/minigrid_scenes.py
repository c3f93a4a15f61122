"""Scenes of MiniGrid, made from the layout that the worker reports."""

from typing import Any

from policies.core.scenes import GridScene, Ground, Thing

FORWARD = 2  # The position of that action.
_GROUNDS: dict[str, Ground] = {"wall": "wall", "goal": "goal", "lava": "hazard"}


def minigrid_scene(layout: dict[str, Any]) -> GridScene:
    (width, height), (x, y), carrying = layout["size"], layout["agent"], layout["carrying"]
    objects = {(x, y): (kind, colour) for x, y, kind, colour in layout["objects"]}
    grounds = {cell: _GROUNDS[kind] for cell, (kind, _) in objects.items() if kind in _GROUNDS}
    return GridScene(
        tuple(tuple(grounds.get((x, y), "floor") for x in range(width)) for y in range(height)),
        "wall",
        (x, y),
        terrain="lava",
        things=tuple(
            Thing(kind, cell, colour)
            for cell, (kind, colour) in objects.items()
            if cell not in grounds
        ),
        carried=carrying and Thing(carrying[0], (x, y), carrying[1]),
        heading=-90 * layout["direction"] % 360,
        unseen=frozenset(map(tuple, layout["unseen"])),
        mission=layout["mission"],
    )
