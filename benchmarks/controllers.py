"""Agents for the benchmark of rollouts."""

from collections.abc import Sequence


def swing(observation: Sequence[float]) -> int:
    """Acrobot: twist the way that the joint is turning."""
    return 2 if observation[5] > 0 else 0


def balance(observation: Sequence[float]) -> int:
    """CartPole, for as long as you like."""
    position, speed, angle, spin = observation
    return int(0.05 * position + 0.2 * speed + 2 * angle + spin > 0)
