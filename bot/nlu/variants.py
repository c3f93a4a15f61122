"""More training sentences, made by changing and joining the written ones."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.nlu.english import FAMILIES
from bot.nlu.examples import Tagged, TaggedWord
from bot.nlu.lexicon import Match, Meaning
from bot.nlu.readings import intent_of
from bot.nlu.sentence import Token, stand_in
from bot.nlu.tags import PLACES, ROLES
from bot.nlu.words import word_list

_Words = list[TaggedWord]

_TO_THE_POINT = frozenset(word_list("why what how if when which whether suppose reason ? please"))
_OPENERS = (
    "ok", "so", "um", "hey robot ,", "right ,", "right so", "hmm ,", "well", "sorry ,", "uh so",
    "just curious ,", "excuse me ,", "all right ,", "wait ,", "okay then ,", "listen ,", "oh",
    "one more thing :", "hello there ,", "thanks .", "i see .", "interesting .", "hang on ,",
)  # fmt: skip
_CLOSERS = ("please", "mate", "robot", "thanks", "lol", "buddy", "if you don't mind", "um")
_JOINERS = (
    "and", "and", "and", "and then", "then", ", then", ", and", "", "", "and after that", "also",
    ", after that", "and also", "next", "plus", ", afterwards",
)  # fmt: skip
# Said alone, these are a question or an order by their punctuation, or are changed by a word more.
_DELICATE = ("follow_up", "greet", "thanks", "goodbye", "affirm", "deny")
_ORDERS = ("command", "command", "step", "reset")
_QUESTIONS = word_list(
    "chance chance chance what_if what_if why why_not plan where risk duration compare review "
    "places record history goal optimal"
)
_CARRIERS = frozenset(
    word_list(
        "go goes going gone went move moves moved moving head headed heading turn turned turning "
        "walk walked walking step stepped stepping"
    )
)
_DIRECTIONS = ("north", "south", "east", "west", "left", "right", "up", "down", "straight")


def small_talk(sentences: Sequence[Tagged]) -> list[_Words]:
    """The opening clauses of long examples, where those hold no part of the question."""
    clauses = []
    for sentence in sentences:
        texts = [word.token.text for word in sentence.words]
        stops = [n for n, text in enumerate(texts) if text in (",", ".") and n >= 5]
        if len(texts) > 18 and stops and any(word.tag in ROLES for word in sentence.words):
            clause = list(sentence.words[: stops[0] + 1])
            if not any(w.tag or w.boundary or w.token.text in _TO_THE_POINT for w in clause):
                clauses.append(clause)
    return clauses


def reactions(sentences: Sequence[Tagged]) -> list[_Words]:
    """The remarks that examples open with, before their request: "A hundred thousand!"."""
    remarks = []
    for sentence in sentences:
        texts = [word.token.text for word in sentence.words]
        end = next((n + 1 for n, text in enumerate(texts) if text in (".", "!")), len(texts))
        remark, rest = sentence.words[:end], texts[end:]
        asks = len(rest) >= 5 and rest[-1] == "?" and rest[0].isalpha() and "." not in rest
        idle = not any(w.tag or w.boundary or w.token.text in _TO_THE_POINT for w in remark)
        if asks and idle and sentence.label != "several":
            remarks.append(list(remark))
    return remarks


def after_a_reaction(sentence: Tagged, remarks: Sequence[_Words], rng: random.Random) -> Tagged:
    """So that it learns to pass over a remark, whatever that remark is about."""
    if not remarks or intent_of(sentence.label) in _DELICATE or not 4 <= len(sentence.words) <= 12:
        return sentence
    return Tagged(sentence.label, (*rng.choice(remarks), *sentence.words))


def joined(sentences: Sequence[Tagged], count: int, rng: random.Random) -> Iterator[Tagged]:
    """Lines of two or three requests."""
    short = defaultdict(list)
    for sentence in sentences:
        texts = [word.token.text for word in sentence.words]
        if 2 <= len(texts) <= 11 and not {",", ".", "?", "and", "ok", "so"} & set(texts[:-1]):
            short[intent_of(sentence.label)].append(sentence.words)
    for _ in range(count):
        shape = rng.choice(("oq", "oq", "oq", "oo", "qq", "qq", "qo", "ooq"))
        intents = [rng.choice(_ORDERS if kind == "o" else _QUESTIONS) for kind in shape]
        if len(set(intents)) < len(intents) or not all(short[intent] for intent in intents):
            continue
        words = list(rng.choice(short[intents[0]]))
        for intent in intents[1:]:
            joiner = _chatter(rng.choice(_JOINERS))
            if joiner and not words[-1].token.text[0].isalnum():
                words.pop()
            if joiner and joiner[0].token.text == ",":
                words.append(joiner.pop(0))
            first, *rest = *joiner, *rng.choice(short[intent])
            words += [replace(first, boundary="|"), *rest]
        yield Tagged("several", tuple(words))


def variant(sentence: Tagged, asides: Sequence[_Words], rng: random.Random) -> Tagged:
    """The same question as another visitor, or a speech recogniser, might have put it."""
    words = list(sentence.words)
    chance = rng.random()
    if chance < 0.25:
        words = _in_another_world(words)
    elif chance < 0.8:
        words = list(_redirected(words, rng))
    if rng.random() < 0.4:
        words = list(map(_as_a_known_place, words))
    if intent_of(sentence.label) not in _DELICATE and len(words) > 2:
        if asides and len(words) < 12 and rng.random() < 0.15:
            aside = rng.choice(asides)
            words = aside + words if rng.random() < 0.75 else words + aside[:-1]
        elif rng.random() < 0.25:
            words = _chatter(rng.choice(_OPENERS)) + words
        if rng.random() < 0.1:
            words += _chatter(rng.choice(_CLOSERS))
        if rng.random() < 0.2:
            words = [w for w in words if w.boundary or w.token.text not in ("the", "a", "to")]
        if rng.random() < 0.6:
            words = [w for w in words if w.boundary or w.tag or w.token.text[0].isalnum()]
    return Tagged(sentence.label, tuple(words) or sentence.words)


def _chatter(texts: str) -> _Words:
    def meaning(text: str) -> Meaning | None:
        return Meaning(text, Match.PLAIN) if text in ("right", "wait") else None

    return [TaggedWord(Token(text, 0, 0, meaning(text))) for text in texts.split()]


def _as_a_known_place(word: TaggedWord) -> TaggedWord:
    """As if the scenario had a room of this name, so that its own rooms are read as places."""
    named = word.tag in PLACES and word.token.text.isalpha() and len(word.token.text) > 3
    return replace(word, token=replace(word.token, in_place=True)) if named else word


def _in_another_world(words: _Words) -> _Words:
    """With moves that only a scenario has words for: "you went to the east" is "you shifted"."""
    changed: _Words = []
    for word in words:
        token, named = word.token, word.tag in ROLES
        plain = token.meaning and token.meaning.match is Match.PLAIN and not word.tag
        if token.meaning and (named or (plain and token.text not in _DIRECTIONS)):
            said, first = token.text, len(changed)
            while first and changed[first - 1].token.text in ("to", "the", "your"):
                first -= 1
            if named and first and changed[first - 1].token.text in _CARRIERS:
                carrier = changed[first - 1]
                said, word = carrier.token.text, replace(word, boundary=carrier.boundary)
                del changed[first - 1 :]
            meaning = replace(token.meaning, match=Match.OWN)
            word = replace(word, token=replace(token, text=stand_in(said), meaning=meaning))
        changed.append(word)
    return changed


def _redirected(words: _Words, rng: random.Random) -> Iterator[TaggedWord]:
    """With other directions, some of them misheard, so that no direction comes to mean a role."""
    others = dict(zip(_DIRECTIONS, rng.sample(_DIRECTIONS, len(_DIRECTIONS)), strict=True))
    for word in words:
        if word.tag in ROLES and word.token.text in others:
            said, match = others[word.token.text], Match.PLAIN
            # With no sentence around it, "easy" is no order to go east.
            if len(words) > 3 and rng.random() < 0.15:
                said, match = " ".join(rng.choice(FAMILIES[said].misheard)), Match.MISHEARD
            word = replace(word, token=replace(word.token, text=said, meaning=Meaning(said, match)))
        yield word
