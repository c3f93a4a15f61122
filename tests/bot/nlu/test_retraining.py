"""Which edits to a checkout give the language model a new fingerprint, and so retrain it."""

import os
import shutil
import subprocess
import sys

import pytest

from bot.nlu.inputs import fingerprint
from tests.support import ROOT


def fingerprint_after(folder, files, old, new):
    """In a copy of the source in `folder`, with `old` replaced wherever `files` hold it."""
    for package in ("bot", "actions", "policies", "data"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pyc*"))
    holding = [f for f in folder.glob(files) if f.is_file() and old.encode() in f.read_bytes()]
    assert holding
    for file in holding:
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    script = "from bot.nlu.inputs import fingerprint; print(fingerprint())"
    env = os.environ | {"PYTHONPATH": str(folder)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=env)
    return printed.decode().strip()


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        pytest.param("[!b]*/**/*", "northwards", "polewards", id="a built-in synonym"),
        pytest.param("data/scenarios/island.yml", "[up]", "[up, top]", id="a scenario's synonym"),
        pytest.param("data/scenarios/island.yml", "goal: reaching", "goal: finding", id="a goal"),
        pytest.param(
            "actions/language/inflection.py",
            "def inflected(",
            "\ndef inflected(",
            id="the verb forms",
        ),
        pytest.param("data/nlu/greet.yml", "hello", "hullo", id="an example"),
        pytest.param("bot/nlu/training.py", "_SEED = 0", "_SEED = 1", id="the training code"),
        pytest.param("bot/config.yml", "language: en", "language: xx", id="the pipeline"),
    ],
)
def test_an_edit_to_what_training_reads_retrains(tmp_path, files, old, new):
    assert fingerprint_after(tmp_path, files, old, new) != fingerprint()


def test_an_edit_to_a_floor_plan_does_not(tmp_path):
    edit = "data/scenarios/nao.yml", "facing: 90", "facing: 89"
    assert fingerprint_after(tmp_path, *edit) == fingerprint()
