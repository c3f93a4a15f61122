"""Finds the words that may name one of a world's moves. A classifier decides whether they do."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from actions.language import Vocabulary
from bot.nlu.english import (
    EMPTY_WORDS,
    FAMILIAR_WORDS,
    FAMILIES,
    GRID_TWINS,
    NUMBERS,
    Phrase,
    inflections,
)
from bot.nlu.words import phrase, word_list
from policies.core.episode import Action


class Match(IntEnum):
    """How a phrase came to be a candidate."""

    PLAIN = 1  # "north", "grabbed"
    LOOSE = 2  # "top", "took"
    MISHEARD = 3  # "eats"
    OWN = 4  # Only the scenario knows it: "fire main".


@dataclass(frozen=True)
class Meaning:
    move: str  # The action, or the usual name of a move that the world lacks.
    match: Match
    lacking: bool = False


@dataclass(frozen=True)
class Candidate:
    first: int  # Among the words.
    stop: int
    meaning: Meaning


_INTO = re.compile(
    r"\b(?:into|onto|in|down) (?:the|an?) (\w+(?: \w+)?)$"
)  # "Stray into a lion pen."
_GENERIC = frozenset({"goal", "hazard", "hazards"})  # What its own nouns for these are read as.
_AROUND_A_PLACE = frozenset({"the", "a", "in", "at", "on", "by", "room", "position"})
# Before these, "straight" and "right" name no move that the world lacks: "straight down".
_ADVERBS = frozenset(word_list("after afterwards away now along across down up back to into next"))
_ANY_VERB = frozenset(
    word_list("go move take use do make get walk step head turn run come keep stay put try be wait")
)
_GENERAL = {
    words: match
    for match, field in ((Match.LOOSE, "loose"), (Match.PLAIN, "plain"))
    for family in FAMILIES.values()
    for words in getattr(family, field)
}


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._places = {
            tuple(word for word in phrase(name) if word not in _AROUND_A_PLACE)
            for name in vocabulary.named_places
        } - {()}
        self._place_words = {word for place in self._places for word in place}
        verbs = vocabulary.actions.values()
        self._moves = {phrase(form) for v in verbs for form in (v.do, v.did, v.doing, v.done)}
        self._meanings: dict[Phrase, Meaning] = {}
        for words, meaning in _entries(vocabulary):
            if words:
                self._meanings.setdefault(words, meaning)
        self._longest = max(map(len, self._meanings))
        # What a typo may be mended to: the scenario's own words, and the plain names of moves.
        self.words = frozenset(
            word
            for words, meaning in self._meanings.items()
            for word in words
            if meaning.match in (Match.PLAIN, Match.OWN)
        )
        clauses = (each for values in vocabulary.features.values() for each in values.values())
        told = (vocabulary.goal, vocabulary.task or "", vocabulary.introduction, *clauses)
        # Every word in which the scenario speaks of its world.
        self.mentioned = self.words.union(self._place_words, _GENERIC, *map(phrase, told))
        # "delivering the passenger in time" is known by its start, up to the first noun.
        goal = phrase(vocabulary.goal)
        nouns = [index for index, word in enumerate(goal) if index and word not in EMPTY_WORDS]
        self.goal = goal[: nouns[0] + 1] if nouns else ()
        into = _INTO.search(vocabulary.failure.do)
        self.danger = phrase(into[1]) if into else ()

    def has(self, word: str) -> bool:
        return word in self.words or word in self._place_words or (word,) in self._meanings

    def in_places(self, words: Sequence[str]) -> set[int]:
        """The positions of the words that spell the name of one of the scenario's places."""
        return _positions_of(self._places, words, longest=4)

    def in_moves(self, words: Sequence[str]) -> set[int]:
        """The positions of the words that spell the scenario's own phrase for one of its moves."""
        return _positions_of(self._moves, words, longest=max(map(len, self._moves)))

    def find(self, words: Sequence[str]) -> list[Candidate]:
        """The longest phrases, from left to right."""
        found, first = [], 0
        while first < len(words):
            for stop in range(min(first + self._longest, len(words)), first, -1):
                meaning = self._meanings.get(tuple(words[first:stop]))
                stressing = meaning and meaning.lacking and meaning.move in ("straight", "right")
                falling = meaning and meaning.lacking and meaning.move == "drop"  # "Drop down one."
                following = _ADVERBS if stressing else {"down", "south"} if falling else set()
                if following.intersection(words[stop : stop + 1]):
                    continue
                if meaning and not (_only_counts(words, first) or self._lists(words, first, stop)):
                    found.append(Candidate(first, stop, meaning))
                    break
            first = stop
        return found

    def _lists(self, words: Sequence[str], first: int, stop: int) -> bool:
        """Beside other moves, "south east" is two moves of a list and no diagonal."""
        if stop - first != 2 or not self._meanings[tuple(words[first:stop])].lacking:
            return False
        around = [self._meanings.get((word,)) for word in words[max(first - 1, 0) : stop + 1]]
        return (
            sum(bool(each and each.match is Match.PLAIN and not each.lacking) for each in around)
            > 2
        )


def _positions_of(phrases: Container[Phrase], words: Sequence[str], longest: int) -> set[int]:
    return {
        position
        for first in range(len(words))
        for stop in range(first + 1, min(first + longest, len(words)) + 1)
        if tuple(words[first:stop]) in phrases
        for position in range(first, stop)
    }


