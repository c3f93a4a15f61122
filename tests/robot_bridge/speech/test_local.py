import wave
from threading import Event
from types import SimpleNamespace

import pytest

from robot_bridge.audio import read_recording
from robot_bridge.errors import BridgeError, Outage
from robot_bridge.speech.local import LocalVoice, Recorder, synthesised
from robot_bridge.speech.settings import VoiceSettings
from robot_bridge.speech.speaker import Speaker
from robot_bridge.speech.synthesiser import choose
from tests.sounds import sound_card
from tests.support import program


@pytest.fixture(autouse=True)
def _espeak():
    program("espeak-ng")


def speak(voice, *texts):
    """The faults that were shown."""
    faults = []
    speaker = Speaker([(voice, Outage(faults.append))])
    for text in texts:
        speaker.say(text)
    speaker.close()
    return faults


def sound_of(path):
    with wave.open(str(path)) as file:
        return file.readframes(file.getnframes())


def test_twenty_utterances_in_a_row_are_all_spoken_in_order(tmp_path):
    assert speak(Recorder(tmp_path), *("robot " * count for count in range(1, 21))) == []
    lengths = [len(sound_of(path)) for path in sorted(tmp_path.iterdir())]
    assert len(set(lengths)) == 20
    assert lengths == sorted(lengths)


def test_saved_speech_is_added_after_what_the_folder_holds(tmp_path):
    (tmp_path / "0007.wav").write_text("mine")
    speak(Recorder(tmp_path), "Hello.")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0007.wav", "0008.wav"]
    assert (tmp_path / "0007.wav").read_text() == "mine"


def test_a_file_cannot_be_the_folder_for_speech(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BridgeError, match="it is a file"):
        Recorder(tmp_path / "file")


def test_the_loudspeaker_gets_the_whole_sentence_worded_for_the_ear(tmp_path, monkeypatch):
    program("aplay")
    monkeypatch.setenv(*sound_card(tmp_path).popitem())
    assert speak(LocalVoice(), "It is -0.4, or 65.6%.") == []
    Recorder(tmp_path).say("It is minus 0.4, or 65.6 percent.", Event())
    assert (tmp_path / "played.raw").read_bytes().startswith(sound_of(tmp_path / "0001.wav"))


def test_a_missing_sound_card_is_reported_once(tmp_path, monkeypatch):
    (tmp_path / "aplay").symlink_to(program("aplay"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(*sound_card(tmp_path, present=False).popitem())
    [fault] = speak(LocalVoice(), "One.", "Two.")
    assert "cannot play sound" in fault


def test_a_missing_player_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    [fault] = speak(LocalVoice(), "One.")
    assert "alsa-utils" in fault


def test_a_missing_espeak_is_named(tmp_path, monkeypatch):
    (tmp_path / "libespeak-ng.so.1").write_text("not a library")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    [fault] = speak(LocalVoice(), "One.")
    assert "apt install espeak-ng" in fault


def test_the_voice_its_rate_and_its_volume_can_be_set():
    def sound(**settings):
        with synthesised("This is how I sound.", VoiceSettings(**settings)) as path:
            return read_recording(path)

    usual, changed = sound(), sound(name="Scotland", rate=50, volume=25)
    assert len(changed) > 1.5 * len(usual)
    assert changed.max() < 0.4 * usual.max()
    with pytest.raises(BridgeError, match=r"no English voice called 'French'.*\(Scotland\)"):
        sound(name="French")


def test_an_english_voice_replaces_a_default_in_another_language():
    voices = [
        SimpleNamespace(id="hedda", name="Microsoft Hedda Desktop - German", languages=[]),
        SimpleNamespace(id="cmn", name="Chinese (latin as English)", languages=["cmn"]),
        SimpleNamespace(id="daniel", name="Daniel", languages=["en_GB"]),
        SimpleNamespace(id="zira", name="Microsoft Zira Desktop - English", languages=[]),
    ]
    assert choose(voices, "hedda", None) == "daniel"
    assert choose(voices, "zira", None) == choose(voices, "hedda", "Zira") == "zira"
