"""Words for an event, and for the scope of an answer that is not about here and now."""

from actions.facts import Scope, Scoped
from actions.wording.grammar import ago, counted, listed, lowered, ordinal, sentence
from actions.wording.phrases import Phrases, wording
from policies.core.suppositions import Event

_GROUNDS = {"hazard": "as a hazard", "wall": "blocked", "floor": "safe and open"}


def event_phrase(event: Event, say: Phrases, *, happens: bool = True) -> str:
    """What follows "that I": "walk off the island within two moves"."""
    places = say.places(sorted(event.enters), "or", short=bool(event.ending))
    if event.ending is None:
        what = f"get to {places}"
    else:
        what = say.ending(event.ending).do + (f" at {places}" if places else "")
    what = what if happens else f"do not {what}"
    if event.last == 1:
        return f"{what} on my next move"
    if event.first == event.last:
        return f"{what} in exactly {counted(event.first, 'move')}"
    if event.last is not None and event.first > 1:
        return f"{what} from my {ordinal(event.first)} to my {ordinal(event.last)} move from now"
    if event.last is not None:
        return f"{what} within {counted(event.last, 'move')}"
    if event.first > 1:
        return f"{what} after more than {counted(event.first - 1, 'move')}"
    return what if event.ending else f"{what} on my way"


def scope_phrase(scope: Scope, say: Phrases, *, dated: bool = False) -> str:
    """ "from position 0,2, with no random moves". `dated` says that the time is told elsewhere."""
    supposed, verbs = scope.supposition, say.words.actions
    parts, having = [], []
    if scope.ago and not dated:
        parts.append(
            f"as things stood {'before my last move' if scope.ago == 1 else ago(scope.ago)}"
        )
    if supposed.start is not None:
        parts.append(say.starting(supposed.start) + ", for example" * (scope.one_of > 1))
    elif scope.afresh:
        parts.append("from where I started")
    if supposed.variant:
        having.append(supposed.variant)
    for ground, phrase in _GROUNDS.items():
        if states := [state for state, becomes in supposed.becomes if becomes == ground]:
            having.append(f"{say.places(states, short=True)} {phrase}")
    if supposed.explore is not None:
        random = (
            supposed.explore and f"{say.rate('explore', supposed.explore)} of my moves at random"
        )
        having.append(random or "no random moves")
    if supposed.slip is not None:
        slips = supposed.slip and f"a slip on {say.rate('slip', supposed.slip)} of my moves"
        having.append(slips or "no slips")
    if supposed.unlimited:
        having.append("no limit on my moves")
    elif supposed.moves_left is not None and not (scope.arrived and supposed.moves_left > 20):
        having.append(f"{counted(supposed.moves_left, 'move')} left")
    if supposed.variant or supposed.becomes or supposed.slip is not None:
        having.append("no new learning")
    if having:
        parts.append(f"with {listed(having)}")
    if supposed.keep:
        parts.append(f"if I always {verbs[supposed.keep].did}" + " where I could" * scope.masked)
    if supposed.avoid:
        parts.append(f"if I never {listed([verbs[action].did for action in supposed.avoid], 'or')}")
    if supposed.at_random:
        parts.append("if I picked every move at random")
    return ", ".join(parts)


@wording.register
def _(facts: Scoped, say: Phrases) -> str:
    inner = say.within(facts.scope)
    scope = scope_phrase(facts.scope, inner, dated=facts.facts.dated)
    text = wording(facts.facts, inner)
    return sentence(f"{scope}, {lowered(text).removesuffix('.')}") if scope else text
