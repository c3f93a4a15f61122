"""The live conversation: listen, think, answer, and listen again."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass

from bot.voice.ears import Ears, interrupts
from bot.voice.embodiment import Embodiment
from bot.voice.options import ListeningOptions
from policies.errors import UserError
from robot_bridge.audio import Samples
from robot_bridge.errors import Notify, Outage
from robot_bridge.hearing.listener import Attention, Listener
from robot_bridge.hearing.microphone import LocalMicrophone, Microphones
from robot_bridge.nao.eyes import Eyes
from robot_bridge.nao.microphone import NaoMicrophone

# Sound that arrives so soon after the robot has spoken may be its echo, or delayed by the network.
_ECHO_SECONDS = 0.25
_PRESS_SECONDS = 8.0  # After a press to talk, the question must begin within this time.


@dataclass(frozen=True, eq=False)
class Line:
    words: str
    spoken: bool


class HandsFree:
    """While the robot thinks, speaks or walks, it listens only for "stop".

    Any thread may call `post`, `press` and `end`, and set `muted`.
    """

    def __init__(
        self,
        embodiment: Embodiment,
        ears: Ears,
        options: ListeningOptions,
        answer: Callable[[Line], Awaitable[object]],
        notify: Notify,
    ) -> None:
        self._embodiment, self._ears, self._options = embodiment, ears, options
        self._answer, self._notify = answer, notify
        self.muted = False
        self.activity = "starting"  # Or listening, thinking, speaking, walking, waiting, muted.
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Line | BaseException | None] = asyncio.Queue()
        self._in_turn = asyncio.Lock()
        self._unanswered: list[Line] = []
        self._answered_at = self._pressed_at = -math.inf
        self._eyes: Eyes | None = None
        self._listener: Listener | None = None
        self._invited = False

    async def run(self) -> None:
        """Until `end` is called."""
        turns: set[asyncio.Task[None]] = set()
        body = self._embodiment
        with ExitStack() as senses:
            if body.link:
                self._eyes = senses.enter_context(Eyes(body.link))
                body.sensors.on("touched", self._open)
            listener = self._listener = Listener(
                self._microphones(),
                attention=self._attention,
                transcribe=self._transcribe,
                on_question=self._on_question,
                interrupts=self._interrupts,
                on_sound=self._on_sound,
                on_crash=self.post,
            )
            senses.enter_context(listener)
            if body.walking:  # First, since closing the others can take seconds.
                senses.callback(body.walking.close)
                body.walking.heard_until = lambda: listener.searched_until
            while item := await self._inbox.get():
                if isinstance(item, BaseException):
                    raise item
                turn = asyncio.create_task(self._take(item))
                turns.add(turn)
                turn.add_done_callback(turns.discard)
            await asyncio.gather(*turns)

    def post(self, item: Line | BaseException | None) -> None:
        if isinstance(item, Line):
            self._unanswered.append(item)
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, item)

    def end(self) -> None:
        self.post(None)

    def press(self) -> None:
        """Stop the robot and, with push-to-talk, listen for one question."""
        self._embodiment.stop()
        self._open()

    def _open(self) -> None:
        self._pressed_at = time.monotonic()

    async def _take(self, line: Line) -> None:
        walking = self._embodiment.walking
        try:
            if walking and await walking.means_stop(line.words):
                walking.halt()
            stops = walking and walking.stops
            async with self._in_turn:
                # What was typed ahead of a stop must not set it off again.
                if stops == (walking and walking.stops):
                    await self._answer(line)
                    self._answered_at = time.monotonic()
        except UserError as error:
            self._notify(str(error))
        except Exception as error:
            self.post(error)
        finally:
            self._unanswered.remove(line)

    def _microphones(self) -> Microphones:
        notify, link, named = self._notify, self._embodiment.link, self._options.microphone
        local = LocalMicrophone(named), Outage(notify, meanwhile="You can type meanwhile.")
        if named or not link:
            return Microphones(local)
        outage = Outage(
            notify, meanwhile="This computer listens until Nao is back.", mended="Nao hears again."
        )
        return Microphones((NaoMicrophone(link), outage), local)

    @property
    def _walking(self) -> bool:
        return bool(self._embodiment.walking and self._embodiment.walking.under_way)

    # The rest are called from the listener's threads.

    def _attention(self, began: float) -> Attention:
        if self.muted:
            return "nothing"
        quiet_since = max(self._answered_at, self._embodiment.speaker.quiet_since)
        if self._unanswered or self._walking or began < quiet_since + _ECHO_SECONDS:
            return "interruptions"
        if self._options.push_to_talk:
            hearing = self._listener is not None and self._listener.hearing
            if not (hearing or self._pressed_at - 1 <= began < self._pressed_at + _PRESS_SECONDS):
                return "nothing"
        return "questions"

    def _transcribe(self, sound: Samples, attention: Attention) -> str:
        if attention == "questions":
            return self._ears.words_in(sound)
        return self._ears.words_over_noise(sound)

    def _on_question(self, words: str) -> None:
        if not self.muted:
            self._pressed_at = -math.inf
            self.post(Line(words, spoken=True))

    def _interrupts(self, words: str) -> bool:
        stops = interrupts(words, self._embodiment.speaker.latest)
        if stops:
            self._embodiment.stop()
        return stops

    def _on_sound(self, attention: Attention) -> None:
        if attention == "questions" and not self._invited:
            self._invited = True
            self._notify("Listening. Ctrl-C ends the session.")
        if self._walking:
            self.activity = "walking"
        elif self._unanswered or (self._listener and self._listener.transcribing):
            self.activity = "thinking"
        elif attention == "nothing":
            self.activity = "muted" if self.muted else "waiting"
        else:
            self.activity = "listening" if attention == "questions" else "speaking"
        if self._eyes:
            busy = self.activity == "thinking"
            self._eyes.show(
                "thinking" if busy else "listening" if self.activity == "listening" else "resting"
            )
