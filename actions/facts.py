"""What an answer rests on. Sentences, pictures and JSON are all made from these, so they agree."""

from dataclasses import astuple, dataclass, field
from typing import ClassVar, Literal

from actions.language.requests import Request
from actions.question import Concern, Preferences, Term
from policies.analysis.reasons import Reason
from policies.analysis.review import MoveReview
from policies.analysis.summary import Rule
from policies.core.chance import Chance, Outcome, Outlook, Route
from policies.core.episode import Action, Episode, Move, State
from policies.core.suppositions import Supposition

Verdict = Literal["better", "equal", "worse", "unknown"]  # The move made, against its rival.
Status = Literal["answered", "asked_back", "declined"]


@dataclass(frozen=True)
class Figure:
    """The numbers for one move, a sequence of moves, or (with no actions) carrying on as it is."""

    actions: tuple[Action, ...]
    chance: Chance | None  # None if the estimator never saw it tried.
    q: float | None = None
    taken: bool = False  # Whether this is the move that the robot made.
    route: Route | None = None

    @property
    def name(self) -> str:
        return " then ".join(self.actions) or "overall"


@dataclass(frozen=True)
class Said:
    text: str = ""
    chances: dict[str, float] = field(default_factory=dict)  # Those that the text states.


@dataclass(frozen=True)
class Subject:
    """What "that", "then" and "there" mean after an answer."""

    moves: tuple[Action, ...] = ()
    ago: int = 0  # 1 is the last move, and 0 is now.
    places: tuple[State, ...] = ()
    rival: tuple[Action, ...] = ()  # The moves that `moves` were set against.
    supposed: bool = False  # Whether the moves belong to another place, world or behaviour.

    @classmethod
    def of(cls, request: Request, episode: Episode) -> "Subject":
        which = request.which or 0
        return cls(
            request.foil
            if request.kind == "why_not" or request.manner == "never"
            else request.moves,
            len(episode.moves) - which + 1 if which > 0 else -which,
            request.at.states[:1] if request.at else (),
            supposed=bool(request.at or request.changes or request.manner),
        )

    def over(self, usual: "Subject") -> "Subject":
        return Subject(
            *(ours or theirs for ours, theirs in zip(astuple(self), astuple(usual), strict=True))
        )

    @property
    def is_at_hand(self) -> bool:
        """Whether the moves could be made here and now, just as they were talked of."""
        return not (self.ago or self.supposed)


@dataclass(frozen=True)
class Facts:
    dated: ClassVar[bool] = False  # Whether its wording says which moment it is about.

    @property
    def figures(self) -> tuple[Figure, ...]:
        """The chances of success that are worth drawing."""
        return ()

    @property
    def subject(self) -> Subject:
        """Whatever the answer brought up that the request had not named."""
        return Subject()

    @property
    def status(self) -> Status:
        return "answered"

    @property
    def parts(self) -> tuple["Facts", ...]:
        return (self,)


