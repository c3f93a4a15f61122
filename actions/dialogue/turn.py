"""What the host tells an action about a message, beside its words."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from actions.answers.describe import description
from actions.dialogue import orders
from actions.dialogue.conversation import Conversation
from actions.dialogue.illustration import illustration
from actions.dialogue.live import respond_live
from actions.dialogue.reply import Reply
from actions.dialogue.respond import Permissions, Response, respond
from actions.dialogue.suggestions import suggestions
from actions.facts import Facts, Said, Walking
from actions.language import vocabulary_of
from actions.language.questions import question_of
from actions.language.requests import Request
from actions.question import Question
from actions.robots import following, robot_for
from actions.settings import Settings
from actions.wording import phrased
from actions.wording.phrases import Phrases
from policies.core.episode import Episode
from policies.live.runs import Moment


def _from_environment() -> Settings:
    return Settings(scenario=os.environ.get("ROBOWHY_SCENARIO") or "island")


@dataclass(frozen=True)
class Turn:
    """It travels in the message's metadata. The stock `rasa` commands send none."""

    settings: Settings = field(default_factory=_from_environment)  # For a new conversation.
    question: Question | None = None  # Known without parsing, as a button's is.
    spoken: bool = False
    walk: bool = False
    scenario: str | None = None  # To switch to.
    fault: str | None = None  # Why a walk was given up.
    moment: tuple[int, int] | None = None  # A live robot's run and its moves, when this was said.


def take_turn(
    turn: Turn, conversation: Conversation | None, requests: Sequence[Request], *, may_move: bool
) -> tuple[Reply, Conversation]:
    conversation = conversation or _begin(turn, turn.settings)
    if turn.settings.live:
        robot, now = robot_for(turn.settings), _live_episode(turn)
        return _reply(respond_live(robot, conversation, now, requests), conversation)
    permissions = Permissions(move=may_move, walk=turn.walk, spoken=turn.spoken)
    response = respond(robot_for(conversation.settings), conversation, requests, permissions)
    return _reply(response, conversation)


def welcome(turn: Turn, conversation: Conversation | None) -> tuple[Reply, Conversation]:
    """Shows a conversation as it stands, after beginning it or switching its scenario."""
    before = conversation
    if conversation is None or turn.scenario:
        settings = conversation.settings if conversation else turn.settings
        if turn.scenario:
            settings = _switched(settings, turn.scenario, turn.settings)
        conversation = _begin(turn, settings)
    facts = description(robot_for(conversation.settings), conversation.episode, "welcome")
    reply, after = _reply(Response(Request("goal"), facts, conversation), before)
    return reply, after if reply.moved else conversation  # A mere look is not said aloud.


def report_walk(turn: Turn, conversation: Conversation | None) -> tuple[Reply, Conversation]:
    if conversation is None:
        return welcome(turn, None)
    proposal = conversation.walking
    request = Request("step")
    if proposal and proposal.cause == "commanded":
        request = Request("command", moves=(proposal.action,))
    return _reply(Response(request, *orders.finish_walk(conversation, turn.fault)), conversation)


def _begin(turn: Turn, settings: Settings) -> Conversation:
    return orders.begin(
        robot_for(settings), settings, _live_episode(turn) if settings.live else None
    )


def _live_episode(turn: Turn) -> Episode:
    followed = following(turn.settings)
    if turn.moment is None:
        return followed.episode(None)
    run, moves = turn.moment
    return followed.episode(Moment(followed.runs.by_number[run], moves))


def _switched(settings: Settings, scenario: str, served: Settings) -> Settings:
    """The visitor's preferences in another scenario. A start state belongs to the one served."""
    start = served.start if scenario == served.scenario else None
    if robot_for(settings).log:  # Its one estimator was no choice of the visitor's.
        settings = replace(settings, estimator=served.estimator)
    settings = replace(settings, scenario=scenario, start=start)
    if settings.estimator not in robot_for(settings).estimators:
        return replace(settings, estimator="verified")
    return settings


def _reply(response: Response, before: Conversation | None) -> tuple[Reply, Conversation]:
    facts, after = response.facts, response.conversation
    robot = robot_for(after.settings)
    text, say = phrased(facts, vocabulary_of(robot.scenario), after.settings)
    moment = following(after.settings).moment(after.episode) if after.settings.live else None
    reply = Reply(
        question=question_of(response.request),
        text=text,
        settings=after.settings,
        episode=after.episode,
        figures=facts.figures,
        chances=say.stated,
        status=facts.status,
        run=moment.run.name if moment else None,
        facts=_record(facts),
        suggestions=suggestions(robot, after, facts),
        moved=before is None
        or (before.episode, before.settings.scenario) != (after.episode, after.settings.scenario),
        proposal=next(
            (p.move for p in facts.parts if isinstance(p, Walking) and p.fault is None), None
        ),
        illustration=illustration(facts, after.episode, Phrases(say.words, after.settings)),
    )
    said = Said(text, say.stated, response.request.kind)
    return reply, after if after.offered else replace(after, said=said)


def _record(facts: Facts) -> dict[str, Any]:
    return {"type": type(facts).__name__, **msgspec.to_builtins(facts, enc_hook=str)}
