"""Evaluates a robot by whichever of its parts can tell, and finds a run for each way to end."""

import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat

import numpy as np

from policies.analysis.evaluation import counted, solved
from policies.analysis.evaluation.findings import Evaluation
from policies.core.episode import Action, Ending, Episode
from policies.logs.log import ENDINGS
from policies.progress import report
from policies.robot import Robot

_MOST_SEEDS = 300
_LONGEST_EXAMPLE = 2000
_SECONDS_FOR_AN_EXAMPLE = 5.0
_RAREST_EXAMPLE = 0.002


def evaluate(robot: Robot) -> Evaluation:
    if robot.solution:
        found = solved.evaluate(robot, robot.solution)
    elif robot.log:
        found = counted.by_records(robot, robot.log)
    else:
        assert robot.scenario.rollout_world
        found = counted.by_rollouts(robot, robot.scenario.rollout_world)
    examples = (_example(found, ending) for ending in ENDINGS)
    return replace(found, examples=tuple(filter(None, examples)))


def _seeds(found: Evaluation, ending: Ending) -> Iterable[int]:
    """Those that may end so. Of runs that are known to, one of middling length comes first."""
    if found.basis == "exact":
        return range(_MOST_SEEDS if found.endings[ending].probability >= _RAREST_EXAMPLE else 0)
    if log := found.robot.log:
        runs = np.flatnonzero(log.endings == ENDINGS.index(ending))
        seeds = runs[np.argsort(np.diff(log.first)[runs], kind="stable")].tolist()
    else:
        by_length = sorted(found.episodes, key=lambda episode: len(episode.actions))
        seeds = [episode.seed for episode in by_length if episode.ending == ending]
    return seeds[len(seeds) // 2 :]


def _example(found: Evaluation, ending: Ending) -> Episode | None:
    """It is played as in a conversation, so `--seed` shows the same run there.

    A conversation draws other random moves than the worker did. Where that gives another ending,
    the worker's moves are commanded instead.
    """
    robot, deadline = found.robot, time.monotonic() + _SECONDS_FOR_AN_EXAMPLE
    for seed in _seeds(found, ending):
        plans: list[Iterable[Action | None]] = [repeat(None, _LONGEST_EXAMPLE)]
        if found.episodes:
            plans.append(robot.actions[n] for n in found.episodes[seed].actions[:_LONGEST_EXAMPLE])
        for plan in plans:
            if (episode := _played(robot, seed, plan)).ending == ending:
                return episode
        if time.monotonic() > deadline:
            break
    return None


def _played(robot: Robot, seed: int, plan: Iterable[Action | None]) -> Episode:
    episode = robot.begin(seed)
    for action in plan:
        if episode.ending or (action and not robot.is_legal(episode, action)):
            break
        report("Finding example runs", None)
        episode = episode.then(robot.move(episode, action))
    return episode
