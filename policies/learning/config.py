"""How an agent is to learn: the `train` section of a scenario file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from policies.files.yaml import Node

MOST_EPISODES = 10**9
MOST_MOVES = 100_000

Algorithm = Literal["sarsa", "q-learning"]
Selection = Literal["epsilon-greedy", "softmax"]


@dataclass(frozen=True)
class TrainingConfig:
    algorithm: Algorithm = "sarsa"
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


_READERS: dict[str, Callable[[Node], Any]] = {
    "algorithm": lambda node: node.choice("algorithm", get_args(Algorithm)),
    "selection": lambda node: node.choice("selection", get_args(Selection)),
    "episodes": lambda node: node.integer(1, MOST_EPISODES),
    "seed": lambda node: node.integer(0, 2**31 - 1),
    "gamma": lambda node: node.number(0, 1),
    "epsilon": lambda node: node.number(0, 1),
    "temperature": lambda node: node.number(1e-6, 1e6),
    "alpha": lambda node: node.number(1e-9, 1),
    "alpha_decay": lambda node: node.number(0, 1),
    "move_limit": lambda node: node.integer(1, MOST_MOVES),
    "random_starts": Node.flag,
}


def read_training(
    section: Node | None, move_limit: int | None, random_starts: bool = False
) -> TrainingConfig:
    """Unless the file says otherwise, episodes in training are as long as those in play."""
    given = section.fields(optional=tuple(_READERS)) if section else {}
    defaults = TrainingConfig(
        move_limit=move_limit or TrainingConfig.move_limit, random_starts=random_starts
    )
    return replace(defaults, **{key: _READERS[key](node) for key, node in given.items()})
