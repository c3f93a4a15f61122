"""The statistics of VecNormalize, without which a model that was trained with them is lost."""

from __future__ import annotations

import importlib
import pickle
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import spaces
from ..environment import Environment, Run
from ..fault import Fault
from .archive import Archive, unpickled

_EPISODES_SEEN = 20
_MOVES_SEEN = 50


def read(path: str) -> Any:
    try:
        saved = unpickled(Path(path).read_bytes())
    except (pickle.UnpicklingError, EOFError, AttributeError, ValueError, IndexError):
        saved = None
    if not hasattr(type(saved), "normalize_obs"):
        raise Fault(f"{path} is not a file that VecNormalize's `save` wrote.")
    return saved


def find(archive: Archive, nearby: Sequence[str], world: Environment) -> str | None:
    """The file that was saved with the model. None if the model needs none."""
    last = archive.get("_last_obs")
    if last is None or archive.get("_last_original_obs") is None:
        return None
    for path in nearby:
        # Both files hold the last observation of training. The model's may be a stack of them.
        saved = read(path)
        ours = spaces.flat(saved.normalize_obs(saved.old_obs))
        if ours and set(ours) <= set(spaces.flat(last)):
            return path
    # An on-policy model keeps an original observation only under VecNormalize. Others always do.
    if archive.get("buffer_size") and not _is_strange(archive, world):
        return None
    others = f" {Path(nearby[0]).name} was not saved at the same time." if nearby else ""
    raise Fault(
        f"{archive.path} was trained with VecNormalize, and its statistics are not beside it."
        f"{others} Name the file that `env.save` wrote, by `vec_normalize` under `agent`. If "
        "observations were not normalized, write `vec_normalize: none`."
    )


def _is_strange(archive: Archive, world: Environment) -> bool:
    """Whether the model's last observation is far from any that the environment could have given.

    Without VecNormalize, it is either a step on from the last original one, or a start.
    """
    numpy = importlib.import_module("numpy")
    last, original = (
        spaces.flat(_first(archive.get(key)), world.space)
        for key in ("_last_obs", "_last_original_obs")
    )
    if not len(last) == len(original) == spaces.width(world.space) or world.is_discrete:
        return False
    seen, picker = [original], random.Random(0)
    for seed in range(_EPISODES_SEEN):
        run = Run(world, world.first, seed)
        seen.append(spaces.flat(run.observation, world.space))
        while not run.ending and run.moves < _MOVES_SEEN:
            run.step(picker.randrange(len(world.actions)))
            seen.append(spaces.flat(run.observation, world.space))
    low, high = numpy.min(seen, 0), numpy.max(seen, 0)
    margin = numpy.where(high > low, high - low, numpy.inf)  # A flag may be raised only rarely.
    return bool(((last < low - margin) | (last > high + margin)).any())


def _first(batch: Any) -> Any:
    return {key: part[0] for key, part in batch.items()} if isinstance(batch, dict) else batch[0]
