"""The facts of answers that are counted from records."""

from dataclasses import dataclass

from actions.facts.base import Facts, Figure, Subject
from policies.analysis.summary import Rule
from policies.core.chance import Chance, Hazard
from policies.core.episode import Action, Move, State
from policies.core.suppositions import Event


@dataclass(frozen=True)
class NotExperiments(Facts):
    """The reminder that a count does not show what a move causes."""


@dataclass(frozen=True)
class NoReason(Facts):
    move: Move
    ago: int
    mistaken: Action | None  # The visitor said that this was the move, wrongly.
    denied: bool  # The visitor said that the move was not made.

    @property
    def subject(self) -> Subject:
        return Subject((self.move.action,), self.ago)


@dataclass(frozen=True)
class Counted(Facts):
    """What followed some moves in one state."""

    counts: tuple[Figure, ...]
    ago: int = 0
    event: Event | None = None  # What was counted, if not success.
    leads: str | None = None  # "best" or "worst", if they were ranked to find that.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return () if self.event else self.counts

    @property
    def subject(self) -> Subject:
        first, second, *_ = *(figure.actions for figure in self.counts), (), ()
        return Subject(first, rival=second)


@dataclass(frozen=True)
class Risks(Facts):
    moves: tuple[Action, ...]
    failure: Chance
    timeout: Chance
    hazard: Hazard | None


@dataclass(frozen=True)
class Duration(Facts):
    success: Figure
    moves: float | None  # On average, where it succeeded.
    whole: bool = False  # Whether these are whole runs, wherever they began.


@dataclass(frozen=True)
class Usual(Facts):
    """The commonest moves in a state."""

    actions: tuple[Action, ...]
    times: int
    visits: int

    @property
    def subject(self) -> Subject:
        return Subject(self.actions[:1])


@dataclass(frozen=True)
class UsualWhen(Facts):
    action: Action
    rule: Rule
    examples: tuple[State, ...]


@dataclass(frozen=True)
class Frequency(Facts):
    """How often whole runs succeeded."""

    rate: Chance
    fails: bool  # Whether the visitor asked how often they did not.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.rate),)


@dataclass(frozen=True)
class Standout(Facts):
    """The place with the best record, or the worst."""

    best: bool
    state: State
    chance: Chance

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.chance),)

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.state,))


@dataclass(frozen=True)
class Sources(Facts):
    counts: tuple[Figure, ...]
    runs: int
    unfinished: int

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.counts
