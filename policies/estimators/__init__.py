"""Ways to put a figure on the chance of success: the verified one, and the paper's three."""

from typing import Protocol

from policies.core.chance import Chance, EstimatorName
from policies.core.episode import Episode
from policies.core.parts import Parts
from policies.estimators import introspection, learning, memory, verified
from policies.learning.agent import Solution
from policies.tabular.mdp import Floats


class Estimator(Protocol):
    """An estimator is a module with these three functions."""

    def applies(self, robot: Parts) -> bool:
        """Whether the robot has what this estimator needs."""

    def chance(self, robot: Parts, episode: Episode, action: int) -> Chance | None:
        """The chance of success after the action, or None if it was never seen tried."""

    def table(self, solution: Solution) -> Floats:
        """The same for every state and action, with all moves left, and NaN for None."""


ESTIMATORS: dict[EstimatorName, Estimator] = {
    "verified": verified,
    "memory": memory,
    "learning": learning,
    "introspection": introspection,
}
