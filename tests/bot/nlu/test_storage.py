"""Where the encoder comes from, and how a trained model is kept."""

import json
import shutil

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file

from bot.nlu import encoder
from bot.nlu.grammar import annotated
from bot.nlu.progress import reporting
from bot.nlu.reader import Reader
from bot.nlu.training import train
from policies.errors import UserError
from tests.bot.nlu import worlds

LAKE = worlds.lexicon(worlds.FROZEN_LAKE)
EXAMPLES = [
    annotated(form.format(move), label, "lake")
    for move in worlds.FROZEN_LAKE
    for form, label in [("why not [{}](foil)?", "why_not"), ("go [{}](action)", "command")]
]


def trained():
    return train(EXAMPLES, lambda scenario: LAKE, encoder.load_encoder())


@pytest.fixture(scope="module")
def reader():
    return trained()


@pytest.fixture
def stored(reader, tmp_path):
    reader.save(tmp_path)
    return tmp_path


@pytest.fixture
def files(monkeypatch):
    """The encoder's files, with no encoder loaded."""
    monkeypatch.delenv(encoder.VARIABLE, raising=False)
    paths = {name: encoder._from_hub(name) for name in encoder._FILES}
    encoder._load.cache_clear()
    return paths


def test_a_stored_model_reads_as_it_did(reader, stored):
    read = Reader.load(stored, reader.encoder).read("why not north", LAKE)
    assert read == reader.read("why not north", LAKE)
    best = read[0].readings[0]
    assert (best.label, [(t.move, role) for t, role in best.roles]) == (
        "why_not",
        [("up", "foil")],
    )


def test_training_is_seeded_and_reports_its_progress(reader):
    reports = []
    token = reporting.set(lambda task, done: reports.append(done))
    try:
        again = trained()
    finally:
        reporting.reset(token)
    assert again.read("go on up", LAKE) == reader.read("go on up", LAKE)
    assert (reports[0], reports[-1]) == (0, 1)


@pytest.mark.parametrize("name", ["model.json", "network.safetensors", "neighbours.safetensors"])
def test_a_damaged_model_says_so(reader, stored, name):
    (stored / name).write_bytes((stored / name).read_bytes()[:40])
    with pytest.raises(UserError, match="damaged"):
        Reader.load(stored, reader.encoder)


def test_a_newer_model_is_refused(reader, stored):
    (stored / "model.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(UserError, match="another version"):
        Reader.load(stored, reader.encoder)


def test_a_model_of_another_encoder_is_refused(reader, stored):
    weights = {**reader.weights, "probe": np.full(384, 384**-0.5, np.float32)}
    save_file(weights, stored / "network.safetensors")
    with pytest.raises(UserError, match="another sentence encoder"):
        Reader.load(stored, reader.encoder)


def offline(*args, **kwargs):
    raise ConnectionError("no network")


def test_a_cached_encoder_needs_no_network(files, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert "north" in encoder.load_encoder().vocabulary


def test_a_failed_download_names_the_cure(files, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *args, **kwargs: None)
    with pytest.raises(UserError, match=r"Cannot download .* set ROBOWHY_ENCODER"):
        encoder.load_encoder()


def test_a_users_folder_must_hold_the_whole_encoder(files, monkeypatch, tmp_path):
    monkeypatch.setenv(encoder.VARIABLE, str(tmp_path))
    with pytest.raises(UserError, match="has no onnx/model_quantized"):
        encoder.load_encoder()

    (tmp_path / "onnx").mkdir()
    for name in files:
        (tmp_path / name).write_text("cut short")
    with pytest.raises(UserError, match="is damaged"):
        encoder.load_encoder()

    for name, path in files.items():
        shutil.copyfile(path, tmp_path / name)
    loaded = encoder.load_encoder()
    assert loaded.vectors(loaded.pieces(["go", "north"])[0]).shape == (5, 4, 384)
