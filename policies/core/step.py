"""One step in full: what the robot saw, what it decided, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from policies.core.episode import Action, Cause, Ending, Move, State


@dataclass(frozen=True)
class Observation:
    state: State
    features: Mapping[str, str]  # Such as {"east": "sea"}.


@dataclass(frozen=True)
class Decision:
    action: Action
    cause: Cause
    best: tuple[Action, ...]  # The actions that the agent ranked first.
    probabilities: Mapping[Action, float]  # Of picking each action, exploration included.
    q: Mapping[Action, float | None] | None


@dataclass(frozen=True)
class Step:
    seen: Observation
    decision: Decision
    after: Observation
    slipped: bool
    ending: Ending | None

    @property
    def move(self) -> Move:
        """The part that an episode stores. `Robot.recall` gives the whole step back from it."""
        action, cause = self.decision.action, self.decision.cause
        return Move(self.seen.state, action, self.after.state, cause, self.slipped, self.ending)
