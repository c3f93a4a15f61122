"""Where the encoder comes from, and how a trained model is kept."""

import shutil

import huggingface_hub
import numpy as np
import pytest

from bot.nlu import encoder
from bot.nlu.checkpoint import Checkpoint
from bot.nlu.inputs import CHECKPOINT
from bot.nlu.neighbours import Neighbours
from bot.nlu.reader import Reader
from policies.errors import UserError
from tests.bot.nlu import worlds

LAKE = worlds.lexicon(worlds.FROZEN_LAKE)


@pytest.fixture(scope="module")
def reader():
    checkpoint = Checkpoint.load(CHECKPOINT)
    neighbours = Neighbours.of([["why", "not"]] * 2, [checkpoint.labels.index("why_not")] * 2)
    return Reader(encoder.load_encoder(), checkpoint, neighbours, {"why": 9}, frozenset({"go"}))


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
    read = Reader.load(stored, encoder.load_encoder()).read("why not north", LAKE)
    assert read == reader.read("why not north", LAKE)
    best = read[0].readings[0]
    assert (best.label, [(t.move, role) for t, role in best.roles]) == (
        "why_not",
        [("up", "foil")],
    )


@pytest.mark.parametrize("name", ["words.json", "checkpoint.npz", "neighbours.safetensors"])
@pytest.mark.parametrize("kept", [0, 20, -10])
def test_a_damaged_model_says_so(stored, name, kept):
    (stored / name).write_bytes((stored / name).read_bytes()[:kept])
    with pytest.raises(UserError, match="damaged"):
        Reader.load(stored, encoder.load_encoder())


def test_a_newer_model_is_refused(stored):
    np.savez(stored / "checkpoint.npz", version=99)
    with pytest.raises(UserError, match="another version"):
        Reader.load(stored, encoder.load_encoder())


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
    assert encoder.load_encoder().model == tmp_path / "onnx" / "model_quantized.onnx"


def test_an_encoder_with_other_weights_is_refused(files, tmp_path):
    model, tokenizer = files.values()
    weights = bytearray(model.read_bytes())
    weights[len(weights) // 2] ^= 1
    (tmp_path / "other.onnx").write_bytes(weights)
    with pytest.raises(UserError, match="another model"):
        encoder.Encoder(tmp_path / "other.onnx", tokenizer)
