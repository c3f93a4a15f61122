"""A world of which nothing is known but what a log shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from policies.core.episode import Ending, Episode, State
from policies.core.scenes import PlainScene, Scene
from policies.core.step import Observation
from policies.core.suppositions import Unanswerable
from policies.errors import UserError, unknown
from policies.logs.log import Log
from policies.tabular.mdp import TabularMDP
from policies.worlds.base import World

_MOST_NAMED = 10_000  # More states than this have codes, not names that a visitor would say.


class LoggedWorld(World):
    kinds = ("logs",)
    known = False
    own_slip = None
    log: Log

    def __init__(self, log: Log, *, reads_store: bool = False) -> None:
        self.log, self.actions, self.reads_store = log, log.actions, reads_store

    def _build(self) -> TabularMDP:
        raise Unanswerable("needs_simulator")

    @cached_property
    def states(self) -> Sequence[State]:
        return self.log.states

    @cached_property
    def names(self) -> tuple[State, ...]:
        if len(self.states) > _MOST_NAMED:
            return ()
        return tuple(filter(re.compile(r"[^\W\d_]{2}").search, self.states))

    def move_limit(self, asked: int | None) -> int | None:
        return None

    def features(self, state: State) -> dict[str, str]:
        if (row := self.log.state.index.get(state)) is None:
            return {}
        return {name: each[row] for name, each in self.log.state_features.items() if each[row]}

    def begin(self, seed: int, start: State | None = None) -> Episode:
        """The seed numbers the runs. With a start, it is the next run that began there."""
        log = self.log
        if not log.runs:
            raise UserError(
                "No run has been recorded to its end, so there is none to replay. Give the "
                "scenario a `world`, or let a robot report its runs to `serve --live`."
            )
        starts, run = log.state.take(log.first[:-1]), seed % log.runs
        if start is not None:
            start = start.strip("() ").replace(", ", ",")
            if not len(runs := np.flatnonzero(starts.equals(start))):
                raise unknown("recorded start", start, starts.pruned().names)
            run = int(runs[np.searchsorted(runs, run) % len(runs)])
        return Episode(run, starts[run])


@dataclass(frozen=True)
class Replay:
    """Shows the recorded run that an episode's seed numbers. No other move can be made."""

    world: World
    log: Log

    def begin(self, seed: int, start: State | None) -> Episode:
        return self.world.begin(seed, start)

    def step(self, episode: Episode, action: int, rng: Random) -> tuple[State, Ending | None, bool]:
        raise Unanswerable("needs_simulator")

    def observe(self, episode: Episode) -> Observation:
        if (row := self.log.next_row(episode)) is None:
            return Observation(episode.state, self.world.features(episode.state))
        columns = self.log.features.items()
        return Observation(episode.state, {name: each[row] for name, each in columns if each[row]})

    def scene(self, episode: Episode) -> Scene:
        log, shown = self.log, {"state": episode.state, **self.observe(episode).features}
        if log.next_row(episode.before(-1)) is not None:
            shown = {"episode": log.run_names[episode.seed], **shown}
        return PlainScene(episode.state, tuple(shown.items()))
