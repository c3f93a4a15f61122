"""What a line asks. It is a list of requests, and each says what is asked apart from when, under
which suppositions, and about which event. None of this is part of the public surface."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from actions.question import Concern, Preferences, Term
from policies.core.episode import Action, Ending, State
from policies.core.scenes import Ground

Kind = Literal[
    # About a move.
    "why", "why_not", "outcome", "compare", "options", "would_change", "habit", "own_choice",
    "outcomes", "choice", "value", "tie", "worst_case", "tries", "use",
    # About what is to come.
    "chance", "risk", "duration", "shortest", "plan", "places", "shortfall", "detour",
    "lengths", "safer", "culprits", "dwelling", "itinerary", "slack", "critical",
    # About the run so far.
    "history", "ending", "review", "progress",
    # About itself and its world.
    "goal", "whereabouts", "where", "abilities", "exits", "locate", "check", "layout", "dangers",
    "record", "optimal", "differences", "exploring", "slipping", "training", "define",
    "policy_map",
    # Orders.
    "step", "command", "reset", "stop",
    # About the conversation.
    "follow_up", "more", "source", "quoted", "counted_in", "repeat", "simpler", "style", "yes",
    "no", "aside",
]  # fmt: skip
ORDERS: frozenset[Kind] = frozenset({"step", "command", "reset"})

# These stand in for moves until the request is resolved. No action has such a name.
SAME, OTHER = "\0same", "\0other"


class Part(Struct, frozen=True, omit_defaults=True, tag=True):
    """Parts are stored with a conversation, under their class names."""


class Now(Part, frozen=True):
    """The move that is still to be made."""


class Earlier(Part, frozen=True):
    """A past moment that the conversation must supply: "back then", "if you had"."""


class MovesAgo(Part, frozen=True):
    moves: int  # 1 is the last move.


class NthMove(Part, frozen=True):
    number: int  # 1 is the first move.


class LastTime(Part, frozen=True):
    """The latest move of one sort: "just before you climbed"."""

    action: Action


When = Now | Earlier | MovesAgo | NthMove | LastTime


class Place(Part, frozen=True):
    words: str
    states: tuple[State, ...] = ()  # Once resolved: those that the words describe.
    later: int = 0  # The moves that it takes to get "there".
    after: Action | None = None  # Instead of states: wherever it is once it has made this move.


class Rate(Part, frozen=True):
    """A supposed chance of picking a move at random, or of slipping."""

    of: Literal["explore", "slip"]
    share: float | None = None
    times: float | None = None  # Instead of a share: so many times the present one.


class MovesLeft(Part, frozen=True):
    """`moves`, and `times` as many as there are now. With neither, there is no limit."""

    moves: int | None = None
    times: float | None = None


class Becomes(Part, frozen=True):
    place: Place
    ground: Ground


class Variant(Part, frozen=True):
    name: str


Change = Rate | MovesLeft | Becomes | Variant


class Event(Part, frozen=True):
    """With no ending and no place it is success. It happens on a move from `first` to `last`."""

    ending: Ending | None = None
    place: Place | None = None
    first: int = 1
    last: int | None = None
    happens: bool = True  # Or the chance is asked that it does not.


Manner = Literal["always", "never", "random"]
Argument = Literal[
    "moves", "foil", "manner", "when", "at", "changes", "event", "among", "until", "count", "thing",
    "aim", "runs",
]  # fmt: skip
ARGUMENTS: tuple[Argument, ...] = Argument.__args__  # type: ignore[attr-defined]


class Request(Part, frozen=True):
    kind: Kind
    detail: str | None = None  # A finer sort within the kind, such as "worst" for a review.
    # The arguments. An answer declares which it takes, and any other is refused by name.
    moves: tuple[Action, ...] = ()  # Made, proposed or ordered, in their order.
    foil: tuple[Action, ...] = ()  # Not made, left out, or set against `moves`.
    manner: Manner | None = None  # Always `moves`, never `foil`, or every move at random.
    when: When | None = None
    at: Place | None = None
    changes: tuple[Change, ...] = ()
    event: Event | None = None
    among: Place | None = None
    until: Place | None = None
    count: int | None = None  # Of its own moves.
    thing: str | None = None
    aim: float | None = None  # The chance for which the moves needed are asked.
    runs: int | None = None  # How many runs it is about.
    # Resolving turns these into moves, and into the places that `among` leaves.
    to: Place | None = None  # Where a supposed or past move goes.
    apart_from: Place | None = None
    # What cannot be honoured.
    unknown: tuple[str, ...] = ()  # The visitor's words for conditions that no model here holds.
    lacking: str | None = None  # A move that this world lacks.
    # Particulars of some kinds.
    concern: Concern | None = None
    term: Term | None = None
    preferences: Preferences | None = None
    follows: bool = False  # Whether it came of editing the last request.
    words: str = ""  # As they were said. They are not stored.
    alternatives: tuple[Request, ...] = ()  # Other readings, when unsure.
    one_is_meant: bool = False  # Whether it or the next reading is very likely the right one.

    def arguments(self) -> Iterator[Argument]:
        """Those that it has."""
        return (name for name in ARGUMENTS if getattr(self, name) not in (None, ()))

    @property
    def which(self) -> int | None:
        """The move that it is about, counted as a list's index from the end, or else from 1."""
        match self.when:
            case MovesAgo(moves):
                return -moves
            case NthMove(number):
                return number
            case Earlier():
                return -1
        return None


def when_of(which: int | None) -> When | None:
    return None if not which else NthMove(which) if which > 0 else MovesAgo(-which)
