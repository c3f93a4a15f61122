"""Checks of a newly loaded agent, for faults that would give wrong numbers and no error."""

from __future__ import annotations

import copy
import difflib
import random
from collections.abc import Callable, Sequence
from typing import Any

from .agents import Policy
from .environment import Environment, Run
from .fault import Fault
from .replay import Replayer, Trail
from .rollouts import Behaviour, Player

_MOVES_CHECKED = 200
_MOVES_CHECKED_WITH_MEMORY = 20  # Each is asked about by showing it the whole episode again.
_EPISODES_CHECKED = 10
_MOMENTS_REPEATED = 10
_TIMES_ASKED = 12
_INFO_SOUGHT_FOR = 200  # Episodes.


def check(
    world: Environment, replayer: Replayer, policy: Policy, tick: Callable[..., None]
) -> None:
    wanted = _MOVES_CHECKED_WITH_MEMORY if world.remembers else _MOVES_CHECKED
    key = world.rules.info
    keys: set[str] = set()
    moments: list[Any] = []
    for seed in range(_INFO_SOUGHT_FOR if key else _EPISODES_CHECKED):
        run = replayer.replay(Trail(seed, None, ()))
        player = Player(run, str(seed), Behaviour(explore=seed % 2 / 2))
        while not run.ending and (len(moments) < wanted or (key and key not in keys)):
            tick(None)
            if len(moments) < wanted:
                moments.append(_frozen(run))
            player.move(player.pick(policy([run])[0]))
            keys.update(map(str, run.info))
        replayer.release(run)
        if len(moments) == wanted and (not key or key in keys):
            break
    check_steady(policy, moments, tick)
    if key and key not in keys:
        near = difflib.get_close_matches(key, keys, 1)
        raise Fault(
            f"In {_INFO_SOUGHT_FOR} episodes `info` never held the key {key!r}. "
            + (f"Did you mean {near[0]!r}?" if near else f"Its keys were {sorted(keys)}.")
        )


def check_steady(policy: Policy, moments: Sequence[Any], tick: Callable[..., None]) -> None:
    """Refuse an agent whose answer depends on luck, or on what it was asked in other episodes."""

    def answer(moment: Any) -> str:
        tick(None)
        asked = moment.seeing(moment.observation) if isinstance(moment, Run) else moment
        prediction = policy([asked])[0]
        return repr((prediction.choice, prediction.values))

    in_order = [answer(moment) for moment in moments]
    shuffled = random.Random(0).sample(range(len(moments)), len(moments))
    repeated = shuffled[:_MOMENTS_REPEATED] * _TIMES_ASKED
    for index in shuffled + sorted(repeated):
        if answer(moments[index]) != in_order[index]:
            raise Fault(
                f"The agent gave different answers for the same state, {moments[index].state}. "
                "If it has memory, keep all of that in an object with `reset()` and "
                "`act(observation)`, and name its class: `agent: {class: module:Name}`. If it "
                "acts at random, have it return its best action and set `explore`, or use "
                "`returns: probabilities` with `sample: true`."
            )


def _frozen(run: Run) -> Run:
    """The moment as the agent meets it, to be asked about after the run has gone on."""
    moment, legal = run.seeing(copy.deepcopy(run.observation)), run.legal
    moment.world = copy.copy(run.world)
    moment.world.read_mask = (lambda _: legal) if legal else None
    return moment
