"""Agents with memory. Each run keeps its own, so that rollouts played in step share none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Memory(NamedTuple):
    seen: int = 0  # How many of the run's observations the agent has been shown.
    state: Any = None  # What it keeps. None before the first.
    answer: Any = None  # What it made of the last.


def answers(
    runs: Sequence[Any], step: Callable[[list[Any], list[Any]], Sequence[tuple[Any, Any]]]
) -> list[Any]:
    """What the agent makes of each run's present, having been shown every observation just once.

    It is not asked during a move that is named or replayed, and catches up here. `step` takes
    states and observations, and gives a new state and an answer for each.
    """
    while True:
        behind = [run for run in runs if run.memory.seen < len(run.history)]
        if not behind:
            return [run.memory.answer for run in runs]
        before = [run.memory for run in behind]
        shown = [run.history[run.memory.seen] for run in behind]
        for run in behind:
            run.memory = Memory()  # If `step` raises, its state is spoiled and must be rebuilt.
        for index, after in enumerate(step([memory.state for memory in before], shown)):
            behind[index].memory = Memory(before[index].seen + 1, *after)
