"""Observations as a model met them in training: normalized, stacked and in batches."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

from .. import spaces
from ..fault import Fault
from . import statistics


class Inputs:
    def __init__(self, path: str, trained_on: Any, space: Any) -> None:
        self._numpy, self._space = importlib.import_module("numpy"), space
        self._vec_env = importlib.import_module("stable_baselines3.common.vec_env")
        self._normalize_frame: Any = None
        self._normalize_stack: Any = None
        self.frames = self._frames_of(trained_on)  # How many observations VecFrameStack joined.
        if not self.frames:
            raise Fault(
                f"{path} was trained on observations {_brief(trained_on)}, but this environment's "
                f"are {_brief(space)}. Check that it is the right model, or name a function that "
                "makes the environment with the wrappers used in training."
            )

    def normalize_by(self, path: str) -> None:
        """VecNormalize may have been inside VecFrameStack, or outside it."""
        saved = statistics.read(path)
        frames = self._frames_of(saved.observation_space)
        if frames not in (1, self.frames):
            raise Fault(
                f"{path} holds statistics for observations {_brief(saved.observation_space)}, "
                f"but this environment's are {_brief(self._space)}. Is it the right file?"
            )
        if frames == 1:
            self._normalize_frame = saved.normalize_obs
        else:
            self._normalize_stack = saved.normalize_obs

    def batch(self, recent: Sequence[Sequence[Any]]) -> Any:
        """From each run's latest observations, oldest first. Those before its start are zeros."""
        layers = []
        for age in range(self.frames, 0, -1):
            layer = self._joined([seen[max(-age, -len(seen))] for seen in recent])
            layer = self._normalize_frame(layer) if self._normalize_frame else layer
            for array in _parts(layer).values() if age > 1 else ():
                array[[len(seen) < age for seen in recent]] = 0
            layers.append(layer)
        if self.frames == 1:
            return layers[0]
        stacks = {
            key: self._numpy.concatenate([_parts(one)[key] for one in layers], self._axis(space))
            for key, space in _parts(self._space).items()
        }
        stack = stacks.get(None, stacks)
        return self._normalize_stack(stack) if self._normalize_stack else stack

    def _joined(self, observations: list[Any]) -> Any:
        if not isinstance(observations[0], dict):
            return self._numpy.array(observations, self._space.dtype)
        return {
            key: self._numpy.array([seen[key] for seen in observations], space.dtype)
            for key, space in _parts(self._space).items()
        }

    def _axis(self, space: Any) -> int:
        return self._vec_env.StackedObservations.compute_stacking(self.frames, space)[1]

    def _frames_of(self, trained_on: Any) -> int:
        """How many of the environment's observations make one of that space. 0 if none do."""
        theirs, ours = _parts(trained_on), _parts(self._space)
        if theirs.keys() != ours.keys():
            return 0
        # An image's channels are moved to the front for the network, so only the sizes must agree.
        if all(_sizes(theirs[key]) == _sizes(ours[key]) for key in ours):
            return 1
        frames = spaces.width(trained_on) // (spaces.width(self._space) or 1)
        if frames < 2 or not all(
            hasattr(part, "low") for part in (*ours.values(), *theirs.values())
        ):
            return 0
        stacked = _parts(
            self._vec_env.StackedObservations(1, frames, self._space).stacked_observation_space
        )
        # The bounds tell a stack from the observations of some other, larger environment.
        fits = all(
            _sizes(stacked[key]) == _sizes(part)
            and set(stacked[key].high.flat) == set(part.high.flat)
            for key, part in theirs.items()
        )
        return frames if fits else 0


def _parts(whole: Any) -> dict[Any, Any]:
    """A dictionary of spaces or of arrays as it is. Any other is its own one part."""
    whole = getattr(whole, "spaces", whole)
    return whole if isinstance(whole, dict) else {None: whole}


def _sizes(space: Any) -> list[int]:
    return [space.n] if spaces.is_discrete(space) else [0, *sorted(space.shape or ())]


def _brief(space: Any) -> str:
    if None not in _parts(space):
        return "made of " + ", ".join(f"{key} {_brief(part)}" for key, part in space.items())
    return f"of shape {space.shape}" if space.shape else str(space)
