"""Splits text into lower-case words, each with its offsets in the text."""

import re
import unicodedata
from dataclasses import dataclass

# Hyphens and underscores only separate: "pick-up" and "fire_main" are two words each.
_WORD = re.compile(
    r"(?i:str8|w8)|[^\W\d_]+(?:['\u2019`\u00b4][^\W\d_]+)*|\d+(?:st|nd|rd|th)?|([?!.,;:%])\1*"
)
_APOSTROPHES = str.maketrans("\u2019`\u00b4", "'''")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """The words, numbers and sentence punctuation of a text. Emoji and other symbols are left."""
    return [
        Word(found[1] or _plain(found[0]), found.start(), found.end())
        for found in _WORD.finditer(text)
    ]


def spaced(text: str) -> str:
    """The words with one space between them, for patterns to search."""
    return " ".join(word.text for word in split(text))


def phrase(name: str) -> tuple[str, ...]:
    """The words of a phrase or an identifier: "push left", "fire_main", "MoveUp"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return tuple(word.text for word in split(parted) if word.text[0].isalnum())


def word_list(words: str) -> tuple[str, ...]:
    """A tuple of the words in one string, which is easier to read than many quoted words."""
    return tuple(words.split())


def _plain(word: str) -> str:
    """Without capitals, accents and full-width forms."""
    letters = unicodedata.normalize("NFKD", word.translate(_APOSTROPHES).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
