"""Asks the agent again about a moment, with one thing changed in what it sees."""

from __future__ import annotations

import copy
import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from . import minigrid
from .agents import Policy
from .describing import Describer
from .environment import Environment, Run, core
from .replay import Replayer, Trail
from .rollouts import Behaviour, Player

_MOVES, _LONGEST_EPISODE, _SHARE_KEPT = 2000, 500, 0.25
_EXPLORING = Behaviour(explore=0.2)  # So that it also meets what its own way avoids.
_VALUES_TRIED = 16  # For each reading.
_PICTURES_TRIED = 100


class Prober:
    """A changed reading takes values that were seen in play, so that none is out of this world."""

    def __init__(
        self,
        world: Environment,
        replayer: Replayer,
        policy: Policy,
        describe: Describer,
        tick: Callable[..., None],
        seconds: float,
    ) -> None:
        self._world, self._replayer, self._policy = world, replayer, policy
        self._describe, self._tick = describe, tick
        self.usual: list[dict[str, Any]] = []  # Moments of its play.
        self._observations: list[Any] = []
        self._survey(time.monotonic() + seconds)

    def altered(self, trail: Trail, foil: int | None) -> list[dict[str, Any]]:
        """Each altered moment. `fails` is known only where the world itself can be edited."""
        run = self._replayer.at(trail)
        if not minigrid.is_minigrid(core(run.env)):
            return [moment for moment, _ in self._ask(list(map(run.seeing, self._changed(run))))]
        asked = self._ask(list(minigrid.edited(run)))
        for moment, twin in asked if foil is not None else ():
            twin.step(foil)  # type: ignore[arg-type]
            moment["fails"] = twin.ending == "failure"
        return [moment for moment, _ in asked]

    def _survey(self, deadline: float) -> None:
        keeper, moves = random.Random(0), 0
        for seed in count():
            run = self._replayer.replay(Trail(seed, None, ()))
            player = Player(run, f"survey {seed}", _EXPLORING)
            while not run.ending and run.moves < _LONGEST_EPISODE and time.monotonic() < deadline:
                self._tick(None)
                [prediction] = self._policy([run])
                if keeper.random() < _SHARE_KEPT:
                    self.usual.append(self._moment(run, prediction.choice))
                    self._observations.append(copy.deepcopy(run.observation))
                player.move(player.pick(prediction))
            self._replayer.release(run)
            moves += run.moves
            if moves >= _MOVES or time.monotonic() >= deadline:
                return

    def _changed(self, run: Run) -> Iterator[Any]:
        if not self._world.readings:  # No part of a picture can be changed by itself.
            yield from _spread(self._observations, _PICTURES_TRIED)
        for index in range(self._world.readings):
            values = sorted(moment["readings"][index] for moment in self.usual)
            for value in dict.fromkeys(_spread(values, _VALUES_TRIED) + values[:1] + values[-1:]):
                readings = run.readings
                readings[index] = value
                yield _rebuilt(run.observation, self._world.space, iter(readings))

    def _ask(self, runs: Sequence[Run]) -> list[tuple[dict[str, Any], Run]]:
        """The user's code may reject an observation that could never occur. It is left out."""
        self._tick(None)
        with suppress(Exception):
            answers = self._policy(runs)
            return [(self._moment(run, answers[n].choice), run) for n, run in enumerate(runs)]
        return [found for run in runs for found in self._ask([run])] if len(runs) > 1 else []

    def _moment(self, run: Run, choice: Sequence[float]) -> dict[str, Any]:
        described = self._describe(run)
        return {
            "state": run.state,
            "readings": run.readings,
            "described": described,
            "choice": choice,
        }


def _spread(values: list[Any], most: int) -> list[Any]:
    return values[len(values) // most // 2 :: 1 + len(values) // most]


def _rebuilt(like: Any, space: Any, readings: Iterator[Any]) -> Any:
    """An observation of the same form, with these readings. The inverse of `spaces.flat`."""
    if isinstance(like, Mapping):
        inner = getattr(space, "spaces", None) or dict.fromkeys(like)
        return {**like, **{key: _rebuilt(like[key], inner[key], readings) for key in inner}}
    if isinstance(like, (list, tuple)):
        return type(like)(_rebuilt(part, None, readings) for part in like)
    if getattr(like, "ndim", 0):
        array = like.copy()
        array.flat = [next(readings) for _ in range(like.size)]
        return array
    return next(readings)
