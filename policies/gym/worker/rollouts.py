"""Playing on from a moment, many times over."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from . import generators, hidden
from .agents import Policy, Prediction, greedy
from .controls import Played
from .environment import Environment, Run, core
from .fault import Fault
from .replay import Replayer, Trail

# A wave is played in step, so that a network judges it in one pass. The first are small, so that
# a slow environment finishes some in time.
_FIRST_WAVE, _GROWTH, _MOST_COPIES = 2, 8, 256
_MOST_REPLAYS = 10  # Each is a whole simulator.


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


class Player:
    """A run, and the random generator by which the agent explores and slips in it."""

    def __init__(self, run: Run, seed: str, behaviour: Behaviour) -> None:
        self.run, self._behaviour, self._rng = run, behaviour, random.Random(seed)
        self.had_options = bool(behaviour.explore or behaviour.slip)

    def pick(self, prediction: Prediction) -> Played:
        return prediction.exactly(self._position(prediction))

    def _position(self, prediction: Prediction) -> int:
        choice = greedy(prediction.choice) if self._behaviour.best_only else prediction.choice
        if self._rng.random() < self._behaviour.explore:
            return self._rng.choice(prediction.possible(self._behaviour.allowed))
        if 1.0 in choice:
            return choice.index(1.0)
        self.had_options = True
        return self._rng.choices(range(len(choice)), choice)[0]

    def move(self, action: Played) -> bool:
        """Make the move, and say whether it slipped."""
        made = slipping(action, len(self.run.world.actions), self._behaviour.slip, self._rng)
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
        self._began = time.monotonic()

    def play(
        self,
        trail: Trail,
        plan: Sequence[Played],
        behaviour: Behaviour,
        count: int,
        seconds: float,
        named: int,
        insist: bool = True,
    ) -> list[tuple[Play, int]]:
        """Each rollout and how often it came about. Fewer than `count` only if time ran out."""
        deadline = time.monotonic() + seconds
        redraw = hidden.redrawer(self._world, self._replayer, trail)
        source = self._replayer.at(trail) if self._replayer.copies_truly(trail) else None
        plays: list[Play] = []
        size = _FIRST_WAVE
        while len(plays) < count:
            # The seeds leave the plan out, so that two actions are compared under the same luck.
            numbers = range(len(plays), min(count, len(plays) + size))
            seeds = [f"{trail.seed} {len(trail.actions)} {number}" for number in numbers]
            runs = [source.copy() if source else self._replayer.replay(trail) for _ in seeds]
            players = [Player(run, seeds[i], behaviour) for i, run in enumerate(runs)]
            owned = [run.reseed(seeds[i]) for i, run in enumerate(runs)]
            generators.reseed(self._world.shared_rngs, seeds[0])
            watched = {**owned[0], **self._world.shared_rngs}
            before = generators.rng_state(watched)
            for run in runs:
                redraw(core(run.env))
            try:
                wave = self._wave(players, plan, named, deadline)
            finally:  # Also if the call is cancelled: each may hold a simulator.
                for run in runs if source is None else ():
                    self._replayer.release(run)
            if wave is None:
                break  # The whole wave is dropped: those that had finished are the short ones.
            deterministic = generators.rng_state(watched) == before and not players[0].had_options
            if deterministic and not plays and wave[0] == wave[-1]:
                return [(wave[0], count)]  # No other seed could make it play differently.
            plays += wave
            size = min(size * _GROWTH, _MOST_COPIES if source else _MOST_REPLAYS)
            self._tick(len(plays) / count)
        if not plays and insist:
            raise Fault(
                f"No rollout ended within {seconds:g} seconds. Raise `rollouts.seconds` in the "
                "scenario file, or lower its `move_limit`."
            )
        return [(play, 1) for play in plays]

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
        return endings

    def _wave(
        self, players: list[Player], plan: Sequence[Played], named: int, deadline: float
    ) -> list[Play] | None:
        logs: list[tuple[list[str], list[int], list[int]]] = [([], [], []) for _ in players]
        going, made = list(range(len(players))), 0
        while going:
            predictions: Sequence[Any] = ()
            if made >= len(plan):
                predictions = self._policy([players[index].run for index in going])
            for place, index in enumerate(going):
                # In a slow world it is the time that runs out, and not the count.
                self._tick((time.monotonic() - self._began) / max(deadline - self._began, 1e-9))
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
