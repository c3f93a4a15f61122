"""The robot of a world with no known transitions, whose `verified` chances come from rollouts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any

import numpy as np

from policies import estimators
from policies.core.chance import Chance, EstimatorName, Outcome, Outlook, Route
from policies.core.episode import Action, Ending, Episode, State
from policies.core.policy_table import PolicyTable
from policies.core.scenes import Scene
from policies.errors import UserError, unknown
from policies.gym.sample import Sample
from policies.gym.worker.agents import Prediction
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import Behaviour, Play, slipping
from policies.gym.worker.tabular_learning import MOST_BINNED, cell
from policies.gym.world import GymWorld, View
from policies.robot import Robot, Step
from policies.scenarios.loader import Scenario

_SAMPLES_KEPT = 64
_ROUTES_PLAYED = 7


@dataclass(frozen=True)
class Tallies:
    """What Eq. 1 and Eq. 2 gathered, by state, or by cell where states never recur."""

    tries: Mapping[str, Sequence[int]]
    successes: Mapping[str, Sequence[int]]
    p: Mapping[str, Sequence[float]]
    cuts: Sequence[Sequence[float]] | None = None


@dataclass(frozen=True)
class Mind:
    """What is known of the agent that the world's worker holds."""

    key: str
    has_q: bool
    tallies: Tallies | None = None  # From its training here. Otherwise it is watched.
    practice: int | None = None  # The episodes of that training.


