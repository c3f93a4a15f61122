"""The paper's Eq. 2: a P-value, learned like a Q-value. Its update is in `learning/td.py`."""

import numpy as np

from policies.core.chance import Chance
from policies.core.episode import Episode
from policies.core.parts import Parts
from policies.learning.agent import Solution
from policies.tabular.mdp import Floats


def applies(robot: Parts) -> bool:
    return robot.records is not None


def chance(robot: Parts, episode: Episode, action: int) -> Chance | None:
    assert robot.records
    tries, _, p = robot.records.tally(episode, action)
    if robot.records.by_network:
        return Chance(p, "learning")
    return Chance(p, "learning", evidence=tries) if tries else None


def table(solution: Solution) -> Floats:
    seen = solution.agent.experience
    return seen.p if seen.generalises else np.where(seen.tries > 0, seen.p, np.nan)
