"""The dialogue of a robot that walks: a move counts only once it has been walked."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from actions.dialogue.reply import Reply
from actions.question import Question
from bot.nlu.stop import is_stop
from bot.walking import sentences
from bot.walking.gaze import bearing_of_door
from robot_bridge.closeable import Closeable
from robot_bridge.errors import Notify
from robot_bridge.nao.legs import FELL, LYING, NOT_CARRIED, Halt, Legs, WalkFailed
from robot_bridge.speech.speaker import Speaker, Speech

if TYPE_CHECKING:
    from bot.host.assistant import Assistant

IDLE_SECONDS = 300.0  # A driver who says nothing for so long has left.
OFFER_SECONDS = 20.0  # After so much silence, a "yes" that is heard may be meant for anyone.
# Its own voice can drown a visitor's, so a robot that listens is silent for so long before a walk.
_OBJECTION_SECONDS = 1.0
_HEARING_SECONDS = 6.0  # The longest that a walk waits for a "stop" to be made out.

REQUEST: ContextVar[Halt] = ContextVar("request")
"""A server whose turns outlive their requests sets this, and calls it if the request fails."""

TOLD = "you told me to stop"
INTERRUPTED = "I was interrupted"
_FOR_THE_OPERATOR = (
    "Nao will not walk until it has felt a lift. If it has been put back and missed that, type "
    "/back in chat or talk, or confirm it on the operator's page."
)

Ask = Callable[[bool], Awaitable[Reply]]  # Given whether this conversation may walk the robot.


class Walking(Closeable):
    """One conversation drives the robot. The others move only on their screens, and in silence.

    The first to ask for a move from the start of an episode becomes the driver, until that episode
    ends or the driver has been idle for IDLE_SECONDS. Anyone may stop the robot.
    """

    def __init__(self, assistant: "Assistant", speaker: Speaker, legs: Legs, notify: Notify):
        self._assistant, self._speaker, self._legs, self._notify = assistant, speaker, legs, notify
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="legs")
        self._scenario = assistant.settings.scenario
        self._deciding = asyncio.Lock()
        self._halts: set[Halt] = set()  # One for each turn under way, since any may become a walk.
        self._walk: asyncio.Task[Reply] | None = None
        self._driver: str | None = None
        self._free_at = 0.0
        self._fell = False  # In this episode, and for real.
        self._answered_at = -math.inf
        self.announcement: str | None = None  # Of the move under way.
        self.stops = 0  # How often it has been halted. What waited meanwhile is to be dropped.
        # Whoever listens for "stop" says here up to when, by `time.monotonic`, none was heard.
        self.heard_until: Callable[[], float] = lambda: math.inf

    @property
    def under_way(self) -> bool:
        return self._walk is not None and not self._walk.done()

    def halt(self, reason: str = TOLD) -> None:
        """Stop the robot, its speech and every walk that has been asked for, from any thread."""
        self.stops += 1
        for halt in tuple(self._halts):
            halt(reason)
        self._speaker.interrupt()

    def fell(self) -> None:
        self._fell = True
        self.halt(FELL)

    @property
    def wanted_where(self) -> str:
        """Where Nao was last asked to stand: "in the first room"."""
        room = self._legs.wanted_in
        return sentences.where(self._scenario, room) if room else "at the start"

    async def confirm_placed(self) -> None:
        """Take the operator's word that Nao stands where it is wanted."""
        if self._walk and self.under_way:
            self.halt(INTERRUPTED)
            await asyncio.wait([self._walk])
        self._legs.confirm_placed()

    async def release(self, start: str) -> None:
        """Take the robot from its driver. It is wanted in `start`, for whoever comes next."""
        self.halt(INTERRUPTED)
        if self._walk:
            await asyncio.wait([self._walk])
        self._driver, self._free_at, self._fell = None, 0.0, False
        self._legs.wanted_in = start

    async def means_stop(self, text: str) -> bool:
        return is_stop(text) or (
            self.under_way and (await self._assistant.parse(text)).kind == "stop"
        )

    def close(self) -> None:
        for halt in tuple(self._halts):
            halt(INTERRUPTED)
        self._thread.shutdown()

    async def look(self, sender: str) -> Reply:
        now = await self._assistant.look(sender)
        if self._legs.wanted_in is None and now.settings.scenario == self._scenario:
            self._legs.wanted_in = now.episode.start
        return now

    async def switch(self, sender: str, scenario: str) -> Reply:
        if sender == self._driver:
            self.halt(INTERRUPTED)
            await self._own_walk(sender)
            if sender == self._driver:
                self._free_at = 0.0
        return await self._assistant.switch(sender, scenario)

    async def say(self, sender: str, text: str, *, spoken: bool = False) -> Reply:
        if await self.means_stop(text):
            return await self.press(sender, Question("stop"))

        async def ask(walk: bool) -> Reply:
            if walk and spoken and await self._agrees_too_late(text):
                await self._assistant.press(sender, Question("no"))
            reply = await self._assistant.say(sender, text, spoken=spoken, walk=walk)
            ours = reply.settings.scenario == self._scenario
            if ours and self._fell and sentences.asks_about_fall(text, reply):
                return replace(reply, text=sentences.FALL, figures=(), chances={}, facts={})
            return reply

        return await self._turn(sender, ask)

    async def _agrees_too_late(self, text: str) -> bool:
        quiet = time.monotonic() - max(self._answered_at, self._speaker.quiet_since)
        return quiet > OFFER_SECONDS and (await self._assistant.parse(text)).kind == "yes"

    async def press(self, sender: str, question: Question) -> Reply:
        if question.kind == "stop":
            self.halt()
        return await self._turn(
            sender, lambda walk: self._assistant.press(sender, question, walk=walk)
        )

    async def _turn(self, sender: str, ask: Ask) -> Reply:
        halt = REQUEST.get(None) or Halt()
        self._halts.add(halt)
        try:
            while True:
                await self._own_walk(sender)
                async with self._deciding:
                    if not (self.under_way and sender == self._driver):
                        reply = await self._answer(sender, ask)
                        if reply.proposal is None:
                            return reply
                        self._driver = sender
                        walk = self._walk = asyncio.create_task(
                            self._carry_out(sender, reply, halt)
                        )
                        break
            # Shielded, so that the dialogue learns how the walk ended even if the visitor has gone.
            return await asyncio.shield(walk)
        finally:
            halt(INTERRUPTED)
            self._halts.discard(halt)

    async def _own_walk(self, sender: str) -> None:
        if self._walk and self.under_way and sender == self._driver:
            await asyncio.wait([self._walk])

    async def _answer(self, sender: str, ask: Ask) -> Reply:
        held = self.under_way or time.monotonic() < self._free_at
        barred = await self._barred(sender, held)
        reply = await ask(not barred)
        self._answered_at = time.monotonic()
        if barred and reply.moved and reply.episode.moves:
            return replace(reply, text=f"{reply.text} {sentences.ON_SCREEN.format(why=barred)}")
        if not barred and sender == self._driver:
            self._keep_place(reply)
        ours = not barred or (not held and reply.settings.scenario == self._scenario)
        if ours and reply.moved and not reply.episode.moves:
            reply = await self._begin_episode(reply)
        if reply.proposal is None and not (barred and held):
            self._say(sender, reply.text, bearing=bearing_of_door(reply))
        return reply

    async def _begin_episode(self, reply: Reply) -> Reply:
        self._legs.wanted_in = reply.episode.state
        if reply.question.kind != "reset":  # A conversation's first turn, not "start again".
            return reply
        reason = await self._on_legs(self._legs.check, reply.episode.state)
        if reason in (LYING, NOT_CARRIED):
            return replace(reply, text=f"{reply.text} {sentences.CARRY_ME}")
        self._fell = False
        return reply

    def _say(self, sender: str, text: str, **how: Any) -> Speech:
        speech = Speech(text, sender, first=sender == self._driver, **how)
        self._speaker.say(speech)
        return speech

    async def _barred(self, sender: str, held: bool) -> str | None:
        """Why this conversation cannot walk the robot now, if it cannot."""
        if held:
            return None if sender == self._driver else "another visitor is walking Nao"
        now = await self._assistant.look(sender)
        if now.settings.scenario != self._scenario:
            return "Nao has no floor for this scenario"
        if now.episode.moves and sender != self._driver:
            return 'say "start again" to walk Nao from the start'
        return None

    def _keep_place(self, reply: Reply) -> None:
        playing = reply.episode.ending is None
        self._free_at = time.monotonic() + IDLE_SECONDS if playing else 0.0

    async def _carry_out(self, sender: str, proposed: Reply, halt: Halt) -> Reply:
        move = proposed.proposal
        assert move is not None
        self._legs.wanted_in = move.before
        refusal = halt.reason or await self._on_legs(self._legs.check, move.before)
        reason, announcement = refusal, ""
        if not refusal:
            leaves = not self._legs.can_enter(move.after)
            announcement = f"{proposed.text} {sentences.LEAVES}" if leaves else proposed.text
            self.announcement = announcement
            if self._speaker.crowd:
                self._speaker.interrupt()
            announced = self._say(sender, announcement, bearing=bearing_of_door(proposed))
            if leaves:
                await asyncio.to_thread(announced.over.wait)
                reason = halt.reason
            else:
                ready = self._once_heard(announced)
                reason = await self._on_legs(self._legs.walk, move.before, move.after, halt, ready)
        self.announcement = None
        report = await self._assistant.report_walk(sender, arrived=not reason, reason=reason or "")
        if refusal and not halt.reason:
            report = replace(report, text=sentences.cannot_set_off(refusal, report))
        if reason == NOT_CARRIED:
            self._notify(_FOR_THE_OPERATOR)
        if report.episode.ending:
            self._legs.wanted_in = report.episode.start
        self._say(sender, report.text, vital=bool(reason))
        self._keep_place(report)
        text = f"{announcement} {report.text}".strip()
        return replace(report, question=proposed.question, text=text)

    def _once_heard(self, announcement: Speech) -> Callable[[float], bool]:
        """Those nearby hear of a move before it begins, and a "stop" said meanwhile prevents it."""
        ended = math.inf

        def ready(seconds: float) -> bool:
            nonlocal ended
            if ended < math.inf:
                time.sleep(seconds)
            elif announcement.over.wait(seconds):
                ended = time.monotonic()
            return ended < math.inf and (
                self.heard_until() >= ended + _OBJECTION_SECONDS
                or time.monotonic() > ended + _HEARING_SECONDS
            )

        return ready

    async def _on_legs(self, job: Callable[..., None], *arguments: object) -> str | None:
        """Run one of the legs' methods in their thread. Returns why it failed, if it did."""
        try:
            await asyncio.wrap_future(self._thread.submit(job, *arguments))
        except WalkFailed as failure:
            if failure.fault:
                self._notify(str(failure.fault))
            return failure.reason
        return None
