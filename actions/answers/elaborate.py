"""The facts for questions about the last answer: "tell me more" and "how sure are you?"."""

from dataclasses import replace

from actions.answers.explain import explain, state_reason
from actions.answers.forecast import forecast
from actions.answers.moment import Moment, index_of
from actions.dialogue.conversation import Conversation
from actions.facts import Explanation, Facts, Options, Provenance, Remark
from actions.question import Question
from actions.settings import Settings
from policies.core.episode import Action, Move
from policies.robot import Robot

_ABOUT_A_MOVE = {"why", "why_not", "history", "step", "command"}
_ONLY_VERIFIED = {"risk", "duration", "plan"}
_ABOUT_THE_FUTURE = {"what_if", "chance", *_ONLY_VERIFIED}


def elaborate(robot: Robot, conversation: Conversation) -> Facts:
    """First the detail behind the last answer, then where its numbers come from."""
    if conversation.depth == 1:
        return provenance(robot, conversation)
    if conversation.depth > 1:
        return Remark("exhausted", conversation.episode)
    asked = conversation.asked or Question("where")
    moment, move = _subject(robot, conversation, asked)
    if asked.kind in _ABOUT_THE_FUTURE and (asked.action or not move):
        return forecast(moment, "detail", _proposed(asked))
    made = move.action if move else None
    foil = asked.foil if asked.foil != made else None
    reason = state_reason(moment, move, foil) if move else None
    if conversation.settings.reasons == "goal" or _undecided(robot, conversation, asked):
        reason = None
    return Options(
        state=moment.episode.state,
        past=move is not None,
        ranked=tuple(moment.ranked(made)),
        reason=reason,
        reason_about=foil if reason and reason.changes == "outcome" else made,
        explore=robot.explore,
    )


def every_move(robot: Robot, conversation: Conversation, question: Question) -> Facts:
    """The figures alone, as a first answer."""
    episode = conversation.episode
    if question.which and index_of(episode, question.which) is None:
        return Remark("too_far_back" if episode.moves else "unmoved", episode)
    moment, move = _subject(robot, conversation, question)
    ranked = tuple(moment.ranked(move.action if move else None))
    return Options(moment.episode.state, move is not None, ranked)


def provenance(robot: Robot, conversation: Conversation) -> Provenance:
    asked = conversation.asked or Question("chance")
    moment, move = _subject(robot, conversation, asked)
    actions = _proposed(asked) or ((move.action,) if move else ())
    indirect = asked.kind in _ONLY_VERIFIED and move is None
    overall = indirect or (
        asked.kind == "chance" and asked.topic != "options" and not moment.by_move
    )
    if len(actions) > 1 or indirect or (asked.kind, asked.concern) == ("what_if", "failure"):
        moment = moment.verified()
    # The other estimators have figures for single moves only.
    single = actions[:1] or robot.best(moment.episode)[:1]
    others = [
        (name, replace(moment, settings=Settings(estimator=name)).figure(single))
        for name in robot.estimators
        if moment.technical or name != moment.settings.estimator
    ]
    return Provenance(
        figure=moment.figure(actions or (() if overall else single)),
        others=tuple(others),
        explore=robot.explore,
        technical=moment.technical,
        indirect=indirect,
    )


def _undecided(robot: Robot, conversation: Conversation, asked: Question) -> bool:
    """Whether the last answer said that there was no real reason."""
    facts = explain(robot, conversation, asked) if asked.kind == "why_not" else None
    return isinstance(facts, Explanation) and facts.undecided


def _proposed(asked: Question) -> tuple[Action, ...]:
    return (asked.action, *asked.then) if asked.kind == "what_if" and asked.action else ()


def _subject(
    robot: Robot, conversation: Conversation, asked: Question
) -> tuple[Moment, Move | None]:
    """The moment that `asked` was about, and the move then made if it lies in the past."""
    episode = conversation.episode
    past = asked.kind in _ABOUT_A_MOVE or asked.which is not None or episode.ending
    if not (past and episode.moves):
        return Moment(robot, conversation.settings, episode), None
    index = index_of(episode, asked.which)
    index = len(episode.moves) - 1 if index is None else index
    return Moment(robot, conversation.settings, episode.before(index)), episode.moves[index]
