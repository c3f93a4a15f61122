import os
import subprocess
import sys
from ctypes.util import find_library

import numpy as np
import pytest

from robot_bridge.audio import RATE, to_pcm, write_wav
from robot_bridge.errors import BridgeError
from robot_bridge.hearing.microphone import LocalMicrophone
from robot_bridge.nao import microphone
from robot_bridge.nao.address import parse_address
from robot_bridge.nao.link import Link
from tests.sounds import sound_card
from tests.support import ROOT, missing
from tests.virtual_nao import virtual_nao

TONE = (0.5 * np.sin(2 * np.pi * 440 * np.arange(3 * RATE) / RATE)).astype(np.float32)

# PortAudio reads the list of devices once, so the test's own device needs a new process.
RECORD = """
import sys
from robot_bridge.hearing.microphone import LocalMicrophone
microphone = LocalMicrophone("Microphone")
for _ in range(15):
    sys.stdout.buffer.write(microphone.read().samples)
microphone.close()
"""


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples, RATE)).argmax()


def test_the_computers_microphone_is_heard_at_16_khz(tmp_path):
    if not find_library("portaudio"):
        missing("PortAudio")
    (tmp_path / "room.raw").write_bytes(to_pcm(TONE))
    environment = os.environ | sound_card(tmp_path)
    sound = subprocess.check_output([sys.executable, "-c", RECORD], env=environment, cwd=ROOT)
    assert pitch_of(np.frombuffer(sound, np.float32)) == 440


def test_an_unknown_microphone_is_refused_by_name():
    if not find_library("portaudio"):
        missing("PortAudio")
    with pytest.raises(BridgeError, match="no microphone called 'Theremin'"):
        LocalMicrophone("Theremin").read()


def test_a_missing_portaudio_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    with pytest.raises(BridgeError, match="apt install libportaudio2"):
        LocalMicrophone().read()


def test_naos_microphone_streams_a_recording_and_says_when_it_falls_silent(tmp_path, monkeypatch):
    write_wav(tmp_path / "tone.wav", TONE)
    with (
        virtual_nao("--wav", tmp_path / "tone.wav") as nao,
        Link(parse_address(nao.url)) as link,
    ):
        ears = microphone.NaoMicrophone(link)
        while np.abs(ears.read().samples).max() < 0.1:
            pass
        assert pitch_of(np.concatenate([ears.read().samples for _ in range(3)])) == 440
        link.connection().call("ALAudioDevice", "unsubscribe", ears._name)
        monkeypatch.setattr(microphone, "QUIET_SECONDS", 0.5)
        with pytest.raises(BridgeError, match="let it through the firewall"):
            while True:
                ears.read()
        monkeypatch.undo()
        assert len(ears.read().samples) == 2730
