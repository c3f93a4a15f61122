"""A resolved request, with all that an answer may draw on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from actions.answers.moment import Moment, index_of
from actions.facts import Facts, Refusal, Remark, Said, Scope, Subject
from actions.language.requests import Argument, Becomes, Kind, MovesLeft, Rate, Request, Variant
from actions.settings import Settings
from policies.analysis.performance import slip_rate
from policies.analysis.supposing import suppose
from policies.core.episode import Episode
from policies.core.suppositions import Event, Supposition
from policies.robot import Robot

SCOPE: tuple[Argument, ...] = ("when", "at", "changes", "manner")
MOST_MOVES = 10_000  # In a supposed limit or a deadline.
# After the end of a run, these are about the whole of it.
_GENERAL = (
    "places", "shortest", "shortfall", "exploring", "risk", "detour", "lengths", "safer",
    "culprits", "dwelling", "itinerary", "slack", "critical",
)  # fmt: skip
_OF_ANY_RUN = ("record", "optimal", "differences", "places")
_SOME = 0.2  # What "slippery" or "more random" is taken to mean, where there is none of it now.


class Declined(Exception):
    """Ends an answer early, with the facts that say why."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts


@dataclass(frozen=True)
class Asked:
    robot: Robot
    settings: Settings
    episode: Episode
    request: Request
    # For questions about the last answer.
    earlier: "Asked | None" = None
    earlier_facts: Callable[[], Facts] | None = None
    subject: Subject = field(default_factory=Subject)
    depth: int = 0  # How often "tell me more" has followed it.
    said: Said = field(default_factory=Said)

    @cached_property
    def index(self) -> int:
        """The move that the request is about: the one that it names, or else the last."""
        index = index_of(self.episode, self.request.which)
        if index is None:
            raise Declined(Remark("too_far_back", self.episode))
        return index

    @cached_property
    def actual(self) -> Moment:
        """The moment that the request is about, before anything is supposed."""
        episode, request = self.episode, self.request
        if request.which:
            ago = len(episode.moves) - self.index
            made = episode.moves[self.index].action
            return Moment(self.robot, self.settings, episode.before(self.index), ago, made)
        of_new_runs = (
            request.kind in ("record", "optimal", "differences") and request.detail != "here"
        )
        afresh = of_new_runs or self._afresh
        return Moment(self.robot, self.settings, episode.before(0) if afresh else episode)

    @cached_property
    def moment(self) -> Moment:
        """The moment that the request is about, under its suppositions."""
        actual, supposition = self.actual, self.scope.supposition
        if supposition == Supposition():
            return actual
        robot, episode = suppose(actual.robot, actual.episode, supposition)
        moment = replace(actual, robot=robot, episode=episode, made=None)
        return moment if supposition.only_moves_it else moment.verified()

    @cached_property
    def scope(self) -> Scope:
        request, actual = self.request, self.actual
        left = self.robot.moves_left(actual.episode)
        supposed = Supposition(
            keep=request.moves[-1] if request.manner == "always" else None,
            avoid=request.foil if request.manner == "never" else (),
            at_random=request.manner == "random",
        )
        if request.at:
            supposed = replace(supposed, start=request.at.states[0])
            if request.at.later and left is not None:
                supposed = replace(supposed, moves_left=left - request.at.later)
        for change in request.changes:
            match change:
                case Rate(of, share, times):
                    now = self.robot.explore if of == "explore" else slip_rate(self.robot) or 0
                    if times is not None:
                        share = min(now * times, 1.0) if now or times < 1 else _SOME
                    supposed = replace(supposed, **{of: share})  # type: ignore[arg-type]
                case MovesLeft(moves, times):
                    unlimited = (moves, times) == (None, None) or (bool(times) and left is None)
                    wanted = None if unlimited else (moves or 0) + int((times or 0) * (left or 0))
                    supposed = replace(supposed, moves_left=wanted, unlimited=unlimited)
                case Becomes(place, ground):
                    changed = tuple((state, ground) for state in place.states)
                    supposed = replace(supposed, becomes=supposed.becomes + changed)
                case Variant(name):
                    supposed = replace(supposed, variant=name)
        if (supposed.moves_left or 0) > max(MOST_MOVES, left or 0):
            raise Declined(Refusal("too_far_ahead"))
        one_of = len(request.at.states) if request.at else 0
        arrived = bool(request.at and request.at.later) and not any(
            isinstance(change, MovesLeft) for change in request.changes
        )
        afresh = self._afresh and not request.at and request.kind not in _OF_ANY_RUN
        masked = bool(supposed.keep and self.robot.policy.predict(actual.episode).legal)
        return Scope(supposed, actual.ago, afresh, one_of, arrived, masked)

    @property
    def named(self) -> tuple[str, ...]:
        """The moves to be made first. A move that is always made belongs to the scope instead."""
        moves = self.request.moves
        if self.request.manner == "always" and len(moves) > 1:
            raise Declined(Refusal("manner"))
        return () if self.request.manner == "always" else moves

    @property
    def event(self) -> Event | None:
        if (event := self.request.event) is None:
            return None
        if not event.happens and self.request.kind not in ("chance", "shortest", "plan"):
            raise Declined(Refusal("event"))
        if max(event.first, event.last or 0) > MOST_MOVES:
            raise Declined(Refusal("too_far_ahead"))
        enters = frozenset(event.place.states if event.place else ())
        return Event(
            event.ending or (None if enters else "success"), enters, event.first, event.last
        )

    @property
    def _afresh(self) -> bool:
        """Whether it is about the whole run. After the end, a supposition can only be that."""
        request = self.request
        supposes = request.at or request.changes or request.manner or request.event
        general = request.kind in _GENERAL
        match request.changes:
            case (MovesLeft(int(more), 1.0),) if more > 0 and self.episode.ending == "timeout":
                supposes = request.at or request.manner  # It would go on from where it stopped.
                general = False
        ended = self.episode.ending and not request.which
        return request.detail == "afresh" or bool(ended and (supposes or general))


class Answer:
    """How to answer one kind of request. It is never given an argument that it does not take.

    If it takes `changes`, it must work from `Asked.moment`, and its scope is then said for it.
    """

    def __init__(self, facts: Callable[[Asked], Facts], *takes: Argument) -> None:
        self.facts, self.takes = facts, frozenset(takes)


Answers = dict[Kind, Answer]
