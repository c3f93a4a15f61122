"""Whole episodes from the environment's own starts, with how each one ended."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Any

from .agents import Policy
from .environment import Run
from .replay import Replayer, Trail
from .rollouts import Behaviour, Player


def play(
    replayer: Replayer,
    policy: Policy,
    behaviour: Behaviour,
    seeds: Sequence[int],
    seconds: float,
    look: Callable[[Run], dict[str, Any]],
    tick: Callable[..., None],
) -> list[dict[str, Any]]:
    """They are played in step, for a network's sake. If time runs out, none is given."""
    deadline = time.monotonic() + seconds
    runs = [replayer.replay(Trail(seed, None, ())) for seed in seeds]
    try:
        players = [Player(run, f"new {seeds[n]}", behaviour) for n, run in enumerate(runs)]
        states = [[run.state] for run in runs]
        actions: list[list[int]] = [[] for _ in runs]
        going = list(range(len(runs)))
        while going:
            if time.monotonic() > deadline:
                return []
            predictions = policy([runs[n] for n in going])
            for place, n in enumerate(going):
                tick(None)
                action = players[n].pick(predictions[place])
                players[n].move(action)
                actions[n].append(int(action))
                if runs[n].world.is_discrete:
                    states[n].append(runs[n].state)
            going = [n for n in going if not runs[n].ending]
        return [
            {"seed": seeds[n], "states": states[n], "actions": actions[n], **_end(run, look)}
            for n, run in enumerate(runs)
        ]
    finally:
        for run in runs:
            replayer.release(run)


def _end(run: Run, look: Callable[[Run], dict[str, Any]]) -> dict[str, Any]:
    return {
        "last": look(run),
        "terminated": run.terminated,
        "final_reward": run.reward,
        "total_reward": run.total_reward,
        "info": [str(key) for key in run.info],
    }
