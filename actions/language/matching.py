"""The words of a phrase that carry its meaning, for comparing a visitor's with a scenario's."""

import re
from functools import cache, lru_cache

from lemminflect import getAllLemmas

from policies.files.sections import Section, convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.worlds.base import words_of


class _MatchingFile(Section):
    empty: str
    alike: dict[str, tuple[str, ...]]


def plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", words_of(text).casefold().replace("'s", " "))


@lru_cache(4096)
def content_words(text: str, *, paraphrased: bool = True) -> frozenset[str]:
    """In their base forms, and with words that mean the same made one."""
    spaced = f" {' '.join(plain_words(text))} "
    empty, alike = _known()
    for phrase, meaning in alike if paraphrased else ():
        spaced = spaced.replace(f" {phrase} ", f" {meaning} ")
    return frozenset(_base(word) for word in spaced.split() if word not in empty) - empty


def _base(word: str) -> str:
    # A noun that the dictionary lacks, such as "crevasse", has a regular plural.
    lemmas = getAllLemmas(word) or {"NOUN": (re.sub(r"(?<=\w{3}[^su])s$", "", word),)}
    return (lemmas.get("VERB" if word.endswith(("ed", "ing")) else "NOUN") or (word,))[0]


@cache
def _known() -> tuple[frozenset[str], list[tuple[str, str]]]:
    file = convert(read_yaml(DATA / "vocabulary" / "matching.yml"), _MatchingFile)
    pairs = [(phrase, meaning) for meaning, phrases in file.alike.items() for phrase in phrases]
    return frozenset(file.empty.split()), sorted(pairs, key=lambda pair: -len(pair[0]))
