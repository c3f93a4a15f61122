"""Luck that `reset` settles and keeps from the agent, such as a card that lies face down.

A copy of the live state would know it in advance. So each rollout starts from a look-alike instead:
an episode from another seed, in which the same moves showed the agent the same observations. That
is rejection sampling from what the agent can know. Where look-alikes are too rare, the rollouts do
use the copy, and are marked as privileged.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from . import luck, minigrid, spaces
from .environment import Environment, Run, core
from .replay import Replayer, Trail

_ABOARD = 4
_PILOT = 60  # Look-alikes that must all hide the same, for there to be nothing left to find out.
_RAREST = 25  # One seed in so many must give a look-alike...
_GRACE = 150  # ...after this many have been tried.


class Unseen(NamedTuple):
    """What to do about hidden luck at one moment."""

    redraw: Callable[[Any], None] | None = None  # Draws it again in a copy.
    by_look_alikes: bool = False
    privileged: bool = False  # It cannot be drawn again.


class Hidden:
    def __init__(self, world: Environment, replayer: Replayer, tick: Callable[..., None]) -> None:
        self._world, self._replayer, self._tick = world, replayer, tick
        self.at = lru_cache(16)(self._at)
        self._drawn = lru_cache(1)(lambda: luck.hidden_draws(world, replayer, tick))
        self._shown = lru_cache(4)(self._observations)
        self._start = lru_cache(50_000)(lambda seed: self._observations(Trail(seed, None, ()))[0])
        self._seed = lru_cache(4096)(self._seek)

    def look_alike(self, trail: Trail, name: str) -> Trail:
        """The same one for the same name."""
        return trail._replace(seed=self._seed(trail, name), start=None)

    def _at(self, trail: Trail) -> Unseen:
        env = core(self._world.first)
        module = type(env).step.__module__
        if module == "gymnasium.envs.toy_text.blackjack":
            return Unseen(_deal_again)
        if module == "gymnasium.envs.toy_text.taxi" and getattr(env, "fickle_passenger", False):
            return Unseen(
                None if _has_driven_the_passenger(self._replayer, trail) else _decide_again
            )
        is_stock = type(env).__module__.startswith("gymnasium.envs.")
        if (is_stock and self._world.space == env.observation_space) or not self._drawn().paths:
            return Unseen()
        if minigrid.is_minigrid(env) and minigrid.has_seen_all(self._replayer.history(trail)):
            return Unseen()
        return self._pilot(trail) if self._drawn().recur else Unseen(privileged=True)

    def _pilot(self, trail: Trail) -> Unseen:
        truth, found, varies = self._holds(trail), 0, False
        for tried in count():
            if found == _PILOT:
                break
            if tried > _GRACE + _RAREST * found:
                return Unseen(privileged=True)
            other = trail._replace(seed=_number(trail, "pilot", tried), start=None)
            if self._looks_alike(trail, other):
                found += 1
                varies = varies or self._holds(other) != truth
        return Unseen(by_look_alikes=varies)

    def _seek(self, trail: Trail, name: str) -> int:
        seeds = (_number(trail, name, tried) for tried in count())
        others = (trail._replace(seed=seed, start=None) for seed in seeds)
        return next(other.seed for other in others if self._looks_alike(trail, other))

    def _looks_alike(self, trail: Trail, other: Trail) -> bool:
        self._tick(None)
        shown = self._shown(trail)
        return self._start(other.seed) == shown[0] and all(
            not run.ending and spaces.digest(run.observation) == shown[run.moves]
            for run in self._replayer.history(other)
        )

    def _observations(self, trail: Trail) -> list[str]:
        return [spaces.digest(run.observation) for run in self._replayer.history(trail)]

    def _holds(self, trail: Trail) -> list[Any]:
        run: Run = self._replayer.replay(trail)
        held = luck.attributes(run.env)
        self._replayer.release(run)
        return [held.get(path) for path in self._drawn().paths]


def _number(trail: Trail, name: str, tried: int) -> int:
    """It leaves the moves out, so that one episode's resets are played only once."""
    return random.Random(f"alike {trail.seed} {name} {tried}").getrandbits(31)


def _deal_again(env: Any) -> None:
    env.dealer[1] = min(10, int(env.np_random.integers(1, 14)))


def _decide_again(env: Any) -> None:
    env.fickle_step = env.np_random.random() < getattr(env, "fickle_probability", 0.3)


def _has_driven_the_passenger(replayer: Replayer, trail: Trail) -> bool:
    """The passenger can change their mind only on the first move together."""
    seen = [tuple(core(run.env).decode(core(run.env).s)) for run in replayer.history(trail)]
    return any(
        before[2] == _ABOARD and before[:2] != seen[index + 1][:2]
        for index, before in enumerate(seen[:-1])
    )