class RolloutRobot(Robot):
    def __init__(
        self, scenario: Scenario, world: GymWorld, mind: Mind, *, explore: float, slip: float
    ) -> None:
        self.scenario, self.world, self._mind = scenario, world, mind
        self.actions, self.move_limit = world.actions, scenario.move_limit
        self.explore, self.slip = explore, slip
        self.practice = mind.practice
        countable = world.description.is_discrete or 0 < world.description.readings <= MOST_BINNED
        self.estimators = (
            "verified",
            *(("memory", "learning") if countable else ()),
            *(("introspection",) if mind.has_q else ()),
        )
        self._thought = lru_cache(1024)(self._think)
        # A question asks for the chance, outlook, outcomes and route of the same moves.
        self._sampled = lru_cache(_SAMPLES_KEPT)(self._play)

    def begin(self, seed: int, start: State | None = None) -> Episode:
        return self.world.begin(seed, start)

    def _choice(self, episode: Episode) -> Sequence[float]:
        return self._thought(self._trail(episode)).choice

    def _step(self, episode: Episode, action: Action, rng: Random) -> Step:
        trail = self._trail(episode)
        made = self._made(episode.seed, len(episode.moves), action)
        view = self.world.view(trail._replace(actions=(*trail.actions, made)))
        return view.state, view.ending, self.actions[made] != action

    def q(self, episode: Episode) -> dict[Action, float | None] | None:
        q = self._thought(self._trail(episode)).q
        return None if q is None else dict(zip(self.actions, q, strict=True))

    def chance(self, episode: Episode, action: Action, estimator: EstimatorName) -> Chance | None:
        if estimator == "verified":
            return self._sample(episode, (action,)).chance()
        if estimator not in self.estimators:
            return None
        trail, column = self._trail(episode), self._column(action)
        if estimator == "introspection":
            q = self._thought(trail).q or ()
            return estimators.from_introspection(q[column], self.scenario.total_reward)
        seen, view = self._tallies, self.world.view(trail)
        key = cell(view.readings, seen.cuts) if seen.cuts else view.state
        if key not in seen.tries:
            return None
        if estimator == "memory":
            return estimators.from_memory(seen.successes[key][column], seen.tries[key][column])
        return estimators.from_learning(seen.p[key][column], seen.tries[key][column])

    def outlook(self, episode: Episode, actions: Sequence[Action] = ()) -> Outlook:
        return self._sample(episode, actions).outlook()

    def outcomes(self, episode: Episode, actions: Sequence[Action]) -> tuple[Outcome, ...]:
        if not actions:
            return (Outcome(1.0, episode.state, None, 0),)
        return self._sample(episode, actions).outcomes()

    def route(self, episode: Episode, actions: Sequence[Action] = ()) -> Route:
        if self.world.description.is_discrete:
            at_the_limit: Ending = "success" if self.world.outlasting else "timeout"
            return self._sample(episode, actions).route(self.moves_left(episode), at_the_limit)
        return self._sampled(
            self._trail(episode), tuple(map(self._column, actions)), True
        ).typical()

    def features(self, episode: Episode) -> dict[str, str]:
        return self.world.features_of(self.world.view(self._trail(episode)))

    def scene(self, episode: Episode) -> Scene:
        return self.world.scene_at(self._trail(episode))

    def policy_table(self) -> PolicyTable | None:
        return self._policy_table

    def chance_map(self, episode: Episode, estimator: EstimatorName) -> None:
        return None

    def _sample(self, episode: Episode, actions: Sequence[Action]) -> Sample:
        if not actions:  # A move that is certain is as good as named, and the answers then agree.
            actions = [action for action, share in self.policy(episode).items() if share == 1]
        return self._sampled(self._trail(episode), tuple(map(self._column, actions)), False)

    def _play(self, trail: Trail, plan: tuple[int, ...], for_route: bool) -> Sample:
        world = self.world
        played = world.worker.call(
            "rollouts",
            agent=self._mind.key,
            trail=trail,
            plan=plan,
            behaviour=Behaviour(best_only=True)
            if for_route
            else Behaviour(self.explore, self.slip),
            count=_ROUTES_PLAYED if for_route else world.sampling.count,
            seconds=world.sampling.seconds,
            named=(self.move_limit or 0) if for_route else len(plan),
        )
        plays = [(Play(*play), times) for play, times in played]
        return Sample(
            world.view(trail).state, self.actions, plan, plays, world.description.is_discrete
        )

    def _think(self, trail: Trail) -> Prediction:
        return Prediction(*self.world.worker.call("think", agent=self._mind.key, trail=trail))

    @cached_property
    def _watched(self) -> dict[str, Any]:
        return self.world.worker.call(
            "watch", agent=self._mind.key, behaviour=Behaviour(self.explore, self.slip)
        )

    @cached_property
    def _tallies(self) -> Tallies:
        keys = ("tries", "successes", "p", "cuts")
        return self._mind.tallies or Tallies(*(self._watched[key] for key in keys))

    @cached_property
    def _policy_table(self) -> PolicyTable | None:
        moments = self._watched["moments"]
        views = [View(m["state"], m["readings"], None) for m in moments]
        described = [self.world.features_of(view) for view in views]
        names = dict.fromkeys(name for features in described for name in features)
        if not names and not self.world.description.is_discrete:
            return None
        choice = np.array([moment["choice"] for moment in moments])
        return PolicyTable(
            states=tuple(view.state for view in views),
            features={name: np.array([row.get(name, "") for row in described]) for name in names},
            best=choice == choice.max(axis=1, keepdims=True),
            effect=np.array([moment["effects"] for moment in moments], np.int8),
            complete=False,
        )

    def _trail(self, episode: Episode) -> Trail:
        made = (self._made(episode.seed, n, move.action) for n, move in enumerate(episode.moves))
        trail = Trail(episode.seed, episode.start, tuple(made))
        if self.world.view(trail).state != episode.state:
            raise UserError(
                "The environment no longer plays this episode as it did, so I cannot speak of it. "
                "Start again. If this recurs, draw all its randomness from `self.np_random`."
            )
        return trail

    def _made(self, seed: int, number: int, action: Action) -> int:
        """The action whose outcome that move of the episode gets."""
        column = self._column(action)
        if not self.slip:
            return column
        return slipping(column, len(self.actions), self.slip, Random(f"slip {seed} {number}"))

    def _column(self, action: Action) -> int:
        if action not in self.actions:
            raise unknown("action", action, self.actions)
        return self.actions.index(action)
