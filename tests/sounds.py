"""Speech for tests to hear, and sound cards that are files."""

import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from robot_bridge.audio import Samples, read_recording, silence, write_wav

Voice = Callable[[str], Samples]

# Without Piper's random variation, every run hears the same sound.
_STEADY = SynthesisConfig(noise_scale=0, noise_w_scale=0)


@cache
def piper(name: str) -> Voice:
    file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    voice = PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", part) for part in (file, f"{file}.json"))
    )

    def say(text: str) -> Samples:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "speech.wav")
            with wave.open(str(path), "wb") as sound:
                voice.synthesize_wav(text, sound, _STEADY)
            return read_recording(path)

    return say


def spoken(text):
    return np.concatenate([silence(0.3), piper("john")(text), silence(0.3)])


def recording(folder, text):
    path = folder / f"{'-'.join(text.strip('.?').split())}.wav"
    write_wav(path, spoken(text))
    return path


def sound_card(folder, *, present=True):
    """The environment for an ALSA device that plays into `played.raw` and records `room.raw`."""
    config = folder / "asound.conf"
    config.write_text(
        f"""
        pcm.!default {{ type asym playback.pcm loudspeaker capture.pcm microphone }}
        pcm.loudspeaker {{
            type file slave.pcm {{ type null }} file "{folder}/played.raw" truncate true
        }}
        pcm.microphone {{
            type plug
            slave {{
                format S16_LE rate 16000 channels 1
                pcm {{
                    type file slave.pcm {{ type null }} file "/dev/null" infile "{folder}/room.raw"
                }}
            }}
        }}
        """
        if present
        else "pcm.!default { type hw card 31 }"
    )
    return {"ALSA_CONFIG_PATH": str(config)}
