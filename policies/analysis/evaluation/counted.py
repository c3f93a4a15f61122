"""An evaluation from whole runs, played in the worker or read from a log."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median
from typing import cast

import numpy as np

from policies.analysis.evaluation.findings import MOST_LISTED, Evaluation, Mark, WayToFail
from policies.core.chance import Chance, wilson
from policies.core.episode import Action, Ending, State
from policies.errors import UserError
from policies.gym.episodes import PlayedEpisode, played
from policies.gym.remote_policy import RemotePolicy
from policies.gym.world import GymWorld
from policies.logs.log import ENDINGS, Log
from policies.robot import Robot

_ALLOWANCES = 6  # An evaluation may take as long as this many chances.
_MOST_MARKS = 3
_LEAST_LIFT, _LEAST_SHARE = 0.3, 0.7

End = tuple[Ending, State | None, Action | None]


def by_rollouts(robot: Robot, world: GymWorld) -> Evaluation:
    policy, sampling = cast(RemotePolicy, robot.policy), world.sampling
    seconds = _ALLOWANCES * sampling.seconds
    episodes = list(played(world, policy.agent.key, policy.behaviour, sampling.count, seconds))
    if not episodes:
        raise UserError(
            f"No episode of {robot.scenario.name} ended within {seconds:g} seconds. Raise "
            "`rollouts.seconds` in the scenario file, or lower its `move_limit`."
        )
    count = len(episodes)

    def chance(times: int) -> Chance:
        return Chance(times / count, "verified", evidence=count, interval=wilson(times, count))

    ended = {ending: [e for e in episodes if e.ending == ending] for ending in ENDINGS}
    if world.description.is_discrete:
        ways = _commonest(Counter(_end_of(episode, world) for episode in episodes), chance)
    else:
        seen = {end: [world.features_of(e.last) for e in each] for end, each in ended.items()}
        ways = tuple(
            WayToFail(
                ending,
                chance(len(each)),
                marks=_marks(seen[ending], seen["success"]),
                moves=median(len(episode.actions) for episode in each),
            )
            for ending, each in sorted(ended.items(), key=lambda item: -len(item[1]))
            if each and ending != "success"
        )
    lengths = [len(episode.actions) for episode in ended["success"]]
    endings = {ending: chance(len(each)) for ending, each in ended.items()}
    moves = fmean(lengths) if lengths else None
    return Evaluation(robot, "rollouts", endings, moves, ways, episodes=episodes)


def by_records(robot: Robot, log: Log) -> Evaluation:
    def chance(times: int) -> Chance:
        interval = wilson(times, log.runs)
        return Chance(times / log.runs, "memory", False, log.runs, interval, runs=log.runs)

    if not log.runs:
        raise UserError("No run has been recorded to its end yet, so there is none to evaluate.")
    ends = Counter[End](
        ("failure", move.before, move.action)
        if move.ending == "failure"
        else ("timeout", move.after, None)
        for move in map(log.move, (log.first[1:][~log.succeeded] - 1).tolist())
    )
    times = np.bincount(log.endings, minlength=len(ENDINGS)).tolist()
    lengths = np.diff(log.first)[log.succeeded]
    moves = float(lengths.mean()) if len(lengths) else None
    endings = dict(zip(ENDINGS, map(chance, times), strict=True))
    return Evaluation(robot, "records", endings, moves, _commonest(ends, chance))


def _end_of(episode: PlayedEpisode, world: GymWorld) -> End:
    if episode.ending == "failure":
        return "failure", episode.states[-2], world.actions[episode.actions[-1]]
    return episode.ending, episode.states[-1], None


def _commonest(ends: Counter[End], chance: Callable[[int], Chance]) -> tuple[WayToFail, ...]:
    bad = [(end, times) for end, times in ends.most_common() if end[0] != "success"]
    return tuple(WayToFail(end[0], chance(times), *end[1:]) for end, times in bad[:MOST_LISTED])


def _marks(
    ends: Sequence[Mapping[str, str]], successes: Sequence[Mapping[str, str]]
) -> tuple[Mark, ...]:
    """What holds at most of these ends, and at clearly fewer of the successful ones."""
    here, there = (Counter(p for each in runs for p in each.items()) for runs in (ends, successes))
    lifts = {pair: n / len(ends) - there[pair] / max(len(successes), 1) for pair, n in here.items()}
    return tuple(
        Mark(*pair, here[pair] / len(ends))
        for pair in sorted(lifts, key=lambda pair: -lifts[pair])
        if lifts[pair] >= _LEAST_LIFT and here[pair] >= _LEAST_SHARE * len(ends)
    )[:_MOST_MARKS]
