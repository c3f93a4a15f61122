"""The custom actions, and the only module here that knows Rasa. They keep no state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import msgspec
from rasa_sdk import Action, Tracker
from rasa_sdk.events import FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from actions.dialogue import episode_json
from actions.dialogue.anticipation import anticipate, attending
from actions.dialogue.conversation import SLOT, Conversation
from actions.dialogue.reply import Reply
from actions.dialogue.turn import Turn, report_walk, take_turn, welcome
from actions.language.questions import request_of
from actions.language.reading import requests_from
from actions.robots import robot_for
from policies.core.queues import queue_for
from policies.errors import UserError

Events = list[dict[str, Any]]
Handler = Callable[[Turn, Conversation | None], tuple[Reply, Conversation]]

LOST = "I could not read my record of our conversation, so I have started again."


class Answer(Action):
    """Answers a request for information. Whatever the words were, it cannot move the robot."""

    def name(self) -> str:
        return "action_answer"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _handle(dispatcher, tracker, _responder(tracker, may_move=False), "questions")


class Act(Action):
    """Obeys an order, or the visitor's reply to an offer."""

    def name(self) -> str:
        return "action_act"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _handle(dispatcher, tracker, _responder(tracker, may_move=True))


class Welcome(Action):
    def name(self) -> str:
        return "action_welcome"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _handle(dispatcher, tracker, welcome)


class ReportWalk(Action):
    def name(self) -> str:
        return "action_report_walk"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _handle(dispatcher, tracker, report_walk)


def _responder(tracker: Tracker, *, may_move: bool) -> Handler:
    def handler(turn: Turn, conversation: Conversation | None) -> tuple[Reply, Conversation]:
        known = [request_of(turn.question)] if turn.question else None
        requests = known or requests_from(tracker.latest_message)
        return take_turn(turn, conversation, requests, may_move=may_move)

    return handler


async def _handle(
    dispatcher: CollectingDispatcher,
    tracker: Tracker,
    handler: Handler,
    queue: Literal["questions", "moves"] = "moves",
) -> Events:
    from_host = (tracker.latest_message.get("metadata") or {}).get("turn")
    turn = msgspec.json.decode(from_host, type=Turn) if from_host else Turn()
    stored = tracker.get_slot(SLOT)
    try:
        before = _conversation(stored, turn)
        scenario = turn.scenario or (before or turn).settings.scenario
        reply, after = await queue_for(scenario, queue).run(
            lambda: _recovering(handler, turn, before, lost=stored is not None and before is None)
        )
    except UserError as error:
        if from_host:
            raise
        dispatcher.utter_message(text=str(error))
        return []

    if from_host:
        payload = {"reply": episode_json.encode(reply)}
    else:  # `rasa shell` would print a payload in full.
        payload = {} if tracker.get_latest_input_channel() == "cmdline" else reply.to_json()
    dispatcher.utter_message(text=reply.text, json_message=payload)
    events = [] if after == before else [SlotSet(SLOT, after.to_slot())]
    # Every rule ends here. Saying so spares the host a second run of the policy.
    return [*events, FollowupAction("action_listen")] if from_host else events


def _conversation(stored: object, turn: Turn) -> Conversation | None:
    """None if it is new or damaged. A newer robowhy's is given up only for Restart."""
    try:
        return Conversation.from_slot(stored) if isinstance(stored, str) else None
    except UserError as error:
        restarts = turn.question is not None and turn.question.kind == "reset"
        if restarts or isinstance(error.__cause__, msgspec.DecodeError):
            return None
        raise


def _recovering(
    handler: Handler, turn: Turn, before: Conversation | None, *, lost: bool
) -> tuple[Reply, Conversation]:
    """The handler's result. If the conversation was lost, that of a new one, which says so."""
    if before and not _fits_its_world(before):
        before, lost = None, True
    with attending((before or turn).settings.scenario):
        reply, after = handler(turn, before)
    if reply.moved:
        anticipate(after)
    return replace(reply, text=f"{LOST} {reply.text}") if lost else reply, after


def _fits_its_world(conversation: Conversation) -> bool:
    solution, episode = robot_for(conversation.settings).solution, conversation.episode
    return solution is None or (
        episode.start in solution.mdp.index
        and all(
            move.action in solution.mdp.actions
            and move.before in solution.mdp.index
            and move.after in solution.mdp.index
            for move in episode.moves
        )
    )
