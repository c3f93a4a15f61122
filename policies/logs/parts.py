"""A log as a robot's policy and forecaster. Figures depend on the present state alone."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from policies.core.chance import Chance, Outcome, Outlook, Route
from policies.core.episode import Episode, State
from policies.core.parts import Named, Prediction
from policies.core.policy_table import PolicyTable
from policies.core.suppositions import Event, Unanswerable
from policies.logs.counts import SUCCESS, chance, outcomes, outlook, tallies
from policies.logs.log import Log, Rows

Found = TypeVar("Found")


class RecordedPolicy:
    """How often each action was taken. In a state that was never seen, all are alike."""

    def __init__(self, log: Log) -> None:
        self.log, self.has_q = log, False

    def predict(self, episode: Episode) -> Prediction:
        log = self.log
        taken = np.bincount(log.action.codes[log.rows(episode.state)], minlength=len(log.actions))
        weights = taken if taken.any() else taken + 1
        return Prediction((weights / weights.sum()).tolist(), None)

    def table(self) -> PolicyTable:
        return self._table

    @cached_property
    def _table(self) -> PolicyTable:
        tries = tallies(self.log)[0]
        rows = np.flatnonzero(tries.any(axis=1))
        features = {
            name: np.array(column.names)[column.codes[rows]]
            for name, column in self.log.state_features.items()
        }
        states = tuple(map(self.log.states.__getitem__, rows.tolist()))
        return PolicyTable.of(states, features, tries[rows], np.zeros(tries[rows].shape, np.int8))


class RecordedForecaster:
    """What followed in the records. They show one move's results, but not those of a plan."""

    sampler = None

    def __init__(self, log: Log) -> None:
        self._log = log
        self._chance = lru_cache(4096)(
            lambda state, named, event: chance(log, self._rows(state, named), event)
        )

    def chance(self, episode: Episode, named: Named) -> Chance:
        return self.event_chance(episode, named, SUCCESS)

    def outlook(self, episode: Episode, named: Named) -> Outlook:
        return _recorded(outlook(self._log, self._rows(episode.state, named)))

    def outcomes(self, episode: Episode, named: Named) -> tuple[Outcome, ...]:
        return outcomes(self._log, self._rows(episode.state, named))

    def chances(self, situations: Sequence[tuple[Episode, Named]]) -> list[Chance]:
        return [self.chance(*situation) for situation in situations]

    def from_starts(self) -> Chance:
        return _recorded(chance(self._log, self._log.first[:-1]))

    def route(self, episode: Episode, named: Named) -> Route:
        raise Unanswerable("needs_simulator")

    def event_chance(self, episode: Episode, named: Named, event: Event) -> Chance:
        return _recorded(self._chance(episode.state, named, event))

    def whereabouts(self, episode: Episode, named: Named, moves: int) -> tuple[Outcome, ...]:
        raise Unanswerable("needs_simulator")

    def successes(self, episode: Episode) -> list[float]:
        raise Unanswerable("needs_simulator")

    def _rows(self, state: State, named: Named) -> Rows:
        if len(named) > 1:  # Only the runs that survived the first move could make the second.
            raise Unanswerable("needs_simulator")
        return self._log.rows(state, *named)


def _recorded(found: Found | None) -> Found:
    if found is None:
        raise Unanswerable("unrecorded")
    return found
