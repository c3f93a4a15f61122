"""Listens without a break, and passes on the words that it hears."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Thread
from typing import Literal

import numpy as np

from robot_bridge.audio import RATE, Samples, silence
from robot_bridge.closeable import Closeable
from robot_bridge.hearing.microphone import Chunk, Microphones
from robot_bridge.hearing.utterances import Utterances

Attention = Literal["questions", "interruptions", "nothing"]

# The robot's own voice or motors leave no pause to cut at, so an interruption is sought in
# overlapping windows. Each is as long as the first of these, and ends so much after the last.
_WINDOW = 3 * RATE
_HOP = RATE * 3 // 4
_LONGEST_WINDOW = 20 * RATE  # A slow computer gets longer windows, so that no sound is skipped.


class Listener(Closeable):
    def __init__(
        self,
        microphones: Microphones,
        *,
        attention: Callable[[float], Attention],
        transcribe: Callable[[Samples, Attention], str],
        on_question: Callable[[str], None],
        interrupts: Callable[[str], bool],
        on_sound: Callable[[Attention], None],
        on_crash: Callable[[BaseException], None],
        early: bool = True,
    ) -> None:
        """`attention` says what to listen for in sound that began then, by `time.monotonic`.

        `interrupts` is given other words, and says whether it has acted on them.
        With `early`, a question is transcribed during the pause that ends it. The functions are
        called from the listener's own threads.
        """
        self._microphones, self._attention, self._transcribe = microphones, attention, transcribe
        self._on_question, self._interrupts = on_question, interrupts
        self._on_sound, self._on_crash = on_sound, on_crash
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="transcriber")
        self._utterances = Utterances(drafts=early)
        self._draft: tuple[Samples, Future[str]] | None = None
        self._question: Future[None] | None = None
        self._search: Future[None] | None = None
        self._window, self._unsearched = silence(0), 0
        self._interrupted = False
        self.searched_until = 0.0  # No interruption from before this time is still to be reported.
        self._closed = Event()
        self._thread = Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    @property
    def hearing(self) -> bool:
        """Whether somebody is in the middle of a question."""
        return self._utterances.under_way

    @property
    def transcribing(self) -> bool:
        """Whether a question has ended, and its words are still to come."""
        return self._question is not None and not self._question.done()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._worker.shutdown(cancel_futures=True)

    def _run(self) -> None:
        try:
            with self._microphones:
                while not self._closed.is_set():
                    self._take(self._microphones.read())
        except Exception as error:
            self._on_crash(error)

    def _take(self, chunk: Chunk | None) -> None:
        attention = "nothing" if chunk is None else self._attention(chunk.began)
        if attention == "questions" and self.transcribing:
            attention = "interruptions"
        if attention != "questions":
            self._utterances.reset()
        if attention != "interruptions":
            self._window, self._unsearched = silence(0), 0
            self.searched_until = time.monotonic()
        if chunk is None:
            self._closed.wait(0.1)
        elif attention == "questions":
            self._follow_question(chunk.samples)
        elif attention == "interruptions":
            self._seek_interruption(chunk)
        self._on_sound(attention)

    def _follow_question(self, samples: Samples) -> None:
        for speech in self._utterances.feed(samples):
            self._question = self._submit(self._deliver, self._words_of(speech))
        if (draft := self._utterances.draft) is not None:
            self._words_of(draft)
        elif self._draft and self._utterances.under_way:  # The speaker has gone on.
            self._draft[1].cancel()
            self._draft = None

    def _words_of(self, speech: Samples) -> Future[str]:
        if self._draft is None or self._draft[0] is not speech:
            self._draft = speech, self._worker.submit(self._transcribe, speech, "questions")
        return self._draft[1]

    def _deliver(self, words: Future[str]) -> None:
        if heard := words.result():
            self._on_question(heard)

    def _seek_interruption(self, chunk: Chunk) -> None:
        self._unsearched += len(chunk.samples)
        length = min(_LONGEST_WINDOW, max(_WINDOW, self._unsearched + RATE))
        self._window = np.concatenate([self._window, chunk.samples])[-length:]
        if self._unsearched >= _HOP and (self._search is None or self._search.done()):
            if self._interrupted:  # The next window must not find the same words again.
                self._window = self._window[-self._unsearched :]
            self._unsearched = 0
            self._search = self._submit(self._search_window, self._window, chunk.began)

    def _search_window(self, window: Samples, until: float) -> None:
        words = self._transcribe(window, "interruptions")
        self._interrupted = bool(words) and self._interrupts(words)
        self.searched_until = max(self.searched_until, until)

    def _submit(self, job: Callable[..., None], *arguments: object) -> Future[None]:
        def guarded() -> None:
            try:
                job(*arguments)
            except Exception as error:
                self._on_crash(error)

        return self._worker.submit(guarded)
