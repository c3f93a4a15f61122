"""The conversation of whoever stands before the robot. A screen shows it; an operator runs it."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from actions.question import MOVING
from bot.voice.ears import Ears
from bot.voice.embodiment import Embodiment
from bot.voice.hands_free import HandsFree, Line
from bot.voice.options import ListeningOptions
from bot.web.archive import Exchange, Intervention, Overtaken, Provenance, Unavailable
from bot.web.guards import Refusal
from bot.web.messages import Button, Message, Metadata
from bot.web.turn_service import TurnService
from policies.core.queues import Busy
from policies.errors import UserError
from robot_bridge.speech.speaker import Speech

_LINES_SHOWN = 30
logger = logging.getLogger("robowhy")


class Room:
    """Each participant has a new conversation, under a sender that no visitor can guess."""

    def __init__(self, service: TurnService, embodiment: Embodiment) -> None:
        self._service, self._embodiment = service, embodiment
        self._microphone: HandsFree | None = None
        self._push_to_talk = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._showing = asyncio.Lock()
        self._asked: list[str] = []  # The lines that await their answers.
        self._problem: str | None = None
        self._shown: dict[str, Any] = {}
        self._version = ""
        self._sender, self._participant = _new_sender(), _new_participant()

    def listen(self, ears: Ears, options: ListeningOptions) -> None:
        async def answer(line: Line) -> None:
            await self._turn(Message(self._sender, line.words, Metadata(spoken=True)))

        self._microphone = HandsFree(self._embodiment, ears, options, answer, logger.warning)
        self._push_to_talk = options.push_to_talk
        self._later(self._microphone.run())

    async def state(self, seen: str | None, *, for_operator: bool) -> dict[str, Any]:
        """What is going on. The picture and the lines are left out if `seen` is their version."""
        if not self._shown:
            await self._refresh()
        body, microphone = self._embodiment, self._microphone
        state = {
            "version": self._version,
            "activity": microphone.activity if microphone else None,
            "muted": bool(microphone and microphone.muted),
            "push_to_talk": self._push_to_talk,
            "walks": body.walking is not None,
            "asked": self._asked[0] if self._asked else None,
            "announcement": body.walking and body.walking.announcement,
            **({} if seen == self._version else self._shown),
        }
        if not for_operator:
            return state
        warnings = [*(body.monitor.warnings if body.monitor else ()), self._problem]
        wanted = body.walking and body.walking.wanted_where
        return state | {
            "participant": self._participant,
            "warnings": list(filter(None, warnings)),
            "wanted": wanted,
        }

    async def followed(self, seen: str | None) -> dict[str, Any]:
        """A live robot as it is now, unless `seen` is that view's version."""
        with suppress(Unavailable, Busy):
            if self._service.live and (latest := await self._service.live.latest())[0] != seen:
                return {"followed": {"version": latest[0], "view": latest[1]}}
        return {}

    def press(self, button: Button) -> None:
        if not self._asked:  # Presses must not pile up behind a walk.
            self._later(self._turn(Message(self._sender, None, Metadata(press=button))))

    def talk(self) -> None:
        self._listening().press()

    def stop(self, *, by_operator: bool) -> None:
        self._embodiment.stop()
        if by_operator:
            self._note("stop", "Stop")

    def mute(self, muted: bool) -> None:
        self._listening().muted = muted
        self._note("mute" if muted else "unmute", "Mute" if muted else "Unmute")

    def correct(self, text: str) -> None:
        """Answer `text` in place of what was misheard. A move that has been made stays made."""
        self._embodiment.stop()
        self._later(self._turn(Message(self._sender, text), "correct"))

    def say(self, text: str) -> None:
        walking = self._embodiment.walking
        if not (walking and walking.under_way):  # A move's announcement must be heard whole.
            self._embodiment.speaker.interrupt()
        self._embodiment.speaker.say(Speech(text, first=True))
        self._note("say", "Say", text)

    async def confirm_back(self) -> None:
        if not self._embodiment.walking:
            raise Refusal(409, "Nao does not walk in this session.")
        await self._embodiment.walking.confirm_placed()
        self._note("back", "Nao is back")

    async def next_participant(self, name: str | None) -> None:
        self._embodiment.stop()
        self._sender, self._participant = _new_sender(), name or _new_participant()
        self._problem = None
        if walking := self._embodiment.walking:
            opening, _ = await self._service.look(self._sender)
            await walking.release(opening.episode.state)
        await self._note("next", "Next participant")

    def _listening(self) -> HandsFree:
        if self._microphone is None:
            raise Refusal(409, "This server has no microphone. Start it with --listen.")
        return self._microphone

    async def _turn(self, message: Message, intervention: Intervention | None = None) -> None:
        said = message.extras.press.label if message.extras.press else str(message.message)
        self._asked.append(said)
        try:
            await self._service.answer(message, Provenance(self._participant, intervention))
            self._problem = None
            await self._refresh()
        except (Refusal, UserError, Busy, Overtaken) as error:
            self._problem = f"A line was not answered. {error}"
        finally:
            self._asked.remove(said)

    def _note(self, intervention: Intervention, label: str, text: str = "") -> "asyncio.Task[Any]":
        """Add to the transcript without waiting: a walk may hold the conversation for a while."""
        provenance = Provenance(self._participant, intervention)

        async def write(note: Coroutine[Any, Any, None]) -> None:
            await note
            await self._refresh()

        return self._later(write(self._service.note(self._sender, provenance, label, text)))

    async def _refresh(self) -> None:
        async with self._showing:
            reply, turns = await self._service.look(self._sender, turns=_LINES_SHOWN)
            answered = [turn for turn in turns if turn.intervention in (None, "correct")]
            last = answered[-1] if answered else None
            moved = bool(last and last is turns[-1] and last.reply["question"]["kind"] in MOVING)
            before = self._shown.get("view", {}).get("caption")
            seen = await self._service.view(replace(reply, moved=moved), last)
            seen["moved"] = moved and seen["caption"] != before
            self._shown = {"view": seen, "greeting": reply.text, "lines": list(map(_line, turns))}
            self._version = secrets.token_hex(4)

    def _later(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[Any]":
        def ended(task: "asyncio.Task[Any]") -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._problem = "Something failed. The server's log says what."
                logger.error("%s", error, exc_info=None if isinstance(error, UserError) else error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(ended)
        return task


def _new_sender() -> str:
    return f"room-{secrets.token_hex(8)}"


def _new_participant() -> str:
    return datetime.now().strftime("P%Y%m%d-%H%M%S")


def _line(turn: Exchange) -> dict[str, Any]:
    question = turn.reply["question"]
    named = [question[key] for key in ("topic", "action", "foil", "place") if question.get(key)]
    return {
        "number": turn.number,
        "said": turn.said,
        "pressed": turn.pressed,
        "heard": turn.heard,
        "intervention": turn.intervention,
        "reading": ", ".join([question["kind"], *named]).replace("_", " "),
        "text": turn.reply["text"],
        "card": turn.card,
    }
