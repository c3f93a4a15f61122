import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from policies.errors import UserError
from policies.learning import store
from policies.learning.config import TrainingConfig
from policies.worlds.grid import Grid

MODEL = Grid(["S.G"]).mdp
TRAINING = TrainingConfig(episodes=50)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOWHY_HOME", str(tmp_path))


@pytest.fixture
def path():
    store.stored_agent("hall", MODEL, TRAINING)
    return store.table_path("hall", MODEL, TRAINING)


def trains(mdp=MODEL, training=TRAINING):
    tasks = []
    store.stored_agent("hall", mdp, training, progress=lambda task, done: tasks.append(task))
    return "Training the hall agent" in tasks


def test_an_agent_is_trained_once_and_again_when_its_inputs_change():
    assert [trains(), trains()] == [True, False]
    assert trains(training=replace(TRAINING, gamma=0.8))
    assert trains(mdp=Grid(["S..G"]).mdp)
    assert trains(mdp=MODEL.with_slip(0.1))


def test_a_retrained_agent_is_the_one_used_from_then_on(path):
    new = store.stored_agent("hall", MODEL, TRAINING, retrain=replace(TRAINING, episodes=7))
    later = store.stored_agent("hall", MODEL, TRAINING)
    assert later.experience.episodes == 7
    np.testing.assert_array_equal(later.q, new.q)


def test_of_several_first_runs_only_one_trains(tmp_path):
    runs = []

    def make():
        runs.append(1)
        time.sleep(0.2)
        return {"q": np.arange(3)}

    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda _: store.stored(tmp_path / "a.npz", make), range(4)))
    assert len(runs) == 1
    assert [result["q"].tolist() for result in results] == [[0, 1, 2]] * 4


def test_interrupted_training_leaves_the_old_agent(path):
    before = path.read_bytes()

    def interrupt(task, done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.stored_agent("hall", MODEL, TRAINING, retrain=TRAINING, progress=interrupt)
    assert path.read_bytes() == before
    assert store.stored_agent("hall", MODEL, TRAINING, retrain=TRAINING)  # The lock is free.


def rewrite(path, **changes):
    with np.load(path) as archive:
        arrays = dict(archive) | changes
    np.savez(path, **arrays)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-200]),
        lambda path: path.write_text("not an archive"),
        lambda path: rewrite(path, q=np.zeros(5)),
        lambda path: rewrite(path, q=np.array([{"a": "pickle"}])),
    ],
)
def test_a_damaged_file_gets_a_cure_that_works(path, damage):
    damage(path)
    with pytest.raises(UserError, match=rf"{path.name} is damaged.*robowhy train"):
        store.stored_agent("hall", MODEL, TRAINING)
    store.stored_agent("hall", MODEL, TRAINING, retrain=TRAINING)
    assert not trains()


def test_a_newer_format_is_not_misread(path):
    rewrite(path, format=store.FORMAT + 1)
    with pytest.raises(UserError, match="Upgrade robowhy"):
        store.stored_agent("hall", MODEL, TRAINING)
