"""Says things once and in order, without keeping the caller waiting."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from threading import Condition, Event, Thread
from typing import Protocol

from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError, Outage
from robot_bridge.speech.pronounce import for_the_ear

# In a crowd, an answer that has waited longer, or behind more, has been read on a screen already.
STALE_SECONDS = 15.0
MOST_WAITING = 3


class Voice(Protocol):
    def say(self, text: str, hush: Event) -> None:
        """Return when `text` has been said or `hush` is set. Raise BridgeError if it cannot be."""


Choices = Sequence[tuple[Voice, Outage]]
"""Voices in order of preference. The first that works is used, and each is tried anew each time."""


@dataclass(eq=False)
class Speech:
    """One text, and how it is to be said."""

    text: str
    to: str = ""  # Whom it answers.
    first: bool = False  # In a crowd, it goes ahead of the others.
    vital: bool = False  # A safety instruction, which an interruption does not cut.
    bearing: float | None = None  # Where to look meanwhile, in radians to the left of ahead.
    queued: float = field(default_factory=time.monotonic, init=False)
    hush: Event = field(default_factory=Event, init=False)
    over: Event = field(default_factory=Event, init=False)  # Said, cut short or dropped.
    said_by: Voice | None = field(default=None, init=False)  # The voice that said all of it.


class Speaker(Closeable):
    def __init__(
        self,
        voices: Choices,
        *,
        crowd: bool = False,
        recorder: "Speaker | None" = None,
        looking: Callable[[float], AbstractContextManager[None]] | None = None,
    ) -> None:
        """For a `crowd`, the queue is bounded. `recorder` gets every text, even a dropped one."""
        self.crowd = crowd
        self._voices, self._recorder, self._looking = voices, recorder, looking
        self._changed = Condition()
        self._waiting: list[Speech] = []
        self._current: Speech | None = None
        self._closing = self._hushed = False
        self._last_spoke = -math.inf
        self.latest = ""  # The words now being said, or else the last that were.
        self._finished = Event()
        Thread(target=self._speak, name="speaker", daemon=True).start()

    @property
    def quiet_since(self) -> float:
        """When it last fell silent, by `time.monotonic`. Infinite while it has more to say."""
        with self._changed:
            return math.inf if self._waiting or self._current else self._last_spoke

    def say(self, speech: Speech | str) -> Event:
        """Queue it. The event is set once it has had its turn."""
        speech = Speech(speech) if isinstance(speech, str) else speech
        if self._recorder:
            self._recorder.say(speech.text)
        with self._changed:
            self._waiting.append(speech)
            if self._hushed:
                self._drop(lambda _: True)
            elif self.crowd:
                self._drop(lambda old: old is not speech and old.to == speech.to and not old.vital)
                newest = sorted(self._waiting, key=lambda each: each.first)
                self._drop(lambda old: old not in newest[-MOST_WAITING:])
                self._waiting.sort(key=lambda each: not each.first)
            self._changed.notify()
        return speech.over

    def interrupt(self) -> None:
        """Break off, and drop what waits. Only vital speech is kept."""
        with self._changed:
            self._drop(lambda speech: not speech.vital)
            if self._current and not self._current.vital:
                self._current.hush.set()

    def hush(self) -> None:
        """Break off, and say nothing from now on."""
        with self._changed:
            self._hushed = True
            self._drop(lambda _: True)
            if self._current:
                self._current.hush.set()
        if self._recorder:
            self._recorder.hush()

    def close(self) -> None:
        """Finish what is queued. Ctrl-C cuts that short."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        try:
            self._finished.wait()
        except KeyboardInterrupt:
            self.hush()
            self._finished.wait()
            raise
        finally:
            if self._recorder:
                self._recorder.close()

    def _drop(self, unwanted: Callable[[Speech], bool]) -> None:
        for speech in [*filter(unwanted, self._waiting)]:
            self._waiting.remove(speech)
            speech.over.set()

    def _next(self) -> Speech | None:
        with self._changed:
            if self.crowd:
                oldest = time.monotonic() - STALE_SECONDS
                self._drop(lambda speech: speech.queued < oldest and not speech.first)
            self._changed.wait_for(lambda: self._waiting or self._closing)
            self._current = self._waiting.pop(0) if self._waiting else None
            return self._current

    def _speak(self) -> None:
        try:
            while speech := self._next():
                if words := for_the_ear(speech.text):
                    self.latest = words
                    with self._gesture(speech):
                        self._say(words, speech)
                with self._changed:
                    self._current, self._last_spoke = None, time.monotonic()
                speech.over.set()
        finally:
            self._finished.set()

    def _gesture(self, speech: Speech) -> AbstractContextManager[None]:
        if self._looking and speech.bearing is not None:
            return self._looking(speech.bearing)
        return nullcontext()

    def _say(self, words: str, speech: Speech) -> None:
        for voice, outage in self._voices:
            if speech.hush.is_set():
                return
            try:
                voice.say(words, speech.hush)
            except BridgeError as error:
                outage.begin(error)
            except OSError as error:  # Such as a full disk.
                outage.begin(BridgeError(f"Cannot speak: {error}."))
            else:
                outage.end()
                speech.said_by = None if speech.hush.is_set() else voice
                return
