"""Labelled sentences, and the variants of them that training adds."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.nlu.english import FAMILIES
from bot.nlu.lexicon import Match, Meaning
from bot.nlu.readings import intent_of
from bot.nlu.sentence import Token, stand_in
from bot.nlu.words import word_list


@dataclass(frozen=True)
class Example:
    text: str
    label: str  # An intent, with its detail if it has one: "why", "style/technical".
    scenario: str
    spans: tuple[tuple[int, int, str], ...] = ()  # Start, end and role of each move.


@dataclass(frozen=True)
class Tagged:
    """A sentence as the classifiers see it, with the role of each token that names a move."""

    label: str
    tokens: tuple[tuple[Token, str | None], ...]


def tagged(example: Example, tokens: Sequence[Token]) -> Tagged:
    roles = {}
    for start, end, role in example.spans:
        within = [t for t in tokens if t.meaning and start < t.end and t.start < end]
        # "put it down" is one move, and its "down" is no direction.
        roles.update({t: role for t in within if t.move == within[0].move})
    return Tagged(example.label, tuple((token, roles.get(token)) for token in tokens))


_Tokens = list[tuple[Token, str | None]]

_TO_THE_POINT = frozenset(word_list("why what how if when which whether suppose reason ? please"))
_OPENERS = (
    "ok", "so", "um", "hey robot ,", "right ,", "right so", "hmm ,", "well", "sorry ,", "uh so",
    "just curious ,", "excuse me ,", "all right ,", "wait ,", "okay then ,", "listen ,", "oh",
    "one more thing :", "hello there ,", "thanks .", "i see .", "interesting .", "hang on ,",
)  # fmt: skip
_CLOSERS = ("please", "mate", "robot", "thanks", "lol", "buddy", "if you don't mind", "um")
# Said alone, these are a question or an order by their punctuation, or are changed by a word more.
_DELICATE = ("follow_up", "greet", "thanks", "goodbye", "affirm", "deny")
_CARRIERS = frozenset(
    word_list(
        "go goes going gone went move moves moved moving head headed heading turn turned turning "
        "walk walked walking step stepped stepping"
    )
)
_DIRECTIONS = ("north", "south", "east", "west", "left", "right", "up", "down", "straight")


def small_talk(sentences: Sequence[Tagged]) -> list[_Tokens]:
    """The opening clauses of long examples, where those hold no part of the question."""
    clauses = []
    for sentence in sentences:
        words = [token.text for token, _ in sentence.tokens]
        stops = [n for n, word in enumerate(words) if word in (",", ".") and n >= 5]
        if len(words) > 18 and stops and any(role for _, role in sentence.tokens):
            clause = list(sentence.tokens[: stops[0] + 1])
            if not any(role or token.text in _TO_THE_POINT for token, role in clause):
                clauses.append(clause)
    return clauses


def variant(sentence: Tagged, asides: Sequence[_Tokens], rng: random.Random) -> Tagged:
    """The same question as another visitor, or a speech recogniser, might have put it."""
    tokens = list(sentence.tokens)
    chance = rng.random()
    if chance < 0.25:
        tokens = _in_another_world(tokens)
    elif chance < 0.8:
        tokens = list(_redirected(tokens, rng))
    if intent_of(sentence.label) not in _DELICATE and len(tokens) > 2:
        if asides and len(tokens) < 12 and rng.random() < 0.3:
            aside = rng.choice(asides)
            tokens = aside + tokens if rng.random() < 0.75 else tokens + aside[:-1]
        elif rng.random() < 0.3:
            tokens = _chatter(rng.choice(_OPENERS)) + tokens
        if rng.random() < 0.1:
            tokens += _chatter(rng.choice(_CLOSERS))
        if rng.random() < 0.2:
            tokens = [pair for pair in tokens if pair[0].text not in ("the", "a", "to")]
        if rng.random() < 0.7:
            tokens = [pair for pair in tokens if pair[0].text[0].isalnum()]
    return Tagged(sentence.label, tuple(tokens) or sentence.tokens)


def _chatter(words: str) -> _Tokens:
    def meaning(word: str) -> Meaning | None:
        return Meaning(word, Match.PLAIN) if word in ("right", "wait") else None

    return [(Token(word, 0, 0, meaning(word)), None) for word in words.split()]


def _in_another_world(tokens: _Tokens) -> _Tokens:
    """With moves that only a scenario has words for: "you went to the east" is "you shifted"."""
    changed: _Tokens = []
    for token, role in tokens:
        if token.meaning and (role or token.meaning.match is Match.PLAIN):
            said, first = token.text, len(changed)
            while first and changed[first - 1][0].text in ("to", "the", "your"):
                first -= 1
            if role and first and changed[first - 1][0].text in _CARRIERS:
                said = changed[first - 1][0].text
                del changed[first - 1 :]
            if role or token.text not in _DIRECTIONS:
                meaning = replace(token.meaning, match=Match.OWN)
                token = replace(token, text=stand_in(said), meaning=meaning)
        changed.append((token, role))
    return changed


def _redirected(tokens: _Tokens, rng: random.Random) -> Iterator[tuple[Token, str | None]]:
    """With other directions, some of them misheard, so that no direction comes to mean a role."""
    others = dict(zip(_DIRECTIONS, rng.sample(_DIRECTIONS, len(_DIRECTIONS)), strict=True))
    for token, role in tokens:
        if role and token.text in others:
            said, match = others[token.text], Match.PLAIN
            # With no sentence around it, "easy" is no order to go east.
            if len(tokens) > 3 and rng.random() < 0.15:
                said, match = " ".join(rng.choice(FAMILIES[said].misheard)), Match.MISHEARD
            token = replace(token, text=said, meaning=Meaning(said, match))
        yield token, role
