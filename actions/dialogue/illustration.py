"""What a page can draw of an answer. It is gathered from the facts, so it agrees with the text."""

from dataclasses import dataclass, replace

from msgspec import Struct, structs

from actions.answers.chance import EventChance
from actions.answers.compare import Comparison
from actions.answers.forecast import Position
from actions.answers.options import RankedByEvent
from actions.answers.performance import Record
from actions.answers.places import Extreme
from actions.answers.simpler import Simpler
from actions.answers.ways import Shortest
from actions.facts import (
    Adjusted,
    Explanation,
    Facts,
    Figure,
    Forecast,
    Moved,
    Restarted,
    Review,
    Scope,
    Scoped,
    WhatIf,
)
from actions.wording.events import event_phrase, scope_phrase
from actions.wording.grammar import ordinal
from actions.wording.phrases import Phrases
from policies.analysis.review import MoveReview
from policies.core.chance import KeptUp, Outlook, Route
from policies.core.episode import Ending, Episode, State
from policies.core.suppositions import Event, Supposition

_MOST_PLACES = 500  # Of more, none is marked: a part would pass for the whole.


class Sketch(Struct, frozen=True, omit_defaults=True):
    """What goes into the picture. It is stored with the turn, so its fields need defaults."""

    made: int | None = None  # The moves made by the moment that the answer is about. None is now.
    supposition: Supposition = Supposition()
    supposed: str = ""  # The supposition in words.
    places: tuple[State, ...] = ()
    marked: str = ""  # The places in words.
    shortest: Route | None = None


@dataclass(frozen=True)
class Illustration:
    sketch: Sketch = Sketch()  # noqa: RUF009 (It is frozen.)
    figures: tuple[Figure, ...] = ()  # One for each bar.
    event: str = ""  # What follows "that I", if the figures are not chances of success.
    when: str = ""  # In words, if the figures are not for now.
    label: str = "carrying on"  # For a figure that names no move.
    own: Figure | None = None  # The one of two compared moves that is drawn as the robot's way.
    unchanged: Figure | None = None  # The chance without the supposition.
    reviews: tuple[MoveReview, ...] = ()
    singled_out: int | None = None  # The index of a reviewed move.


def illustration(facts: Facts, episode: Episode, say: Phrases) -> Illustration:
    """Of several answers, the last with figures is drawn, and none from before a move."""
    found: list[Illustration] = []
    for part in reversed(facts.parts):
        if isinstance(part, Moved | Restarted):
            break
        found.append(_unwrapped(part, episode, say))
    found.sort(key=lambda each: (not (each.figures or each.reviews), each == Illustration()))
    return found[0] if found else Illustration()


def _unwrapped(facts: Facts, episode: Episode, say: Phrases) -> Illustration:
    match facts:
        case Simpler(inner) | Adjusted(_, Facts() as inner):
            return illustration(inner, episode, say)
        case Scoped(scope, inner):
            return _scoped(illustration(inner, episode, say.within(scope)), scope, episode, say)
    drawn = _chances(facts, say)
    places, marked = _places(facts, say)
    ago = facts.ago if isinstance(facts, Explanation | WhatIf | Forecast) else 0
    sketch = Sketch(
        made=len(episode.moves) - ago if ago else None,
        places=places,
        marked=marked,
        shortest=facts.route if isinstance(facts, Shortest) else None,
    )
    return replace(drawn, sketch=sketch)


def _scoped(drawn: Illustration, scope: Scope, episode: Episode, say: Phrases) -> Illustration:
    supposition = scope.supposition
    made = len(episode.moves) - scope.ago if scope.ago else None
    if made is None and (scope.afresh or episode.ending):
        made = 0
    sketch = structs.replace(
        drawn.sketch,
        made=made,
        supposition=supposition,
        supposed=scope_phrase(replace(scope, ago=0, afresh=False), say.within(scope)),
    )
    if supposition.at_random:  # No route is likelier than another.
        drawn = replace(drawn, figures=tuple(replace(f, route=None) for f in drawn.figures))
    when = scope_phrase(Scope(ago=scope.ago, afresh=scope.afresh), say)
    return replace(drawn, sketch=sketch, when=when)


def _chances(facts: Facts, say: Phrases) -> Illustration:
    match facts:
        case EventChance(event, moves, chance, happens):
            words = event_phrase(event, say, happens=happens)
            return Illustration(figures=(Figure(moves, chance),), event=words)
        case RankedByEvent(event, ranked):
            return Illustration(figures=ranked, event=event_phrase(event, say))
        case Comparison(first, second, _, compared, chosen):
            words = event_phrase(compared, say) if compared else ""
            return Illustration(figures=(first, second), event=words, own=chosen or first)
        case WhatIf(proposed=figure, outlook=Outlook() as outlook):
            return _risk(figure, outlook, say)
        case Forecast(about="risk", figure=figure, outlook=outlook):
            # Its own route would end in success, beside the bar of a failure.
            return _risk(figure if figure.actions else replace(figure, route=None), outlook, say)
        case Explanation(rival=Figure() as rival, kept_up=KeptUp() as kept):
            return Illustration(
                figures=(*facts.figures, Figure(rival.actions * kept.moves, kept.chance))
            )
        case Forecast():
            return Illustration(figures=facts.figures, unchanged=facts.unchanged)
        case Extreme(chance=chance):
            label = "from each place" if facts.everywhere else "from there"
            return Illustration(figures=(Figure((), chance),), label=label)
        case Record():
            return Illustration(figures=facts.figures, label="a new run")
        case Review():
            return Illustration(reviews=facts.reviews, singled_out=facts.marked)
    return Illustration(figures=facts.figures)


def _risk(figure: Figure, outlook: Outlook, say: Phrases) -> Illustration:
    """The likelier of the two ways not to succeed."""
    ending: Ending = "timeout" if outlook.timeout > outlook.failure else "failure"
    chance = outlook.success.alike(max(outlook.timeout, outlook.failure))
    return Illustration(
        figures=(replace(figure, chance=chance, q=None),), event=event_phrase(Event(ending), say)
    )


def _places(facts: Facts, say: Phrases) -> tuple[tuple[State, ...], str]:
    places, role = facts.subject.places, ""
    match facts:
        case Review(episode=episode, marked=int(index)):
            places = (episode.moves[index].before,)
            role = f", where I made my {ordinal(index + 1)} move"
        case Comparison(event=Event() as event) | RankedByEvent(event):
            places = tuple(sorted(event.enters))
        case Forecast(about="risk", outlook=outlook) if outlook.failure >= outlook.timeout:
            places = (outlook.hazard.state,) if outlook.hazard else ()
            role = ", where it is likeliest to go wrong"
        case Extreme(everywhere=True):
            places = ()
        case Position(outcome=outcome) if outcome.ending:
            places = ()
    if not 0 < len(places) <= _MOST_PLACES:
        return (), ""
    return places, say.places(places, short=True) + role
