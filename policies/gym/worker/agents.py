"""Agents as functions from some runs to what the agent makes of each."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .controls import Control, Played, Points
from .fault import Fault


class Prediction(NamedTuple):
    choice: Sequence[float]  # Its chance of picking each action, before exploration is added.
    q: Sequence[float | None] | None = None  # None in the list: never tried.
    # Where actions are continuous: for each named point, the agent's own action near it, if any.
    values: Sequence[Sequence[float] | None] | None = None
    legal: Sequence[bool] | None = None  # Which actions are possible, if there is a mask.
    ranks: Sequence[float] | None = None  # Without Q-values: higher for what it would sooner do.

    def possible(self, allowed: Sequence[int] = ()) -> Sequence[int]:
        """The actions that exploration picks among: the legal ones, and if it can, the allowed."""
        if not self.legal:
            return allowed or range(len(self.choice))
        legal = [action for action, is_legal in enumerate(self.legal) if is_legal]
        return [action for action in legal if action in allowed] or legal

    def exactly(self, position: int) -> Played:
        """What the agent carries out when it picks that action."""
        value = self.values and self.values[position]
        return Control(position, tuple(value)) if value else position


if TYPE_CHECKING:  # Python 3.7 cannot evaluate this.
    # Takes runs, many at once for a network's sake.
    Policy = Callable[[Sequence[Any]], Sequence[Prediction]]
else:
    Policy = Callable


def greedy(values: Sequence[float]) -> list[float]:
    top = max(values)
    share = 1 / sum(value == top for value in values)
    return [share if value == top else 0.0 for value in values]


def from_table(rows: dict[str, list[float | None]], actions: int) -> Policy:
    """An action that was never tried ranks at 0, where learning starts."""
    known = {state: Prediction(greedy([q or 0.0 for q in row]), row) for state, row in rows.items()}
    unknown = Prediction([1 / actions] * actions, [None] * actions)
    return lambda runs: [known.get(run.state, unknown) for run in runs]


def of_probabilities(row: Sequence[float], sample: bool) -> Prediction:
    total = sum(row)
    return Prediction([share / total for share in row] if sample else greedy(row), ranks=row)


def of_controls(draws: Any, points: Points) -> list[Prediction]:
    """For each run, one continuous action, or several that were drawn independently.

    Picking a point by its share of the draws, and then the first draw near it, is itself a draw.
    """
    draws = points.numpy.asarray(draws, float)
    distances = points.distances(draws)
    nearest, ranks = distances.argmin(-1).tolist(), (-distances.mean(1)).tolist()
    positions, draws = range(len(points.values)), draws.tolist()
    return [
        Prediction(
            [near.count(n) / len(near) for n in positions],
            values=[draws[i][near.index(n)] if n in near else None for n in positions],
            ranks=ranks[i],
        )
        for i, near in enumerate(nearest)
    ]


def masked(policy: Policy) -> Policy:
    """The agent among the actions that the environment's mask allows."""

    def possible(prediction: Prediction, run: Any) -> Prediction:
        legal = run.legal
        if not (prediction.q or prediction.ranks or legal[prediction.choice.index(1.0)]):
            raise Fault(
                f"In state {run.state}, the agent chose a move that the action mask rules out. "
                "Have it return `q_values` or `probabilities`, to which the mask is applied, or "
                "put `action_masks: false` under `world`."
            )
        return _among(prediction, legal)._replace(legal=legal)

    return lambda runs: [possible(one, runs[i]) for i, one in enumerate(policy(runs))]


def restricted(policy: Policy, count: int, allowed: Sequence[int], at_random: bool) -> Policy:
    """The agent among the allowed actions. Where none of them is possible, among those that are."""
    if not (allowed or at_random):
        return policy
    wanted = [not allowed or action in allowed for action in range(count)]
    is_unasked = at_random or len(allowed) == 1

    def narrowed(prediction: Prediction, legal: Sequence[bool] | None) -> Prediction:
        mask = [is_legal and wanted[n] for n, is_legal in enumerate(legal)] if legal else wanted
        if not any(mask):
            return prediction
        if is_unasked:
            return Prediction(greedy(mask), legal=legal)
        return _among(prediction, mask)._replace(q=None)

    def narrowing(runs: Sequence[Any]) -> Sequence[Prediction]:
        if is_unasked and not runs[0].legal:
            return [Prediction(greedy(wanted))] * len(runs)
        return [narrowed(prediction, prediction.legal) for prediction in policy(runs)]

    return narrowing


def _among(prediction: Prediction, mask: Sequence[bool]) -> Prediction:
    """By its remaining choices, or else by its next best."""
    left = [share * mask[action] for action, share in enumerate(prediction.choice)]
    total = sum(left)
    if total:
        return prediction._replace(choice=[share / total for share in left])
    ranks = prediction.q or prediction.ranks or [0.0] * len(mask)
    return prediction._replace(
        choice=greedy([(rank or 0.0) if mask[n] else -math.inf for n, rank in enumerate(ranks)])
    )
