"""What an answer rests on. Sentences, pictures and JSON are all made from these, so they agree."""

from dataclasses import dataclass, field
from typing import Literal

from actions.question import Concern, Preferences, Question, Term
from policies.analysis.reasons import Reason
from policies.analysis.summary import Rule
from policies.core.chance import Chance, Outcome, Outlook, Route
from policies.core.episode import Action, Episode, Move, State

Verdict = Literal["better", "equal", "worse", "unknown"]  # The move made, against its rival.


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
class Facts:
    @property
    def figures(self) -> tuple[Figure, ...]:
        """The numbers worth drawing."""
        return ()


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


@dataclass(frozen=True)
class Supposition(Facts):
    """What would follow from named moves."""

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

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.figure,)


@dataclass(frozen=True)
class Options(Facts):
    """Every move's figure at one moment, the highest first."""

    state: State
    past: bool
    ranked: tuple[Figure, ...]
    reason: Reason | None = None
    reason_about: Action | None = None
    explore: float = 0.0  # Left at 0 where it is not to be mentioned.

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

    readings: tuple[Question, ...]


@dataclass(frozen=True)
class Remark(Facts):
    """An answer with no figures."""

    about: Literal[
        "greeting", "thanks", "goodbye", "off_topic", "unclear", "blank", "slash", "too_long",
        "lacking", "which_move", "unmoved", "too_far_back", "over", "stopped", "declined", "noted",
        "exhausted", "no_q", "elsewhere", "praise", "criticism", "identity", "undo",
    ]  # fmt: skip
    episode: Episode
    word: str | None = None  # The move that this world lacks.
