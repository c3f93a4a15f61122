"""The facts of answers that give figures."""

from dataclasses import dataclass
from typing import Literal

from actions.facts.base import Facts, Figure, Subject, Verdict
from policies.analysis.reasons import Reason
from policies.analysis.review import MoveReview
from policies.core.chance import Chance, KeptUp, Outcome, Outlook, Route
from policies.core.episode import Action, Episode, Move, State


@dataclass(frozen=True)
class Consequence:
    """What some named moves lead to at once."""

    origin: State
    outcomes: tuple[Outcome, ...]  # The likeliest, then the one other most worth knowing.
    named: int  # How many moves were named.
    exact: bool
    placed: bool  # Whether the outcomes' states are real places, not examples.

    @property
    def telling(self) -> bool:
        """Whether there is more to say than that the episode goes on."""
        return self.placed or any(outcome.ending for outcome in self.outcomes)


@dataclass(frozen=True)
class Explanation(Facts):
    """Why a move was made. Every number belongs to the state before it."""

    move: Move
    ago: int  # 1 for the last move.
    made: int  # Moves in the episode.
    taken: Figure
    rival: Figure | None
    contrast: bool  # Whether the visitor asked about the rival.
    verdict: Verdict | None
    rival_tied: bool = False  # Whether the agent ranks the rival first too.
    mistaken: Action | None = None  # The visitor said that this was the move, wrongly.
    denied: bool = False  # The visitor said that the move was not made.
    unslipped: bool = False  # The visitor spoke of a slip, and there was none.
    lengths: tuple[float, float] | None = None  # Expected moves of each, where those decided.
    reason: Reason | None = None
    reason_alone: bool = False  # The visitor wants the state-based reason instead of figures.
    consequence: Consequence | None = None  # Of the rival.
    lacks_q: bool = False  # A technical answer was wanted, and there is none.
    kept_up: KeptUp | None = None  # Of the rival, where making it once changes nothing.
    unsure: bool = False  # The chances count as equal only because the rollouts were few.
    aims: bool = True  # False for a controller, which follows rules and weighs no chances.
    hurries: bool = True  # Whether it is known to prefer a way with fewer moves.

    @property
    def reason_leads(self) -> bool:
        """Whether what it saw is given as the cause of the move, where no chance can be."""
        if self.reason is None or self.reason.changes != "choice" or self.move.cause != "best":
            return False
        return not self.aims or (self.reason.witness is None and self.verdict != "better")

    @property
    def undecided(self) -> bool:
        """Whether nothing tells the move from the one that the visitor asked about."""
        told_apart = self.lengths or self.kept_up or self.reason_leads
        return self.contrast and self.verdict == "equal" and not told_apart

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.taken, self.rival) if self.rival else (self.taken,)

    @property
    def subject(self) -> Subject:
        asked, other = (self.rival, self.taken) if self.contrast else (self.taken, self.rival)
        return Subject(
            asked.actions if asked else (), self.ago, rival=other.actions if other else ()
        )


@dataclass(frozen=True)
class WhatIf(Facts):
    """What would follow from named moves."""

    dated = True
    proposed: Figure
    own: Figure | None  # What the robot would choose, or chose, if that is something else.
    consequence: Consequence
    ago: int = 0  # 0 for now.
    blind: bool = False  # The estimate is hopeful only because it ignores the moves left.
    outlook: Outlook | None = None  # If the visitor asked about failing.
    unmoved: bool = False  # The visitor asked why, but there has been no move.
    lacks_q: bool = False
    roughly: bool = False  # Its own continuous action has the same name, but is not that point.
    fails_at_once: float | None = None  # On the named moves, where those can slip.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.proposed, self.own) if self.own else (self.proposed,)

    @property
    def subject(self) -> Subject:
        return Subject(self.proposed.actions, rival=self.own.actions if self.own else ())


@dataclass(frozen=True)
class Forecast(Facts):
    """How things will go from here, if the robot carries on."""

    about: Literal["chance", "risk", "duration", "enough", "plan", "detail"]
    figure: Figure
    outlook: Outlook
    route: Route
    moves_left: int | None
    explore: float
    hazard_explored: bool  # Whether only exploration leads it into the likeliest failure.
    blind: bool = False  # As in a supposition.
    ago: int = 0  # 0 for now.
    lacks_q: bool = False
    unchanged: Figure | None = None  # The chance as things really are, if they were supposed other.

    @property
    def dated(self) -> bool:  # type: ignore[override]
        return self.about == "chance"

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.figure,)


@dataclass(frozen=True)
class Options(Facts):
    """Every move's figure at one moment, the highest first."""

    dated = True
    state: State
    past: bool
    ranked: tuple[Figure, ...]
    reason: Reason | None = None
    reason_about: Action | None = None
    explore: float = 0.0  # Left at 0 where it is not to be mentioned.
    ago: int = 0
    foremost: tuple[Action, ...] = ()  # The best, or the `worst`, if that was asked.
    worst: bool = False

    @property
    def subject(self) -> Subject:
        return Subject(self.foremost[:1])

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.ranked


@dataclass(frozen=True)
class Provenance(Facts):
    """Where a number comes from, and what the other estimators make of the same move."""

    figure: Figure
    others: tuple[tuple[str, Figure], ...]
    explore: float
    technical: bool
    indirect: bool = False  # The last answer was a risk, a duration or a plan, not this figure.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.figure,)


@dataclass(frozen=True)
class Basis(Facts):
    """Where the figures of an answer come from that no other estimator could give."""

    chance: Chance
    count: int


@dataclass(frozen=True)
class Review(Facts):
    about: str  # Such as "worst" or "luck".
    episode: Episode
    reviews: tuple[MoveReview, ...] = ()
    marked: int | None = None  # The index of the move that is singled out.
    moves_left: int | None = None
    counted: tuple[Action, ...] = ()  # A move whose uses are to be counted.

    @property
    def subject(self) -> Subject:
        if self.marked is None:
            return Subject()
        return Subject(
            (self.episode.moves[self.marked].action,), len(self.episode.moves) - self.marked
        )
