"""Matches a Q-table's rows to a world's states, and its columns to the actions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Action, State
from policies.errors import UserError, unknown
from policies.files.sheet import fold
from policies.tabular.mdp import Floats

NAME_COLUMNS = (
    "To say which action each column is for, list them under `columns`, beside `q_table`."
)
CELL = ("row", "column")
_AXES = {"y": "row", "r": "row", "x": "column", "col": "column", "c": "column"}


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
    axes: tuple[str, ...] = ()  # A name for each axis of `shape`, if it has several.
    # Whether a label holds a position on each axis, as (row, column) does, and not a name.
    by_position: bool = False
    keys: tuple[int, ...] = ()  # Else, if they are in another order: where each part of a name is.
    keys_given: bool = False
    columns_given: bool = False  # Whether `actions` are in an order that the scenario file gives.

    def empty(self) -> Floats:
        return np.full((len(self.states), len(self.actions)), np.nan)

    def row(self, label: str) -> int | None:
        """The row of the state that `label` names. None for a cell that is no state, as a wall."""
        if (name := self._name(label)) in self._rows:
            return self._rows[name]
        error = unknown("state", label, self.states)
        if label.count(",") + 1 == len(self.axes) and not self.keys_given:
            keys = ", ".join(self.axes)
            error = UserError(f"{error} If its parts are {keys}, add `keys: [{keys}]` to `agent`.")
        raise error

    def knows(self, label: str) -> bool:
        return self._name(label) in self._rows

    def axes_named(self, names: Sequence[str]) -> tuple[int, ...] | None:
        """The axis that each name means. None unless they name each axis once."""
        own = [fold(axis) for axis in self.axes]
        meant = [fold(n) if fold(n) in own else _AXES.get(fold(n), "") for n in names]
        return tuple(map(own.index, meant)) if own and sorted(meant) == sorted(own) else None

    def has_axis(self, name: str) -> bool:
        return bool({fold(name), _AXES.get(fold(name))} & set(map(fold, self.axes)))

    def keyed(self, axes: tuple[int, ...]) -> "Layout":
        """For a table whose labels and axes give the parts of a state in this order."""
        order = np.array(self.order, object).reshape(self.shape).transpose(axes)
        return replace(
            self,
            order=order.ravel().tolist(),
            shape=order.shape,
            axes=tuple(self.axes[axis] for axis in axes),
            by_position=set(self.axes) == set(CELL),
            keys=tuple(axes.index(axis) for axis in self.keys or range(len(axes))),
            keys_given=True,
        )

    def _name(self, label: str) -> str:
        parts = _plain_state(label).split(",") if self.keys else []
        if not parts or len(parts) != len(self.axes):
            return label if label in self._rows else _plain_state(label)
        if not self.by_position:
            return ",".join(parts[place] for place in self.keys)
        sizes = zip(parts, self.shape, strict=True)
        if all(part.isdecimal() and int(part) < size for part, size in sizes):
            return self.order[int(parts[0]) * self.shape[1] + int(parts[1])]
        return ",".join(parts[place] for place in reversed(self.keys))  # Off a grid, as x,y.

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
        numbered = len(self.shape) == 1 or not (self.keys_given or "," in self.order[0])
        folds = numbered and np.prod(shape[:-1]) == states and shape[-1:] == (actions,)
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
