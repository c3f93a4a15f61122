"""From the written examples to a reader. Only what a checkpoint lacks is learned."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from sys import intern

from bot.nlu.checkpoint import Checkpoint
from bot.nlu.encoder import Encoder
from bot.nlu.examples import Example
from bot.nlu.grammar import composed
from bot.nlu.inputs import GRAMMAR
from bot.nlu.neighbours import Neighbours
from bot.nlu.reader import Reader
from bot.nlu.spelling import Speller
from bot.nlu.tags import TAGS
from bot.nlu.training import Lexicons, train
from bot.nlu.words import split

_COMPOSED = 4800  # Sentences from the grammar. They are the same as long as the grammar is.


def teach(
    written: Sequence[Example], start: Checkpoint | None, lexicon_of: Lexicons, encoder: Encoder
) -> Reader:
    """With no `start`, it fine-tunes the pretrained encoder on all of the examples."""
    labels = {example.label for example in written}
    made = composed(GRAMMAR, _COMPOSED, random.Random(0))
    examples = [*written, *(example for example in made if example.label in labels)]
    lines = [[intern(word.text) for word in split(example.text)] for example in examples]
    # The examples have typos of their own, so only words that the encoder knows will do.
    common = {
        word: count
        for word, count in sorted(Counter(chain(*lines[: len(written)])).items())
        if count >= 2 and (word in encoder.vocabulary or "'" in word)
    }
    if start is None or tuple(start.tags) != TAGS or not start.has_learned(examples).all():
        start = train(examples, start, lexicon_of, encoder, Speller(common, encoder.vocabulary))
    numbers = {label: number for number, label in enumerate(start.labels)}
    neighbours = Neighbours.of(lines, [numbers[example.label] for example in examples])
    orders = compress(lines, (each.label.startswith(("step", "command")) for each in examples))
    return Reader(encoder, start, neighbours, common, frozenset(chain(*orders)))
