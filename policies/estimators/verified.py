"""The true chance, with the moves that are left: solved exactly, or measured by rollouts."""

from policies.core.chance import Chance
from policies.core.episode import Episode
from policies.core.parts import Parts
from policies.learning.agent import Solution
from policies.tabular.mdp import Floats


def applies(robot: Parts) -> bool:
    return True


def chance(robot: Parts, episode: Episode, action: int) -> Chance:
    return robot.forecaster.chance(episode, (action,))


def table(solution: Solution) -> Floats:
    return solution.solver.chances(solution.move_limit)
