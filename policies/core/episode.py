"""What happened: moves, their causes and how the episode ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

State = str
Action = str
# "drawn": a stochastic policy drew it, and it was not the likeliest.
# A move that was made elsewhere, and is not one that the agent would have picked, is "unknown".
Cause = Literal["best", "tie", "drawn", "explored", "commanded", "unknown"]
Ending = Literal["success", "failure", "timeout"]
Value = tuple[float, ...]  # A continuous action.


class Exact(str):
    """An agent's own continuous action. It reads as the name of the nearest named point.

    The name by itself, as a visitor gives it, stands for that point.
    """

    value: Value

    @classmethod
    def of(cls, name: Action, value: Sequence[float] | None) -> Action:
        if value is None:
            return name
        exact = cls(name)
        exact.value = tuple(value)
        return exact


def value_of(action: Action) -> Value | None:
    return action.value if isinstance(action, Exact) else None


@dataclass(frozen=True)
class Move:
    before: State
    action: Action
    after: State
    cause: Cause  # Recorded when chosen: Q-values cannot show later that a move was exploration.
    slipped: bool = False  # Whether the world gave it another action's outcome instead.
    ending: Ending | None = None
    impossible: bool = False  # A live robot reported it, and the world rules it out.
    value: Value | None = None  # That of an `Exact` action, which is stored as its name alone.

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", self.value or value_of(self.action))
        object.__setattr__(self, "action", Exact.of(self.action, self.value))


@dataclass(frozen=True)
class Episode:
    """All that is needed to rebuild a live world: its seed, its start and the moves since."""

    seed: int
    start: State
    moves: tuple[Move, ...] = ()

    @property
    def state(self) -> State:
        return self.moves[-1].after if self.moves else self.start

    @property
    def ending(self) -> Ending | None:
        return self.moves[-1].ending if self.moves else None

    def moves_left(self, move_limit: int | None) -> int | None:
        return None if move_limit is None else move_limit - len(self.moves)

    def before(self, index: int) -> "Episode":
        """The episode as it stood when `moves[index]` was about to be chosen."""
        return replace(self, moves=self.moves[:index])

    def then(self, move: Move) -> "Episode":
        return replace(self, moves=self.moves + (move,))  # noqa: RUF005 (Unpacking copies twice.)
