"""How an agent is to learn: the `train` section of a scenario file."""

from dataclasses import dataclass
from typing import Literal

MOST_EPISODES = 10**9
MOST_MOVES = 100_000

Algorithm = Literal["sarsa", "q-learning"]
Selection = Literal["epsilon-greedy", "softmax"]


@dataclass(frozen=True)
class TrainingConfig:
    # A file cannot ask for value iteration. `tuning` falls back on it.
    algorithm: Algorithm | Literal["value-iteration"] = "sarsa"
    selection: Selection = "epsilon-greedy"
    episodes: int = 20_000
    seed: int = 0
    gamma: float = 0.9
    epsilon: float = 0.1
    temperature: float = 0.25
    # The step size is min(alpha, n ** -alpha_decay) at a pair's nth try, so 0 keeps it constant.
    alpha: float = 0.3
    alpha_decay: float = 0.6
    move_limit: int = 1000
    random_starts: bool = False  # Begin anywhere, so that it learns parts it would seldom reach.
