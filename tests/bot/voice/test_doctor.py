import json
import sys

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from tests.sounds import sound_card
from tests.support import free_port, program
from tests.virtual_nao import virtual_nao


@pytest.fixture(autouse=True)
def _loudspeaker_but_no_microphone(tmp_path, monkeypatch, model):
    program("espeak-ng")
    program("aplay")
    monkeypatch.setenv(*sound_card(tmp_path).popitem())
    monkeypatch.setitem(sys.modules, "sounddevice", None)


def test_a_healthy_nao_passes_without_moving():
    with virtual_nao("--naoqi", "2.1", "--without", "ALLeds") as nao:
        nao.tell("battery 10")
        result = CliRunner().invoke(app, ["doctor", "--nao", nao.url, "--json"])
        assert nao.said() == ["This is a test of my voice."]
        assert nao.happened("walks") == []
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (0, True)
    assert {check["part"]: check["status"] for check in report["checks"]} == {
        "voice": "ok",
        "loudspeaker": "ok",
        "microphone": "warning",
        "Nao connection": "ok",
        "Nao speech": "ok",
        "Nao audio": "ok",
        "Nao eyes": "warning",
        "Nao walking": "ok",
        "Nao life": "warning",
        "Nao battery": "warning",
        "Nao motors": "ok",
        "speech model": "ok",
        "dialogue model": "ok",
    }


def test_each_failure_is_named_and_the_other_parts_are_still_tried(tmp_path):
    arguments = ["--nao", f"127.0.0.1:{free_port()}", "--speech-model", str(tmp_path)]
    result = CliRunner().invoke(app, ["doctor", *arguments])
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert "Nao connection FAILED Cannot reach Nao" in text
    assert "Nao speech skipped" in text
    assert "speech model FAILED" in text
    assert "dialogue model ok" in text
