"""The forms of English verbs, from lemminflect and data/vocabulary/verbs.yml."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from lemminflect import getAllLemmas, getInflection

from policies.core.episode import Action
from policies.files.sections import Section, convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.worlds.base import words_of


@dataclass(frozen=True)
class Verb:
    do: str  # "take a card"
    did: str  # "took a card"
    doing: str  # "taking a card"
    done: str  # "taken a card"


class _VerbsFile(Section):
    spelled_out: dict[str, str]
    verbs: tuple[str, ...]
    compass: tuple[str, ...]
    directions: tuple[str, ...]
    phrases: dict[str, str]
    preferred: dict[str, tuple[str, ...]]
    auxiliaries: dict[str, str]
    present: dict[str, str]


def inflected(phrase: str) -> Verb:
    """The forms of a phrase that begins with a verb, such as "drop the ball"."""
    head, space, rest = phrase.partition(" ")
    return Verb(*(form + space + rest for form in _forms(head.casefold())))


def third_person(word: str) -> str:
    return getInflection(word, "VBZ")[0]


def participle(did: str) -> str:
    """The participle of a phrase in the past: "drew a card" gives "drawn a card"."""
    head, space, rest = did.partition(" ")
    word = head.casefold()
    for base in getAllLemmas(word, "VERB").get("VERB", ()):
        _, past, _, done = _forms(base)
        # Another spelling of the past, such as "travelled", may be its own participle.
        if word == past or word in set(getInflection(base, "VBD")) - {*getInflection(base, "VBN")}:
            return done + space + rest
    return did


def verb_for(action: Action) -> Verb:
    """Forms that make a grammatical sentence, whatever the action is called."""
    known, name = _known(), words_of(action).casefold()
    name, say = known.spelled_out.get(name, name), known.phrases
    if name in known.compass:
        doing = say["compass_doing"].format(name=name)
        return replace(inflected(say["compass"].format(name=name)), doing=doing)
    if all(word in known.directions or word in known.compass for word in name.split()):
        return inflected(say["direction"].format(name=name))
    if name.split()[0] in known.verbs:
        return inflected(name)
    if re.fullmatch(r"(action )?-?\w?\d*", name):
        return inflected(say["number"].format(name=re.sub("(?i)^action ", "", words_of(action))))
    return inflected(say["other"].format(name=name))


def past_tense(clause: str) -> str:
    """A clause in the past. It comes back unchanged if it has no verb that we are sure of."""
    known = _known()

    def past(match: re.Match[str]) -> str:
        base = known.present.get(match[0])
        return inflected(base).did if base else known.auxiliaries.get(match[0], match[0])

    return re.sub(r"\w+", past, clause)


@lru_cache(maxsize=4096)
def _forms(word: str) -> tuple[str, str, str, str]:
    did, doing, done = (getInflection(word, tag)[0] for tag in ("VBD", "VBG", "VBN"))
    did, done = _known().preferred.get(word, (did, done))
    return word, did, doing, done


@cache
def _known() -> _VerbsFile:
    return convert(read_yaml(DATA / "vocabulary" / "verbs.yml"), _VerbsFile)
