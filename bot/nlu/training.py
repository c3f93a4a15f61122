"""From labelled sentences to a reader."""

import os
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import numpy as np
from threadpoolctl import threadpool_limits

from bot.nlu.encoder import Encoder
from bot.nlu.examples import Example, Tagged, tagged
from bot.nlu.features import SHARED_ROWS, Summary, features_from
from bot.nlu.fitting import Row, fit
from bot.nlu.grammar import composed
from bot.nlu.inputs import GRAMMAR
from bot.nlu.lexicon import Lexicon
from bot.nlu.neighbours import Indexer
from bot.nlu.progress import reporting
from bot.nlu.reader import Reader, word_rows
from bot.nlu.sentence import tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.tags import BOUNDARIES, TAGS
from bot.nlu.variants import after_a_reaction, joined, reactions, small_talk, variant
from bot.nlu.words import split

_SEED = 0
# Each is a share of the written examples, since each sentence costs a pass of the encoder.
_COMPOSED, _JOINED, _VARIED, _REACTING = 0.08, 0.03, 0.09, 0.08
_BATCH, _AT_A_TIME = 8, 48

_Cut = tuple[Tagged, np.ndarray, np.ndarray]  # With its word pieces, and the word of each.


def train(
    examples: Sequence[Example], lexicon_of: Callable[[str], Lexicon], encoder: Encoder
) -> Reader:
    labels = sorted({example.label for example in examples})
    common = _common_words(examples, encoder)
    sentences = _sentences(examples, lexicon_of, Speller(common, encoder.vocabulary))
    rows, report = word_rows(common), reporting.get()

    def encode(batch: Sequence[_Cut]) -> list[tuple[Row, Summary]]:
        found = []
        each = encoder.vectors_of_each(np.stack([pieces for _, pieces, _ in batch]))
        for (sentence, _, owners), layers in zip(batch, each, strict=True):
            features, summary = features_from(
                [w.token for w in sentence.words], layers, owners, rows
            )
            tags = [(TAGS.index(w.tag), BOUNDARIES.index(w.boundary)) for w in sentence.words]
            wanted = np.array([(0, 0), *tags, (0, 0)], np.int32)
            found.append((Row(features, labels.index(sentence.label), wanted), summary))
        return found

    encoded: list[Row] = []
    indexer = Indexer()
    batches = _of_equal_length(sentences, encoder)
    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        # A few at a time, so that an interruption has little to wait for.
        for first in range(0, len(batches), _AT_A_TIME):
            report("Reading example questions", first / len(batches))
            for row, summary in chain(*pool.map(encode, batches[first : first + _AT_A_TIME])):
                encoded.append(row)
                indexer.add(summary)
    neighbours = indexer.index([row.label for row in encoded])
    del indexer, sentences, batches
    learning = partial(report, "Learning to understand them")
    weights = fit(encoded, SHARED_ROWS + len(rows), len(labels), _SEED, learning)
    return Reader(encoder, labels, common, weights, neighbours)


def _of_equal_length(sentences: Sequence[Tagged], encoder: Encoder) -> list[list[_Cut]]:
    """Batches for the encoder, in random order so that progress is even."""
    by_length = defaultdict(list)
    for sentence in sentences:
        pieces, owners = encoder.pieces([word.token.text for word in sentence.words])
        by_length[len(pieces)].append((sentence, pieces, owners))
    batches = [
        alike[first : first + _BATCH]
        for alike in by_length.values()
        for first in range(0, len(alike), _BATCH)
    ]
    random.Random(_SEED).shuffle(batches)
    return batches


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
    remarks = reactions(written)
    more += [after_a_reaction(each, remarks, rng) for each in written if rng.random() < _REACTING]
    return [each for each in dict.fromkeys(written + more) if each.words]


def _common_words(examples: Sequence[Example], encoder: Encoder) -> dict[str, int]:
    """The examples have typos of their own, so only words that the encoder knows will do."""
    counts = Counter(word.text for example in examples for word in split(example.text))
    return {
        word: count
        for word, count in sorted(counts.items())
        if count >= 2 and (word in encoder.vocabulary or "'" in word)
    }
