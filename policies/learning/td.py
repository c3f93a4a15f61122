"""The temporal-difference rules that every learner shares: the compiled loop, the network, and the
worker. The worker imports this file in the user's interpreter, so it keeps to Python 3.7 and
imports nothing. The targets take numbers or arrays alike."""

from __future__ import annotations

from typing import Any


def step_size(tries: int, alpha: float, decay: float) -> float:
    """How far a value moves toward its target at the pair's nth try."""
    return min(alpha, tries**-decay)


def q_target(reward: Any, gamma: float, q_next: Any, terminated: Any) -> Any:
    """SARSA's target if `q_next` is that of the next action, and Q-learning's if it is the highest.

    Running out of moves is no property of the state, so it does not count as `terminated`.
    """
    return reward + gamma * q_next * (1 - terminated)


def p_target(p_next: Any, over: Any, succeeded: Any) -> Any:
    """The target of the paper's Eq. 2: SARSA with no discount, and success as the only reward.

    Running out of moves does settle whether the episode succeeded, so it counts as `over`.
    """
    return over * succeeded + (1 - over) * p_next
