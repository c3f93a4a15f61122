"""Forecasts from rollouts, for a world whose transitions are not known."""

from functools import lru_cache

from policies.core.chance import Chance, Outcome, Outlook, Route
from policies.core.episode import Ending, Episode
from policies.core.parts import Named
from policies.gym.remote_policy import RemotePolicy
from policies.gym.sample import Sample
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import Behaviour, Play

_SAMPLES_KEPT = 64
_ROUTES_PLAYED = 7


class RolloutForecaster:
    def __init__(self, simulator: GymSimulator, policy: RemotePolicy, limit: int | None) -> None:
        self._simulator, self._world, self._policy = simulator, simulator.world, policy
        self._move_limit = limit
        # A question asks for the chance, outlook, outcomes and route of the same moves.
        self._sampled = lru_cache(_SAMPLES_KEPT)(self._play)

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

    def _sample(self, episode: Episode, named: Named) -> Sample:
        # A move that is certain is as good as named, and the two answers then agree.
        if not named and not self._policy.behaviour.explore:
            choice = self._policy.predict(episode).choice
            named = tuple(action for action, share in enumerate(choice) if share == 1)
        return self._sampled(self._simulator.trail(episode), named, False)

    def _play(self, trail: Trail, named: Named, for_route: bool) -> Sample:
        world = self._world
        played = world.worker.call(
            "rollouts",
            agent=self._policy.agent.key,
            trail=trail,
            plan=named,
            behaviour=Behaviour(best_only=True) if for_route else self._policy.behaviour,
            count=_ROUTES_PLAYED if for_route else world.sampling.count,
            seconds=world.sampling.seconds,
            named=(self._move_limit or 0) if for_route else len(named),
        )
        plays = [(Play(*play), times) for play, times in played]
        start = world.view(trail).state
        return Sample(start, world.actions, named, plays, world.description.is_discrete)
