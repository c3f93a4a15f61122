"""An agent in its world: everything that can be asked of it. `assembly.load_robot` makes one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from random import Random
from typing import cast

import numpy as np

from policies.core.chance import Chance, EstimatorName, Outcome, Outlook, Route
from policies.core.episode import Action, Cause, Episode, Exact, Move, State, value_of
from policies.core.parts import Parts
from policies.core.scenes import Scene
from policies.core.step import Decision, Step
from policies.core.suppositions import Event, Supposition, Unanswerable, unfinished
from policies.errors import UserError, unknown
from policies.estimators import ESTIMATORS
from policies.gym.worker.controls import Control
from policies.learning.agent import Solution
from policies.learning.config import TrainingConfig
from policies.logs import counts
from policies.logs.log import Log
from policies.scenarios.loader import Scenario
from policies.worlds.base import World


@dataclass(frozen=True, eq=False)
class Robot(Parts):
    """It keeps no episode of its own, so one robot serves every conversation.

    Only `features` and `scene` may be asked of an episode that has ended. To ask about the moment
    before a move, pass `episode.before(index)`.
    """

    scenario: Scenario
    world: World  # This and the limit are the scenario's, unless a supposition changed them.
    move_limit: int | None
    explore: float  # How often it picks at random in play.
    slip: float  # How often a move gets another action's outcome.
    training_episodes: int | None  # None if it was trained elsewhere.
    solution: Solution | None = None  # Its figures for every state, where transitions are known.
    # `analysis.supposing` sets these.
    supposed: Supposition = Supposition()  # noqa: RUF009 (it is frozen)
    original: "Robot | None" = None
    avoided: frozenset[Action] = frozenset()  # It never picks these, though they can be named.

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.world.actions

    @property
    def log(self) -> Log | None:
        """Its recorded runs, if it has neither a simulator nor an agent to ask."""
        return self.world.log

    @property
    def allowed(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions if action not in self.avoided)

    def is_legal(self, episode: Episode, action: Action) -> bool:
        """False only where the world's action mask rules the move out."""
        legal = self.policy.predict(episode).legal
        return legal is None or legal[self.columns([action])[0]]

    def possible(self, episode: Episode) -> tuple[Action, ...]:
        """The moves that it picks among. It makes an avoided one only if no other is legal."""
        legal = self.policy.predict(episode).legal
        if legal is None:
            return self.allowed
        actions = tuple(compress(self.actions, legal))
        return tuple(action for action in actions if action not in self.avoided) or actions

    @property
    def training(self) -> TrainingConfig | None:
        """How it really learned: tuning may have gone beyond the scenario's settings."""
        asked = self.scenario.training
        return (asked and self.solution and self.solution.agent.training) or asked

    @cached_property
    def estimators(self) -> tuple[EstimatorName, ...]:
        if self.log:
            return ("memory",)
        if not self.supposed.only_moves_it:
            return ("verified",)  # The others rest on what it learned as things really are.
        return tuple(name for name, estimator in ESTIMATORS.items() if estimator.applies(self))

    def begin(self, seed: int, start: State | None = None) -> Episode:
        return self.source.begin(seed, start)

    def step(self, episode: Episode, action: Action | None = None) -> Step:
        """Its own next step, or a commanded one."""
        if episode.ending:
            raise UserError("This episode has ended. Begin another.")
        if self.log and action is None:
            return self.recall(episode.then(self.log.next_move(episode)))
        # The world has its own generator, so a move turns out the same whoever chose it.
        moment = f"{episode.seed} {len(episode.moves)}"
        cause: Cause = "commanded"
        if action is None:
            action, cause = self._choose(episode, Random(f"agent {moment}"))
        elif not self.is_legal(episode, action):
            raise UserError(f"The move {action!r} is not possible in {episode.state!r}.")
        [column] = self.columns([action])
        after, ending, slipped = self.source.step(episode, column, Random(f"world {moment}"))
        return self._whole(episode, Move(episode.state, action, after, cause, slipped, ending))

    def _choose(self, episode: Episode, rng: Random) -> tuple[Action, Cause]:
        weights, best = list(self.probabilities(episode).values()), self.best(episode)
        [column] = rng.choices(range(len(weights)), weights)
        action = self._own(episode)[column]
        if action in best:
            return action, "tie" if len(best) > 1 else "best"
        by_policy = (1 - self.explore) * self.policy.predict(episode).choice[column]
        return action, "drawn" if rng.random() * weights[column] < by_policy else "explored"

    def _own(self, episode: Episode) -> tuple[Action, ...]:
        """Each action as the agent itself would carry it out."""
        values = self.policy.predict(episode).values
        return tuple(map(Exact.of, self.actions, values)) if values else self.actions

    def recall(self, episode: Episode, index: int = -1) -> Step:
        """The whole step behind one of the episode's moves."""
        return self._whole(episode.before(index), episode.moves[index])

    def _whole(self, before: Episode, move: Move) -> Step:
        decision = Decision(
            move.action, move.cause, self.best(before), self.probabilities(before), self.q(before)
        )
        seen, after = self.source.observe(before), self.source.observe(before.then(move))
        return Step(seen, decision, after, move.slipped, move.ending)

    def move(self, episode: Episode, action: Action | None = None) -> Move:
        return self.step(episode, action).move

    def moves_left(self, episode: Episode) -> int | None:
        return episode.moves_left(self.move_limit)

    def best(self, episode: Episode) -> tuple[Action, ...]:
        """The actions that the agent ranks first."""
        choice = self.policy.predict(episode).choice
        top = max(choice)
        return tuple(a for a, share in zip(self._own(episode), choice, strict=True) if share == top)

    def probabilities(self, episode: Episode) -> dict[Action, float]:
        """The chance that it picks each action, exploration included."""
        possible = set(self.possible(episode))
        at_random = self.explore / len(possible)
        return {
            action: (1 - self.explore) * float(share) + at_random * (action in possible)
            for action, share in zip(self.actions, self.policy.predict(episode).choice, strict=True)
        }

    def q(self, episode: Episode) -> dict[Action, float | None] | None:
        """None if the agent has no Q-values. An action that it never tried has None."""
        q = self.policy.predict(episode).q if self.supposed.only_moves_it else None
        return None if q is None else dict(zip(self.actions, q, strict=True))

    def chance(self, episode: Episode, action: Action, estimator: EstimatorName) -> Chance | None:
        """None if the robot lacks the estimator, or the estimator never saw the action tried."""
        if estimator not in self.estimators:
            return None
        if self.log:
            return counts.chance(self.log, self.log.rows(episode.state, *self.columns([action])))
        if not self.is_legal(episode, action):
            raise Unanswerable("not_possible")
        return ESTIMATORS[estimator].chance(self, episode, *self.columns([action]))

    def outlook(self, episode: Episode, actions: Sequence[Action] = ()) -> Outlook:
        """How the episode ends after the named moves, if it then goes on as it really behaves."""
        return self.forecaster.outlook(episode, self.columns(actions))

    def outcomes(self, episode: Episode, actions: Sequence[Action]) -> tuple[Outcome, ...]:
        """Where the named moves lead, likeliest first."""
        return self.forecaster.outcomes(episode, self.columns(actions))

    def route(self, episode: Episode, actions: Sequence[Action] = ()) -> Route:
        """The named moves, then best moves, each with its likeliest outcome."""
        return self.forecaster.route(episode, self.columns(actions))

    def event_chance(
        self, episode: Episode, event: Event, actions: Sequence[Action] = ()
    ) -> Chance:
        """The chance of the event, if the named moves are made and it then chooses for itself."""
        return self.forecaster.event_chance(unfinished(episode), self.columns(actions), event)

    def whereabouts(
        self, episode: Episode, moves: int, actions: Sequence[Action] = ()
    ) -> tuple[Outcome, ...]:
        """Where it is after that many moves, the named ones first. The likeliest comes first.

        Episodes that end sooner are gathered by state and ending, under their fewest moves.
        """
        return self.forecaster.whereabouts(unfinished(episode), self.columns(actions), moves)

    def features(self, episode: Episode) -> dict[str, str]:
        return dict(self.source.observe(episode).features)

    def scene(self, episode: Episode) -> Scene:
        return self.source.scene(episode)

    def chance_map(
        self, episode: Episode, estimator: EstimatorName
    ) -> dict[State, float | None] | None:
        """Each state's chance with the moves now left. None where transitions are not known.

        An estimator's chance for a state is the policy's mean over the tried actions.
        """
        if self.log:
            return counts.state_chances(self.log)
        if (solution := self.solution) is None:
            return None
        if estimator == "verified":
            values = solution.solver.success(solution.solver.prospects(self.moves_left(episode)))
        elif not self.supposed.only_moves_it:
            return None
        else:
            table = ESTIMATORS[estimator].table(solution)
            weights = solution.behaviour * ~np.isnan(table)
            with np.errstate(invalid="ignore"):
                values = np.nansum(weights * table, axis=1) / weights.sum(axis=1)
        rows = np.flatnonzero(solution.mdp.live)
        chances = np.where(np.isnan(values), None, values)[rows].tolist()  # type: ignore[call-overload]
        return dict(zip((solution.mdp.states[row] for row in rows), chances, strict=True))

    def columns(self, actions: Sequence[Action]) -> tuple[int, ...]:
        """The position of each action among the world's."""
        for action in actions:
            if action not in self.actions:
                raise unknown("action", action, self.actions)
        found = ((self.actions.index(action), value_of(action)) for action in actions)
        return tuple(cast(int, Control(n, value)) if value else n for n, value in found)
