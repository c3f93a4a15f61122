"""The paper's three estimates of the chance of success, from the numbers that an agent holds."""

import math

import numpy as np
from numpy.typing import ArrayLike

from policies.core.chance import Chance, EstimatorName
from policies.learning.agent import Agent
from policies.tabular.mdp import Floats

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which keeps a width at 0% and 100%."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return (centre - half if successes else 0.0, centre + half if successes < trials else 1.0)


def from_memory(successes: int, tries: int) -> Chance | None:
    """Eq. 1: the share of this move's tries that were part of a successful episode."""
    if not tries:
        return None
    return Chance(successes / tries, "memory", evidence=tries, interval=wilson(successes, tries))


def from_learning(p: float, tries: int) -> Chance | None:
    """The P-value that Eq. 2 learned."""
    return Chance(p, "learning", evidence=tries) if tries else None


def introspect(q: ArrayLike, total_reward: float) -> Floats:
    """Eq. 3. It reaches 0 at a hundredth of the total reward, and stays 0 for any Q below."""
    return np.log10(np.clip(np.divide(q, total_reward), 0.01, 1)) / 2 + 1


def from_introspection(
    q: float | None, total_reward: float, tries: int | None = None
) -> Chance | None:
    if q is None:
        return None
    return Chance(float(introspect(q, total_reward)), "introspection", evidence=tries)


def estimates(agent: Agent, estimator: EstimatorName, total_reward: float) -> Floats:
    """One of the three estimates for every state and action at once. NaN where it has none."""
    seen = agent.experience
    if estimator == "introspection" and agent.q is not None:
        return introspect(agent.q, total_reward)
    if estimator == "learning" and seen and seen.generalises:
        return seen.p
    if estimator in ("memory", "learning") and seen:
        values = seen.p if estimator == "learning" else seen.successes / np.maximum(seen.tries, 1)
        return np.where(seen.tries > 0, values, np.nan)
    return np.full(agent.choice.shape, np.nan)
