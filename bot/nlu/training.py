"""From labelled sentences to a checkpoint: from the pretrained encoder, or on from another one."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from bot.nlu.checkpoint import Checkpoint
from bot.nlu.encoder import Encoder
from bot.nlu.examples import Example, Tagged, tagged
from bot.nlu.features import MARKS, features_of
from bot.nlu.fitting import Row, Schedule, fit
from bot.nlu.graph import Graph
from bot.nlu.lexicon import Lexicon
from bot.nlu.network import Network
from bot.nlu.progress import reporting
from bot.nlu.sentence import tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import BOUNDARIES, TAGS
from bot.nlu.transformer import WIDTH
from bot.nlu.variants import after_a_reaction, joined, reactions, small_talk, variant

_SEED = 0
_FROM_SCRATCH = Schedule(epochs=7, least_shown=0.2, matrices=True)
# So few steps would change a matrix by less than one of its 8-bit steps.
_ONWARD = Schedule(epochs=4, least_shown=0.3, matrices=False)
_REHEARSED, _LEAST_REHEARSED = 3, 1500  # Old examples beside each new one, lest they be forgotten.
_SHOWINGS = 240  # Of new examples in an epoch, at least. A handful are each shown several times.
_JOINED = 0.04  # Lines of several requests, as a share of the examples.
_VARIED, _REACTING, _MASKED = 0.3, 0.08, 0.04  # Chances, each time that a line or a piece is shown.

Lexicons = Callable[[str], Lexicon]


def train(
    examples: Sequence[Example],
    start: Checkpoint | None,
    lexicon_of: Lexicons,
    encoder: Encoder,
    speller: Speller,
) -> Checkpoint:
    """Learns the examples that `start` has not learned, or with no `start` all of them."""
    rng = random.Random(_SEED)
    chosen = _new_and_rehearsed(examples, start.has_learned(examples), rng) if start else examples
    sentences = [
        tagged(each, tokens_of(each.text, lexicon_of(each.scenario), speller)) for each in chosen
    ]
    sentences = [sentence for sentence in sentences if sentence.words]
    asides, remarks = small_talk(sentences), reactions(sentences)
    labels = sorted({*(start.labels if start else ()), *(each.label for each in examples)})
    if "several" in labels:
        sentences += joined(sentences, int(_JOINED * len(sentences)), rng)

    def row_of(index: int) -> Row:
        sentence, chance = sentences[index], rng.random()
        if chance < _VARIED:
            sentence = variant(sentence, asides, rng)
        elif chance < _VARIED + _REACTING:
            sentence = after_a_reaction(sentence, remarks, rng)
        return _row(sentence, labels, encoder, rng)

    graph, kept = Graph(encoder.model), start.weights if start else {}
    weights = graph.weights({**kept, **_heads(labels, start)})
    if start:
        _begin_from_the_nearest(weights, sentences, labels, start, encoder)
    report = partial(reporting.get(), "Learning the example questions")
    tuned = fit(weights, len(sentences), row_of, _ONWARD if start else _FROM_SCRATCH, _SEED, report)
    learned = np.unique(np.array([example.digest for example in examples], np.uint32))
    return Checkpoint(labels, TAGS, {**kept, **graph.changes(tuned)}, learned)


def _new_and_rehearsed(
    examples: Sequence[Example], learned: np.ndarray, rng: random.Random
) -> list[Example]:
    new, old = ([examples[n] for n in np.flatnonzero(learned == side)] for side in (False, True))
    rehearsed = min(len(old), max(_LEAST_REHEARSED, _REHEARSED * len(new)))
    return new * -(-_SHOWINGS // max(len(new), 1)) + rng.sample(old, rehearsed)


def _heads(labels: Sequence[str], start: Checkpoint | None) -> Mapping[str, np.ndarray]:
    """The weights that the pretrained encoder lacks. A label or tag that is new starts at 0."""
    heads = {} if start else {"marks": np.zeros((MARKS, WIDTH))}
    for head, names, before, inputs in (
        ("labels", labels, start.labels if start else (), 2 * WIDTH),
        ("tags", TAGS, start.tags if start else (), WIDTH),
        ("cuts", BOUNDARIES, BOUNDARIES, WIDTH),
    ):
        for part, shape in ((f"{head}.weight", (inputs,)), (f"{head}.bias", ())):
            known = dict(zip(before, start.weights[part].T, strict=True)) if start else {}
            heads[part] = np.stack([known.get(name, np.zeros(shape)) for name in names], axis=-1)
    if start is None:  # Most words have no tag. Learning that would drown the rest at first.
        heads["tags.bias"][0] = heads["cuts.bias"][0] = 6
    return heads


def _begin_from_the_nearest(
    weights: Mapping[str, np.ndarray],
    sentences: Sequence[Tagged],
    labels: Sequence[str],
    start: Checkpoint,
    encoder: Encoder,
) -> None:
    """A new label starts as the mean of those that its examples are now taken for.

    From 0, a short training would not bring it level with them.
    """
    network = Network(encoder, start)
    for label in set(labels) - set(start.labels):
        lines = dict.fromkeys(each.words for each in sentences if each.label == label)
        taken_for = [network.scores([w.token for w in line])[0].argmax() for line in lines]
        for part in ("labels.weight", "labels.bias") if taken_for else ():
            weights[part][..., labels.index(label)] = start.weights[part][..., taken_for].mean(-1)


def _row(sentence: Tagged, labels: Sequence[str], encoder: Encoder, rng: random.Random) -> Row:
    """With a few pieces hidden, so that no one word comes to decide a long line."""
    features = features_of([word.token for word in sentence.words], encoder)
    if len(sentence.words) > 5:
        hidden = np.array([rng.random() < _MASKED for _ in features.pieces]) & (features.types == 0)
        hidden[[0, -1]] = False
        pieces = np.where(hidden, encoder.vocabulary["[MASK]"], features.pieces)
        features = replace(features, pieces=pieces)
    tags = [(TAGS.index(word.tag), BOUNDARIES.index(word.boundary)) for word in sentence.words]
    return Row(features, labels.index(sentence.label), np.array(tags))
