"""The live conversation: listen, think, answer, and listen again. Typing works throughout."""

import asyncio
import math
import time
from contextlib import ExitStack
from dataclasses import dataclass

from bot.shell.screen import Screen
from bot.shell.stdin import follow_typing
from bot.voice.ears import Ears
from bot.voice.embodiment import Embodiment
from policies.errors import UserError
from robot_bridge.audio import Samples
from robot_bridge.errors import Outage
from robot_bridge.hearing.listener import Listener
from robot_bridge.hearing.microphone import LocalMicrophone, Microphones
from robot_bridge.nao.eyes import Eyes, Look
from robot_bridge.nao.microphone import NaoMicrophone

SENDER = "talk"


@dataclass(frozen=True)
class _Line:
    words: str
    spoken: bool


class HandsFree:
    def __init__(self, embodiment: Embodiment, ears: Ears, screen: Screen) -> None:
        self._embodiment, self._ears, self._screen = embodiment, ears, screen
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[_Line | BaseException | None] = asyncio.Queue()
        self._in_turn = asyncio.Lock()
        self._unanswered: list[_Line] = []
        self._answered_at = -math.inf
        self._stops = 0
        self._eyes: Eyes | None = None
        self._invited = False

    async def run(self) -> None:
        """Until Ctrl-C, Ctrl-D or a typed "quit"."""
        turns: set[asyncio.Task[None]] = set()
        with ExitStack() as senses:
            if self._embodiment.link:
                self._eyes = senses.enter_context(Eyes(self._embodiment.link))
            listener = Listener(
                self._microphones(),
                open_since=self._open_since,
                on_sound=self._on_sound,
                on_speech=self._on_speech,
                on_crash=self._post,
            )
            senses.enter_context(listener)
            if self._embodiment.walking:  # First, since closing the others can take seconds.
                senses.callback(self._embodiment.walking.close)
            follow_typing(self._on_typing)
            while item := await self._inbox.get():
                if isinstance(item, BaseException):
                    raise item
                turn = asyncio.create_task(self._take(item))
                turns.add(turn)
                turn.add_done_callback(turns.discard)
            await asyncio.gather(*turns)

    async def _take(self, line: _Line) -> None:
        walking = self._embodiment.walking
        try:
            if walking and await walking.means_stop(line.words):
                walking.halt()
                self._stops += 1
            elif line.spoken and self._walking:
                return  # Over the noise of its motors it listens only for "stop".
            stops = self._stops
            async with self._in_turn:
                if stops == self._stops:  # What was typed ahead must not set it off again.
                    await self._answer(line)
        except UserError as error:
            self._screen.notify(str(error))
        except Exception as error:
            self._post(error)
        finally:
            self._unanswered.remove(line)

    async def _answer(self, line: _Line) -> None:
        if line.spoken:
            self._screen.heard(line.words)
        reply = await self._embodiment.dialogue.say(SENDER, line.words, spoken=line.spoken)
        self._answered_at = time.monotonic()
        self._screen.show(reply, heard=line.words)

    def _microphones(self) -> Microphones:
        notify = self._screen.notify
        local = LocalMicrophone(), Outage(notify, meanwhile="You can type meanwhile.")
        if not self._embodiment.link:
            return Microphones(local)
        outage = Outage(
            notify, meanwhile="This computer listens until Nao is back.", mended="Nao hears again."
        )
        return Microphones((NaoMicrophone(self._embodiment.link), outage), local)

    @property
    def _walking(self) -> bool:
        return bool(self._embodiment.walking and self._embodiment.walking.under_way)

    # The rest are called from other threads.

    def _open_since(self) -> float:
        if self._unanswered and not self._walking:
            return math.inf
        return max(self._answered_at, self._embodiment.speaker.quiet_since)

    def _on_sound(self, listened_to: bool) -> None:
        if listened_to and not self._invited:
            self._invited = True
            self._screen.notify("Listening. Speak or type; Ctrl-C ends the conversation.")
        if self._walking:
            self._look("resting")
        elif self._unanswered:
            self._look("thinking")
        else:
            self._look("listening" if listened_to else "resting")

    def _on_speech(self, speech: Samples) -> None:
        self._look("thinking")
        if words := self._ears.words_in(speech):
            self._post(_Line(words, spoken=True))

    def _on_typing(self, words: str | None) -> None:
        leaving = words is None or words.casefold() in ("quit", "exit")
        self._post(None if leaving else _Line(str(words), spoken=False))

    def _look(self, look: Look) -> None:
        if self._eyes:
            self._eyes.show(look)

    def _post(self, item: _Line | BaseException | None) -> None:
        if isinstance(item, _Line):
            self._unanswered.append(item)
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, item)
