"""The custom actions, and the only module here that knows Rasa. They keep no state."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from rasa_sdk import Action, Tracker
from rasa_sdk.events import FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from actions.dialogue.conversation import SLOT, Conversation
from actions.dialogue.reply import Reply
from actions.dialogue.turn import Turn, report_walk, take_turn, welcome
from actions.language.reading import question_from
from actions.question import Question
from policies.errors import UserError

Events = list[dict[str, Any]]
Handler = Callable[[Turn, Conversation | None], tuple[Reply, Conversation]]


class Answer(Action):
    """Answers a request for information. Whatever the words were, it cannot move the robot."""

    def name(self) -> str:
        return "action_answer"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _handle(dispatcher, tracker, _responder(tracker, may_move=False))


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
        question: Question = turn.question or question_from(tracker.latest_message)
        return take_turn(turn, conversation, question, may_move=may_move)

    return handler


async def _handle(dispatcher: CollectingDispatcher, tracker: Tracker, handler: Handler) -> Events:
    from_host = (tracker.latest_message.get("metadata") or {}).get("turn")
    turn = msgspec.json.decode(from_host, type=Turn) if from_host else Turn()
    stored = tracker.get_slot(SLOT)
    try:
        before = Conversation.from_slot(stored) if stored else None
        # In a thread, since rollouts and first-use training would hold up other visitors.
        reply, after = await asyncio.to_thread(handler, turn, before)
    except UserError as error:
        if from_host:
            raise
        dispatcher.utter_message(text=str(error))
        return []

    if from_host:
        payload = {"reply": msgspec.json.encode(reply).decode()}
    else:  # `rasa shell` would print a payload in full.
        payload = {} if tracker.get_latest_input_channel() == "cmdline" else reply.to_json()
    dispatcher.utter_message(text=reply.text, json_message=payload)
    events = [] if after == before else [SlotSet(SLOT, after.to_slot())]
    # Every rule ends here. Saying so spares the host a second run of the policy.
    return [*events, FollowupAction("action_listen")] if from_host else events
