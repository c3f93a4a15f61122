"""The base class of worlds: states, actions, transitions, features and scenes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np

from policies.core.episode import Action, Episode, State
from policies.core.scenes import PlainScene, Scene
from policies.errors import UserError, unknown
from policies.tabular.mdp import TabularMDP

MOST_STATES = 1_000_000
_MOVE_LIMIT = 100


def words_of(name: str) -> str:
    """A name split into words: "front_left" is "front left", and "FrontLeft" is "Front Left"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-](?=\D|$)|_", " ", name).split()) or name


class World(ABC):
    """An environment. Making one is quick: its transitions are listed when `mdp` is first read."""

    actions: tuple[Action, ...]
    kinds: tuple[str, ...] = ()  # The files in data/vocabulary/ that word it, most general first.
    known: bool = True  # Whether its transitions are known, so that it has an `mdp`.
    total_reward: float = 1.0  # R^T of Eq. 3: what a successful episode earns in all.
    random_starts: bool = False  # The default for training here.
    has_coordinates: bool = False  # Whether its states are cells named `x,y`.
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

    def scene(self, episode: Episode) -> Scene:
        return PlainScene(episode.state, tuple(self.features(episode.state).items()))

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
