"""The paper's Eq. 1: the share of an action's tries that were part of a successful episode."""

import numpy as np

from policies.core.chance import Chance, wilson
from policies.core.episode import Episode
from policies.core.parts import Parts
from policies.learning.agent import Solution
from policies.tabular.mdp import Floats


def applies(robot: Parts) -> bool:
    return robot.records is not None


def chance(robot: Parts, episode: Episode, action: int) -> Chance | None:
    assert robot.records
    tries, successes, _ = robot.records.tally(episode, action)
    if not tries:
        return None
    return Chance(successes / tries, "memory", evidence=tries, interval=wilson(successes, tries))


def table(solution: Solution) -> Floats:
    seen = solution.agent.experience
    return np.where(seen.tries > 0, seen.successes / np.maximum(seen.tries, 1), np.nan)
