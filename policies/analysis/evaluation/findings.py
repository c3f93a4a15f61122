"""What an evaluation finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from policies.core.chance import Chance
from policies.core.episode import Action, Ending, Episode, State
from policies.gym.episodes import PlayedEpisode
from policies.robot import Robot

MOST_LISTED = 5
Basis = Literal["exact", "rollouts", "records"]


@dataclass(frozen=True)
class Mark:
    """A feature's value that is much commoner at the end of some runs than of successful ones."""

    feature: str
    value: str
    share: float  # Of those runs.


@dataclass(frozen=True)
class WayToFail:
    """Where states recur, it has a state. Otherwise it holds all the runs with its ending."""

    ending: Ending
    chance: Chance  # That a new run ends so.
    state: State | None = None  # From which it made the fatal move, or in which time ran out.
    action: Action | None = None  # The fatal move.
    # Where that is known: the agent picks the move only at random, or it is fatal only in a slip.
    cause: Literal["explored", "slipped"] | None = None
    marks: tuple[Mark, ...] = ()
    moves: float | None = None  # The median length of those runs.


@dataclass(frozen=True)
class Evaluation:
    robot: Robot
    basis: Basis
    endings: Mapping[Ending, Chance]
    moves_to_success: float | None
    ways: tuple[WayToFail, ...]  # The likeliest first.
    best: Chance | None = None  # Of any policy, where that can be solved.
    episodes: Sequence[PlayedEpisode] = ()
    examples: tuple[Episode, ...] = ()

    @property
    def seeds(self) -> dict[Ending | None, int]:
        """Those with which a conversation plays an example again."""
        own = (each for each in self.examples if each.moves[0].cause != "commanded")
        return {episode.ending: episode.seed for episode in own}

    @property
    def success(self) -> Chance:
        return self.endings["success"]


@dataclass(frozen=True)
class Difference:
    """A choice that two agents make differently."""

    state: State | None  # None where states never recur.
    first: tuple[Action, ...]
    second: tuple[Action, ...]
    gain: float | None = None  # The part of the gap between the rates that arises here.
    runs: int | None = None  # In how many pairs of runs the two first parted here.
    move: float | None = None  # The median move at which they did.


@dataclass(frozen=True)
class Comparison:
    gap: float  # The second's success rate, less the first's.
    interval: tuple[float, float] | None  # None if it is exact.
    # solved: the gap is split exactly among the states. paired: both played the same seeds.
    # tables: only their choices can be set side by side. rates: not even those.
    method: Literal["solved", "paired", "tables", "rates"]
    differences: tuple[Difference, ...] = ()  # Those that matter most, first.
    differing: int = 0  # States, or pairs of runs...
    among: int = 0  # ...out of so many.
