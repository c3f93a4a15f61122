"""State-based reasons: which feature of a state accounts for a choice, or for an outcome."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Action, State
from policies.core.policy_table import CHANGES_NOTHING, FAILS, PolicyTable

Rows = NDArray[np.bool_]
# Pairs of a feature and a value, of which any may hold. Most have one: (("east", "sea"),).
Condition = tuple[tuple[str, str], ...]

_LEAST_LIFT = 0.2  # How much more often a thing must happen with the feature than without.


@dataclass(frozen=True)
class Reason:
    """A feature that matters: in the most similar states without it, things go otherwise."""

    condition: Condition
    changes: Literal["choice", "outcome"]
    witness: State | None  # One of those states. None if the agent was asked about made-up ones.
    instead: Action | None = None  # What it then chose most often.


class FeatureIndex:
    """A policy table, indexed for comparing states. Only the given conditions become reasons."""

    def __init__(
        self, table: PolicyTable, actions: Sequence[Action], conditions: Iterable[Condition]
    ) -> None:
        self.complete, self.size = table.complete, len(table.states)
        self._table, self._actions = table, list(actions)
        self._row = lru_cache(1024)(self._find)  # A question needs one or two of a million.
        self._codes = np.zeros((len(table.features), self.size), dtype=np.int32)
        holding: dict[tuple[str, str], tuple[int, int]] = {}
        for feature, (name, column) in enumerate(table.features.items()):
            values = column.tolist()  # Sorting them, as `np.unique` does, is far slower.
            codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
            self._codes[feature] = np.fromiter(map(codes.__getitem__, values), np.int32, self.size)
            holding.update(((name, value), (feature, code)) for value, code in codes.items())

        def rows_with(pair: tuple[str, str]) -> Rows:
            feature, code = holding.get(pair, (0, -1))
            return self._codes[feature] == code

        self.conditions: dict[Condition, Rows] = {  # The states in which each holds.
            condition: np.any([rows_with(pair) for pair in condition], axis=0)
            for condition in conditions
        }

    def chooses(self, action: Action) -> Rows:
        return self._table.best[:, self._actions.index(action)]

    def states_where(self, rows: Rows) -> tuple[State, ...]:
        return tuple(self._table.states[row] for row in np.flatnonzero(rows))

    def differences(self, state: State) -> dict[State, int]:
        """In how many features each state differs from this one. Empty if it has no row."""
        if (row := self._row(state)) is None:
            return {}
        counts = (self._codes != self._codes[:, [row]]).sum(axis=0)
        return dict(zip(self._table.states, counts.tolist(), strict=True))

    def avoids(self, state: State, action: Action) -> bool:
        return (row := self._row(state)) is not None and not self.chooses(action)[row]

    def _find(self, state: State) -> int | None:
        try:
            return self._table.states.index(state)
        except ValueError:
            return None

    def reason_for(self, state: State, action: Action) -> Reason | None:
        """What makes `action` the robot's first choice in `state`."""
        return self._reason(state, action, self.chooses(action), "choice")

    def reason_against(self, state: State, foil: Action) -> Reason | None:
        """What makes `foil` fail, or achieve nothing, in `state`."""
        effects = self._table.effect[:, self._actions.index(foil)]
        row = self._row(state)
        if row is None or effects[row] not in (FAILS, CHANGES_NOTHING):
            return None
        return self._reason(state, foil, effects == effects[row], "outcome")

    def _reason(
        self, state: State, action: Action, happens: Rows, changes: Literal["choice", "outcome"]
    ) -> Reason | None:
        """The feature of `state` that best predicts `happens`, among those that it hinges on.

        Features seldom vary one at a time, so "change this feature" means "go to the nearest real
        states that lack it". That alone would credit any feature that borders on a change, so the
        feature must also predict the event over the whole world. Of features that predict it
        equally well, one named after the action is the more direct.
        """
        row = self._row(state)
        if row is None or not self.complete or not happens[row]:
            return None
        distance = (self._codes != self._codes[:, [row]]).sum(axis=0)
        found: list[tuple[tuple[float, bool], Reason]] = []
        for condition, holds in self.conditions.items():
            if not holds[row] or holds.all():
                continue
            nearest = ~holds & (distance == distance[~holds].min())
            changed = nearest & ~happens
            lift = happens[holds].mean() - happens[~holds].mean()
            if 2 * changed.sum() >= nearest.sum() and lift >= _LEAST_LIFT:
                witness = self._table.states[int(changed.argmax())]
                direct = condition[-1][0] == action
                found.append(((round(lift, 9), direct), Reason(condition, changes, witness)))
        return max(found, key=lambda pair: pair[0])[1] if found else None
