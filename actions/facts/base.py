"""What all facts share: figures, a subject, a status and a scope."""

from dataclasses import astuple, dataclass, field
from typing import ClassVar, Literal

from actions.language.requests import Kind, Request
from actions.settings import Settings
from policies.core.chance import Chance, Route
from policies.core.episode import Action, Episode, State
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
    kind: Kind | None = None  # Of the request that it answered.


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
    moves_it: ClassVar[bool] = False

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
            if part.figures or part.moves_it:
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
    masked: bool = False  # A move that it always makes may not always be possible.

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
class Measured(Facts):
    """An answer in another measure than the conversation is set to."""

    settings: Settings
    facts: Facts

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.facts.figures

    @property
    def subject(self) -> Subject:
        return self.facts.subject

    @property
    def status(self) -> Status:
        return self.facts.status
