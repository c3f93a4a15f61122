"""Fine-tuning from the pretrained encoder, and learning more on top of the shipped checkpoint."""

import tarfile

import numpy as np
import pytest

from bot.host import tuning
from bot.nlu import teaching, training
from bot.nlu.checkpoint import Checkpoint
from bot.nlu.encoder import load_encoder
from bot.nlu.features import features_of
from bot.nlu.grammar import annotated
from bot.nlu.graph import Graph
from bot.nlu.inputs import CHECKPOINT
from bot.nlu.network import Network
from bot.nlu.progress import reporting
from bot.nlu.sentence import tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.transformer import forward
from tests.bot.nlu import worlds

LAKE = worlds.lexicon(worlds.FROZEN_LAKE)
BATTERY = [
    annotated(text, "out_of_scope/battery", "lake")
    for text in (
        "how full is your battery?", "is your battery low", "do you need charging?",
        "how much charge have you left?", "when must you recharge?", "battery level please",
        "are you running out of power?", "how long does your battery last?",
    )
]  # fmt: skip
USUAL = {
    "why not left?": "why_not",
    "what are your chances?": "chance",
    "start again": "reset",
    "how many moves have you made?": "review/count",
}


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOWHY_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def shipped():
    return Checkpoint.load(CHECKPOINT)


def label_of(text, checkpoint):
    encoder = load_encoder()
    tokens = tokens_of(text, LAKE, Speller({}, encoder.vocabulary))
    return checkpoint.labels[Network(encoder, checkpoint).scores(tokens)[0].argmax()]


def test_the_8_bit_graph_scores_a_line_as_training_does(shipped):
    encoder = load_encoder()
    text = "why not go left twice from 2,1, then unflinchingly down?"
    tokens = tokens_of(text, LAKE, Speller({}, encoder.vocabulary))
    features = features_of(tokens, encoder)
    weights = Graph(encoder.model).weights(shipped.weights)
    labels, tags, _ = forward(weights, features.pieces[None], features.types[None], 0.0)
    ours = Network(encoder, shipped).scores(tokens)
    assert np.corrcoef(ours[0], labels[0])[0, 1] > 0.98
    assert np.corrcoef(ours[1].ravel(), tags.numpy()[features.firsts].ravel())[0, 1] > 0.98


def test_a_new_kind_of_question_is_learned_from_a_few_examples_and_the_old_ones_stay(shipped):
    encoder, reports = load_encoder(), []
    token = reporting.set(lambda task, done: reports.append(done))
    try:
        old = [annotated(text, label, "lake") for text, label in USUAL.items()] * 20
        speller = Speller({}, encoder.vocabulary)
        more = training.train(BATTERY + old, shipped, lambda _: LAKE, encoder, speller)
    finally:
        reporting.reset(token)
    assert label_of("is the battery nearly flat?", more) == "out_of_scope/battery"
    assert label_of("which square is the most dangerous?", more) == "places/worst"
    assert reports == sorted(reports)
    assert reports[-1] == 1
    assert more.has_learned(BATTERY).all()


def test_nothing_is_trained_when_every_example_has_been_learned(shipped, monkeypatch):
    monkeypatch.setattr(teaching, "train", lambda *args: pytest.fail("It trained."))
    known = [annotated("hello", "greet", "island")]
    assert teaching.teach(known, shipped, lambda _: LAKE, load_encoder()).checkpoint is shipped


def test_an_example_with_another_label_or_tag_counts_as_new(shipped):
    changed = [("hello", "greet"), ("hello", "goodbye"), ("[hello](at)", "greet")]
    examples = [annotated(text, label, "island") for text, label in changed]
    assert shipped.has_learned(examples).tolist() == [True, False, False]


def test_the_shipped_checkpoint_leaves_first_use_little_to_learn(model, shipped, tmp_path):
    with tarfile.open(model) as archive:
        [member] = [each for each in archive if each.name.endswith("checkpoint.npz")]
        (tmp_path / "used.npz").write_bytes(archive.extractfile(member).read())
    new = np.setdiff1d(Checkpoint.load(tmp_path / "used.npz").learned, shipped.learned)
    assert len(new) <= 500, "Run ./run tune, and commit data/checkpoint.npz."


def test_tuning_afresh_is_seeded_and_writes_a_checkpoint(tmp_path, monkeypatch, capsys):
    blocks = {"greet": ("hello", "hi there", "good morning"), "goodbye": ("bye", "see you soon")}
    (tmp_path / "few.yml").write_text(
        'version: "3.1"\nnlu:\n'
        + "".join(
            f"- intent: {intent}\n  examples: |\n" + "".join(f"    - {text}\n" for text in texts)
            for intent, texts in blocks.items()
        )
    )
    monkeypatch.setattr(tuning, "EXAMPLES", tmp_path / "few.yml")
    for name in ("one.npz", "two.npz"):
        monkeypatch.setattr(tuning, "CHECKPOINT", tmp_path / name)
        tuning.main()
    one, two = (Checkpoint.load(tmp_path / name) for name in ("one.npz", "two.npz"))
    assert all(np.array_equal(one.weights[name], two.weights[name]) for name in one.weights)
    assert [label_of(text, one) for text in ("good morning", "see you soon")] == list(blocks)
    assert "100%" in capsys.readouterr().err
