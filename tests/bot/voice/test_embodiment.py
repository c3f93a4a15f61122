import asyncio
import sys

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
    assert "pip install qi" in fault
    assert any((tmp_path / "played.raw").read_bytes())
    with pytest.raises(BridgeError, match="pip install qi"):
        check(EmbodimentOptions(nao=options.nao, walk=True), "nao")
