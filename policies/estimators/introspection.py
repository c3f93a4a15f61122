"""The paper's Eq. 3: a chance converted from the Q-value by a formula."""

import numpy as np
from numpy.typing import ArrayLike

from policies.core.chance import Chance
from policies.core.episode import Episode
from policies.core.parts import Parts
from policies.learning.agent import Solution
from policies.tabular.mdp import Floats


def introspect(q: ArrayLike, total_reward: float) -> Floats:
    """It reaches 0 at a hundredth of the total reward, and stays 0 for any Q below that."""
    return np.log10(np.clip(np.divide(q, total_reward), 0.01, 1)) / 2 + 1


def applies(robot: Parts) -> bool:
    return robot.policy.has_q


def chance(robot: Parts, episode: Episode, action: int) -> Chance | None:
    values = robot.policy.predict(episode).q
    if values is None or (q := values[action]) is None:
        return None
    records = robot.records
    tries = records.tally(episode, action).tries if records and records.beside_q else 0
    return Chance(float(introspect(q, robot.total_reward)), "introspection", evidence=tries or None)


def table(solution: Solution) -> Floats:
    q = solution.agent.q
    return (
        np.full(solution.mdp.shape, np.nan) if q is None else introspect(q, solution.total_reward)
    )
