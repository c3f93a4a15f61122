"""The real command, from sound in to sound and steps out."""

import json
import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from robot_bridge.audio import RATE, read_recording, silence, write_wav
from tests.sounds import recording, sound_card
from tests.support import ROBOWHY, free_port, program, robowhy
from tests.virtual_nao import PATIENCE, Lines, virtual_nao

LISTENING, THINKING, RESTING = "#0000ff", "#ffa000", "#ffffff"


@pytest.fixture(autouse=True)
def _no_sound_card(tmp_path, monkeypatch, model):
    monkeypatch.setenv(*sound_card(tmp_path, present=False).popitem())


@contextmanager
def talking(*arguments):
    pipe = subprocess.PIPE
    command = [*ROBOWHY, "talk", "--json", *arguments]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield process, Lines(process.stdout)
        finally:
            process.kill()


def test_a_spoken_episode_ends_at_the_table_and_survives_what_befalls_it(tmp_path):
    script = ["Go left.", "Yes.", "Why did you do that?"]
    files = [f"--wav={recording(tmp_path, text)}" for text in script]
    with (
        virtual_nao(*files, speed=40) as nao,
        talking("nao", "--nao", nao.url, "--walk", "--explore", "0") as (talk, replies),
    ):
        lines = [replies.next() for _ in script]
        print("go on\ngo on", file=talk.stdin, flush=True)
        lines += [replies.next(), replies.next()]
        rooms = [line["state"] for line in lines]
        assert rooms == ["start", "front_left", "front_left", "back_left", "table"]
        assert lines[2]["heard"] == "Why did you do that?"
        assert nao.pose() == (1.2, 0, 0)
        looks = [line["colour"] for line in nao.happened("eyes")]
        assert looks[looks.index(LISTENING) :][:2] == [LISTENING, THINKING]

        nao.lose_power()
        with virtual_nao(f"--wav={recording(tmp_path, 'Where are you?')}", port=nao.port) as nao:
            assert replies.next()["heard"] == "Where are you?"
            print("start again\n/back", file=talk.stdin, flush=True)
            assert replies.next()["state"] == "start"
            assert "standing in the first room" in replies.next()["text"]
            nao.tell("pace 0.1")

            print("go right", file=talk.stdin, flush=True)
            nao.until("walks")
            print("stop", file=talk.stdin, flush=True)
            assert "you told me to stop" in replies.next()["text"]
            assert replies.next()["question"]["kind"] == "stop"

            print("go right", file=talk.stdin, flush=True)
            nao.until("walks")
            nao.tell(f"interrupt {recording(tmp_path, 'Please stop.')}")
            assert "you told me to stop" in replies.next()["text"]

            print("go right", file=talk.stdin, flush=True)
            nao.until("walks")
            talk.send_signal(signal.SIGINT)
            assert talk.wait(PATIENCE) == 0
            assert len(nao.happened("stops")) == 3
            assert nao.happened("eyes")[-1]["colour"] == RESTING
        errors = talk.stderr.read()
        assert "Nao hears again." in errors
        assert "Traceback" not in errors


def test_recordings_are_answered_one_line_each_and_spoken_before_it_exits(tmp_path):
    stereo, hiss, quiet = (tmp_path / name for name in ("stereo.wav", "hiss.wav", "quiet.wav"))
    question = recording(tmp_path, "Why did you not go east?")
    subprocess.run([program("sox"), question, "-r", "44100", "-c", "2", stereo], check=True)
    write_wav(hiss, np.random.default_rng(0).normal(0, 0.1, 2 * RATE))
    write_wav(quiet, silence(1))
    files = [recording(tmp_path, "Go south."), stereo, hiss, quiet]
    done = robowhy(
        *("talk", "--json", "--start", "3,0", "--save-speech", tmp_path / "said"),
        *("--store", tmp_path / "kept.db", "--participant", "P7"),
        *("--nao", f"127.0.0.1:{free_port()}", *(f"--wav={file}" for file in files)),
    )
    assert done.returncode == 0
    step, why_not, *noise = map(json.loads, done.stdout.splitlines())
    assert step["state"] == "3,1"
    assert (why_not["question"]["foil"], why_not["chances"]["east"]) == ("east", 0)
    assert [line["heard"] for line in noise] == ["", ""]
    assert {line["question"]["kind"] for line in noise} == {"out_of_scope"}
    kept = robowhy("transcripts", "--json", "--store", tmp_path / "kept.db").stdout.splitlines()
    turns = [json.loads(line) for line in kept]
    assert [turn["reply"]["text"] for turn in turns[:2]] == [step["text"], why_not["text"]]
    assert [(turn["participant"], turn["heard"]) for turn in turns] == [("P7", True)] * 4
    saved = sorted((tmp_path / "said").iterdir())
    assert [len(read_recording(path)) > RATE for path in saved] == [True] * 4
    assert done.stderr.count("Cannot reach Nao") == done.stderr.count("as text only") == 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "--wav FILE"),
        (["--wav", "lost.wav"], "lost.wav: No such file"),
        (["--wav", "a.wav", "b.wav"], "Put --wav before each"),
        (["--nao", "http://nao"], "not an address"),
        (["nao", "--walk"], "--walk needs a robot"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_loads(arguments, complaint):
    done = robowhy("talk", "--json", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert complaint in message
