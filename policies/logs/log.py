"""The recorded runs of a robot, as columns with a row for each move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Action, Ending, Episode, Move, State
from policies.errors import UserError, unknown
from policies.logs.column import Codes, Column

ENDINGS: tuple[Ending, ...] = get_args(Ending)
REQUIRED = ("episode", "state", "action", "next_state", "ending")
_MOST_VALUES = 20  # A column with more, such as the time, is a measurement and gets no clauses.

Rows = NDArray[np.intp]
Blame = Callable[[int, str], UserError]  # The error for a problem with the row of that number.


class LoggedMove(NamedTuple):
    episode: str
    state: State
    action: Action
    next_state: State
    ending: Ending | None = None
    features: Mapping[str, str] = MappingProxyType({})  # As they were before the move.


@dataclass(frozen=True, eq=False)
class Log:
    """Finished runs, one after another. It never changes, so threads and caches can share it."""

    state: Column  # Its names are all the states, those in which runs end included.
    action: Column  # Its names are all the actions, the untried included.
    after: Codes  # Among the names of `state`.
    features: Mapping[str, Column]
    first: Rows  # The row at which each run begins, and then the number of rows.
    endings: Codes  # For each run, a position in ENDINGS.
    run_names: Column
    unfinished: int = 0  # The runs that were left out, because they have no ending.

    @classmethod
    def of(cls, moves: Iterable[LoggedMove], actions: Sequence[Action] = ()) -> "Log":
        """Runs may be interleaved. With no `actions`, they are those that the moves name."""
        rows = list(moves)
        columns = [Column.of(getattr(row, name) or "" for row in rows) for name in REQUIRED]
        names = dict.fromkeys(name for row in rows for name in row.features)
        features = {n: Column.of(row.features.get(n, "") for row in rows) for n in names}

        def blame(row: int, problem: str) -> UserError:
            return UserError(f"In the run {rows[row].episode!r}: {problem}")

        return gathered(columns, features, actions, blame)

    def plus(self, moves: Iterable[LoggedMove]) -> "Log":
        """A log that has these runs too."""
        new = Log.of(moves, self.actions)
        state = self.state.then(new.state)
        recoded = np.array([state.index[name] for name in new.states], np.int32)

        def feature(log: Log, name: str) -> Column:
            return log.features.get(name) or Column.blank(len(log.state))

        return Log(
            state=state,
            action=self.action.then(new.action),
            after=np.concatenate((self.after, recoded[new.after])),
            features={
                name: feature(self, name).then(feature(new, name))
                for name in {**self.features, **new.features}
            },
            first=np.concatenate((self.first, new.first[1:] + self.first[-1])),
            endings=np.concatenate((self.endings, new.endings)),
            run_names=self.run_names.then(new.run_names),
            unfinished=self.unfinished + new.unfinished,
        )

    @property
    def states(self) -> tuple[State, ...]:
        return self.state.names

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.action.names

    @property
    def runs(self) -> int:
        return len(self.endings)

    @cached_property
    def succeeded(self) -> NDArray[np.bool_]:
        """For each run."""
        return self.endings == ENDINGS.index("success")

    @cached_property
    def run(self) -> Codes:
        """The run of each row."""
        return np.repeat(np.arange(self.runs, dtype=np.int32), np.diff(self.first))

    @cached_property
    def categories(self) -> Mapping[str, tuple[str, ...]]:
        """The values of each feature that has only a few."""
        columns = self.features.items()
        return {name: each.names for name, each in columns if len(each.names) <= _MOST_VALUES}

    @cached_property
    def state_features(self) -> Mapping[str, Column]:
        """Each feature's value for every state, or "" where the moves from there disagree."""
        found, states = {}, self.state.codes
        for name in self.categories:
            column = self.features[name].then(Column.blank(1))
            blank, values = column.codes[-1], column.codes[:-1]
            codes = np.full(len(self.states), blank)
            codes[states] = values
            codes[states[codes[states] != values]] = blank
            found[name] = Column(column.names, codes)
        return found

    def rows(self, state: State, action: int | None = None) -> Rows:
        """The moves that were made in the state, or only those with that action."""
        rows = np.flatnonzero(self.state.equals(state))
        return rows if action is None else rows[self.action.codes[rows] == action]

    def move(self, row: int) -> Move:
        """A record says what was done, but not why."""
        run = self.run[row]
        ending = ENDINGS[self.endings[run]] if row + 1 == self.first[run + 1] else None
        after = self.states[self.after[row]]
        return Move(self.state[row], self.action[row], after, "unknown", ending=ending)

    def next_row(self, episode: Episode) -> int | None:
        """That of the move to come, in the run that the seed numbers. None if there is none."""
        run, made = episode.seed, len(episode.moves)
        if run >= self.runs or (row := int(self.first[run]) + made) >= self.first[run + 1]:
            return None
        if made and self.move(row - 1) != episode.moves[-1]:
            return None
        return row if self.state[row] == episode.state else None

    def next_move(self, episode: Episode) -> Move:
        if (row := self.next_row(episode)) is None:
            raise UserError("This run is no longer in the log. Start again.")
        return self.move(row)