def _only_counts(words: Sequence[str], index: int) -> bool:
    """Where actions are numbers, "2" alone is still a choice, and "2 moves ago" a count."""
    counted = {"move", "moves", "step", "steps", "turn", "turns", "%"} & {*words[index + 1 :][:1]}
    return words[index].isdecimal() and (bool(counted) or sum(map(str.isalnum, words)) == 1)


def _entries(vocabulary: Vocabulary) -> Iterator[tuple[Phrase, Meaning]]:
    """Phrases with their meanings. Where a phrase has two, the surer comes first."""
    names = {action: _names(vocabulary, action) for action in vocabulary.actions}
    families = _families(names)
    for action, phrases in names.items():
        match = _GENERAL.get(phrases[0], Match.OWN)
        # A world that calls a move "retreat" means it. "Back" has too many other senses.
        a_thing = vocabulary.actions[action].do.endswith(f" the {action}")  # "Take the lift."
        rare = match is Match.LOOSE and (len("".join(phrases[0])) > 5 or a_thing)
        yield phrases[0], Meaning(action, Match.OWN if rare else match)
    for action, phrases in names.items():
        general = {
            words
            for family, owner in families.items()
            if owner == action
            for words in FAMILIES[family].plain + FAMILIES[family].loose
        }
        for words in _own_phrases(vocabulary, action, phrases):
            # "move to the east" is found by "east", and the rest of it is better left as it is.
            if words in general or not _is_familiar(words, general):
                yield words, Meaning(action, _GENERAL.get(words, Match.OWN))
    for family, action in families.items():
        for words in FAMILIES[family].plain + FAMILIES[family].loose:
            yield words, Meaning(action, _GENERAL[words])
    for word, action in _telling_words(names).items():
        for words in inflections((word,)):
            yield words, Meaning(action, _GENERAL.get(words, Match.OWN))
    for verb, action in _telling_verbs(vocabulary).items():
        for words in ((verb, "it"), (verb,)):
            yield words, Meaning(action, Match.OWN)
    for family, action in families.items():
        for words in FAMILIES[family].misheard:
            yield words, Meaning(action, Match.MISHEARD)
    for family in FAMILIES:
        for words in FAMILIES[family].plain:
            yield words, Meaning(family, Match.PLAIN, lacking=True)


def _names(vocabulary: Vocabulary, action: Action) -> list[Phrase]:
    return [phrase(name) for name in (action, *vocabulary.synonyms.get(action, ()))]


def _own_phrases(vocabulary: Vocabulary, action: Action, names: list[Phrase]) -> Iterator[Phrase]:
    verb = vocabulary.actions[action]
    numbered = [("action", *words) for words in names if len(words) == 1 and words[0].isdecimal()]
    for words in filter(None, [*names, *numbered, phrase(verb.do)]):
        spelt = tuple(
            NUMBERS[int(word)] if word.isdecimal() and int(word) < len(NUMBERS) else word
            for word in words
        )
        if words in _GENERAL or words[0].isdecimal():
            yield words
        else:
            yield from (*inflections(words), spelt, ("".join(words),))
            for article in (("the",), ("to", "the")) if len(words) == 2 else ():
                yield from inflections((words[0], *article, words[1]))  # "fired the left engine"
    yield from (phrase(verb.did), phrase(verb.doing))


def _is_familiar(words: Phrase, general: set[Phrase]) -> bool:
    """Whether a phrase is a common name for its move, plus words that training has seen."""
    return any(
        words[first:stop] in general and {*words[:first], *words[stop:]} <= FAMILIAR_WORDS
        for stop in range(len(words) + 1)
        for first in range(stop)
    )


def _telling_words(names: dict[Action, list[Phrase]]) -> dict[str, Action]:
    """Words that only one action's name has: "main" among fire_left, fire_main and fire_right."""
    counts = Counter(word for name, *_ in names.values() for word in set(name))
    return {
        word: action
        for action, (name, *_) in names.items()
        for word in name
        if len(name) > 1 and counts[word] == 1 and word.isalpha() and word not in EMPTY_WORDS
        # In "pick up", the second word is no direction.
        if name not in _GENERAL
    }


def _telling_verbs(vocabulary: Vocabulary) -> dict[str, Action]:
    """Verbs that only one action's phrase has, and not every robot's: "climb" the ladder."""
    verbs = {action: phrase(verb.do)[:1] for action, verb in vocabulary.actions.items()}
    counts = Counter(verbs.values())
    return {
        verb[0]: action
        for action, verb in verbs.items()
        if verb and counts[verb] == 1 and verb[0] not in _ANY_VERB
    }


def _families(names: dict[Action, list[Phrase]]) -> dict[str, Action]:
    """The action that each family of English words means here."""
    clues = [(phrases[0], action) for action, phrases in names.items()]
    clues += [(words, action) for action, phrases in names.items() for words in phrases[1:]]
    clues += [((word,), action) for word, action in _telling_words(names).items()]
    owners: dict[str, Action] = {}
    for words, action in clues:
        for name, family in FAMILIES.items():
            if words in family.names:
                owners.setdefault(name, action)
    # A robot that only turns left and right does not know where west is.
    if owners.keys() & {"north", "south", "east", "west"} or {"up", "down"} <= owners.keys():
        for twins in GRID_TWINS:
            for one, other in (twins, twins[::-1]):
                if one in owners:
                    owners.setdefault(other, owners[one])
    return owners
