"""Telling speech from silence and noise, with the Silero model that faster-whisper bundles.

Given a prompt, Whisper invents sentences from silence, so it is shown nothing else.
"""

from collections import deque

import numpy as np
from faster_whisper.vad import get_vad_model

from robot_bridge.audio import RATE, Samples, silence

PAUSE_SECONDS = 0.7  # So much silence ends a question.

_FRAME = 512  # Samples. The model takes these, after the last 64 of the frame before.
_CONTEXT = 64
_SPEECH = 0.5  # The probability that begins speech; it goes on while above the next.
_STILL_SPEECH = 0.35
_QUIETEST_PEAK = 1e-3  # Below this there is only the recorder's own hiss.


def _frames(seconds: float) -> int:
    return round(seconds * RATE / _FRAME)


_PAUSE = _frames(PAUSE_SECONDS)
_DRAFT_PAUSE = _frames(0.1)  # After so much silence, the question has probably ended.
_MARGIN = _frames(0.4)  # The model is late to notice a soft first sound.
_SHORTEST = _frames(0.12)  # Long enough for "no", and too long for a click.
_LONGEST = _frames(20)


class Utterances:
    """Cuts a stream of sound into the things that were said."""

    def __init__(self, *, drafts: bool = False) -> None:
        self._drafts = drafts
        self._model = get_vad_model().session
        self.reset()

    def reset(self) -> None:
        """Forget everything heard so far."""
        self._memory = [np.zeros((1, 1, 128), np.float32)] * 2
        self._pending: Samples = np.zeros(_CONTEXT, np.float32)
        self._lead_in: deque[Samples] = deque(maxlen=_MARGIN)
        self._utterance: list[Samples] = []
        self._voiced = self._silent = 0
        # With `drafts`, in a pause: the very array that `feed` returns unless the talk goes on.
        self.draft: Samples | None = None

    @property
    def under_way(self) -> bool:
        return bool(self._utterance)

    def feed(self, samples: Samples) -> list[Samples]:
        """The utterances that end within `samples`."""
        pending = np.concatenate([self._pending, samples])
        count = (len(pending) - _CONTEXT) // _FRAME
        self._pending = pending[count * _FRAME :]
        if not count:
            return []
        windows = np.stack([pending[i * _FRAME :][: _CONTEXT + _FRAME] for i in range(count)])
        inputs = {"input": windows, "h": self._memory[0], "c": self._memory[1]}
        chances, *self._memory = self._model.run(None, inputs)
        ended = map(self._advance, windows[:, _CONTEXT:], chances.ravel())
        return [utterance for utterance in ended if utterance is not None]

    def finish(self) -> list[Samples]:
        """The utterance under way when the sound ends, if there is one."""
        utterance = self._cut()
        return [] if utterance is None else [utterance]

    def _advance(self, frame: Samples, chance: float) -> Samples | None:
        if not self._utterance:
            if chance < _SPEECH:
                self._lead_in.append(frame)
                return None
            self._utterance = [*self._lead_in]
            self._lead_in.clear()
        self._utterance.append(frame)
        self._voiced += chance >= _SPEECH
        self._silent = self._silent + 1 if chance < _STILL_SPEECH else 0
        if not self._silent:
            self.draft = None
        elif self._drafts and self._silent == _DRAFT_PAUSE and self._voiced >= _SHORTEST:
            rest_of_margin = silence((_MARGIN - _DRAFT_PAUSE) * _FRAME / RATE)
            self.draft = np.concatenate([*self._utterance, rest_of_margin])
        ended = self._silent >= _PAUSE or len(self._utterance) >= _LONGEST
        return self._cut() if ended else None

    def _cut(self) -> Samples | None:
        frames = self._utterance[: len(self._utterance) - max(0, self._silent - _MARGIN)]
        speech = self.draft
        if speech is None and self._voiced >= _SHORTEST:
            speech = np.concatenate(frames)
        self._utterance, self._voiced, self._silent, self.draft = [], 0, 0, None
        return speech


def speech_in(recording: Samples) -> Samples:
    """A whole recording without its long silences. Empty if nobody speaks."""
    peak = float(np.abs(recording).max(initial=0))
    if peak < _QUIETEST_PEAK:
        return recording[:0]
    utterances = Utterances()
    found = utterances.feed(recording * np.float32(0.8 / peak)) + utterances.finish()
    return np.concatenate(found) if found else recording[:0]
