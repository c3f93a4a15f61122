"""The dialogue of a robot that walks: a move counts only once it has been walked."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from actions.dialogue.reply import Reply
from actions.question import Question
from bot.nlu.stop import is_stop
from policies.core.episode import Move
from robot_bridge.closeable import Closeable
from robot_bridge.errors import Notify
from robot_bridge.nao.legs import Halt, Legs, WalkFailed
from robot_bridge.speech.speaker import Speaker

if TYPE_CHECKING:
    from bot.host.assistant import Assistant

IDLE_SECONDS = 300.0  # A driver who says nothing for so long has left.
LEAVES = "That move leaves the rooms, so I will not walk it."
ON_SCREEN = "This move was only on your screen: {why}."

_TOLD = "you told me to stop"
_INTERRUPTED = "I was interrupted"

Ask = Callable[[bool], Awaitable[Reply]]  # Given whether this conversation may walk the robot.


class Walking(Closeable):
    """One conversation drives the robot. The others move only on their screens, and in silence.

    The first to ask for a move from the start of an episode becomes the driver, until that episode
    ends or the driver has been idle for IDLE_SECONDS. Anyone may stop the robot.
    """

    def __init__(self, assistant: "Assistant", speaker: Speaker, legs: Legs, notify: Notify):
        self._assistant, self._speaker, self._legs, self._notify = assistant, speaker, legs, notify
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="legs")
        self._deciding = asyncio.Lock()
        self._halts: set[Halt] = set()  # One for each turn under way, since any may become a walk.
        self._walk: asyncio.Task[Reply] | None = None
        self._driver: str | None = None
        self._free_at = 0.0

    @property
    def under_way(self) -> bool:
        return self._walk is not None and not self._walk.done()

    def halt(self, reason: str = _TOLD) -> None:
        """Stop the robot, and every walk that has been asked for. Any thread may call this."""
        for halt in tuple(self._halts):
            halt(reason)

    async def means_stop(self, text: str) -> bool:
        return is_stop(text) or (
            self.under_way and (await self._assistant.parse(text)).kind == "stop"
        )

    def close(self) -> None:
        self.halt(_INTERRUPTED)
        self._thread.shutdown()

    async def look(self, sender: str) -> Reply:
        return await self._assistant.look(sender)

    async def switch(self, sender: str, scenario: str) -> Reply:
        if sender == self._driver:
            self.halt(_INTERRUPTED)
            await self._own_walk(sender)
            if sender == self._driver:
                self._free_at = 0.0
        return await self._assistant.switch(sender, scenario)

    async def say(self, sender: str, text: str, *, spoken: bool = False) -> Reply:
        if await self.means_stop(text):
            return await self.press(sender, Question("stop"))
        return await self._turn(
            sender, lambda walk: self._assistant.say(sender, text, spoken=spoken, walk=walk)
        )

    async def press(self, sender: str, question: Question) -> Reply:
        if question.kind == "stop":
            self.halt()
        return await self._turn(
            sender, lambda walk: self._assistant.press(sender, question, walk=walk)
        )

    async def _turn(self, sender: str, ask: Ask) -> Reply:
        halt = Halt()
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
            halt(_INTERRUPTED)
            self._halts.discard(halt)

    async def _own_walk(self, sender: str) -> None:
        if self._walk and self.under_way and sender == self._driver:
            await asyncio.wait([self._walk])

    async def _answer(self, sender: str, ask: Ask) -> Reply:
        held = self.under_way or time.monotonic() < self._free_at
        barred = await self._barred(sender, held)
        reply = await ask(not barred)
        if barred and reply.moved and reply.episode.moves:
            return replace(reply, text=f"{reply.text} {ON_SCREEN.format(why=barred)}")
        if not barred and sender == self._driver:
            self._keep_place(reply)
        if reply.proposal is None and not (barred and held):
            self._speaker.say(reply.text)
        return reply

    async def _barred(self, sender: str, held: bool) -> str | None:
        """Why this conversation cannot walk the robot now, if it cannot."""
        if held:
            return None if sender == self._driver else "another visitor is walking Nao"
        now = await self._assistant.look(sender)
        if now.settings.scenario != self._assistant.settings.scenario:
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
        leaves = not self._legs.can_enter(move.after)
        announcement = f"{proposed.text} {LEAVES}" if leaves else proposed.text
        announced = self._speaker.say(announcement)
        reason = halt.reason
        if not leaves:
            reason = await asyncio.wrap_future(self._thread.submit(self._go, move, announced, halt))
        report = await self._assistant.report_walk(sender, arrived=not reason, reason=reason or "")
        self._speaker.say(report.text)
        self._keep_place(report)
        text = f"{announcement} {report.text}".strip()
        return replace(report, question=proposed.question, text=text)

    def _go(self, move: Move, announced: Event, halt: Halt) -> str | None:
        """Why the robot did not arrive, if it did not."""
        try:
            # Those nearby hear of a move before it begins.
            self._legs.walk(move.before, move.after, halt, ready=announced)
        except WalkFailed as failure:
            if failure.fault:
                self._notify(str(failure.fault))
            return failure.reason
        return None
