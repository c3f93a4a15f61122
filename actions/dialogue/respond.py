"""One turn of a conversation: from a question to its facts, and the conversation afterwards."""

from dataclasses import dataclass, replace

from actions.answers.describe import define, describe, habit, recollect, training_info, whereabouts
from actions.answers.elaborate import elaborate, every_move, provenance
from actions.answers.explain import explain
from actions.answers.forecast import chance_then, forecast, what_if
from actions.answers.moment import Moment
from actions.dialogue import orders
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve import implied_order, in_context, with_side
from actions.facts import Adjusted, Facts, Offer, Remark, Repetition
from actions.question import MOVING, Preferences, Question, Topic
from policies.core.episode import Episode
from policies.robot import Robot

_MOST_READINGS = 2
_HAS_FIGURES = {"why", "why_not", "what_if", "chance"}


@dataclass(frozen=True)
class Permissions:
    """What this turn may do to the robot."""

    move: bool = False
    walk: bool = False  # Moves are for a real robot: propose them.
    spoken: bool = False  # The words were heard, perhaps wrongly.


@dataclass(frozen=True)
class Response:
    question: Question  # As understood in its context.
    facts: Facts
    conversation: Conversation


def respond(
    robot: Robot, conversation: Conversation, asked: Question, permissions: Permissions
) -> Response:
    if asked.topic == "repeat" and conversation.offered:
        return Response(asked, Offer(conversation.offered), conversation)
    question = with_side(in_context(asked, conversation), robot.actions)
    confirmed = asked.kind == "yes"
    had_offer = bool(conversation.offered)
    conversation = replace(conversation, offered=())

    if question.alternatives:
        readings = (replace(question, alternatives=()), *question.alternatives)
        readings = tuple(reading for reading in readings if reading.kind != "out_of_scope")
        if len(readings) == 1 and readings[0].lacking:  # There is no use in offering it.
            question = readings[0]
        elif readings:
            return Response(question, *_offer(conversation, readings[:_MOST_READINGS]))
    if question.lacking:
        remark = Remark("lacking", conversation.episode, question.lacking)
        return Response(question, remark, conversation)
    if question.place:
        return Response(question, Remark("elsewhere", conversation.episode), conversation)
    if question.kind in MOVING:
        misheard = (
            permissions.walk
            and permissions.spoken
            and not confirmed
            and question.action is not None
        )
        if not permissions.move or (misheard and not conversation.episode.ending):
            return Response(question, *_offer(conversation, (question,)))
        if question.kind == "reset":
            return Response(question, *orders.restart(robot, conversation, permissions.walk))
        return Response(question, *orders.move(robot, conversation, question, permissions.walk))
    if question.kind == "style":
        return Response(question, *_adjust(robot, conversation, question.preferences))
    if question.kind == "yes" and (order := implied_order(conversation)):
        return Response(question, *_offer(replace(conversation, asked=None), (order,)))
    if question.kind == "no" and had_offer:
        return Response(question, Remark("declined", conversation.episode), conversation)
    return Response(question, answer(robot, conversation, question), _noted(conversation, question))


def answer(robot: Robot, conversation: Conversation, question: Question) -> Facts:
    """The facts for a request for information. It has no way to change anything."""
    episode = conversation.episode
    if question.term:
        return define(robot, question.term)
    match question.kind:
        case "why" | "why_not":
            return explain(robot, conversation, question)
        case "what_if":
            return what_if(robot, conversation, question)
        case "chance" if question.topic == "options":
            return every_move(robot, conversation, question)
        case "chance" if question.which and episode.moves:
            return chance_then(robot, conversation, question)
        case "chance" | "risk" | "duration" | "plan" as about:
            return forecast(Moment(robot, conversation.settings, episode), about)
        case "confidence":
            return provenance(robot, conversation)
        case "more" if question.topic == "repeat" and conversation.said.text:
            return Repetition(conversation.said)
        case "more":
            return elaborate(robot, conversation)
        case "goal" if question.topic == "whereabouts" and not episode.ending:
            return whereabouts(robot, episode)
        case "goal" | "where" | "abilities" as aspect:
            return describe(robot, episode, aspect)
        case "history":
            return recollect(episode, question)
        case "when":
            return habit(robot, episode, question.action)
        case "stop":
            return Remark("stopped", episode)
        case "yes" | "no":
            return Remark("noted", episode)
    return _aside(robot, episode, question.topic)


def _aside(robot: Robot, episode: Episode, topic: Topic | None) -> Facts:
    match topic:
        case "training":
            return training_info(robot)
        case "undo" if not episode.moves:
            return Remark("unmoved", episode)
        case "greeting" | "thanks" | "goodbye" | "praise" | "criticism" | "identity" | "undo":
            return Remark(topic, episode)
        case "unclear" | "blank" | "slash" | "too_long":
            return Remark(topic, episode)
    return Remark("off_topic", episode)


def _noted(conversation: Conversation, question: Question) -> Conversation:
    """The conversation, remembering what a follow-up would refer to."""
    if question.topic == "repeat":
        return conversation
    if question.kind == "more":
        return replace(conversation, depth=conversation.depth + 1)
    if question.kind in ("out_of_scope", "confidence", "yes", "no", "stop"):
        return conversation
    return replace(conversation, asked=question, depth=0)


def _offer(
    conversation: Conversation, readings: tuple[Question, ...]
) -> tuple[Facts, Conversation]:
    return Offer(readings), replace(conversation, offered=readings)


def _adjust(
    robot: Robot, conversation: Conversation, wanted: Preferences | None
) -> tuple[Facts, Conversation]:
    settings = conversation.settings
    if wanted is None or wanted == Preferences():
        wanted = Preferences(style="human" if settings.style == "technical" else "technical")
    lacks_q = "introspection" not in robot.estimators
    if wanted.estimator not in (None, *robot.estimators) or (
        wanted.style == "technical" and lacks_q
    ):
        return Remark("no_q", conversation.episode), conversation
    # Whoever asks for plain words, or says that they are a beginner, wants no Q-value at all.
    plain = wanted.style == "human" or wanted.audience == "lay"
    settings = replace(
        settings,
        style=wanted.style or ("human" if plain or wanted.estimator else settings.style),
        audience=wanted.audience or ("lay" if plain else settings.audience),
        estimator=wanted.estimator or settings.estimator,
        reasons=wanted.reasons or settings.reasons,
    )
    conversation = replace(conversation, settings=settings, depth=0)
    asked = conversation.asked
    again = answer(robot, conversation, asked) if asked and asked.kind in _HAS_FIGURES else None
    return Adjusted(wanted, again if again and again.figures else None), conversation
