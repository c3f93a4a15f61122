"""Why an agent that was made elsewhere almost never succeeds. Cheap causes are put to the test."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from typing import cast

import numpy as np

from policies import agents
from policies.core.episode import Action
from policies.errors import UserError
from policies.gym.episodes import PlayedEpisode, played
from policies.gym.remote_policy import RemotePolicy
from policies.gym.worker.rollouts import Behaviour
from policies.gym.world import GymWorld
from policies.learning.agent import Solution, greedy
from policies.progress import report
from policies.robot import Robot
from policies.scenarios.agent_file import TableSource
from policies.scenarios.q_table.for_scenario import actions_layout, q_table_of

ALMOST_NEVER = 0.05
_CURED = 0.9  # Of the best rate. A misreading that is put right gives the agent that was trained.
_MOST_BACKUPS = 300_000_000  # For all the other readings of a table: a second or two.
_MOST_ORDERS = 720
_EPISODES, _SECONDS = 20, 5.0
_TRIAL_EPISODES, _TRIAL_SECONDS = 6, 3.0
_TASK = "Checking the agent"


@dataclass(frozen=True)
class Cure:
    """Another way to read the Q-table, under which the agent does well."""

    rate: float
    columns: tuple[Action, ...] = ()
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Diagnosis:
    """The rates are with no exploration."""

    rate: float
    best: float | None = None
    episodes: Sequence[PlayedEpisode] = ()  # Those that the rate is from, if it is not exact.
    cures: tuple[Cure, ...] = ()


def diagnose_solved(robot: Robot, solution: Solution, rate: float, best: float) -> Diagnosis | None:
    """For an agent that is far below the best rate. A weak one may be just what was wanted."""
    source, cures = robot.scenario.source, dict[bool, Cure]()
    for cure in (
        _solved_readings(robot, solution, source) if isinstance(source, TableSource) else ()
    ):
        if cures and cure.keys and cure.columns:
            break
        if cure.rate >= _CURED * best:  # In a symmetric world, either key may seem to cure it.
            cures.setdefault(bool(cure.keys), cure)
    found = Diagnosis(rate, best, cures=tuple(cures.values()))
    return found if cures or rate <= ALMOST_NEVER else None


def diagnose_by_play(robot: Robot, world: GymWorld) -> Diagnosis | None:
    """An agent that does well is let off after two successes, so this seldom takes long."""
    key, behaviour = cast(RemotePolicy, robot.policy).agent.key, Behaviour(0, robot.scenario.slip)
    episodes, wins = [], 0
    for episode in played(world, key, behaviour, _EPISODES, min(_SECONDS, world.sampling.seconds)):
        episodes.append(episode)
        if (wins := wins + (episode.ending == "success")) > ALMOST_NEVER * _EPISODES:
            return None
    if not episodes or wins > ALMOST_NEVER * len(episodes):
        return None
    source = robot.scenario.source
    cure = (
        _played_cure(robot, world, source, behaviour) if isinstance(source, TableSource) else None
    )
    return Diagnosis(wins / len(episodes), episodes=episodes, cures=(cure,) if cure else ())


def _solved_readings(robot: Robot, solution: Solution, source: TableSource) -> Iterator[Cure]:
    """The simplest first: other keys, then other columns, then both."""
    from policies.tabular.solver import Solver  # Importing numba takes a while.

    scenario, limit = robot.scenario, robot.move_limit
    mdp = scenario.world.mdp.with_slip(scenario.slip)
    tables = {(): solution.agent.q} | dict(_with_other_keys(robot, source))
    readings = [(keys, order) for order in _orders(robot) for keys in tables][1:]
    readings.sort(key=lambda reading: bool(reading[0]) and reading[1] != tuple(sorted(reading[1])))
    for keys, order in readings[: _MOST_BACKUPS // (len(mdp.to) * max(limit or 1000, 100))]:
        report(_TASK, None)
        choice = greedy(np.nan_to_num(np.asarray(tables[keys])[:, order]))
        yield Cure(Solver(mdp, choice, limit).from_start(), _columns(robot, source, order), keys)


def _with_other_keys(
    robot: Robot, source: TableSource
) -> Iterator[tuple[tuple[str, ...], np.ndarray]]:
    for keys in (("row", "column"), ("x", "y")) if robot.world.size else ():
        try:
            yield keys, q_table_of(robot.scenario, source.with_keys(keys))
        except UserError:  # The table does not fit the world that way.
            continue


def _played_cure(
    robot: Robot, world: GymWorld, source: TableSource, behaviour: Behaviour
) -> Cure | None:
    deadline = time.monotonic() + _TRIAL_SECONDS
    for order in islice(_orders(robot), 1, None):
        if (left := deadline - time.monotonic()) <= 0:
            break
        settings = agents.table_settings(robot.scenario, world, source, order)
        world.worker.call("load_agent", key="on trial", **settings)
        trial = played(world, "on trial", behaviour, _TRIAL_EPISODES, left)
        if sum(each.ending == "success" for each in trial) >= _TRIAL_EPISODES - 1:
            trial = played(world, "on trial", behaviour, _EPISODES, _SECONDS)
            if wins := [each.ending == "success" for each in trial]:
                return Cure(float(np.mean(wins)), _columns(robot, source, order))
    return None


def _orders(robot: Robot) -> list[tuple[int, ...]]:
    """For each action, the action whose values it might really have. The first changes nothing."""
    return list(islice(permutations(range(len(robot.actions))), _MOST_ORDERS))


def _columns(robot: Robot, source: TableSource, order: tuple[int, ...]) -> tuple[Action, ...]:
    """What the file's `columns` would have to say. Nothing, if they are as they were read."""
    if order == tuple(sorted(order)):
        return ()
    really = {robot.actions[read]: robot.actions[action] for action, read in enumerate(order)}
    return tuple(really[read] for read in actions_layout(robot.scenario, source.section).actions)
