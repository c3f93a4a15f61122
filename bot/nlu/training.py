"""From labelled sentences to a reader."""

import os
import random
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from bot.nlu.encoder import Encoder
from bot.nlu.examples import Example, Tagged, tagged
from bot.nlu.features import SHARED_ROWS, Summary, features_of
from bot.nlu.fitting import Row, fit
from bot.nlu.grammar import composed
from bot.nlu.inputs import GRAMMAR
from bot.nlu.lexicon import Lexicon
from bot.nlu.neighbours import index
from bot.nlu.progress import reporting
from bot.nlu.reader import Reader, word_rows
from bot.nlu.sentence import tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import BOUNDARIES, TAGS
from bot.nlu.variants import joined, small_talk, variant
from bot.nlu.words import split

_SEED = 0
# Each is a share of the written examples, since each sentence costs a pass of the encoder.
_COMPOSED, _JOINED, _VARIED = 0.2, 0.05, 0.2
_BATCH = 200


def train(
    examples: Sequence[Example], lexicon_of: Callable[[str], Lexicon], encoder: Encoder
) -> Reader:
    labels = sorted({example.label for example in examples})
    common = _common_words(examples, encoder)
    sentences = _sentences(examples, lexicon_of, Speller(common, encoder.vocabulary))
    rows, report = word_rows(common), reporting.get()

    def encode(sentence: Tagged) -> tuple[Row, Summary]:
        features, summary = features_of([word.token for word in sentence.words], encoder, rows)
        tags = [(TAGS.index(w.tag), BOUNDARIES.index(w.boundary)) for w in sentence.words]
        wanted = np.array([(0, 0), *tags, (0, 0)], np.int32)
        return Row(features, labels.index(sentence.label), wanted), summary

    encoded: list[Row] = []
    summaries: list[Summary] = []
    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        # In batches, so that an interruption has little to wait for.
        for first in range(0, len(sentences), _BATCH):
            report("Reading example questions", first / len(sentences))
            for row, summary in pool.map(encode, sentences[first : first + _BATCH]):
                encoded.append(row)
                summaries.append(summary)
    neighbours = index(summaries, [row.label for row in encoded])
    del summaries, sentences
    learning = partial(report, "Learning to understand them")
    weights = fit(encoded, SHARED_ROWS + len(rows), len(labels), _SEED, learning)
    return Reader(encoder, labels, common, weights, neighbours)


def _sentences(
    examples: Sequence[Example], lexicon_of: Callable[[str], Lexicon], speller: Speller
) -> list[Tagged]:
    """The written examples, more from the grammar, pairs of them in one line, and variants."""

    def read(example: Example) -> Tagged:
        return tagged(example, tokens_of(example.text, lexicon_of(example.scenario), speller))

    rng = random.Random(_SEED)
    labels = {example.label for example in examples}
    written = [sentence for sentence in map(read, examples) if sentence.words]
    asides = small_talk(written)
    made = composed(GRAMMAR, int(_COMPOSED * len(examples)), rng)
    more = [read(example) for example in made if example.label in labels]
    if "several" in labels:
        more += joined(written, int(_JOINED * len(examples)), rng)
    more = [variant(each, asides, rng) if rng.random() < 0.6 else each for each in more]
    more += [variant(each, asides, rng) for each in written if rng.random() < _VARIED]
    return [each for each in dict.fromkeys(written + more) if each.words]


def _common_words(examples: Sequence[Example], encoder: Encoder) -> dict[str, int]:
    """The examples have typos of their own, so only words that the encoder knows will do."""
    counts = Counter(word.text for example in examples for word in split(example.text))
    return {
        word: count
        for word, count in sorted(counts.items())
        if count >= 2 and (word in encoder.vocabulary or "'" in word)
    }
