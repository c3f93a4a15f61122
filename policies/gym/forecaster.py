"""Forecasts from rollouts, for a world whose transitions are not known."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache

from policies.core.chance import Chance, Gap, KeptUp, Outcome, Outlook, Route
from policies.core.episode import Ending, Episode
from policies.core.parts import Named
from policies.core.suppositions import Event, Unanswerable
from policies.gym import sequential
from policies.gym.batches import Batches, Series
from policies.gym.probe import RemoteProbe
from policies.gym.remote_policy import RemotePolicy
from policies.gym.sample import Sample, measured
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail

_SAMPLES_KEPT = 64
_ROUTES_PLAYED = 7


class RolloutForecaster:
    def __init__(self, simulator: GymSimulator, policy: RemotePolicy, limit: int | None) -> None:
        self._simulator, self._world, self._policy = simulator, simulator.world, policy
        self._move_limit = limit
        self._batches = Batches(self._world, policy)
        self.probe = RemoteProbe(policy.agent.key, simulator)
        # A question asks for the chance, outlook, outcomes and route of the same moves. And one
        # that ran out of time must give the same figure when it is asked about again.
        self._sampled = lru_cache(_SAMPLES_KEPT)(self._play)
        self._compared = lru_cache(_SAMPLES_KEPT // 4)(self._compare)
        self._kept_up = lru_cache(_SAMPLES_KEPT)(self._keep_up)
        self._settled: Mapping[tuple[Trail, Named], Sample] = {}

    @property
    def sampler(self) -> "RolloutForecaster":
        return self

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
            series = Series(named, recorded=self._move_limit or 0, for_route=True)
            return self._sampled(self._simulator.trail(episode), series).typical()
        if (sample := self._sample(episode, named)).fixed:
            return sample.typical()
        at_the_limit: Ending = "success" if self._world.outlasting else "timeout"
        left = episode.moves_left(self._move_limit)
        return sample.route(left, at_the_limit)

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
            deadline = began + sampling.seconds
            [sample] = self._batches.samples(trail, [Series(plan)], sampling.count, deadline)
            if sample.count < sampling.count and not sample.fixed:
                raise Unanswerable("too_large")
            found[index] = self._checked(trail, sample).chance()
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
        return self._sampled(trail, Series(plan, recorded=moves)).whereabouts(moves)

    def successes(self, episode: Episode) -> list[float]:
        return self._sample(episode, ()).successes()

    def comparing(self, episode: Episode, plans: Sequence[Named]) -> "RolloutForecaster":
        trail, other = self._simulator.trail(episode), copy(self)
        samples = self._compared(trail, tuple(dict.fromkeys(plans)))
        other._settled = {(trail, sample.plan): sample for sample in samples}
        return other

    def gap(self, episode: Episode, ours: Named, theirs: Named) -> Gap:
        return sequential.gap(self._sample(episode, ours), self._sample(episode, theirs))

    def kept_up(self, episode: Episode, ours: Named, action: int) -> KeptUp | None:
        own, left = self._sample(episode, ours).chance(), episode.moves_left(self._move_limit)
        return self._kept_up(self._simulator.trail(episode), own, action, left or 0)

    @cached_property
    def _from_starts(self) -> Chance:
        if not self._world.worker.call("draws_at_reset"):
            start = Trail(0, None, (), self._move_limit)
            deadline = time.monotonic() + self._world.sampling.seconds
            [first] = self._batches.samples(start, [Series(())], 2, deadline)
            if first.fixed:
                return first.chance()
        endings = self._world.worker.call(
            "new_episodes",
            agent=self._policy.agent.key,
            behaviour=self._policy.behaviour,
            move_limit=self._move_limit,
            count=self._world.sampling.count,
            seconds=self._world.sampling.seconds,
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
        trail, plan = self._simulator.trail(episode), self._plan(episode, named)
        return self._settled.get((trail, plan)) or self._sampled(trail, Series(plan))

    def _play(self, trail: Trail, series: Series) -> Sample:
        sampling = self._world.sampling
        deadline = time.monotonic() + sampling.seconds
        self._begin(trail, [series])
        count = _ROUTES_PLAYED if series.for_route else sampling.count
        return self._checked(trail, *self._batches.samples(trail, [series], count, deadline))

    def _compare(self, trail: Trail, plans: tuple[Named, ...]) -> list[Sample]:
        sampling = self._world.sampling
        deadline = time.monotonic() + sampling.seconds
        self._begin(trail, list(map(Series, plans)))

        def play(some: Sequence[Named], count: int) -> list[Sample]:
            return self._batches.samples(trail, list(map(Series, some)), count, deadline)

        return [self._checked(trail, s) for s in sequential.race(play, plans, sampling.count)]

    def _keep_up(self, trail: Trail, own: Chance, action: int, left: int) -> KeptUp | None:
        sampling = self._world.sampling
        deadline = time.monotonic() + sampling.seconds

        def play(moves: int, stream: str, count: int) -> Sample:
            series = Series((action,) * moves, stream)
            return self._batches.samples(trail, [series], min(count, sampling.count), deadline)[0]

        try:
            return sequential.kept_up(play, own, left)
        except Unanswerable:  # An action mask rules the move out on the way.
            return None

    def _begin(self, trail: Trail, several: Sequence[Series]) -> None:
        if not self._batches.begin(trail, several):
            raise self._world.worker.error(
                f"No rollout ended within {self._world.sampling.seconds:g} seconds. Raise "
                "`rollouts.seconds` in the scenario file, or lower its `move_limit`."
            )

    def _checked(self, trail: Trail, sample: Sample) -> Sample:
        """An environment that keeps its own clock cannot be given other moves left."""
        limit, own = trail.move_limit or 0, self._world.description.move_limit or 0
        out_of_time = "success" if self._world.outlasting else "timeout"
        lengths = [len(play.actions) for play in sample.plays if play.ending == out_of_time]
        if limit not in (0, own) and any(len(trail.actions) + length < limit for length in lengths):
            raise Unanswerable("cannot_change")
        return sample
