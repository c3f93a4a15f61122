"""Action masks: where an environment says which moves are possible."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from . import generators, spaces
from .fault import Fault

_KEY = "action_mask"


def reader(run: Any, wanted: bool | None) -> Callable[[Any], Any] | None:
    """What gives a run's mask. With `wanted` left open, any that the environment offers is used."""
    layers = generators.layers(run.env)
    if wanted is False:
        return None
    for depth, layer in enumerate(layers):
        if hasattr(type(layer), "action_masks"):  # As sb3-contrib has it.
            return lambda run, depth=depth: generators.layers(run.env)[depth].action_masks()  # type: ignore[misc]
    if isinstance(run.observation, Mapping) and _KEY in run.observation:
        return lambda run: run.observation[_KEY]
    # Taxi's mask marks the moves that change nothing. They can be made, and agents make them.
    is_taxi = any(kind.__name__ == "TaxiEnv" for kind in type(layers[-1]).__mro__)
    if _KEY in run.info and (wanted or not is_taxi):
        return lambda run: run.info[_KEY]
    if wanted:
        raise Fault(
            "The file says `action_masks: true`, but the environment has no method "
            f"`action_masks`, and no {_KEY!r} in its observation or in the `info` of its reset."
        )
    return None


def legal(mask: Any, count: int, state: str) -> list[bool]:
    flags = spaces.flat(mask)
    if len(flags) != count or not set(flags) <= {0, 1} or not any(flags):
        raise Fault(
            f"In state {state}, the action mask is {flags!r:.80}. It must have a 0 or a 1 for each "
            f"of the {count} actions, and allow one. To ignore it, put `action_masks: false` "
            "under `world`."
        )
    return [bool(flag) for flag in flags]
