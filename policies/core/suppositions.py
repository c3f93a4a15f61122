"""What a question can suppose, which events it can ask about, and why it may have no answer."""

from dataclasses import dataclass
from typing import Literal

from policies.core.episode import Action, Ending, Episode, State
from policies.core.scenes import Ground

Obstacle = Literal[
    "needs_transitions",  # Rollouts cannot show this.
    "needs_simulator",  # Records cannot show this.
    "unrecorded",  # The records hold no such move.
    "terminal_place",  # The supposed start is a goal or a hazard.
    "occupied",  # The robot stands on the changed place, or every new episode would.
    "cannot_place",  # The robot cannot be put in that state, such as a wall.
    "cannot_change",  # The world does not allow that change, or what would follow is not known.
    "no_moves",  # No move is left, or every action is ruled out.
    "not_possible",  # The world's action mask rules out a move that was named.
    "needs_limit",  # Rollouts, and success by lasting, need a move limit.
    "too_large",  # It would take too long to work out.
    "contradictory",  # Two parts of the supposition exclude each other.
    "ended",  # The episode is over, so it has no future.
    "no_goal",  # Success is lasting until the limit, so no way leads to it.
]


class Unanswerable(Exception):
    """No true figure can be given. It is raised rather than ignore part of a question."""

    def __init__(self, cause: Obstacle) -> None:
        super().__init__(cause)
        self.cause: Obstacle = cause


def unfinished(episode: Episode) -> Episode:
    """The episode, for a question about its future."""
    if episode.ending:
        raise Unanswerable("ended")
    return episode


@dataclass(frozen=True)
class Supposition:
    """How things might be from now on. The agent keeps what it has learned."""

    start: State | None = None
    moves_left: int | None = None
    unlimited: bool = False  # No move limit.
    explore: float | None = None
    slip: float | None = None  # It takes the place of the world's own slips too.
    becomes: tuple[tuple[State, Ground], ...] = ()  # A move into a wall leaves the robot in place.
    variant: str | None = None  # One of the scenario's.
    keep: Action | None = None  # It plays only this, and never explores.
    avoid: tuple[Action, ...] = ()  # It plays its next best, and explores among the others.
    at_random: bool = False

    @property
    def only_moves_it(self) -> bool:
        """Whether nothing but the robot's place is supposed, so that what it learned applies."""
        return self == Supposition(start=self.start)


@dataclass(frozen=True)
class Event:
    """Something that happens on a move numbered from `first` to `last`, the next move being 1.

    With only `ending`, the episode ends so. With only `enters`, the robot comes into one of those
    states for the first time from now on; a move that leaves it in place enters nothing. With both,
    it ends so in one of those states, or fails by a move from one. With neither, it ends somehow.
    """

    ending: Ending | None = None
    enters: frozenset[State] = frozenset()
    first: int = 1
    last: int | None = None

    def covers(self, move: int) -> bool:
        return self.first <= move and (self.last is None or move <= self.last)
