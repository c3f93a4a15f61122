"""Steps drawn from a world's known transitions."""

from dataclasses import dataclass
from random import Random

from policies.core.episode import Ending, Episode, State
from policies.core.scenes import Scene
from policies.core.step import Observation
from policies.tabular.mdp import TabularMDP
from policies.worlds.base import World


@dataclass(frozen=True)
class TabularSimulator:
    world: World
    mdp: TabularMDP  # The world's own, with any slip added.
    move_limit: int | None

    def begin(self, seed: int, start: State | None) -> Episode:
        return self.world.begin(seed, start)

    def step(self, episode: Episode, action: int, rng: Random) -> tuple[State, Ending | None, bool]:
        mdp = self.mdp
        outcomes = mdp.outcomes(mdp.row(episode.state), action)
        [outcome] = rng.choices(outcomes, mdp.probability[outcomes].tolist())
        ending = mdp.ending_of(outcome, last=episode.moves_left(self.move_limit) == 1)
        return mdp.states[mdp.to[outcome]], ending, bool(mdp.slipped[outcome])

    def observe(self, episode: Episode) -> Observation:
        return Observation(episode.state, self.world.features(episode.state))

    def scene(self, episode: Episode) -> Scene:
        return self.world.scene(episode)
