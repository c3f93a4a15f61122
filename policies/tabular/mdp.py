"""A world's known transitions, as flat arrays that compiled loops can read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from policies.core.episode import Action, Ending, State
from policies.errors import UserError, unknown

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Pixels = NDArray[np.float32]

GOES_ON, SUCCESS, FAILURE = range(3)
MOST_TRANSITIONS = 50_000_000
# What is possible never gets a chance below this. So 0 always means impossible, and the loops meet
# no subnormal numbers, which are many times slower.
FLOOR = 1e-150


class Transition(NamedTuple):
    """One outcome of one action. States and actions are given by their positions."""

    source: int
    action: int
    to: int
    probability: float = 1.0
    reward: float = 0.0
    ending: int = GOES_ON
    slipped: bool = False


@dataclass(frozen=True, eq=False)
class TabularMDP:
    """The outcomes of state `s` and action `a` lie at `first[pair]:first[pair + 1]` in the arrays
    from `to` on, where `pair = s * len(actions) + a`. A state with no outcomes is terminal."""

    states: tuple[State, ...]
    actions: tuple[Action, ...]
    start: Floats  # The chance of beginning in each state.
    first: Counts
    to: NDArray[np.int32]
    probability: Floats
    reward: Floats
    ending: NDArray[np.int8]
    slipped: NDArray[np.bool_]
    outlasting: bool = False  # Whether lasting until the move limit is the success.
    # An image for each of the given states, if that is all the agent may know of them.
    view: Callable[[Counts], Pixels] | None = None
    # Gives `entered`, in a world that sends the robot on from some places, as a cliff does.
    passes: Callable[["TabularMDP"], NDArray[np.int32]] | None = None

    @classmethod
    def of(
        cls,
        states: Sequence[State],
        actions: Sequence[Action],
        start: Mapping[int, float],
        transitions: Iterable[Transition] | ArrayLike,
        *,
        outlasting: bool = False,
    ) -> "TabularMDP":
        """From transitions in any order, or an array with a Transition's fields as its columns.

        Equal outcomes are merged, and count as a slip only if they never happen without one.
        """
        rows = transitions if isinstance(transitions, np.ndarray) else list(transitions)  # type: ignore[arg-type]
        table = np.asarray(rows, dtype=float).reshape(-1, len(Transition._fields))
        source, action, to, probability, reward, ending, slipped = table[table[:, 3] > 0].T
        pair = (source * len(actions) + action).astype(np.int64)
        outcome = (pair * len(states) + to.astype(np.int64)) * 3 + ending.astype(np.int64)
        order = np.lexsort((slipped, reward, outcome))
        is_new = np.ones(len(order), bool)
        is_new[1:] = (np.diff(outcome[order]) != 0) | (np.diff(reward[order]) != 0)
        kept = order[is_new]
        merged = np.bincount(np.cumsum(is_new) - 1, probability[order])
        weights = np.bincount(list(start), list(start.values()), len(states))
        return cls(
            states=tuple(states),
            actions=tuple(actions),
            start=weights / weights.sum(),
            first=np.searchsorted(pair[kept], np.arange(len(states) * len(actions) + 1)),
            to=to[kept].astype(np.int32),
            probability=merged / np.bincount(pair[kept], merged)[pair[kept]],
            reward=reward[kept],
            ending=ending[kept].astype(np.int8),
            slipped=slipped[kept].astype(bool),
            outlasting=outlasting,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.states), len(self.actions)

    @cached_property
    def index(self) -> Mapping[State, int]:
        return {state: position for position, state in enumerate(self.states)}

    def row(self, state: State) -> int:
        if state not in self.index:
            raise unknown("state", state, self.states)
        return self.index[state]

    @cached_property
    def live(self) -> NDArray[np.bool_]:
        """Whether each state is one in which the robot has a choice."""
        return np.diff(self.first[:: len(self.actions)]) > 0

    def starts(self, anywhere: bool) -> Floats:
        """The chance of beginning in each state, by the world's own rule or else in any alike."""
        return self.live / self.live.sum() if anywhere else self.start

    def pairs(self) -> Counts:
        """The pair of state and action that each transition belongs to."""
        return np.repeat(np.arange(len(self.first) - 1), np.diff(self.first))

    def entered(self) -> NDArray[np.int32]:
        """The state that each transition steps into. It is nearly always the one it ends in."""
        return self.passes(self) if self.passes else self.to

    def table(self) -> Floats:
        """A row for each transition, with a Transition's fields as its columns."""
        source, action = np.divmod(self.pairs(), len(self.actions))
        rest = self.to, self.probability, self.reward, self.ending, self.slipped
        return np.column_stack((source, action, *rest))

    def with_table(self, table: Floats) -> "TabularMDP":
        """The same states, actions and starts, with other transitions."""
        new = TabularMDP.of(self.states, self.actions, {0: 1}, table, outlasting=self.outlasting)
        return replace(new, start=self.start, view=self.view, passes=self.passes)

    def outcomes(self, state: int, action: int) -> range:
        pair = state * len(self.actions) + action
        return range(self.first[pair], self.first[pair + 1])

    def ending_of(self, outcome: int, *, last: bool) -> Ending | None:
        """How a transition ends the episode, given whether it uses up the last move."""
        if self.ending[outcome] != GOES_ON:
            return "success" if self.ending[outcome] == SUCCESS else "failure"
        if last:
            return "success" if self.outlasting else "timeout"
        return None

    def with_slip(self, slip: float) -> "TabularMDP":
        """The same world, where with chance `slip` a move has another action's outcome."""
        count = len(self.actions)
        if slip == 0 or count == 1:
            return self
        # Number the different outcomes of each state, in the order in which `of` would list them.
        source = self.pairs() // count
        outcome = (source * len(self.states) + self.to) * 3 + self.ending
        order = np.lexsort((self.reward, outcome))
        is_new = np.ones(len(order), bool)
        is_new[1:] = (np.diff(outcome[order]) != 0) | (np.diff(self.reward[order]) != 0)
        kinds = np.bincount(source[is_new], minlength=len(self.states))
        kind = np.empty_like(order)
        kind[order] = np.cumsum(is_new) - 1 - (np.cumsum(kinds) - kinds)[source]
        if (total := int(kinds.sum()) * count) > MOST_TRANSITIONS:
            raise UserError(
                f"With slip, each action can have any other's outcome, so this world would have "
                f"{total:,} transitions. The limit is {MOST_TRANSITIONS:,}. Set `slip` to 0, or "
                "use fewer states or actions."
            )
        from policies.tabular.slipping import mix_outcomes  # Importing numba takes a while.

        first, like, probability, slipped = mix_outcomes(
            self.first, self.probability, self.slipped, kind, kinds, count, float(slip)
        )
        return replace(
            self,
            first=first,
            to=self.to[like],
            probability=probability,
            reward=self.reward[like],
            ending=self.ending[like],
            slipped=slipped,
        )
