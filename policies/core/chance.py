"""What can be known about the future of an episode."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from policies.core.episode import Action, Ending, State

EstimatorName = Literal["verified", "memory", "learning", "introspection"]
ESTIMATOR_NAMES: tuple[EstimatorName, ...] = get_args(EstimatorName)


@dataclass(frozen=True)
class Chance:
    """The probability that the episode ends in success, and what it rests on."""

    probability: float  # If `exact`, it is 0 or 1 only where the ending is certain.
    estimator: EstimatorName
    exact: bool = False  # Solved from known transitions, or `fixed`.
    evidence: int | None = None  # Rollouts played, or tries of this move seen while learning.
    interval: tuple[float, float] | None = None  # Wilson's, where `evidence` counts trials.
    runs: int | None = None  # The recorded runs that hold those tries, if it is counted from a log.
    fixed: bool = False  # Nothing random is left, so one rollout showed what will happen.
    privileged: bool = False  # Its rollouts may have known things that the agent cannot see.

    def alike(self, probability: float) -> "Chance":
        """Another event's chance, which rests on the same evidence."""
        trials = self.evidence if self.interval else None
        interval = wilson(round(probability * trials), trials) if trials else None
        return replace(self, probability=probability, interval=interval)


@lru_cache(4096)
def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which keeps a width at 0% and 100%."""
    from scipy.stats import binomtest  # Importing it takes a while.

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)


@lru_cache(4096)
def clopper_pearson(successes: int, trials: int) -> tuple[float, float]:
    """A little wider than Wilson's, which makes up for stopping as soon as an answer is settled."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="exact")
    return float(low), float(high)


class Gap(NamedTuple):
    """The interval for how much one plan's chance of success exceeds another's."""

    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0

    def is_within(self, margin: float) -> bool:
        return -margin <= self.low and self.high <= margin


@dataclass(frozen=True)
class KeptUp:
    """The chance if a move were made again and again, before the robot chose for itself."""

    moves: int
    chance: Chance
    matters: bool  # Whether it is clearly below the robot's own.
    to_the_end: bool  # Whether those are all the moves that it had left.


@dataclass(frozen=True)
class Outcome:
    """One way that some named moves can turn out, before the robot chooses for itself again."""

    probability: float
    state: State
    ending: Ending | None
    moves: int  # How many of the named moves were made: fewer than all if the episode ended.


@dataclass(frozen=True)
class Hazard:
    """A move that can end the episode in failure, and the chance that the episode ends there."""

    state: State
    action: Action
    probability: float


@dataclass(frozen=True)
class Outlook:
    """How the episode will end if the robot goes on as it really behaves."""

    success: Chance  # Always `verified`.
    failure: float
    timeout: float
    moves: float  # Expected moves until any ending, the named ones included.
    moves_to_success: float | None  # The same, over the episodes that succeed.
    hazard: Hazard | None  # The likeliest failure. None if it cannot fail or states never recur.


@dataclass(frozen=True)
class Route:
    """The likeliest course: the named moves, then best moves, each with its likeliest outcome."""

    states: tuple[State, ...]  # One more than the actions.
    actions: tuple[Action, ...]
    ending: Ending | None  # None if the route was cut short.
