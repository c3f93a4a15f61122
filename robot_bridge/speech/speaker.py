"""Says things once and in order, without keeping the caller waiting."""

import math
import time
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Protocol

from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError, Outage
from robot_bridge.speech.pronounce import for_the_ear


class Voice(Protocol):
    def say(self, text: str, hush: Event) -> None:
        """Return when `text` has been said or `hush` is set. Raise BridgeError if it cannot be."""


Choices = Sequence[tuple[Voice, Outage]]
"""Voices in order of preference. The first that works is used, and each is tried anew each time."""


class Speaker(Closeable):
    def __init__(self, *outlets: Choices) -> None:
        """Everything that is said goes to each of the outlets, in turn."""
        self._outlets = outlets
        self._queue: SimpleQueue[tuple[str, Event] | None] = SimpleQueue()
        self._hush = Event()
        self._finished = Event()
        self._lock = Lock()
        self._waiting = 0
        self._last_spoke = -math.inf
        Thread(target=self._speak, name="speaker", daemon=True).start()

    @property
    def quiet_since(self) -> float:
        """When it last fell silent, by `time.monotonic`. Infinite while it has more to say."""
        with self._lock:
            return math.inf if self._waiting else self._last_spoke

    def say(self, text: str) -> Event:
        """Queue `text`. The event is set once it has had its turn."""
        said = Event()
        with self._lock:
            self._waiting += 1
        self._queue.put((text, said))
        return said

    def hush(self) -> None:
        """Break off, and say nothing from now on."""
        self._hush.set()

    def close(self) -> None:
        """Finish what is queued. Ctrl-C cuts that short."""
        self._queue.put(None)
        try:
            self._finished.wait()
        except KeyboardInterrupt:
            self.hush()
            self._finished.wait()
            raise

    def _speak(self) -> None:
        try:
            while item := self._queue.get():
                text, said = item
                if words := for_the_ear(text):
                    for choices in self._outlets:
                        self._say(words, choices)
                with self._lock:
                    self._waiting -= 1
                    self._last_spoke = time.monotonic()
                said.set()
        finally:
            self._finished.set()

    def _say(self, words: str, choices: Choices) -> None:
        for voice, outage in choices:
            if self._hush.is_set():
                return
            try:
                voice.say(words, self._hush)
            except BridgeError as error:
                outage.begin(error)
            except OSError as error:  # Such as a full disk.
                outage.begin(BridgeError(f"Cannot speak: {error}."))
            else:
                outage.end()
                return
