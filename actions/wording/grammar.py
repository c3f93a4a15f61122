"""The little English that templates cannot do."""

from collections.abc import Sequence

from actions.language import Verb
from actions.language.inflection import past_tense

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def sentence(*clauses: str) -> str:
    text = "; ".join(clauses)
    return text[:1].upper() + text[1:] + ("" if text.endswith(("?", '."')) else ".")


def sentences(*clauses: str | None) -> str:
    return " ".join(sentence(clause) for clause in clauses if clause)


def two_sentences(preface: Sequence[str], needed: Sequence[str], extras: Sequence[str] = ()) -> str:
    """A first answer. Extras are said only while it stays within three clauses."""
    room = 3 - len(needed) - bool(preface)
    body = [*needed, *extras[: max(room, 0)]]
    first, second = (preface, body) if preface else (body[:1], body[1:])
    return " ".join(sentence(*clauses) for clauses in (first, second) if clauses)


def listed(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def either(first: str, second: str) -> str:
    """Two phrases as one where they differ in a single word: "holding a red or blue cube"."""
    ours, theirs = first.split(), second.split()
    if len(ours) == len(theirs) and sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1:
        return " ".join(a if a == b else f"{a} or {b}" for a, b in zip(ours, theirs, strict=True))
    return f"{first}, or {second}"


def merged(clauses: Sequence[str]) -> list[str]:
    """Clauses that differ only in their last word, as one: "the sea is to my north and east"."""
    endings: dict[str, list[str]] = {}
    for clause in clauses:
        stem, _, last = clause.rpartition(" ")
        endings.setdefault(stem, []).append(last)
    return [f"{stem} {listed(words)}".strip() for stem, words in endings.items()]


def counted(number: int, noun: str, plural: str = "") -> str:
    """ "one move", "three moves", "1,200 moves"."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"
    return f"{word} {noun if number == 1 else plural or noun + 's'}"


def repeated(phrase: str, times: int) -> str:
    return {1: phrase, 2: f"{phrase} twice"}.get(times) or f"{phrase} {counted(times, 'time')}"


def ago(moves: int) -> str:
    return "on my last move" if moves == 1 else f"{counted(moves, 'move')} ago"


def in_the_past(clause: str) -> str:
    """A feature's clause, of a state that the robot may have left."""
    past = past_tense(clause)
    return past if past != clause else f"{clause} at that point"


def rather_than(made: Verb, other: Verb) -> str:
    """ "I moved to the south, not to the east", or the long way where the verbs differ."""
    verb, _, rest = other.do.partition(" ")
    if rest and verb == made.do.partition(" ")[0]:
        return f"I {made.did}, not {rest}"
    return f"I did not {other.do}: I {made.did}"


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number:,}{ending or 'th'}"


def lowered(text: str) -> str:
    """A sentence, made to follow a comma."""
    return text if text.startswith("I ") else text[:1].lower() + text[1:]
