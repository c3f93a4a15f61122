"""Where the rest of a run is spent, and where it fails. Each costs one walk through the world."""

from typing import NamedTuple

import numpy as np

from policies.analysis.performance import solution_of
from policies.core.episode import Episode, State
from policies.core.suppositions import unfinished
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, Floats, TabularMDP


class Failures(NamedTuple):
    """The chances of failing by a move from each state, and into each. The likeliest come first."""

    sources: dict[State, float]
    hazards: dict[State, float]


def expected_visits(robot: Robot, episode: Episode) -> dict[State, float]:
    """The mean number of moves that it will make from each state. The highest comes first."""
    return _ranked(*_visits(robot, episode))


def failures(robot: Robot, episode: Episode) -> Failures:
    mdp, visits = _visits(robot, episode)
    behaviour = solution_of(robot).behaviour.ravel()
    fatal = np.flatnonzero(mdp.ending == FAILURE)
    pairs = mdp.pairs()[fatal]
    sources = pairs // len(mdp.actions)
    chances = visits[sources] * behaviour[pairs] * mdp.probability[fatal]
    sums = (np.bincount(rows, chances, len(visits)) for rows in (sources, mdp.entered()[fatal]))
    return Failures(*(_ranked(mdp, each.astype(float)) for each in sums))


def _visits(robot: Robot, episode: Episode) -> tuple[TabularMDP, Floats]:
    solution = solution_of(robot)
    here = {solution.mdp.row(unfinished(episode).state): 1.0}
    return solution.mdp, solution.solver.visits(here, robot.moves_left(episode))


def _ranked(mdp: TabularMDP, values: Floats) -> dict[State, float]:
    rows = np.argsort(-values.round(12), kind="stable")[: np.count_nonzero(values)]
    return {mdp.states[row]: float(values[row]) for row in rows if values[row]}