def gathered(
    columns: Sequence[Column],
    features: Mapping[str, Column],
    actions: Sequence[Action],
    blame: Blame,
) -> Log:
    """Sorts rows into runs, and checks them. The columns are those of REQUIRED."""
    episode, state, action, after, ending = columns
    action = _among(actions, action, "action", blame) if actions else action
    ends = _among((*ENDINGS, ""), ending, "ending", blame).codes
    both = state.then(after)
    order = np.argsort(episode.codes, kind="stable")
    before, then = both.codes[: len(state)][order], both.codes[len(state) :][order]
    run_name, ended = episode.codes[order], ends[order] < len(ENDINGS)

    # A name that comes again after an ending is another run, as where two logs were joined.
    same_name, follows = run_name[1:] == run_name[:-1], before[1:] == then[:-1]
    if len(wrong := np.flatnonzero(same_name & (follows == ended[:-1]))):
        earliest = wrong[order[wrong + 1].argmin()]
        last, row = int(order[earliest]), int(order[earliest + 1])
        if ended[earliest]:
            problem = (
                f"The run goes on after its ending, {ending[last]!r}. Give the ending with its "
                "last move only, and give each run a name of its own."
            )
        else:
            problem = (
                f"This move is from {state[row]!r}, but the one before it in the run led to "
                f"{after[last]!r}. Is a row missing, or out of order?"
            )
        raise blame(row, problem)

    lasts = np.flatnonzero(ended | np.append(~same_name, True)[: len(ended)])
    lengths, finished = np.diff(lasts, prepend=-1), ended[lasts]
    kept = np.repeat(finished, lengths)
    rows, last_rows = order[kept], order[lasts[finished]]
    states = Column(both.names, np.concatenate((before[kept], then[kept]))).pruned()
    return Log(
        state=states.take(slice(len(rows))),
        action=action.take(rows),
        after=states.codes[len(rows) :],
        features={name: column.take(rows) for name, column in features.items()},
        first=np.concatenate(([0], np.cumsum(lengths[finished]))),
        endings=ends[last_rows],
        run_names=episode.take(last_rows),
        unfinished=int((~finished).sum()),
    )


def _among(names: Sequence[str], column: Column, what: str, blame: Blame) -> Column:
    """The column with exactly these names, in their order."""
    whole = Column(tuple(names), np.zeros(0, np.int32)).then(column)
    if len(strange := np.flatnonzero(whole.codes >= len(names))):
        row = int(strange[0])
        raise blame(row, str(unknown(what, column[row][:60], filter(None, names))))
    return Column(tuple(names), whole.codes)
