"""The robot of a world with known transitions, whose `verified` chances are solved exactly."""

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np

from policies import estimators
from policies.core.chance import Chance, EstimatorName, Outcome, Outlook, Route
from policies.core.episode import Action, Episode, State
from policies.core.policy_table import PolicyTable
from policies.core.scenes import Scene
from policies.errors import unknown
from policies.learning.agent import Agent, exploring
from policies.robot import Robot, Step
from policies.scenarios.loader import Scenario
from policies.tabular.forecaster import Forecaster
from policies.tabular.mdp import Floats
from policies.tabular.reachability import policy_table_of
from policies.worlds.base import World


class ExactRobot(Robot):
    def __init__(
        self, scenario: Scenario, world: World, agent: Agent, *, explore: float, slip: float
    ) -> None:
        self.scenario, self.world, self.agent = scenario, world, agent
        self.actions = world.actions
        self.move_limit = scenario.move_limit
        self.explore, self.slip = explore, slip
        self.estimators = (
            "verified",
            *(("memory", "learning") if agent.experience else ()),
            *(("introspection",) if agent.q is not None else ()),
        )
        trained_here = agent.experience if scenario.training else None
        self.practice = trained_here.episodes if trained_here else None
        self.mdp = world.mdp.with_slip(slip)
        self.behaviour = exploring(agent.choice, explore)
        self.forecaster = Forecaster(self.mdp, self.behaviour, self.move_limit)

    def begin(self, seed: int, start: State | None = None) -> Episode:
        return self.world.begin(seed, start)

    def _choice(self, episode: Episode) -> Sequence[float]:
        return self.agent.choice[self._row(episode)].tolist()

    def _step(self, episode: Episode, action: Action, rng: Random) -> Step:
        mdp = self.mdp
        outcomes = mdp.outcomes(self._row(episode), self._column(action))
        [outcome] = rng.choices(outcomes, mdp.probability[outcomes].tolist())
        ending = self.forecaster.ending(outcome, last=self.moves_left(episode) == 1)
        return mdp.states[mdp.to[outcome]], ending, bool(mdp.slipped[outcome])

    def q(self, episode: Episode) -> dict[Action, float | None] | None:
        if self.agent.q is None:
            return None
        row = self._row(episode)
        return {action: self._q(row, column) for column, action in enumerate(self.actions)}

    def chance(self, episode: Episode, action: Action, estimator: EstimatorName) -> Chance | None:
        if estimator == "verified":
            return self.forecaster.chance(*self._asked(episode, (action,)))
        return self._estimate(self._row(episode), self._column(action), estimator)

    def outlook(self, episode: Episode, actions: Sequence[Action] = ()) -> Outlook:
        return self.forecaster.outlook(*self._asked(episode, actions))

    def outcomes(self, episode: Episode, actions: Sequence[Action]) -> tuple[Outcome, ...]:
        return self.forecaster.outcomes(*self._asked(episode, actions))

    def route(self, episode: Episode, actions: Sequence[Action] = ()) -> Route:
        return self.forecaster.route(*self._asked(episode, actions))

    def features(self, episode: Episode) -> dict[str, str]:
        return self.world.features(episode.state)

    def scene(self, episode: Episode) -> Scene:
        return self.world.scene(episode)

    def policy_table(self) -> PolicyTable:
        return self._policy_table

    def chance_map(self, episode: Episode, estimator: EstimatorName) -> dict[State, float | None]:
        """An estimator's chance for a state is the mean, by the policy, over the tried actions."""
        solver = self.forecaster.solver
        if estimator == "verified":
            values = solver.success(solver.prospects(self.moves_left(episode)))
        else:
            table = self.chances(estimator)
            weights = self.behaviour * ~np.isnan(table)
            with np.errstate(invalid="ignore"):
                values = np.nansum(weights * table, axis=1) / weights.sum(axis=1)
        return {
            state: None if math.isnan(value) else value
            for state, value, live in zip(
                self.mdp.states, values.tolist(), self.mdp.live, strict=True
            )
            if live
        }

    def chances(self, estimator: EstimatorName) -> Floats:
        """The estimator's chance for every state and action, with all moves left. NaN: untried."""
        if estimator == "verified":
            return self.forecaster.solver.chances(self.move_limit)
        return estimators.estimates(self.agent, estimator, self.scenario.total_reward)

    @cached_property
    def _policy_table(self) -> PolicyTable:
        return policy_table_of(self.world, self.mdp, self.agent.choice)

    def _q(self, row: int, column: int) -> float | None:
        q = math.nan if self.agent.q is None else float(self.agent.q[row, column])
        return None if math.isnan(q) else q

    def _estimate(self, row: int, column: int, estimator: EstimatorName) -> Chance | None:
        seen = self.agent.experience
        tries = int(seen.tries[row, column]) if seen else 0
        if estimator == "introspection":
            q, evidence = self._q(row, column), None if seen and seen.generalises else tries or None
            return estimators.from_introspection(q, self.scenario.total_reward, evidence)
        if not seen:
            return None
        if estimator == "memory":
            return estimators.from_memory(int(seen.successes[row, column]), tries)
        if seen.generalises:
            return Chance(float(seen.p[row, column]), "learning")
        return estimators.from_learning(float(seen.p[row, column]), tries)

    def _asked(
        self, episode: Episode, actions: Sequence[Action]
    ) -> tuple[int, int | None, tuple[int, ...]]:
        return self._row(episode), self.moves_left(episode), tuple(map(self._column, actions))

    def _row(self, episode: Episode) -> int:
        return self.world.position(episode.state)

    def _column(self, action: Action) -> int:
        if action not in self.actions:
            raise unknown("action", action, self.actions)
        return self.actions.index(action)
