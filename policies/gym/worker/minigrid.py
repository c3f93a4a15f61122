"""The whole grid of a MiniGrid environment, of which its agent sees only a part."""

from __future__ import annotations

from typing import Any


def is_minigrid(env: Any) -> bool:
    return any(kind.__module__ == "minigrid.minigrid_env" for kind in type(env).__mro__)


def layout(env: Any) -> dict[str, Any]:
    cells = [(x, y) for y in range(env.grid.height) for x in range(env.grid.width)]
    objects = {cell: env.grid.get(*cell) for cell in cells}
    _, visible = env.gen_obs_grid()
    relative = {cell: env.relative_coords(*cell) for cell in cells}
    return {
        "size": [env.grid.width, env.grid.height],
        "objects": [[*cell, *_named(found)] for cell, found in objects.items() if found],
        "agent": [int(coordinate) for coordinate in env.agent_pos],
        "direction": int(env.agent_dir),
        "carrying": _named(env.carrying) if env.carrying else None,
        "unseen": [cell for cell, at in relative.items() if at is None or not visible[at]],
        "mission": str(env.mission),
    }


def _named(found: Any) -> list[str]:
    kind = found.type
    if kind == "door":
        kind = "open door" if found.is_open else "locked door" if found.is_locked else "door"
    return [kind, str(found.color)]
