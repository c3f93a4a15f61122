"""Forecasts from rollouts, for a world whose transitions are not known."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from threading import Lock

from cachetools import LRUCache, cachedmethod

from policies.core.chance import Chance, Outcome, Outlook, Route
from policies.core.episode import Ending, Episode
from policies.core.parts import Named
from policies.core.suppositions import Event, Unanswerable
from policies.gym.remote_policy import RemotePolicy
from policies.gym.sample import Sample, measured
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import Play

_SAMPLES_KEPT = 64
_CHANCES_KEPT = 1024
_ROUTES_PLAYED = 7


class RolloutForecaster:
    def __init__(self, simulator: GymSimulator, policy: RemotePolicy, limit: int | None) -> None:
        self._simulator, self._world, self._policy = simulator, simulator.world, policy
        self._move_limit = limit
        # A question asks for the chance, outlook, outcomes and route of the same moves.
        self._sampled = lru_cache(_SAMPLES_KEPT)(self._play)
        self._reviewed: LRUCache[object, Chance] = LRUCache(_CHANCES_KEPT)
        self._lock = Lock()

    def chance(self, episode: Episode, named: Named) -> Chance:
        return self._sample(episode, named).chance()

    def outlook(self, episode: Episode, named: Named) -> Outlook:
        return self._sample(episode, named).outlook()

    def outcomes(self, episode: Episode, named: Named) -> tuple[Outcome, ...]:
        if not named:
            return (Outcome(1.0, episode.state, None, 0),)
        return self._sample(episode, named).outcomes()

    def route(self, episode: Episode, named: Named) -> Route:
        if not self._world.description.is_discrete:
            return self._sampled(self._simulator.trail(episode), named, True).typical()
        at_the_limit: Ending = "success" if self._world.outlasting else "timeout"
        left = episode.moves_left(self._move_limit)
        return self._sample(episode, named).route(left, at_the_limit)

    def chances(self, situations: Sequence[tuple[Episode, Named]]) -> list[Chance]:
        """The latest moments are the quickest, so their pace shows early if time will run out."""
        sampling, began = self._world.sampling, time.monotonic()
        found: dict[int, Chance] = {}
        for index in sorted(range(len(situations)), key=lambda n: -len(situations[n][0].moves)):
            spent = time.monotonic() - began
            if found and spent / len(found) * len(situations) > sampling.seconds:
                raise Unanswerable("too_large")
            episode, named = situations[index]
            trail, plan = self._simulator.trail(episode), self._plan(episode, named)
            found[index] = self._chance_in_time(trail, plan, sampling.seconds - spent)
        return [found[index] for index in range(len(situations))]

    def from_starts(self) -> Chance:
        return self._from_starts

    def event_chance(self, episode: Episode, named: Named, event: Event) -> Chance:
        # States that never recur name no place, and a fall from the cliff never shows where.
        if event.enters and (self._world.has_cliff or not self._world.description.is_discrete):
            raise Unanswerable("needs_transitions")
        return self._sample(episode, named).event_chance(event)

    def whereabouts(self, episode: Episode, named: Named, moves: int) -> tuple[Outcome, ...]:
        if self._world.description.is_discrete:
            return self._sample(episode, named).whereabouts(moves)
        trail, plan = self._simulator.trail(episode), self._plan(episode, named)
        return self._sampled(trail, plan, False, moves).whereabouts(moves)

    @cached_property
    def _from_starts(self) -> Chance:
        endings = self._world.worker.call(
            "new_episodes",
            agent=self._policy.agent.key,
            behaviour=self._policy.behaviour,
            move_limit=self._move_limit,
            **asdict(self._world.sampling),
        )
        if not endings:
            raise Unanswerable("too_large")
        return measured(endings.count("success"), len(endings))

    def _plan(self, episode: Episode, named: Named) -> Named:
        """A move that is certain is as good as named, and the two answers then agree."""
        if named or self._policy.behaviour.explore:
            return named
        own = self._policy.predict(episode)
        if own.values:  # Its own continuous action is no named one.
            return ()
        return tuple(action for action, share in enumerate(own.choice) if share == 1)

    def _sample(self, episode: Episode, named: Named) -> Sample:
        return self._sampled(self._simulator.trail(episode), self._plan(episode, named), False)

    @cachedmethod(
        lambda self: self._reviewed,
        key=lambda _, trail, named, seconds: (trail, named),
        lock=lambda self: self._lock,
    )
    def _chance_in_time(self, trail: Trail, named: Named, seconds: float) -> Chance:
        sample = self._play(trail, named, False, seconds=seconds)
        if sample.count < self._world.sampling.count:
            raise Unanswerable("too_large")
        return sample.chance()

    def _play(
        self,
        trail: Trail,
        named: Named,
        for_route: bool,
        recorded: int = 0,
        seconds: float | None = None,
    ) -> Sample:
        """Where states never recur, only the first `recorded` of them are named in each play."""
        world, behaviour = self._world, self._policy.behaviour
        best_only = behaviour._replace(explore=0.0, slip=0.0, best_only=True)
        played = world.worker.call(
            "rollouts",
            agent=self._policy.agent.key,
            trail=trail,
            plan=named,
            behaviour=best_only if for_route else behaviour,
            count=_ROUTES_PLAYED if for_route else world.sampling.count,
            seconds=world.sampling.seconds if seconds is None else seconds,
            named=(self._move_limit or 0) if for_route else max(len(named), recorded),
            insist=seconds is None,
        )
        plays = [(Play(*play), times) for play, times in played]
        self._check_limit(trail, [play for play, _ in plays])
        start = world.view(trail).state
        return Sample(start, world.actions, named, plays, world.description.is_discrete)

    def _check_limit(self, trail: Trail, plays: list[Play]) -> None:
        """An environment that keeps its own clock cannot be given other moves left."""
        limit, own = trail.move_limit or 0, self._world.description.move_limit or 0
        out_of_time = "success" if self._world.outlasting else "timeout"
        lengths = [len(play.actions) for play in plays if play.ending == out_of_time]
        if limit not in (0, own) and any(len(trail.actions) + length < limit for length in lengths):
            raise Unanswerable("cannot_change")
