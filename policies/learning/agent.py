"""An agent as tables, with a row for each state and a column for each action."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from policies.learning.config import TrainingConfig
from policies.tabular.mdp import Counts, Floats, TabularMDP

if TYPE_CHECKING:  # It imports numba, which takes a while.
    from policies.tabular.solver import Solver


@dataclass(frozen=True, eq=False)
class Experience:
    """What the paper's estimators gathered while the agent learned, or was watched."""

    tries: Counts  # T_t of Eq. 1.
    successes: Counts  # T_s of Eq. 1.
    p: Floats  # The P-values of Eq. 2.
    episodes: int
    # What they saw, so that an audit can be fair to them: the last policy, and the move limit.
    policy: Floats
    move_limit: int
    seed: int = 0
    generalises: bool = False  # Whether a network gave `p`, so that untried moves have one too.

    @property
    def steps(self) -> int:
        return int(self.tries.sum())


@dataclass(frozen=True, eq=False)
class Agent:
    choice: Floats  # Its chance of picking each action, before exploration is added.
    q: Floats | None  # NaN where it never tried the action.
    experience: Experience
    training: TrainingConfig | None = None  # What gave it, if it learned from known transitions.
    tuned: bool = False  # Whether it is the best that `tuning` found.


@dataclass(frozen=True, eq=False)
class Solution:
    """An agent as it plays in a world with known transitions, with the solver of its chances."""

    mdp: TabularMDP
    agent: Agent
    behaviour: Floats  # Its chance of picking each action, exploration included.
    solver: "Solver"
    move_limit: int | None
    total_reward: float


def greedy(q: Floats) -> Floats:
    """The policy that picks the highest value, and at random among ties."""
    best = q == q.max(axis=-1, keepdims=True)
    return best / best.sum(axis=-1, keepdims=True)


def exploring(choice: Floats, explore: float) -> Floats:
    """The policy that follows `choice`, but with chance `explore` picks any action at random."""
    return (1 - explore) * choice + explore / choice.shape[-1]


def behaviour(q: Floats, training: TrainingConfig) -> Floats:
    """The policy that an agent with these values follows while it learns."""
    if training.selection == "epsilon-greedy":
        return exploring(greedy(q), training.epsilon)
    weights = np.exp((q - q.max(axis=-1, keepdims=True)) / training.temperature)
    return weights / weights.sum(axis=-1, keepdims=True)
