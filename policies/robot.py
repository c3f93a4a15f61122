"""An agent in its world: everything that can be asked of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from policies.core.chance import Chance, EstimatorName, Outcome, Outlook, Route
from policies.core.episode import Action, Cause, Ending, Episode, Move, State
from policies.core.policy_table import PolicyTable
from policies.core.scenes import Scene
from policies.errors import UserError, unknown
from policies.progress import Progress, silently
from policies.scenarios.loader import Scenario


class Robot(ABC):
    """Pure and thread-safe: the same arguments always give the same result, and change nothing.

    All but `features` and `scene` are asked only of an episode that has not ended.
    `episode.before(i)` asks about the moment before a move.
    """

    scenario: Scenario
    actions: tuple[Action, ...]
    move_limit: int | None
    explore: float  # How often it picks at random in play.
    slip: float  # How often a move gets another action's outcome.
    estimators: tuple[EstimatorName, ...]  # Those this agent has.
    practice: int | None  # The episodes that it learned from. None if it was trained elsewhere.

    @abstractmethod
    def begin(self, seed: int, start: State | None = None) -> Episode:
        """A new episode. An unknown or terminal start is a UserError."""

    @abstractmethod
    def _choice(self, episode: Episode) -> Sequence[float]:
        """The agent's own chance of picking each action, before exploration is added."""

    @abstractmethod
    def _step(self, episode: Episode, action: Action, rng: Random) -> "Step":
        """What the world does with the action, the move limit included."""

    def move(self, episode: Episode, action: Action | None = None) -> Move:
        """Its own next move, or a commanded one."""
        if episode.ending:
            raise UserError("This episode has ended. Begin another.")
        # The world has its own dice, so a move turns out the same whoever chose it.
        moment = f"{episode.seed} {len(episode.moves)}"
        cause: Cause = "commanded"
        if action is None:
            weights = list(self.policy(episode).values())
            [action] = Random(f"agent {moment}").choices(self.actions, weights)
            best = self.best(episode)
            cause = "explored" if action not in best else "tie" if len(best) > 1 else "best"
        elif action not in self.actions:
            raise unknown("action", action, self.actions)
        after, ending, slipped = self._step(episode, action, Random(f"world {moment}"))
        return Move(episode.state, action, after, cause, slipped, ending)

    def moves_left(self, episode: Episode) -> int | None:
        return None if self.move_limit is None else self.move_limit - len(episode.moves)

    def best(self, episode: Episode) -> tuple[Action, ...]:
        """The actions that the agent ranks first."""
        choice = self._choice(episode)
        top = max(choice)
        return tuple(a for a, share in zip(self.actions, choice, strict=True) if share == top)

    def policy(self, episode: Episode) -> dict[Action, float]:
        """The chance that it picks each action, exploration included."""
        at_random = self.explore / len(self.actions)
        return {
            action: (1 - self.explore) * float(share) + at_random
            for action, share in zip(self.actions, self._choice(episode), strict=True)
        }

    @abstractmethod
    def q(self, episode: Episode) -> dict[Action, float | None] | None:
        """None if the agent has no Q-values. A value of None: the action was never tried."""

    @abstractmethod
    def chance(self, episode: Episode, action: Action, estimator: EstimatorName) -> Chance | None:
        """None if the estimator never saw the action tried. `verified` respects the moves left."""

    @abstractmethod
    def outlook(self, episode: Episode, actions: Sequence[Action] = ()) -> Outlook:
        """How the episode ends after the named moves, if it then goes on as it really behaves."""

    @abstractmethod
    def outcomes(self, episode: Episode, actions: Sequence[Action]) -> tuple[Outcome, ...]:
        """Where the named moves lead, likeliest first."""

    @abstractmethod
    def route(self, episode: Episode, actions: Sequence[Action] = ()) -> Route:
        """The named moves, then best moves, each with its likeliest outcome."""

    @abstractmethod
    def features(self, episode: Episode) -> dict[str, str]:
        """The named features of the present state."""

    @abstractmethod
    def scene(self, episode: Episode) -> Scene:
        """What the world looks like now."""

    @abstractmethod
    def policy_table(self) -> PolicyTable | None:
        """Its choices across the world, or None if they cannot be gathered."""

    @abstractmethod
    def chance_map(
        self, episode: Episode, estimator: EstimatorName
    ) -> dict[State, float | None] | None:
        """Each state's chance with the moves now left. None where states cannot be listed."""


Step = tuple[State, Ending | None, bool]
"""The state after a move, the ending if any, and whether the move slipped."""


def load_robot(
    scenario: str,
    *,
    explore: float | None = None,
    slip: float | None = None,
    progress: Progress = silently,
) -> Robot:
    """The scenario's robot, trained on first use. `explore` and `slip` change only its play."""
    from policies import assembly  # It imports the classes that derive from Robot.

    return assembly.robot(scenario, explore, slip, progress)


def opening_scene(scenario: str, seed: int, start: State | None) -> Scene | None:
    """What `scene(begin(seed, start))` will be, without training. None where that is not cheap."""
    from policies import assembly

    return assembly.opening_scene(scenario, seed, start)
