"""The facts of what it does and did, and of remarks that have no figures."""

from dataclasses import dataclass
from typing import Literal

from actions.facts.base import Facts, Figure, Said, Status, Subject
from actions.language.requests import Request
from actions.question import Concern, Preferences, Term
from policies.analysis.summary import Rule
from policies.core.chance import Route
from policies.core.episode import Action, Ending, Episode, Move, State


@dataclass(frozen=True)
class Habit(Facts):
    action: Action
    rule: Rule | None  # None where the world's states cannot be gone through.
    explore: float
    wordless: bool = False  # Whether nothing that it sees has a name.
    rooms: tuple[State, ...] = ()  # Those in which it is the first choice, if they are few.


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
    by_return: bool = False  # The sum of its rewards decided it, and so no single move did.
    hazard: State | None = None  # The cell where it failed, if the world has several.


@dataclass(frozen=True)
class Description(Facts):
    about: Literal["welcome", "goal", "failure", "world", "where", "senses", "abilities"]
    episode: Episode
    seen: tuple[str, ...]  # The clauses true of the state.
    move_limit: int | None
    replays: bool = False  # Whether it has only records, and so makes no move that it is told to.


@dataclass(frozen=True)
class Whereabouts(Facts):
    """Where the goal lies."""

    seen: tuple[str, ...]  # The clauses about it that are true of the state.
    route: Route
    goal: State | None = None  # Its cell, on a grid with one goal.
    beside: tuple[State, ...] = ()  # Among rooms, those that lead to it.

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.goal,) if self.goal else ())


@dataclass(frozen=True)
class TrainingInfo(Facts):
    """How it learned. Both are None for an agent that was trained elsewhere."""

    algorithm: str | None
    episodes: int | None
    settings: tuple[tuple[str, float], ...] = ()  # If those were asked for.
    rewards: tuple[tuple[Ending | None, float], ...] = ()  # Where all moves that end so get one.
    about: str | None = None  # What else was asked of how it works, such as "method".
    by_network: bool = False

    @property
    def status(self) -> Status:
        return "declined" if self.about == "untold" else "answered"


@dataclass(frozen=True)
class Definition(Facts):
    term: Term
    explore: float
    slip: float
    own: str | float | None = None  # The algorithm or the setting that it was trained with.


@dataclass(frozen=True)
class Repetition(Facts):
    said: Said


@dataclass(frozen=True)
class Moved(Facts):
    moves_it = True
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
    moves_it = True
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
    "beyond", "greeting", "thanks", "goodbye", "praise", "criticism", "identity", "undo", "switch",
    "comment", "apology", "misread", "obeying", "earlier_run", "unclear", "blank", "slash",
    "too_long", "limits", "pick", "markov", "real",
]  # fmt: skip
_DECLINING = {
    "off_topic", "unclear", "blank", "slash", "too_long", "undo", "switch", "lacking",
    "beyond", "too_far_back", "cannot_go_on", "no_q", "no_rules", "earlier_run", "misread",
    "real",
}  # fmt: skip


@dataclass(frozen=True)
class Remark(Facts):
    """An answer with no figures."""

    about: Aside | Literal[
        "off_topic", "lacking", "which_move", "unmoved", "too_far_back", "over", "cannot_go_on",
        "stopped", "staying", "no_rules", "declined", "noted", "exhausted", "no_q", "in_short",
        "nearer", "never_fell", "never_rose",
    ]  # fmt: skip
    episode: Episode
    word: str | None = None  # The move that this world lacks, or the world's own sentence.

    @property
    def status(self) -> Status:
        if self.about == "which_move":
            return "asked_back"
        return "declined" if self.about in _DECLINING else "answered"
