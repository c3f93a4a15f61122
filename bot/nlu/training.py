"""Trains a `Reader` on labelled sentences."""

import os
import random
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.nlu.encoder import Encoder
from bot.nlu.examples import Example, Tagged, small_talk, tagged, variant
from bot.nlu.features import Views, views_of
from bot.nlu.kernel import Design, fit_kernel
from bot.nlu.lexicon import Lexicon
from bot.nlu.progress import reporting
from bot.nlu.reader import Reader
from bot.nlu.readings import ROLES
from bot.nlu.sentence import tokens_of
from bot.nlu.spelling import Speller
from bot.nlu.words import split
from policies.progress import Progress

_SEED = 0
_FOR_LABELS = Design(dimensions=352, gram_share=0.25)
_FOR_ROLES = Design(dimensions=192, gram_share=0.8)  # A role hangs on the very words beside it.
_BATCH = 200


def train(
    examples: Sequence[Example],
    lexicon_of: Callable[[str], Lexicon],
    encoder: Encoder,
) -> Reader:
    labels = sorted({example.label for example in examples})
    common = _common_words(examples, encoder)
    speller = Speller(common, encoder.vocabulary)
    sentences = [
        tagged(example, tokens_of(example.text, lexicon_of(example.scenario), speller))
        for example in examples
    ]
    rng = random.Random(_SEED)
    asides = small_talk(sentences)
    variants = [variant(each, asides, rng) for each in sentences if rng.random() < _varied(each)]
    sentences = [each for each in dict.fromkeys(sentences + variants) if each.tokens]
    report = reporting.get()
    views = _encoded(sentences, encoder, report)

    of_labels = [
        (view.sentence, labels.index(sentence.label))
        for sentence, view in zip(sentences, views, strict=True)
    ]
    of_roles = [
        (features, ROLES.index(sentence.tokens[index][1]))
        for sentence, view in zip(sentences, views, strict=True)
        for index, features in view.candidates.items()
    ]
    of_role = fit_kernel(of_roles, len(ROLES), _FOR_ROLES, partial(report, "Learning about moves"))
    of_label = fit_kernel(
        of_labels, len(labels), _FOR_LABELS, partial(report, "Learning kinds of question")
    )
    return Reader(encoder, labels, common, of_label, of_role)


def _varied(sentence: Tagged) -> float:
    """The chance that a variant is added. Each costs a pass of the encoder."""
    return 0.5 if any(role for _, role in sentence.tokens) else 0.25


def _common_words(examples: Sequence[Example], encoder: Encoder) -> dict[str, int]:
    """The examples have typos of their own, so only words that the encoder knows will do."""
    counts = Counter(word.text for example in examples for word in split(example.text))
    return {
        word: count
        for word, count in sorted(counts.items())
        if count >= 2 and (word in encoder.vocabulary or "'" in word)
    }


def _encoded(sentences: Sequence[Tagged], encoder: Encoder, report: Progress) -> list[Views]:
    def encode(sentence: Tagged) -> Views:
        return views_of([token for token, _ in sentence.tokens], encoder)

    views: list[Views] = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        # In batches, so that an interruption has little to wait for.
        for first in range(0, len(sentences), _BATCH):
            report("Reading example questions", first / len(sentences))
            views += pool.map(encode, sentences[first : first + _BATCH])
    return views
