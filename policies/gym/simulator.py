"""Steps played by a Gymnasium environment whose transitions are not known."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import takewhile
from random import Random
from threading import Lock

from cachetools import LRUCache

from policies.core.episode import Ending, Episode, Move, State
from policies.core.scenes import Scene
from policies.core.step import Observation
from policies.core.suppositions import Unanswerable
from policies.errors import UserError
from policies.gym.worker.controls import Control, Played
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import slipping
from policies.gym.world import GymWorld

_RECENT = 64


class _Actions(tuple[Played, ...]):
    """A tuple that keeps its hash, since a trail is looked up many times for each move."""

    @cached_property
    def digest(self) -> int:
        return reduce(lambda digest, action: hash((digest, action)), self, 0)

    def __hash__(self) -> int:
        return self.digest


@lru_cache(_RECENT)
def _then(trail: Trail, action: Played) -> Trail:
    """Asked twice, it gives the same object, which compares with itself at no cost."""
    actions = _Actions(trail.actions + (action,))  # noqa: RUF005 (Unpacking would copy it twice.)
    actions.digest = hash((hash(trail.actions), action))
    return trail._replace(actions=actions)


def _key(episode: Episode, moves: int) -> object:
    """A move object belongs to the one history in which it was made, so it stands for all of it."""
    return episode.seed, episode.start, moves, id(episode.moves[moves - 1])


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
    _recent: LRUCache[object, tuple[Move, Trail]] = field(
        default_factory=lambda: LRUCache(_RECENT), init=False, compare=False
    )
    _lock: Lock = field(default_factory=Lock, init=False, compare=False)

    def begin(self, seed: int, start: State | None) -> Episode:
        return self.world.begin(seed, start)

    def step(self, episode: Episode, action: int, rng: Random) -> tuple[State, Ending | None, bool]:
        """The environment draws from its own generators, which the episode's seed has set."""
        trail = self.trail(episode)
        made = self._made(episode.seed, len(trail.actions), action)
        view = self.world.view(_then(trail, made))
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
        trail = self._extended(episode) or self._built(episode)
        if trail is None or self.world.view(trail).state != episode.state:
            if self.past:  # The supposed world would not have played it so.
                raise Unanswerable("cannot_place")
            raise UserError(
                "The environment no longer plays this episode as it did, so I cannot speak of it. "
                "Start again. If this recurs, draw all its randomness from `self.np_random`."
            )
        if episode.moves:
            with self._lock:
                self._recent[_key(episode, len(episode.moves))] = episode.moves[-1], trail
        return trail

    def _extended(self, episode: Episode) -> Trail | None:
        """From the trail of this moment or the last, so that a late move costs no more."""
        count = len(episode.moves)
        if count < 2 or self.past or episode.moves[-1].action not in self.world.actions:
            return None
        with self._lock:
            same, last = (self._recent.get(_key(episode, made)) for made in (count, count - 1))
        if same or not last:
            return same and same[1]
        made = self._made(episode.seed, count - 1, self._played(episode.moves[-1]))
        return _then(last[1], made)

    def _built(self, episode: Episode) -> Trail | None:
        """None if the episode has a move that this world lacks."""
        if not {move.action for move in episode.moves} <= set(self.world.actions):
            return None
        trail, replayed = self._shared_past(episode)
        made = (
            self._made(episode.seed, number, self._played(move))
            for number, move in enumerate(episode.moves[replayed:], len(trail.actions))
        )
        return trail._replace(actions=_Actions((*trail.actions, *made)))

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
