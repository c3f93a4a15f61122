"""Tells an order from the remarks around it."""

from collections.abc import Sequence
from itertools import pairwise

from bot.nlu.sentence import Token
from bot.nlu.tags import Span
from bot.nlu.words import word_list

_MOST_PARTS = 4  # Earlier ones are not read by themselves.
_ENDS = (".", "!", "?")
_STATING = frozenset(word_list("is are was were"))
# Between commas, words are an order by themselves only with a move or one of these.
_GOING = frozenset(
    word_list("go move step head walk finish continue carry proceed make take do run start")
)
# After a comma, these begin a term of the order and no remark: "go on, but only as far as 2,2".
_BINDING = frozenset(word_list("but if unless until to then and with without not"))


def parts_of(tokens: list[Token]) -> list[tuple[list[Token], list[list[Token]]]]:
    """Each part that may be an order by itself, with the sentences that lie outside it."""
    sentences = _cut(tokens, [n + 1 for n, token in enumerate(tokens) if token.text in _ENDS])
    parts = []
    for sentence in sentences:
        if sentence[-1].text == "?" and sentence is not sentences[-1]:
            continue  # It may repeat the robot's words: "Walk off the island? Surely not."
        commas = [
            n + 1
            for n, (token, after) in enumerate(pairwise(sentence))
            if token.text == "," and after.text not in _BINDING and after.start > token.end
        ]
        others = [other for other in sentences if other is not sentence]
        clauses = _cut(sentence, commas) if commas and tokens[-1].text != "?" else []
        clauses = [each for each in clauses if any(t.meaning or t.text in _GOING for t in each)]
        parts += [(part, others) for part in (*clauses, *[sentence] * bool(others))]
    return parts[-_MOST_PARTS:]


def is_in_a_remark(span: Span, sentences: Sequence[Sequence[Token]]) -> bool:
    """Whether it only echoes an answer: "Only three moves? Take the first one."."""
    return any(
        sentence[0].start <= span.start < sentence[-1].end
        and (sentence[-1].text == "?" or not _STATING.isdisjoint(t.text for t in sentence))
        for sentence in sentences
    )


def _cut(tokens: list[Token], cuts: Sequence[int]) -> list[list[Token]]:
    return [tokens[a:b] for a, b in pairwise([0, *cuts, len(tokens)]) if a < b]
