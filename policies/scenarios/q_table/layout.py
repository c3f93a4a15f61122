"""Matches a Q-table's rows to a world's states, and its columns to the actions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Action, State
from policies.errors import UserError, unknown
from policies.files.sheet import fold
from policies.tabular.mdp import Floats


@dataclass(frozen=True, eq=False)
class Layout:
    world: str
    states: Sequence[State]  # The rows of the result.
    actions: Sequence[Action]
    # The states that unnamed rows stand for, and their array's shape. Empty if rows must be named.
    order: Sequence[State]
    shape: tuple[int, ...]
    first_action: int = 0
    synonyms: Mapping[Action, Sequence[str]] = field(default_factory=dict)
    needed: NDArray[np.bool_] | None = None  # The rows that a sheet may not leave out.

    def empty(self) -> Floats:
        return np.full((len(self.states), len(self.actions)), np.nan)

    def row(self, label: str) -> int | None:
        """The row of the state that `label` names. None for a cell that is no state, as a wall."""
        name = label if label in self._rows else _plain_state(label)
        if name not in self._rows:
            raise unknown("state", label, self.states)
        return self._rows[name]

    def knows(self, label: str) -> bool:
        return label in self._rows or _plain_state(label) in self._rows

    def column(self, label: str) -> int | None:
        """The action that a heading names, as in `Left`, `Q(left)` or `action_left`."""
        bare = re.sub(r"^(q[ _-]?values?|action|q|a)[ _(\[:.-]+", "", label.strip("# "), flags=re.I)
        return self._columns.get(fold(label), self._columns.get(fold(bare)))

    def columns(self, labels: Sequence[str]) -> dict[int, int] | None:
        """For each action, the place of its heading. None unless every action has just one."""
        named = [(self.column(label), place) for place, label in enumerate(labels)]
        readings = [[(a, p) for a, p in named if a is not None]]
        # Headings such as 0, 1, 2 or Q1, Q2, Q3. Tools count from 0 or from 1.
        numbered = [
            (int(match[1]), place)
            for place, label in enumerate(labels)
            if (match := re.fullmatch(r"(?!unnamed)(?:[#a-z][^\d]*?)?(-?\d{1,4})\W?", label, re.I))
        ]
        readings += [[(n - first, p) for n, p in numbered] for first in (self.first_action, 0, 1)]
        for reading in readings:
            if sorted(action for action, _ in reading) == list(range(len(self.actions))):
                return dict(reading)
        return None

    def from_array(self, source: object, array: NDArray[np.generic]) -> Floats:
        """The table from unlabelled rows, which follow `order`."""
        self.check_shape(source, array.shape)
        values = np.asarray(array, float).reshape(len(self.order), len(self.actions))
        for row, column in np.argwhere(~np.isfinite(values))[:1]:
            raise UserError(
                f"{source} holds {values[row, column]} for state {self.order[row]}, action "
                f"{self.actions[column]!r}. Q-values must be finite. Did training diverge?"
            )
        table = self.empty()
        used = [place for place, state in enumerate(self.order) if self._rows[state] is not None]
        table[[self._rows[self.order[place]] for place in used]] = values[used]
        return table

    def check_shape(self, source: object, shape: tuple[int, ...]) -> None:
        states, actions = len(self.order), len(self.actions)
        if not self.order:
            raise UserError(
                f"{source} does not name its states, and those of {self.world} have no set order. "
                "Use a CSV file with a column of state names, or JSON with a key for each state."
            )
        folds = len(self.shape) == 1 and np.prod(shape[:-1]) == states and shape[-1:] == (actions,)
        if folds or shape in ((states, actions), (*self.shape, actions)):
            return
        found = f"the shape {shape}"
        if len(shape) == 2:
            found = f"{shape[0]:,} rows of {shape[1]:,} values"
        turned = len(shape) == 2 and 0 <= shape[0] - actions <= 1 and 0 <= shape[1] - states <= 1
        cure = "Give a row for each state, a column for each action."
        raise UserError(
            f"{source} has {found}, but {self.world} has {states:,} states and {actions} actions. "
            f"{'Is it transposed?' if turned else cure}"
        )

    @cached_property
    def _rows(self) -> dict[str, int | None]:
        rows = dict.fromkeys(self.order) | {state: n for n, state in enumerate(self.states)}
        return {state.casefold(): row for state, row in rows.items()} | rows

    @cached_property
    def _columns(self) -> dict[str, int]:
        names = {fold(action): n for n, action in enumerate(self.actions)}
        initials = {name[0]: n for name, n in names.items() if name[0].isalpha()}
        other = {
            fold(word): n for n, a in enumerate(self.actions) for word in self.synonyms.get(a, ())
        }
        return (initials if len(initials) == len(names) else {}) | other | names


def _plain_state(label: str) -> str:
    """A state's name from Python's or NumPy's spelling: `(14, 1.0e+01, False)` is 14,10,0."""
    parts = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", label).strip("()[] ").casefold().split(",")
    words = {"false": "0", "true": "1"}
    return ",".join(words.get(part.strip()) or _whole(part.strip()) for part in parts)


def _whole(part: str) -> str:
    try:
        return str(int(float(part))) if float(part).is_integer() else part
    except ValueError:
        return part
