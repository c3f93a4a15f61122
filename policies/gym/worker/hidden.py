"""Luck that two of Gymnasium's environments settle at reset, and keep from the agent.

A copy of the live state would know it in advance: every rollout of Blackjack would meet the same
card under the dealer's. So it is drawn again for each.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .environment import Environment, core
from .replay import Replayer, Trail

_ABOARD = 4


def redrawer(world: Environment, replayer: Replayer, trail: Trail) -> Callable[[Any], None]:
    env = core(world.first)
    module = type(env).step.__module__
    if module == "gymnasium.envs.toy_text.blackjack":
        return _deal_again
    fickle = module == "gymnasium.envs.toy_text.taxi" and getattr(env, "fickle_passenger", False)
    if fickle and not _has_driven_the_passenger(replayer, trail):
        return _decide_again
    return lambda env: None


def _deal_again(env: Any) -> None:
    env.dealer[1] = min(10, int(env.np_random.integers(1, 14)))


def _decide_again(env: Any) -> None:
    env.fickle_step = env.np_random.random() < getattr(env, "fickle_probability", 0.3)


def _has_driven_the_passenger(replayer: Replayer, trail: Trail) -> bool:
    """The passenger can change their mind only on the first move together."""
    seen = []
    for moves in range(len(trail.actions) + 1):
        env = core(replayer.at(trail._replace(actions=trail.actions[:moves])).env)
        seen.append(tuple(env.decode(env.s)))
    return any(
        before[2] == _ABOARD and before[:2] != seen[index + 1][:2]
        for index, before in enumerate(seen[:-1])
    )
