"""Playing on from a moment, many times over."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from . import generators
from .agents import Policy, Prediction, greedy
from .controls import Played
from .environment import Environment, Run, core
from .hidden import Hidden, Unseen
from .replay import Replayer, Trail

_FIRST_WAVE = 2  # Small, so that a slow environment finishes some in time.
_MOST_REPLAYS = 10  # In one wave. Each is a whole simulator.
_LONG_PLAN = 8  # Moves that are worth playing once for all, where they take no luck.


class Behaviour(NamedTuple):
    explore: float = 0.0
    slip: float = 0.0
    best_only: bool = False  # Even if the agent draws its actions by their probabilities.
    allowed: Sequence[int] = ()  # The only actions that it picks, if not all.
    at_random: bool = False


class Play(NamedTuple):
    """One rollout. If states never recur, only the first of them are named, and the last."""

    states: list[str]  # After each move.
    actions: list[int]
    strayed: list[int]  # The moves that were not a best one, or that slipped.
    ending: str
    last: str


class Batch(NamedTuple):
    plays: list[Play]
    fixed: bool  # Nothing random is left, so its one play is the only future.
    privileged: bool  # It may rest on luck that the agent cannot see.


class Player:
    """A run, and the random generator by which the agent explores and slips in it."""

    def __init__(self, run: Run, seed: str, behaviour: Behaviour) -> None:
        self.run, self._behaviour, self._rng = run, behaviour, random.Random(seed)
        self.had_options = False  # Whether any of its moves could have been another.

    def pick(self, prediction: Prediction) -> Played:
        return prediction.exactly(self._position(prediction))

    def _position(self, prediction: Prediction) -> int:
        choice = greedy(prediction.choice) if self._behaviour.best_only else prediction.choice
        self.had_options |= bool(self._behaviour.explore)
        if self._rng.random() < self._behaviour.explore:
            return self._rng.choice(prediction.possible(self._behaviour.allowed))
        if 1.0 in choice:
            return choice.index(1.0)
        self.had_options = True
        return self._rng.choices(range(len(choice)), choice)[0]

    def move(self, action: Played) -> bool:
        """Make the move, and say whether it slipped."""
        made = slipping(action, len(self.run.world.actions), self._behaviour.slip, self._rng)
        self.had_options |= bool(self._behaviour.slip)
        self.run.step(made)
        return made != action


def slipping(action: Played, actions: int, slip: float, rng: random.Random) -> Played:
    """The action whose outcome a move gets."""
    if slip and actions > 1 and rng.random() < slip:
        return (int(action) + rng.randrange(1, actions)) % actions
    return action


class Rollouts:
    def __init__(
        self, world: Environment, replayer: Replayer, policy: Policy, tick: Callable[..., None]
    ) -> None:
        self._world, self._replayer, self._policy, self._tick = world, replayer, policy, tick

    def play(
        self,
        trail: Trail,
        plan: Sequence[Played],
        behaviour: Behaviour,
        numbers: Sequence[int],
        stream: str,
        seconds: float,
        named: int,
        hidden: Hidden | None,
    ) -> Batch | None:
        """The rollouts with those numbers, or None if time ran out.

        With no `hidden`, they are played in the world as it really is.
        """
        unseen = hidden.at(trail) if hidden else Unseen()
        is_copied = not unseen.by_look_alikes and self._replayer.copies_truly(trail)
        source = self._replayer.at(trail) if is_copied else None
        deadline = time.monotonic() + seconds
        head = None
        if source and len(plan) >= _LONG_PLAN and not (behaviour.slip or unseen.redraw):
            source, head = self._common_start(source, plan, named)
        plays: list[Play] = []
        size = len(numbers) if source else _MOST_REPLAYS
        for low in range(0, len(numbers), size):
            # The seeds leave the plan out, so that two actions are compared under the same luck.
            names = [f"{number}{stream}" for number in numbers[low : low + size]]
            seeds = [f"{trail.seed} {len(trail.actions)} {name}" for name in names]
            ways = [trail] * len(names)
            if hidden and unseen.by_look_alikes:
                ways = [hidden.look_alike(trail, name) for name in names]
            runs: list[Run] = []
            try:
                for way in ways:
                    self._tick(None)
                    runs.append(source.copy() if source else self._replayer.replay(way))
                players = [Player(run, seeds[i], behaviour) for i, run in enumerate(runs)]
                drew = self._reseed(runs, seeds)
                if unseen.redraw:
                    for run in runs:
                        unseen.redraw(core(run.env))
                wave = self._wave(players, plan, named, deadline, head)
            finally:  # Also if the call is cancelled: each may hold a simulator.
                for run in runs if source is None else ():
                    self._replayer.release(run)
            if wave is None:
                return None
            is_random = unseen.by_look_alikes or players[0].had_options or drew()
            if numbers[low] == 0 and not is_random and wave[0] == wave[-1]:
                return Batch(wave[:1], True, unseen.privileged)
            plays += wave
        return Batch(plays, False, unseen.privileged)

    def _reseed(self, runs: Sequence[Run], seeds: Sequence[str]) -> Callable[[], bool]:
        """Returns a test of whether the first run has drawn a random number since."""
        owned = [run.reseed(seeds[i]) for i, run in enumerate(runs)]
        generators.reseed(self._world.shared_rngs, seeds[0])
        watched = {**owned[0], **self._world.shared_rngs}
        before = generators.rng_state(watched)
        return lambda: generators.rng_state(watched) != before

    def _common_start(
        self, source: Run, plan: Sequence[Played], named: int
    ) -> tuple[Run, Play | None]:
        """The run after the plan, and its record. A plan that takes luck is not begun."""
        run, head = source.copy(), Play([], [], [], "", "")
        drew = self._reseed([run], ["common"])
        for made, action in enumerate(plan):
            self._tick(None)
            run.require(action)
            run.step(action)
            head.actions.append(int(action))
            if made < named or self._world.is_discrete:
                head.states.append(run.state)
            if run.ending or (made == 0 and drew()):
                break
        return (source, None) if drew() else (run, head)

    def new_episodes(
        self, move_limit: int | None, behaviour: Behaviour, count: int, seconds: float
    ) -> list[str]:
        """How each of `count` episodes ends. Fewer only if time ran out."""
        deadline = time.monotonic() + seconds
        endings: list[str] = []
        while len(endings) < count:
            size = _MOST_REPLAYS if endings else _FIRST_WAVE
            seeds = range(len(endings), min(count, len(endings) + size))
            runs = {n: self._replayer.replay(Trail(n, None, (), move_limit)) for n in seeds}
            players = [Player(run, f"new {seed}", behaviour) for seed, run in runs.items()]
            wave = self._wave(players, (), 0, deadline)
            for run in runs.values():
                self._replayer.release(run)
            if wave is None:
                break
            endings += [play.ending for play in wave]
            self._tick(len(endings) / count)
        return endings

    def _wave(
        self,
        players: list[Player],
        plan: Sequence[Played],
        named: int,
        deadline: float,
        head: Play | None = None,
    ) -> list[Play] | None:
        """Plays them in step, so that a network judges all in one pass. `head` is their past."""
        past = (head.states, head.actions) if head else ([], [])
        logs: list[tuple[list[str], list[int], list[int]]] = [
            (list(past[0]), list(past[1]), []) for _ in players
        ]
        going = [index for index, player in enumerate(players) if not player.run.ending]
        made = len(past[1])
        while going:
            predictions: Sequence[Any] = ()
            if made >= len(plan):
                predictions = self._policy([players[index].run for index in going])
            for place, index in enumerate(going):
                self._tick(None)
                player, (states, actions, strayed) = players[index], logs[index]
                action = player.pick(predictions[place]) if predictions else plan[made]
                if not predictions:
                    player.run.require(action)
                explored = predictions and predictions[place].choice[action] < max(
                    predictions[place].choice
                )
                if player.move(action) or explored:
                    strayed.append(made)
                actions.append(int(action))
                if made < named or self._world.is_discrete:
                    states.append(player.run.state)
            going = [index for index in going if not players[index].run.ending]
            made += 1
            if going and time.monotonic() > deadline:
                return None
        return [
            Play(*logs[index], str(player.run.ending), player.run.state)
            for index, player in enumerate(players)
        ]
