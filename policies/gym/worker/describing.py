"""The features of an observation that are not mere bands of its numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from . import minigrid, spaces
from .environment import Run, core
from .fault import Fault


class Describer:
    """By the scenario file's `describe`, and by MiniGrid's own grid."""

    def __init__(self, env: Any, name: str | None, function: Callable[[Any], Any] | None) -> None:
        self._is_minigrid, self._name, self.function = minigrid.is_minigrid(env), name, function

    def __call__(self, run: Run) -> dict[str, str]:
        own = minigrid.features(core(run.env)) if self._is_minigrid else {}
        return {**own, **self.of(run.observation)}

    def of(self, observation: Any) -> dict[str, str]:
        given = self.function(observation) if self.function else {}
        if not isinstance(given, Mapping):
            raise Fault(
                f"{self._name} returned {given!r:.80}. It must return a dictionary of features, "
                'such as {"falling": "fast"}.'
            )
        return {str(key): self._text(key, v) for key, v in given.items() if v is not None}

    def _text(self, feature: str, value: Any) -> str:
        plain = spaces.flat(value)
        if len(plain) != 1 or not isinstance(plain[0], (str, int)):
            raise Fault(
                f"{self._name} gave the feature {feature!r} the value {value!r:.80}. A value must "
                "be a word, a whole number, or True or False. Sort a measurement into a few "
                'bands, such as "slow" and "fast".'
            )
        return str(plain[0]).lower() if isinstance(plain[0], bool) else str(plain[0])
