"""What every front end talks to: it passes text to Rasa, and returns the action's reply."""

import gc
from dataclasses import replace
from typing import Any

import msgspec

from actions.dialogue import episode_json
from actions.dialogue.conversation import SLOT, Conversation
from actions.dialogue.orders import begin
from actions.dialogue.reply import Reply
from actions.dialogue.turn import Turn
from actions.language.questions import question_of
from actions.language.reading import requests_from
from actions.language.requests import ORDERS
from actions.question import LONGEST_TEXT, Question
from actions.robots import robot_for
from actions.settings import Settings
from bot.host.dialogue import SAID_AT
from bot.host.internals import (
    Agent,
    DialogueStateTracker,
    Stores,
    UserMessage,
    load_agent,
    original,
    turn_of,
)
from bot.host.model import trained_model
from policies.errors import UserError
from policies.progress import Progress, silently

_INTENTS = {"yes": "affirm", "no": "deny"}  # YAML would read these kinds as booleans.


class Assistant:
    """A `Dialogue` that only writes. It keeps no conversation: the tracker store does."""

    def __init__(self, agent: Agent, settings: Settings) -> None:
        self.agent = agent
        self.settings = settings

    @classmethod
    def load(
        cls, settings: Settings, *, progress: Progress = silently, stores: Stores | None = None
    ) -> "Assistant":
        """Trains whatever is not stored yet. It blocks, so call it outside the event loop."""
        robot = robot_for(settings, progress)
        if not settings.live:
            begin(robot, settings)
        if robot.log and settings.estimator not in (
            "verified",
            "memory",
        ):  # The first is the default.
            raise UserError("A log has only the memory estimator. Leave out --estimator.")
        if settings.estimator not in robot.estimators and not robot.log:
            raise UserError(
                f"This agent has no {settings.estimator} estimator, which needs Q-values. "
                f"Choose from {', '.join(robot.estimators)}."
            )
        return cls.load_parser(settings, progress=progress, stores=stores)

    @classmethod
    def load_parser(
        cls, settings: Settings, *, progress: Progress = silently, stores: Stores | None = None
    ) -> "Assistant":
        """Only Rasa, which is all that `parse` needs. The robot is loaded when first asked."""
        model = trained_model(progress)
        progress("Loading Rasa", None)
        try:
            agent = load_agent(model, stores, _scenario_of)
        except Exception as error:
            if isinstance(cause := original(error), UserError):
                raise cause from None
            raise UserError(
                f"Cannot load the stored model {model} ({error}). If it is damaged, delete it, "
                "and it will be trained again."
            ) from error
        gc.freeze()  # Otherwise each full collection walks TensorFlow's million objects.
        return cls(agent, settings)

    async def look(self, sender: str) -> Reply:
        return await self._send(sender, Turn(self.settings), intent="opened")

    async def switch(self, sender: str, scenario: str) -> Reply:
        return await self._send(sender, Turn(self.settings, scenario=scenario), intent="opened")

    async def say(
        self, sender: str, text: str, *, spoken: bool = False, walk: bool = False
    ) -> Reply:
        if refusal := _refusal(text):
            return await self.press(sender, refusal)
        return await self._send(sender, Turn(self.settings, spoken=spoken, walk=walk), text=text)

    async def press(self, sender: str, question: Question, *, walk: bool = False) -> Reply:
        turn = Turn(self.settings, question, walk=walk)
        return await self._send(sender, turn, intent=_INTENTS.get(question.kind, question.kind))

    async def report_walk(self, sender: str, *, arrived: bool, reason: str = "") -> Reply:
        turn = Turn(self.settings, fault=None if arrived else reason)
        return await self._send(sender, turn, intent="walked")

    async def parse(self, text: str) -> Question:
        """Parse one line by itself, outside any conversation."""
        if refusal := _refusal(text):
            return refusal
        message = UserMessage(_encodable(text), metadata={"scenario": self.settings.scenario})
        requests = requests_from(await self.agent.processor.parse_message(message))
        return question_of(next((each for each in requests if each.kind in ORDERS), requests[0]))

    async def _send(self, sender: str, turn: Turn, text: str = "", intent: str = "") -> Reply:
        known: dict[str, Any] | None = None
        if intent:
            known = {"text": "", "intent": {"name": intent, "confidence": 1.0}, "entities": []}
        turn = replace(turn, moment=SAID_AT.get())
        metadata = {"scenario": self.settings.scenario, "turn": msgspec.json.encode(turn).decode()}
        message = UserMessage(
            _encodable(text), sender_id=sender, parse_data=known, metadata=metadata
        )
        async with turn_of(self.agent, sender) as processor:
            sent = await processor.handle_message(message)
        (payload,) = (part["custom"] for part in sent if "custom" in part)
        return episode_json.decode(payload["reply"], Reply)


def _refusal(text: str) -> Question | None:
    """A refusal, if the text must not reach Rasa. There, a leading "/" would set slots."""
    if len(text) > LONGEST_TEXT:
        return Question("out_of_scope", topic="too_long")
    if not text.strip():
        return Question("out_of_scope", topic="blank")
    if text.strip().startswith("/"):
        return Question("out_of_scope", topic="slash")
    return None


def _encodable(text: str) -> str:
    """Without the lone surrogates that undecodable input leaves, which tokenizers reject."""
    return text.encode(errors="replace").decode()


def _scenario_of(tracker: DialogueStateTracker) -> str | None:
    stored = tracker.slots[SLOT].value if SLOT in tracker.slots else None
    return Conversation.from_slot(stored).settings.scenario if stored else None
