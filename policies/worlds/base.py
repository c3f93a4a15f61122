"""What every world with known transitions offers."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random

import numpy as np

from policies.core.episode import Action, Episode, State
from policies.core.scenes import PlainScene, Scene
from policies.errors import UserError, unknown
from policies.scenarios.phrases import plain_vocabulary
from policies.scenarios.vocabulary import Vocabulary
from policies.tabular.mdp import TabularMDP

MOST_STATES = 1_000_000


class World(ABC):
    """Making one is quick. Its transitions are listed only when `model` is first read."""

    actions: tuple[Action, ...]
    total_reward: float = 1.0  # R^T of Eq. 3: what a successful episode earns in all.
    random_starts: bool = False  # The default for training here.
    has_coordinates: bool = False  # Whether its states are cells named `x,y`.

    @abstractmethod
    def _build(self) -> TabularMDP: ...

    @cached_property
    def mdp(self) -> TabularMDP:
        return self._build()

    def vocabulary(self) -> Vocabulary:
        """The phrases to use where the scenario file gives none."""
        return plain_vocabulary(self.actions)

    def features(self, state: State) -> dict[str, str]:
        return {}

    def scene(self, episode: Episode) -> Scene:
        return PlainScene(episode.state, tuple(self.features(episode.state).items()))

    def position(self, state: State) -> int:
        """The state's row in the model."""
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
