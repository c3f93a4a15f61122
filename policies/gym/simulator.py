"""Steps played by a Gymnasium environment whose transitions are not known."""

from dataclasses import dataclass
from itertools import takewhile
from random import Random

from policies.core.episode import Ending, Episode, Move, State
from policies.core.scenes import Scene
from policies.core.step import Observation
from policies.core.suppositions import Unanswerable
from policies.errors import UserError
from policies.gym.worker.controls import Control, Played
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import slipping
from policies.gym.world import GymWorld


@dataclass(frozen=True)
class Past:
    """What really happened before a supposition, which changes only what comes after it."""

    episode: Episode  # It and the trail end at the same moment, but may begin at others.
    trail: Trail


@dataclass(frozen=True)
class GymSimulator:
    world: GymWorld
    slip: float
    move_limit: int | None = None  # In place of the world's own.
    past: Past | None = None

    def begin(self, seed: int, start: State | None) -> Episode:
        return self.world.begin(seed, start)

    def step(self, episode: Episode, action: int, rng: Random) -> tuple[State, Ending | None, bool]:
        """The environment draws from its own generators, which the episode's seed has set."""
        trail = self.trail(episode)
        made = self._made(episode.seed, len(trail.actions), action)
        view = self.world.view(trail._replace(actions=(*trail.actions, made)))
        return view.state, view.ending, made != action

    def observe(self, episode: Episode) -> Observation:
        features = self.world.features_of(self.world.view(self.trail(episode)))
        return Observation(episode.state, features)

    def scene(self, episode: Episode) -> Scene:
        if self.world.toy_scenes:  # Its state says it all, so it needs no replay.
            return self.world.scene(episode)
        return self.world.scene_at(self.trail(episode))

    def trail(self, episode: Episode) -> Trail:
        """What the worker needs to replay the episode."""
        trail, replayed = self._shared_past(episode)
        made = (
            self._made(episode.seed, number, self._played(move))
            for number, move in enumerate(episode.moves[replayed:], len(trail.actions))
        )
        known = {move.action for move in episode.moves} <= set(self.world.actions)
        trail = trail._replace(actions=(*trail.actions, *made) if known else ())
        if not known or self.world.view(trail).state != episode.state:
            if self.past:  # The supposed world would not have played it so.
                raise Unanswerable("cannot_place")
            raise UserError(
                "The environment no longer plays this episode as it did, so I cannot speak of it. "
                "Start again. If this recurs, draw all its randomness from `self.np_random`."
            )
        return trail

    def _shared_past(self, episode: Episode) -> tuple[Trail, int]:
        """The part of the past that belongs to the episode, and how many of its moves that is."""
        past, anew = self.past, Trail(episode.seed, episode.start, (), self.move_limit)
        if not past or (past.episode.seed, past.episode.start) != (episode.seed, episode.start):
            return anew, 0
        pairs = zip(past.episode.moves, episode.moves, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        earlier = len(past.trail.actions) - len(past.episode.moves)
        if earlier + shared < 0:
            return anew, 0
        actions, limit = past.trail.actions[: earlier + shared], earlier + (self.move_limit or 0)
        return past.trail._replace(actions=actions, move_limit=limit), shared

    def _played(self, move: Move) -> Played:
        position = self.world.actions.index(move.action)
        return Control(position, move.value) if move.value else position

    def _made(self, seed: int, number: int, action: Played) -> Played:
        """The action whose outcome that move of the episode gets."""
        if not self.slip:
            return action
        return slipping(action, len(self.world.actions), self.slip, Random(f"slip {seed} {number}"))
