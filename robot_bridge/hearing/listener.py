"""Listens without a break, and passes on what was said to the robot rather than by it."""

from collections.abc import Callable
from threading import Event, Thread

from robot_bridge.audio import Samples
from robot_bridge.closeable import Closeable
from robot_bridge.hearing.microphone import Microphones
from robot_bridge.hearing.utterances import Utterances

# Sound that arrives so soon after the robot has spoken may be its echo, or delayed by the network.
_ECHO_SECONDS = 0.25


class Listener(Closeable):
    def __init__(
        self,
        microphones: Microphones,
        *,
        open_since: Callable[[], float],
        on_sound: Callable[[bool], None],
        on_speech: Callable[[Samples], None],
        on_crash: Callable[[Exception], None],
    ) -> None:
        """Sound from before `open_since()`, by `time.monotonic`, is dropped.

        `on_sound` is told of each chunk whether it was listened to. All are called from one thread.
        """
        self._microphones = microphones
        self._open_since, self._on_crash = open_since, on_crash
        self._on_sound, self._on_speech = on_sound, on_speech
        self._closed = Event()
        self._thread = Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            with self._microphones:
                self._listen()
        except Exception as error:
            self._on_crash(error)

    def _listen(self) -> None:
        utterances = Utterances()
        while not self._closed.is_set():
            chunk = self._microphones.read()
            if chunk is None or chunk.began < self._open_since() + _ECHO_SECONDS:
                self._on_sound(False)
                utterances.reset()
                self._closed.wait(0.1 if chunk is None else 0)
                continue
            self._on_sound(True)
            for speech in utterances.feed(chunk.samples):
                self._on_speech(speech)