@dataclass(frozen=True)
class Several(Facts):
    each: tuple[Facts, ...]

    @property
    def parts(self) -> tuple[Facts, ...]:
        return tuple(part for facts in self.each for part in facts.parts)

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Those of the last answer that has any, unless the robot has moved since."""
        for part in reversed(self.parts):
            if part.figures or isinstance(part, Moved | Restarted):
                return part.figures
        return ()

    @property
    def subject(self) -> Subject:
        return self.each[0].subject

    @property
    def status(self) -> Status:
        found = {part.status for part in self.each}
        return (
            "declined"
            if "declined" in found
            else "asked_back"
            if "asked_back" in found
            else "answered"
        )


@dataclass(frozen=True)
class Scope:
    """When an answer holds, and under which suppositions."""

    supposition: Supposition = field(default_factory=Supposition)
    ago: int = 0
    afresh: bool = False  # The run is over, so this is from where it began.
    one_of: int = 0  # How many places fit the words for the supposed start.
    arrived: bool = False  # The moves left are fewer only by those that it takes to get there.

    @property
    def is_changed(self) -> bool:
        return not self.supposition.only_moves_it

    @property
    def is_elsewhere(self) -> bool:
        """Whether it is anything but here and now."""
        return self != Scope()


@dataclass(frozen=True)
class Scoped(Facts):
    scope: Scope
    facts: Facts

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.facts.figures

    @property
    def subject(self) -> Subject:
        return self.facts.subject


@dataclass(frozen=True)
class Refusal(Facts):
    """A part of the line that cannot be honoured. wording/refusals.py lists the causes."""

    about: str
    words: str = ""

    @property
    def status(self) -> Status:
        return "declined"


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

    @property
    def undecided(self) -> bool:
        """Whether nothing tells the move from the one that the visitor asked about."""
        return self.contrast and self.verdict == "equal" and self.lengths is None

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

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.proposed, self.own) if self.own else (self.proposed,)

    @property
    def subject(self) -> Subject:
        return Subject(self.proposed.actions, rival=self.own.actions if self.own else ())


@dataclass(frozen=True)
class Forecast(Facts):
    """How things will go from here, if the robot carries on."""

    about: Literal["chance", "risk", "duration", "plan", "detail"]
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


@dataclass(frozen=True)
class Habit(Facts):
    action: Action
    rule: Rule | None  # None where the world's states cannot be gone through.
    explore: float


@dataclass(frozen=True)
class Recollection(Facts):
    """What the robot did."""

    episode: Episode
    ago: int  # The move told of.
    asked: Action | None = None  # "Did you go left?"
    pinned: bool = False  # Whether the visitor said which move.
    concern: Concern | None = None

    @property
    def subject(self) -> Subject:
        return Subject((self.episode.moves[-self.ago].action,), self.ago)


@dataclass(frozen=True)
class EpisodeEnd(Facts):
    """How the episode ended, if it has."""

    episode: Episode
    mistaken: bool = False  # The visitor said that it had failed, wrongly.


@dataclass(frozen=True)
class Description(Facts):
    about: Literal["welcome", "goal", "where", "abilities"]
    episode: Episode
    seen: tuple[str, ...]  # The clauses true of the state.
    move_limit: int | None


@dataclass(frozen=True)
class Whereabouts(Facts):
    """Where the goal lies."""

    seen: tuple[str, ...]  # The clauses about it that are true of the state.
    route: Route
    goal: State | None = None  # Its cell, on a grid with one goal.

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.goal,) if self.goal else ())


@dataclass(frozen=True)
class TrainingInfo(Facts):
    """How it learned. Both are None for an agent that was trained elsewhere."""

    algorithm: str | None
    episodes: int | None


@dataclass(frozen=True)
class Definition(Facts):
    term: Term
    explore: float
    slip: float


@dataclass(frozen=True)
class Repetition(Facts):
    said: Said


@dataclass(frozen=True)
class Moved(Facts):
    moves: tuple[Move, ...]
    walked: bool = False
    obstacle: str | None = None  # The clause for a wall that stopped the last move.
    stopped: str | None = None  # Why it made fewer moves than were asked: "barred" or "limit".


@dataclass(frozen=True)
class Walking(Facts):
    """A move for a real robot: about to be walked, or given up for `fault`."""

    move: Move
    fault: str | None = None


@dataclass(frozen=True)
class Restarted(Facts):
    state: State
    walked: bool = False


@dataclass(frozen=True)
class Adjusted(Facts):
    preferences: Preferences
    again: Facts | None = None  # The last answer, in the new manner.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.again.figures if self.again else ()


@dataclass(frozen=True)
class Offer(Facts):
    """Readings to choose between, or one to confirm."""

    readings: tuple[Request, ...]

    @property
    def status(self) -> Status:
        return "asked_back"


Aside = Literal[
    "greeting", "thanks", "goodbye", "praise", "criticism", "identity", "undo", "switch",
    "unclear", "blank", "slash", "too_long",
]  # fmt: skip
_DECLINING = {
    "off_topic", "unclear", "blank", "slash", "too_long", "undo", "switch", "lacking",
    "too_far_back", "cannot_go_on", "no_q", "no_rules",
}  # fmt: skip


@dataclass(frozen=True)
class Remark(Facts):
    """An answer with no figures."""

    about: Aside | Literal[
        "off_topic", "lacking", "which_move", "unmoved", "too_far_back", "over", "cannot_go_on",
        "stopped", "staying", "no_rules", "declined", "noted", "exhausted", "no_q", "in_short",
    ]  # fmt: skip
    episode: Episode
    word: str | None = None  # The move that this world lacks.

    @property
    def status(self) -> Status:
        if self.about == "which_move":
            return "asked_back"
        return "declined" if self.about in _DECLINING else "answered"
