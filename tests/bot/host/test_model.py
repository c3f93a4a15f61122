"""Storing the Rasa model. Training itself is run for real by the `model` fixture."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.host import internals
from bot.host import model as store
from bot.nlu import inputs
from tests.support import robowhy


@pytest.fixture
def trainings(model, tmp_path, monkeypatch):
    """In an empty home, with training replaced by a copy of the real model. Counts the runs."""
    runs = []

    def train(config, domain, data, scratch):
        runs.append(threading.get_ident())
        return shutil.copy(model, scratch)

    monkeypatch.setenv("ROBOWHY_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(internals, "train", train)
    return runs


def test_concurrent_first_runs_train_once(trainings):
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: store.trained_model(), range(4)))
    assert len(paths) == len(trainings) == 1


def test_a_change_to_the_examples_retrains(trainings, tmp_path, monkeypatch):
    examples = tmp_path / "nlu.yml"
    monkeypatch.setattr(inputs, "TRAINING_DATA", (examples,))
    for text in ("why", "why", "why not"):
        examples.write_text(text)
        store.trained_model()
    assert len(trainings) == 2


def test_an_interrupted_first_run_leaves_nothing_behind(trainings, tmp_path, monkeypatch):
    def half_a_move(source, target):
        target.write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as interrupted:
        interrupted.setattr(shutil, "move", half_a_move)
        with pytest.raises(KeyboardInterrupt):
            store.trained_model()
    assert not list(tmp_path.glob("home/models/*.tar.gz"))
    assert store.trained_model().stat().st_size > 1000


def test_a_damaged_model_gets_a_message_with_the_cure(model, tmp_path):
    damaged = tmp_path / "models" / model.name
    damaged.parent.mkdir()
    damaged.write_bytes(model.read_bytes()[:5000])
    result = robowhy("parse", stdin="why?\n", env={"ROBOWHY_HOME": tmp_path})
    assert (result.returncode, result.stdout) == (2, "")
    assert str(damaged) in result.stderr
    assert "delete it" in result.stderr
    assert "Traceback" not in result.stderr


def test_answering_does_not_import_tensorflow(model):
    result = robowhy("chat", "--json", stdin="go on\nwhy?\n", env={"PYTHONPROFILEIMPORTTIME": 1})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert len(result.stdout.splitlines()) == 2
    assert "rasa.core.agent" in imported
    assert "tensorflow" not in imported
