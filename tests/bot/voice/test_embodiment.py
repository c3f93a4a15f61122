import asyncio
import sys
from queue import SimpleQueue

import pytest

from bot.voice.embodiment import check, embodied
from bot.voice.options import EmbodimentOptions
from policies.errors import UserError
from robot_bridge.errors import BridgeError
from tests.sounds import sound_card
from tests.support import free_port, program
from tests.virtual_nao import virtual_nao


def test_walking_needs_a_robot_and_a_floor_plan():
    with pytest.raises(UserError, match="Add --nao URL"):
        check(EmbodimentOptions(walk=True), "nao")
    with pytest.raises(UserError, match="island has none"):
        check(EmbodimentOptions(nao=f"127.0.0.1:{free_port()}", walk=True), "island")


def test_with_no_option_the_dialogue_is_the_assistant(assistant_for):
    assistant = assistant_for()
    with embodied(assistant, EmbodimentOptions(), print) as parts:
        assert parts.dialogue is assistant


def test_speech_keeps_no_visitor_waiting_and_ctrl_c_cuts_it_short(assistant_for):
    with virtual_nao(speed=0.1) as nao:
        body = embodied(assistant_for(), EmbodimentOptions(nao=nao.url), print)
        with pytest.raises(KeyboardInterrupt), body as parts:
            asyncio.run(parts.dialogue.say("first", "what can you do?"))
            nao.until("says")
            assert (
                asyncio.run(parts.dialogue.say("second", "where are you?")).question.kind == "where"
            )
            raise KeyboardInterrupt
        nao.until("hushed")
        assert len(nao.said()) == 1


def test_without_qi_this_computer_speaks_instead(assistant_for, tmp_path, monkeypatch):
    program("espeak-ng")
    program("aplay")
    monkeypatch.setitem(sys.modules, "qi", None)
    monkeypatch.setenv(*sound_card(tmp_path).popitem())
    options = EmbodimentOptions(nao=f"127.0.0.1:{free_port()}")
    faults = []
    with embodied(assistant_for(), options, faults.append) as parts:
        asyncio.run(parts.dialogue.say("visitor", "where are you?"))
    [fault] = faults
    assert "needs the qi package" in fault
    assert any((tmp_path / "played.raw").read_bytes())


@pytest.mark.parametrize(("machine", "has_wheel"), [("x86_64", True), ("aarch64", False)])
def test_installing_qi_is_advised_only_where_it_has_a_wheel(monkeypatch, machine, has_wheel):
    monkeypatch.setitem(sys.modules, "qi", None)
    monkeypatch.setattr("platform.machine", lambda: machine)
    with pytest.raises(BridgeError, match="needs the qi package") as refusal:
        check(EmbodimentOptions(nao=f"127.0.0.1:{free_port()}", walk=True), "nao")
    assert ("pip install" in str(refusal.value)) == (has_wheel and sys.platform == "linux")


def test_any_session_switches_autonomous_life_off_warns_and_ends_with_a_rest(assistant_for):
    faults = SimpleQueue()
    with virtual_nao() as nao:
        nao.tell("battery 15")
        with embodied(assistant_for(), EmbodimentOptions(nao=nao.url), faults.put) as parts:
            assert parts.link.connection().call("ALAutonomousLife", "getState") == "disabled"
            assert "battery is at 15%" in faults.get_nowait()
            nao.tell("hot")
            assert "motors are hot (LLeg, RLeg)" in faults.get()
            assert nao.happened("rests") == []
        assert len(nao.happened("rests")) == 1


def test_a_touch_or_a_typed_stop_cuts_a_long_answer_short(assistant_for):
    with (
        virtual_nao(speed=0.1) as nao,
        embodied(assistant_for(), EmbodimentOptions(nao=nao.url), print) as parts,
    ):
        for stop in (
            lambda: print("touch", file=nao.process.stdin, flush=True),
            lambda: asyncio.run(parts.dialogue.say("ada", "stop")),
        ):
            asyncio.run(parts.dialogue.say("ada", "what can you do?"))
            nao.until("says")
            stop()
            nao.until("hushed")
        parts.speaker.hush()
