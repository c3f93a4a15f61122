"""A text as the classifiers see it: spelling mended, and a world's own words made generic."""

import re
from dataclasses import dataclass, replace

from bot.nlu.english import Phrase
from bot.nlu.lexicon import Lexicon, Match, Meaning
from bot.nlu.spelling import Speller
from bot.nlu.words import Word, split, word_list

# Stands for any move that only its scenario has a word for. It is both a noun and a verb.
_STAND_IN = "shift"
_A_DANGER = "hazard"
# A goal with such a name keeps it, since the word has other uses.
_OF_ANY_WORLD = frozenset(
    word_list(
        "green red blue table top bottom end start right left far other last middle corner edge"
        " door room square cell position exit finish way"
    )
)
# Of a longer text only the two ends are read: that is where a rambler's point is.
_MOST_WORDS = 120
_FILLERS = r"(?:(?:[,.]|no|oh|er|erm|uh|um) )*"
_APOLOGY = r"(?:sorry|i meant?|no (?:, )?wait|wait (?:, )?no|er no|oops)"
_REPAIR = re.compile(rf"(?:{_FILLERS}{_APOLOGY} )+(?:, )?")
_NUMBERING = re.compile(r"(?<![\w,.])(\d+)[.)](?= ?[^\W\d])")
_REPAIR_REACH = 9  # Words in which the move that was meant must follow.


@dataclass(frozen=True)
class Token:
    """A word, or the words that may name a move."""

    text: str
    start: int
    end: int
    meaning: Meaning | None = None
    in_place: bool = False  # Whether it is part of a name that the scenario has for a place.
    in_move: bool = False  # Whether it is part of a move's whole phrase: "stay in the same room".

    @property
    def move(self) -> str | None:
        return self.meaning.move if self.meaning else None


def tokens_of(text: str, lexicon: Lexicon, speller: Speller) -> list[Token]:
    typed = split(_without_numbering(text))
    if sum(word.text[0].isalnum() for word in typed) > 1:  # Alone, "y" is a yes.
        typed = [replace(word, text="why") if word.text == "y" else word for word in typed]
    words = [
        Word(meant, word.start, word.end)
        for word in typed
        for meant in _mended(word.text, lexicon, speller).split()
    ]
    if len(words) > _MOST_WORDS:
        words = words[: _MOST_WORDS // 2] + words[-_MOST_WORDS // 2 :]
    texts = [word.text for word in words]
    placed, moving = lexicon.in_places(texts), lexicon.in_moves(texts)
    tokens = [
        Token(w.text, w.start, w.end, None, n in placed, n in moving) for n, w in enumerate(words)
    ]
    for found in reversed(lexicon.find(texts)):
        span = words[found.first : found.stop]
        said = " ".join(word.text for word in span)
        generic = stand_in(said) if found.meaning.match is Match.OWN else said
        whole = {found.stop - 2, found.stop - 1} <= moving
        tokens[found.first : found.stop] = [
            Token(generic, span[0].start, span[-1].end, found.meaning, found.first in placed, whole)
        ]
    tokens = _with_generic_goal(_without_slips(tokens), lexicon.goal)
    if lexicon.danger:
        tokens = _with_generic_danger(tokens, lexicon.danger)
    if not lexicon.goal:
        return tokens
    verb, noun = lexicon.goal[0], lexicon.goal[-1]
    a_destination = verb == "reaching" and noun not in _OF_ANY_WORLD
    if a_destination or not speller.is_frequent(noun):
        return _with_generic_noun(tokens, noun)
    return tokens


def _without_numbering(text: str) -> str:
    """The numbers of "1. east 2. south" count no moves. Every other word keeps its position."""
    numbers = [found[1] for found in _NUMBERING.finditer(text)]
    if numbers[1:] and numbers == [str(n) for n in range(1, len(numbers) + 1)]:
        return _NUMBERING.sub(lambda found: ",".rjust(len(found[0])), text)
    return text


def _without_slips(tokens: list[Token]) -> list[Token]:
    """Applies a self-correction: "why not east, sorry, west" is "why not west"."""
    for index, token in enumerate(tokens):
        if token.meaning and token.meaning.match is not Match.MISHEARD:
            following = tokens[index + 1 : index + 1 + _REPAIR_REACH]
            repair = _REPAIR.match("".join(f"{each.text} " for each in following))
            length = len(repair[0].split()) if repair else 0
            if length and any(each.move not in (None, token.move) for each in following[length:]):
                return tokens[:index] + _without_slips(tokens[index + 1 + length :])
    return tokens


def _with_generic_goal(tokens: list[Token], goal: Phrase) -> list[Token]:
    """Replaces the goal's words, or "will you clean the floor?" would seem off topic."""
    for first in range(len(tokens) - len(goal) + 1) if goal else ():
        head, *rest = tokens[first : first + len(goal)]
        if head.text[:3] == goal[0][:3] and tuple(token.text for token in rest) == goal[1:]:
            said = ("reach" + _ending(head.text), "the", "goal")
            generic = [Token(word, head.start, rest[-1].end) for word in said]
            return [*tokens[:first], *generic, *tokens[first + len(goal) :]]
    return tokens


def _with_generic_noun(tokens: list[Token], noun: str) -> list[Token]:
    """The passenger is an object where it is picked up, and the goal where it is asked after."""

    def generic(index: int) -> Token:
        handled = any(token.meaning for token in tokens[max(index - 2, 0) : index])
        return replace(tokens[index], text="object" if handled else "goal")

    return [generic(n) if t.text == noun and not t.meaning else t for n, t in enumerate(tokens)]


def _with_generic_danger(tokens: list[Token], name: Phrase) -> list[Token]:
    """Replaces "lions" and "lion pen", or a question about them would seem off topic."""
    found: list[Token] = []
    for token in tokens:
        if token.meaning or token.text.removesuffix("s") not in name:
            found.append(token)
        elif found and found[-1].text == _A_DANGER:
            found[-1] = replace(found[-1], end=token.end)
        elif token.text.removesuffix("s") == name[0]:
            found.append(replace(token, text=_A_DANGER + "s" * (token.text != name[0])))
        else:
            found.append(token)
    return found


def _mended(word: str, lexicon: Lexicon, speller: Speller) -> str:
    return word if lexicon.has(word) else speller.mend(word, lexicon.words)


def stand_in(said: str) -> str:
    """The generic move, in the tense of the words that it replaces."""
    return _STAND_IN + _ending(said.split()[0])


def _ending(verb: str) -> str:
    if verb.endswith("ing") and verb not in ("bring", "swing", "ring", "sing", "spring"):
        return "ing"
    regular = verb.endswith("ed") and not verb.endswith("eed")
    return "ed" if regular or verb in ("went", "gone", "took", "taken") else ""
