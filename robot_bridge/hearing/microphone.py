"""Sources of live sound."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Protocol

import av
import numpy as np

from robot_bridge.audio import RATE, Samples
from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError, Outage

QUIET_SECONDS = 4.0  # Even a silent room sends buffers, so this long without one is a fault.
_RETRY_SECONDS = 2.0


@dataclass(frozen=True)
class Chunk:
    samples: Samples
    began: float  # By `time.monotonic`, so that sound which queued up can still be placed in time.

    @classmethod
    def just_heard(cls, samples: Samples) -> "Chunk":
        return cls(samples, time.monotonic() - len(samples) / RATE)


class Microphone(Closeable, Protocol):
    def read(self) -> Chunk:
        """The next fraction of a second. After a BridgeError, another call starts afresh."""


class LocalMicrophone(Microphone):
    def __init__(self, name: str | None = None) -> None:
        """`name` is part of an input's name, or its number. None is the system's default."""
        self._name = name
        self._stream: Any = None
        self._chunks: SimpleQueue[Chunk] = SimpleQueue()

    def read(self) -> Chunk:
        if self._stream is None:
            self._open()
        try:
            return self._chunks.get(timeout=QUIET_SECONDS)
        except Empty:
            self.close()
            raise BridgeError(
                "No sound arrives from this computer's microphone. Check that it is plugged in."
            ) from None

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def _open(self) -> None:
        with _sound_device() as sounddevice:
            device = self._device(sounddevice)
            # Not every device can record at 16 kHz.
            rate = round(sounddevice.query_devices(device, "input")["default_samplerate"])
            resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE)
            chunks = self._chunks = SimpleQueue()

            def receive(block: Samples, *_: object) -> None:
                frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block.T), "flt", "mono")
                frame.sample_rate = rate
                for resampled in resampler.resample(frame):
                    chunks.put(Chunk.just_heard(resampled.to_ndarray()[0].astype(np.float32)))

            stream = sounddevice.InputStream(
                device=device, samplerate=rate, channels=1, blocksize=rate // 10, callback=receive
            )
            stream.start()
            self._stream = stream

    def _device(self, sounddevice: Any) -> int | None:
        if self._name in (None, "default"):
            return None
        wanted = str(self._name).casefold()
        inputs = {
            each["index"]: each["name"]
            for each in sounddevice.query_devices()
            if each["max_input_channels"]
        }
        exact = [n for n, name in inputs.items() if wanted in (str(n), name.casefold())]
        partial = [n for n, name in inputs.items() if wanted in name.casefold()]
        if exact or len(partial) == 1:
            return int((exact or partial)[0])
        names = "; ".join(f"{number} ({inputs[number]})" for number in partial or inputs)
        raise BridgeError(
            f"This computer has {'several microphones' if partial else 'no microphone'} called "
            f"{self._name!r}. "
            + (f"Give --microphone one of: {names}." if names else "Connect one.")
        )


class Microphones(Closeable):
    """The first of several that works. Better ones are tried again every few seconds."""

    def __init__(self, *choices: tuple[Microphone, Outage]) -> None:
        self._choices = choices
        self._retry_at = [0.0] * len(choices)

    def read(self) -> Chunk | None:
        """None while none of them works."""
        for index, (microphone, outage) in enumerate(self._choices):
            if time.monotonic() < self._retry_at[index]:
                continue
            try:
                chunk = microphone.read()
            except BridgeError as error:
                outage.begin(error)
                self._retry_at[index] = time.monotonic() + _RETRY_SECONDS
                continue
            outage.end()
            for spare, _ in self._choices[index + 1 :]:
                spare.close()
            return chunk
        return None

    def close(self) -> None:
        for microphone, _ in self._choices:
            with suppress(BridgeError):
                microphone.close()


@contextmanager
def _sound_device() -> Iterator[Any]:
    try:
        import sounddevice
    except (ImportError, OSError) as error:
        raise BridgeError(
            "Listening here needs PortAudio. Install it: sudo apt install libportaudio2."
        ) from error
    try:
        yield sounddevice
    except (sounddevice.PortAudioError, ValueError) as error:
        raise BridgeError(
            f"This computer has no microphone that works ({error}). "
            "Connect one, or give recordings with --wav FILE."
        ) from error
