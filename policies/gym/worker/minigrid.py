"""A MiniGrid environment's whole grid, the part that its agent sees, and edits of that part."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Iterator
from typing import Any

from . import generators, spaces
from .environment import Run, core

_SHOW_ALL = {"FullyObsWrapper", "RGBImgObsWrapper", "SymbolicObsWrapper"}


def is_minigrid(env: Any) -> bool:
    return any(kind.__module__ == "minigrid.minigrid_env" for kind in type(env).__mro__)


def layout(env: Any) -> dict[str, Any]:
    cells = [(x, y) for y in range(env.grid.height) for x in range(env.grid.width)]
    objects, visible = {cell: env.grid.get(*cell) for cell in cells}, _visible(env)
    return {
        "size": [env.grid.width, env.grid.height],
        "objects": [[*cell, *_named(found)] for cell, found in objects.items() if found],
        "agent": [int(coordinate) for coordinate in env.agent_pos],
        "direction": int(env.agent_dir),
        "carrying": _named(env.carrying) if env.carrying else None,
        "unseen": [cell for cell in cells if cell not in visible],
        "mission": str(env.mission),
    }


def has_lava(env: Any) -> bool:
    return any(thing and thing.type == "lava" for thing in env.grid.grid)


def features(env: Any) -> dict[str, str]:
    """Only what lies in the agent's sight."""
    beside = {side: env.grid.get(*cell) for side, cell in _neighbours(env).items()}
    found = {side: _named(thing)[0] if thing else "clear" for side, thing in beside.items()}
    found["carrying"] = env.carrying.type if env.carrying else "nothing"
    goals = _goals(env)
    if goals:
        across = int(sum((goals[0] - env.front_pos) * env.right_vec))
        found["goal_side"] = "left" if across < 0 else "right" if across > 0 else "ahead"
    return found


def has_seen_all(history: Iterable[Run]) -> bool:
    """Whether every cell inside the outer wall has been in sight."""
    seen: set[tuple[int, int]] = set()
    for run in history:
        env = core(run.env)
        if any(type(layer).__name__ in _SHOW_ALL for layer in generators.layers(run.env)):
            return True
        seen.update(_visible(env))
        inside = (range(1, env.grid.width - 1), range(1, env.grid.height - 1))
        if all((x, y) in seen for x in inside[0] for y in inside[1]):
            # A box hides what it holds.
            return not any(thing and thing.contains for thing in env.grid.grid)
    return False


def edited(run: Run) -> Iterator[Run]:
    """Copies of the run, each with one thing in sight changed, and observed as it then would be."""
    if spaces.digest(_observe(run)) != spaces.digest(run.observation):
        return  # A wrapper, such as a frame stack, draws on more than the grid.
    env, things = core(run.env), importlib.import_module("minigrid.core.world_object")
    edits: list[dict[Any, Any]] = [
        {cell: None if env.grid.get(*cell) else things.Wall()} for cell in _neighbours(env).values()
    ]
    free = [cell for cell in _visible(env) if not env.grid.get(*cell)]
    for goal in _goals(env)[:1]:
        elsewhere = (cell for cell in free if cell != tuple(env.agent_pos))
        edits += [{goal: None, cell: things.Goal()} for cell in elsewhere]
    for edit in [*edits, {}]:
        twin = run.copy()
        for cell, thing in edit.items():
            core(twin.env).grid.set(*cell, thing)
        if not edit:
            core(twin.env).carrying = None if env.carrying else things.Key("yellow")
        yield twin.seeing(_observe(twin))


def _observe(run: Run) -> Any:
    *wrappers, env = generators.layers(run.env)
    observation = env.gen_obs()
    for wrapper in reversed(wrappers):
        if hasattr(type(wrapper), "observation"):
            observation = wrapper.observation(observation)
    return observation


def _neighbours(env: Any) -> dict[str, tuple[int, int]]:
    steps = {"ahead": env.dir_vec, "left": -env.right_vec, "right": env.right_vec}
    return {side: tuple((env.agent_pos + step).tolist()) for side, step in steps.items()}


def _goals(env: Any) -> list[tuple[int, int]]:
    return [cell for cell in _visible(env) if getattr(env.grid.get(*cell), "type", "") == "goal"]


def _visible(env: Any) -> list[tuple[int, int]]:
    _, mask = env.gen_obs_grid()
    size = env.agent_view_size
    corner = env.agent_pos + env.dir_vec * (size - 1) - env.right_vec * (size // 2)
    (x, y), (fx, fy), (rx, ry) = corner.tolist(), env.dir_vec.tolist(), env.right_vec.tolist()
    lit = [(i, j) for j in range(size) for i in range(size) if mask[i, j]]
    cells = [(x - fx * j + rx * i, y - fy * j + ry * i) for i, j in lit]
    return [(x, y) for x, y in cells if 0 <= x < env.grid.width and 0 <= y < env.grid.height]


def _named(found: Any) -> list[str]:
    kind = found.type
    if kind == "door":
        kind = "open door" if found.is_open else "locked door" if found.is_locked else "door"
    return [kind, str(found.color)]
