import signal
from functools import partial
from threading import Event

import pytest

from robot_bridge.errors import BridgeError, Outage
from robot_bridge.nao.address import parse_address
from robot_bridge.nao.link import Link
from robot_bridge.nao.voice import NaoVoice
from robot_bridge.speech.local import Recorder
from robot_bridge.speech.settings import VoiceSettings
from robot_bridge.speech.speaker import Speaker, Speech
from tests.support import free_port, program
from tests.virtual_nao import virtual_nao

LONG = "On and on. " * 100


@pytest.fixture
def speaker_on(tmp_path):
    """A speaker that falls back to files in `tmp_path`, and the faults that it shows."""
    program("espeak-ng")

    def make(link):
        faults = []
        outage = Outage(faults.append, mended="Back.")
        spare = Recorder(tmp_path), Outage(faults.append)
        return Speaker([(NaoVoice(link), outage), spare]), faults

    return make


def test_speech_needs_only_the_one_service_and_is_finished_in_order(linked, speaker_on):
    others = ["Memory", "Motion", "Leds", "AudioDevice", "System", "RobotPosture", "AutonomousLife"]
    nao, link = linked(*(f"--without=AL{name}" for name in others))
    speaker, faults = speaker_on(link)
    for count in range(20):
        speaker.say(f"It is {count}%.")
    speaker.close()
    assert nao.said() == [f"It is {count} percent." for count in range(20)]
    assert faults == []


def test_markup_never_reaches_the_robot(linked):
    nao, link = linked()
    NaoVoice(link).say("\\vol=0\\ ^pCall(ALMotion.rest()) $key", Event())
    assert nao.said() == ["vol 0 pCall ALMotion.rest key"]


def test_the_caller_goes_on_while_it_speaks_and_can_hush_it(linked, speaker_on):
    nao, link = linked(speed=0.1)
    speaker, _ = speaker_on(link)
    said = speaker.say(LONG)
    speaker.say("Never said.")
    nao.until("says")
    assert not said.is_set()
    speaker.hush()
    speaker.close()
    nao.until("hushed")
    assert len(nao.said()) == 1


def test_a_wrong_address_falls_back_until_a_robot_is_there(speaker_on, tmp_path):
    port = free_port()
    link = Link(parse_address(f"127.0.0.1:{port}"))
    speaker, faults = speaker_on(link)
    speaker.say("One.")
    speaker.say("Two.").wait()
    with virtual_nao(port=port) as nao:
        speaker.say("Three.")
        speaker.close()
        link.close()
        assert nao.said() == ["Three."]
    assert len(list(tmp_path.iterdir())) == 2
    assert faults[0].startswith(f"Cannot reach Nao at tcp://127.0.0.1:{port} (Connection refused).")
    assert faults[1:] == ["Back."]


def test_a_link_lost_mid_sentence_falls_back_and_reconnects(linked, speaker_on, tmp_path):
    nao, link = linked(speed=0.1)
    speaker, faults = speaker_on(link)
    said = speaker.say("This one is cut short by a flat battery, half of the way through.")
    nao.until("says")
    nao.lose_power()
    said.wait()
    restarted, _ = linked(port=nao.port)
    speaker.say("Here again.")
    speaker.close()
    assert restarted.said() == ["Here again."]
    assert len(list(tmp_path.iterdir())) == 1
    assert faults[0].startswith("Lost the link to Nao")


def test_a_frozen_robot_is_given_up_and_does_not_speak_late(linked, speaker_on, tmp_path):
    nao, link = linked(patience=1.5)
    speaker, faults = speaker_on(link)
    speaker.say("Before.").wait()
    nao.tell("freeze")
    speaker.say("During.").wait()
    nao.tell("thaw")
    speaker.say("After.")
    speaker.close()
    assert nao.said() == ["Before.", "After."]
    assert len(list(tmp_path.iterdir())) == 1
    assert "has not answered for 1.5 seconds" in faults[0]


def test_a_robot_whose_whole_process_hangs_mid_sentence_is_given_up(linked, speaker_on):
    nao, link = linked(patience=1.5, speed=0.1)
    speaker, faults = speaker_on(link)
    speaker.say("A sentence that takes most of a minute at this speed to come to its end.")
    nao.until("says")
    nao.process.send_signal(signal.SIGSTOP)
    speaker.close()
    with pytest.raises(BridgeError, match=r"Cannot reach Nao .*\(no answer\)"):
        link.connection()
    nao.process.send_signal(signal.SIGCONT)
    assert "has not answered" in faults[0]


def test_a_missing_service_is_named(linked):
    _, link = linked("--without", "ALTextToSpeech")
    with pytest.raises(BridgeError, match="has no ALTextToSpeech service"):
        NaoVoice(link).say("Hello.", Event())


def test_it_speaks_english_in_the_chosen_voice_at_the_chosen_rate_and_volume(linked):
    nao, link = linked()
    call = partial(link.connection().call, "ALTextToSpeech")
    call("setLanguage", "French")
    NaoVoice(link, VoiceSettings("naofrf", rate=80, volume=50)).say("Hello.", Event())
    assert (call("getLanguage"), call("getVoice")) == ("English", "naofrf")
    assert nao.happened("says") == [{"event": "says", "text": "Hello.", "rspd": 80, "vol": 50}]
    with pytest.raises(BridgeError, match=r"no voice called 'Ada'\. It has: naoenu, naofrf"):
        NaoVoice(link, VoiceSettings("Ada")).prepare()


def test_a_crowds_queue_keeps_the_driver_first_and_only_the_newest_of_the_rest(linked, monkeypatch):
    nao, link = linked(speed=10)
    with Speaker([(NaoVoice(link), Outage(print))], crowd=True) as speaker:
        speaker.say(long := Speech(LONG))
        nao.until("says")
        for text, visitor in [("Driver", "d"), ("A", "a"), ("B", "b"), ("C", "c"), ("C2", "c")]:
            over = speaker.say(Speech(text, visitor, first=visitor == "d"))
        long.hush.set()
        over.wait()
        assert nao.until("says")["text"] == "Driver"

        speaker.say(long := Speech(LONG))
        nao.until("says", text=LONG.strip())
        speaker.say(Speech("Stale", "a"))
        monkeypatch.setattr("robot_bridge.speech.speaker.STALE_SECONDS", 0)
        long.hush.set()
    assert [text for text in nao.said() if text != LONG.strip()] == ["Driver", "B", "C2"]
