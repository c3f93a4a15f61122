"""The base class of worlds: states, actions, transitions, features and scenes."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

import numpy as np

from policies.core.episode import Action, Episode, State
from policies.core.policy_table import Columns, columns_of
from policies.core.scenes import Ground, PlainScene, Scene
from policies.core.suppositions import Unanswerable
from policies.errors import UserError, unknown
from policies.logs.log import Log
from policies.tabular.mdp import TabularMDP

MOST_STATES = 1_000_000
MOST_PAIRS = 10_000_000  # Of a room and an action.
_MOVE_LIMIT = 100


def words_of(name: str) -> str:
    """A name split into words: "front_left" is "front left", and "FrontLeft" is "Front Left"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-](?=\D|$)|_", " ", name).split()) or name


class World(ABC):
    """An environment. Making one is quick: its transitions are listed when `mdp` is first read."""

    actions: tuple[Action, ...]
    kinds: tuple[str, ...] = ()  # The files in data/vocabulary/ that word it, most general first.
    known: bool = True  # Whether its transitions are known, so that it has an `mdp`.
    log: Log | None = None  # Its recorded runs, if they are all that is known of it.
    describes: bool = False  # Whether a function of the user's gives it features.
    reads_store: bool = False  # Whether its log is what a live robot reported.
    total_reward: float = 1.0  # R^T of Eq. 3: what a successful episode earns in all.
    random_starts: bool = False  # The default for training here.
    has_coordinates: bool = False  # Whether its states are cells named `x,y`.
    outlasting: bool = False  # Whether lasting until the move limit is the success.
    by_return: bool = False  # Whether the sum of its rewards alone decides how an episode ends.
    size: tuple[int, int] | None = None  # Its width and height, if it is laid out in cells.
    walls: Sequence[State] = ()
    own_slip: float | None = 0.0  # How often its own moves slip. None if that is not known.
    ground_slip: float = 0.0  # How often a move slips on its ground, whatever else is left to luck.
    # An environment from elsewhere has its own name, and its own names and numbers for actions.
    name: str = ""
    own_actions: tuple[Action, ...] = ()
    first_action: int = 0

    @abstractmethod
    def _build(self) -> TabularMDP: ...

    @cached_property
    def mdp(self) -> TabularMDP:
        return self._build()

    @cached_property
    def states(self) -> Sequence[State] | None:
        """Every state, or None if they cannot be listed."""
        return self.mdp.states

    @cached_property
    def names(self) -> tuple[State, ...]:
        """The states that have names of their own, as rooms do."""
        return ()

    def array_order(self) -> tuple[Sequence[State], tuple[int, ...]]:
        """The states in the order of an array's rows, and its shape. Empty if there is no order."""
        return [], ()

    def move_limit(self, asked: int | None) -> int | None:
        """The moves in an episode, or None for no limit. `asked` is 0 for none, None if unsaid."""
        return _MOVE_LIMIT if asked is None else asked or None

    def numbers(self, state: State) -> dict[str, str]:
        """The numbers that make up the state's name, each under the name of its feature."""
        return {}

    def features(self, state: State) -> dict[str, str]:
        return {}

    def pieces_left(self, state: State) -> Counter[str]:
        """How many of each sort are still to be done, if its task is made of pieces."""
        return Counter()

    def feature_columns(self, states: Sequence[State]) -> Columns:
        """The features of many states, in all of which the robot has a choice."""
        return columns_of([self.features(state) for state in states])

    def scene(self, episode: Episode) -> Scene:
        return PlainScene(episode.state, tuple(self.features(episode.state).items()))

    def cell(self, state: State) -> tuple[int, int] | None:
        """Its x and y, with y growing southward. None off the map, or where there is none."""
        return None

    def at(self, x: int, y: int) -> tuple[State, ...]:
        """The states that lie in a cell. A wall has a name too, though the robot is never in it."""
        return ()

    def changed(self, grounds: Mapping[State, Ground]) -> "World":
        """The same world, with another ground in those places."""
        raise Unanswerable("cannot_change")

    def position(self, state: State) -> int:
        """The state's row in `mdp`."""
        if state not in self.mdp.index:
            raise unknown("state", state, self.mdp.states)
        return self.mdp.index[state]

    def begin(self, seed: int, start: State | None = None) -> Episode:
        mdp = self.mdp
        if start is None:
            starts = np.flatnonzero(mdp.start)
            [row] = Random(f"start {seed}").choices(starts.tolist(), mdp.start[starts].tolist())
            return Episode(seed, mdp.states[row])
        if start not in mdp.index:
            start = start.strip("() ").replace(", ", ",")  # The paper writes cells as (3, 0).
        if start in mdp.index and mdp.live[mdp.index[start]]:
            return Episode(seed, start)
        live = [state for state, is_live in zip(mdp.states, mdp.live, strict=True) if is_live]
        if start not in mdp.index:
            raise unknown("state", start, live)
        raise UserError(
            f"An episode cannot start in {start!r}, because it ends there. "
            f"Choose another state, such as {self.begin(seed).start!r}."
        )
