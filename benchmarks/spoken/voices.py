"""Harder things to hear than Piper's clean speech: espeak-ng's robotic voice, and noise."""

import numpy as np

from robot_bridge.audio import Samples, read_recording, silence
from robot_bridge.speech.local import synthesised


def espeak(text: str) -> Samples:
    with synthesised(text) as path:
        return read_recording(path)


def in_a_room(speech: Samples, decibels: float | None, seed: int) -> Samples:
    """With a pause at each end, and white noise so many decibels below the speech itself."""
    sound = np.concatenate([silence(0.5), speech, silence(0.5)])
    if decibels is None:
        return sound
    level = np.sqrt(np.mean(speech**2)) / 10 ** (decibels / 20)
    return (sound + np.random.default_rng(seed).normal(0, level, len(sound))).astype(np.float32)
