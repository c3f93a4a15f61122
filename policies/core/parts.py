"""The parts of a robot. Each has one kind for known transitions, and one for rollouts.

A situation is given as the episode so far, and an action by its position among the world's actions.
In a world of continuous actions, a position may be a `Control`, which also holds the exact action.
Every method is thread-safe, changes nothing, and gives the same result for the same arguments.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from policies.core.chance import Chance, Gap, KeptUp, Outcome, Outlook, Route
from policies.core.episode import Ending, Episode, State
from policies.core.policy_table import PolicyTable
from policies.core.scenes import Scene
from policies.core.step import Observation
from policies.core.suppositions import Event

Named = tuple[int, ...]  # Moves to be made first, after which the robot chooses for itself.


class StepSource(Protocol):
    """Where steps come from."""

    def begin(self, seed: int, start: State | None) -> Episode:
        """A new episode. An unknown or terminal start is a UserError."""

    def step(self, episode: Episode, action: int, rng: Random) -> tuple[State, Ending | None, bool]:
        """The next state, the ending if there is one, and whether the move slipped."""

    def observe(self, episode: Episode) -> Observation: ...

    def scene(self, episode: Episode) -> Scene: ...


class Prediction(NamedTuple):
    choice: Sequence[float]  # The chance of picking each action, before exploration is added.
    q: Sequence[float | None] | None  # None in the list: the action was never tried.
    # Where actions are continuous: for each named point, the agent's own action near it, if any.
    values: Sequence[Sequence[float] | None] | None = None
    legal: Sequence[bool] | None = None  # Which actions are possible, if the world has a mask.


class Policy(Protocol):
    """The agent's own choices."""

    has_q: bool

    def predict(self, episode: Episode) -> Prediction: ...

    def table(self) -> PolicyTable | None:
        """Its choices across the world, or None if they cannot be gathered."""


class Forecaster(Protocol):
    """What will happen, solved exactly or measured by rollouts."""

    @property
    def sampler(self) -> "Sampler | None":
        """None where chances are solved."""

    def chance(self, episode: Episode, named: Named) -> Chance: ...

    def outlook(self, episode: Episode, named: Named) -> Outlook: ...

    def outcomes(self, episode: Episode, named: Named) -> tuple[Outcome, ...]:
        """Where the named moves lead, likeliest first."""

    def route(self, episode: Episode, named: Named) -> Route: ...

    def chances(self, situations: Sequence[tuple[Episode, Named]]) -> list[Chance]:
        """Many chances, for the cost or within the time allowance of one."""

    def from_starts(self) -> Chance:
        """The chance that a new episode succeeds."""

    def event_chance(self, episode: Episode, named: Named, event: Event) -> Chance: ...

    def whereabouts(self, episode: Episode, named: Named, moves: int) -> tuple[Outcome, ...]: ...

    def successes(self, episode: Episode) -> Iterable[float]:
        """The chance of succeeding on the next move, on the one after it, and so on."""


class Probed(NamedTuple):
    """A real or a made-up moment, and what the agent makes of it."""

    features: Mapping[str, str]
    best: tuple[int, ...]
    fails: bool | None  # Whether the foil ends the episode in failure, if that could be tried.


class Probe(Protocol):
    """Asks the agent about observations, where no table of its choices can be had."""

    def altered(self, episode: Episode, foil: int | None) -> Sequence[Probed]:
        """The moment many times over, each with one thing changed."""

    def usual(self) -> Sequence[Probed]:
        """Some moments of its play."""


class Sampler(Protocol):
    """What a forecaster can do besides, if it plays rollouts."""

    @property
    def probe(self) -> Probe: ...

    def comparing(self, episode: Episode, plans: Sequence[Named]) -> Forecaster:
        """One that plays these plans only until it is settled how the first compares."""

    def gap(self, episode: Episode, ours: Named, theirs: Named) -> Gap:
        """From pairs of rollouts that met the same random numbers."""

    def kept_up(self, episode: Episode, ours: Named, action: int) -> KeptUp | None:
        """About the fewest repeats of the action that halve the chance after `ours`.

        None if there is hardly a chance to lose, if time runs out, or if it cannot be repeated.
        """


class Tally(NamedTuple):
    """What was recorded of one action in one state."""

    tries: int = 0
    successes: int = 0
    p: float = 0.0  # The P-value of Eq. 2.


class Records(Protocol):
    """What was recorded while the agent learned, or was watched."""

    by_network: bool  # Whether a network gave the P-values, so that untried actions have one too.
    beside_q: bool  # Whether there is a tally for each entry of the agent's table of Q-values.

    def tally(self, episode: Episode, action: int) -> Tally: ...


@dataclass(frozen=True, eq=False)
class Parts:
    source: StepSource
    policy: Policy
    forecaster: Forecaster
    records: Records | None  # None where observations have too many readings to be counted.
    total_reward: float  # R^T of Eq. 3.
