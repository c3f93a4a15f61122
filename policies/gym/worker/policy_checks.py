"""Checks of a newly loaded agent, for faults that would give wrong numbers and no error."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from typing import Any

from .agents import Policy
from .environment import Environment
from .fault import Fault
from .replay import Replayer, Trail
from .rollouts import Behaviour, Player

_MOVES_CHECKED = 30
_TIMES_ASKED = 12
_INFO_SOUGHT_FOR = 200  # Episodes.


def check(
    world: Environment, replayer: Replayer, policy: Policy, tick: Callable[..., None]
) -> None:
    key = world.rules.info
    keys: set[str] = set()
    for seed in range(_INFO_SOUGHT_FOR):
        run = replayer.replay(Trail(seed, None, ()))
        player = Player(run, str(seed), Behaviour(explore=seed % 2 / 2))
        while not run.ending and (key or run.moves < _MOVES_CHECKED):
            tick(None)
            if not seed and run.moves < _MOVES_CHECKED:
                check_deterministic(policy, run)
            player.move(player.pick(policy([run])[0]))
            keys.update(map(str, run.info))
        replayer.release(run)
        if not key or key in keys:
            return
    near = difflib.get_close_matches(str(key), keys, 1)
    raise Fault(
        f"In {_INFO_SOUGHT_FOR} episodes `info` never held the key {key!r}. "
        + (f"Did you mean {near[0]!r}?" if near else f"Its keys were {sorted(keys)}.")
    )


def check_deterministic(policy: Policy, moment: Any) -> None:
    if len({tuple(policy([moment])[0].choice) for _ in range(_TIMES_ASKED)}) > 1:
        raise Fault(
            f"The agent gave different answers for the same state, {moment.state}, so a random "
            "move could not be told from a chosen one. Have it return its best action and "
            "set `explore`, or use `returns: probabilities` with `sample: true`."
        )
