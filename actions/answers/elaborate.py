"""The facts for questions about the last answer: "tell me more" and "how sure are you?"."""

import re
from dataclasses import replace

from msgspec import structs

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.explain import state_reason
from actions.answers.forecast import forecast
from actions.answers.moment import Moment
from actions.facts import (
    Basis,
    Explanation,
    Facts,
    Figure,
    Options,
    Provenance,
    Remark,
    Scoped,
    Subject,
)
from actions.language import vocabulary_of
from actions.language.requests import Place, Request
from actions.settings import Settings
from actions.wording import phrased
from policies.core.episode import Action, Move

_OF_ESTIMATORS = re.compile(r"(?i)\b(?:estimators|introspection|memory)\b")
_ONLY_VERIFIED = {"risk", "duration", "plan"}
_AHEAD = {"chance", "shortfall", "record", "optimal", "exploring", "shortest", *_ONLY_VERIFIED}
_ABOUT_A_MOVE = {"why", "why_not", "outcome", "history", "ending", "step", "command"}
# The figure of these is that of a move, which the other estimators also have.
_BY_MOVE = {"chance", "compare", "options", *_ONLY_VERIFIED, *_ABOUT_A_MOVE} - {"outcome"}


def more(asked: Asked) -> Facts:
    """First the detail behind the last answer, then where its numbers come from."""
    if asked.depth == 1:
        return source(asked)
    if asked.depth > 1:
        return Remark("exhausted", asked.episode)
    earlier = asked.earlier or replace(asked, request=Request("where"))
    request = earlier.request
    if request.kind == "places" and asked.subject.places:  # What makes that place so.
        there = structs.replace(request, at=Place("there", asked.subject.places[:1]), among=None)
        earlier = replace(earlier, request=there)
        return Scoped(earlier.scope, forecast(earlier.moment, "risk"))
    moment, move = _subject(asked, earlier)
    supposed = asked.subject.moves if request.kind == "chance" else ()
    if request.kind in _AHEAD and (supposed or not move):
        return _scoped(earlier, forecast(moment, "detail", supposed))
    made = move.action if move else None
    foil = next((action for action in request.foil[:1] if action != made), None)
    moment = moment.comparing((made,)) if made else moment.comparing()
    reason = state_reason(moment, move, foil) if move else None
    facts = asked.earlier_facts() if request.kind == "why_not" and asked.earlier_facts else None
    if asked.settings.reasons == "goal" or (isinstance(facts, Explanation) and facts.undecided):
        reason = None
    options = Options(
        state=moment.episode.state,
        past=move is not None,
        ranked=tuple(moment.ranked(made)),
        reason=reason,
        reason_about=foil if reason and reason.changes == "outcome" else made,
        explore=moment.robot.explore,
    )
    return _scoped(earlier, options)


def source(asked: Asked) -> Facts:
    named = asked.request.moves
    # "What do your estimators say of north?"
    compares = _OF_ESTIMATORS.search(asked.request.words) and asked.subject.is_at_hand
    if (named and named != asked.subject.moves) or (compares and not asked.episode.ending):
        named = named or asked.subject.moves[:1]
        about = replace(asked, request=structs.replace(asked.request, kind="chance", moves=named))
        asked = replace(asked, earlier=about, earlier_facts=None, subject=Subject(named))
    earlier = asked.earlier or replace(asked, request=Request("chance"))
    request = earlier.request
    if asked.earlier_facts and (
        request.kind not in _BY_MOVE
        or request.changes
        or request.manner
        or (request.event and not request.moves)
        or (request.event and (request.event.last or request.event.place))
    ):
        say = phrased(asked.earlier_facts(), vocabulary_of(asked.robot.scenario), asked.settings)[1]
        if say.chances:
            return Basis(say.chances[0], len(say.chances))
    moment, move = _subject(asked, earlier)
    proposed = asked.subject.moves if request.kind in ("chance", "compare") else ()
    actions = proposed or ((move.action,) if move else ())
    indirect = request.kind in _ONLY_VERIFIED and move is None
    overall = indirect or (request.kind == "chance" and not moment.by_move)
    if len(actions) > 1 or indirect or request.event:
        moment = moment.verified()
    # The other estimators have figures for single moves only.
    single = actions[:1] or moment.robot.best(moment.episode)[:1]
    others = [
        (name, replace(moment, settings=Settings(estimator=name)).figure(single))
        for name in moment.robot.estimators
        if moment.technical or name != moment.settings.estimator
    ]
    facts = Provenance(
        figure=_as_stated(asked, actions) or moment.figure(actions or (() if overall else single)),
        others=tuple(others),
        explore=moment.robot.explore,
        technical=moment.technical,
        indirect=indirect,
    )
    return _scoped(earlier, facts)


def _as_stated(asked: Asked, actions: tuple[Action, ...]) -> Figure | None:
    """The last answer's own figure, if it was a comparison, which may have stopped early."""
    compares = asked.earlier and asked.earlier.request.kind in ("why", "why_not", "compare")
    if not (compares and asked.earlier_facts and asked.robot.forecaster.sampler):
        return None
    return next((f for f in asked.earlier_facts().figures if f.actions == actions), None)


def _subject(asked: Asked, earlier: Asked) -> tuple[Moment, Move | None]:
    """The moment that the last answer was about, and the move then made if it lies in the past."""
    episode, request = asked.episode, earlier.request
    if _is_scoped(earlier) or (
        request.kind in _AHEAD and not earlier.actual.episode.ending and not request.which
    ):
        return earlier.moment, None
    past = request.kind in _ABOUT_A_MOVE or request.which or asked.subject.ago or episode.ending
    if not (past and episode.moves):
        return Moment(asked.robot, asked.settings, episode), None
    index = len(episode.moves) - asked.subject.ago if asked.subject.ago else earlier.index
    return Moment(asked.robot, asked.settings, episode.before(index)), episode.moves[index]


def _is_scoped(earlier: Asked) -> bool:
    request = earlier.request
    places = request.at and request.kind not in ("where", "history", "ending")
    return bool(places or request.changes or (request.manner and request.kind != "stop"))


def _scoped(earlier: Asked, facts: Facts) -> Facts:
    return Scoped(earlier.scope, facts) if _is_scoped(earlier) or earlier.scope.afresh else facts


ANSWERS: Answers = {
    "more": Answer(more),
    "source": Answer(source, "moves", "foil", "when", "at", "event"),
}
