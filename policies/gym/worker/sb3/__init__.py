"""Models of Stable-Baselines3 and sb3-contrib."""

from .agent import load

__all__ = ["load"]
