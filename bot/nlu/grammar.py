"""Sentences composed from data/grammar.txt, which combines a question's parts in every order."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bot.nlu.english import NUMBERS
from bot.nlu.examples import Example
from bot.nlu.tags import Span

_REFERENCE = re.compile(r"<(\w+)>")
_TAGGED = re.compile(r"\[([^][]+)\]\((\w+)\)")
_ROOT = "intent "
_MOVES = {
    "island": ("north", "south", "east", "west", "up", "down", "left", "right"),
    "navigation": ("left", "right", "straight", "forward"),
}


def composed(path: Path, count: int, rng: random.Random) -> Iterator[Example]:
    """Each frame of each intent is used about equally often."""
    rules = _rules(path.read_text(encoding="utf-8"))
    frames = [(name, frame) for name in rules if name.startswith(_ROOT) for frame in rules[name]]
    for number in range(count):
        name, frame = frames[number % len(frames)]
        scenario = rng.choice(list(_MOVES))
        built_in = {
            "move": _MOVES[scenario],
            "x": [str(digit) for digit in (*range(12), *range(4), *range(4))],
            "n": [*map(str, range(1, 31)), *map(str, range(2, 9)), *NUMBERS[1:], *NUMBERS[2:7]],
        }
        text = " ".join(_expanded(frame, rules | built_in, rng).split())
        moves = [words for words, tag in _TAGGED.findall(text) if tag in ("action", "foil")]
        if len(moves) == len(set(moves)):  # Not "left or left".
            yield annotated(text, name.removeprefix(_ROOT), scenario)


def annotated(text: str, label: str, scenario: str) -> Example:
    """From a sentence in Rasa's notation: "what if you went [east](action)?"."""
    plain, spans = "", []
    for index, part in enumerate(parts := _TAGGED.split(text)):
        if index % 3 == 1:
            spans.append(Span(parts[index + 1], len(plain), len(plain) + len(part)))
        plain += part if index % 3 < 2 else ""
    return Example(plain, label, scenario, tuple(spans))


def _rules(text: str) -> dict[str, Sequence[str]]:
    rules: dict[str, list[str]] = {}
    for line in text.splitlines():
        if not (content := line.partition("#")[0].strip()):
            continue
        if line[0].isspace():
            rules[next(reversed(rules))].append("" if content == "-" else content)
        else:
            rules[content.removesuffix(":")] = []
    return dict(rules)


def _expanded(text: str, rules: Mapping[str, Sequence[str]], rng: random.Random) -> str:
    return _REFERENCE.sub(lambda found: _expanded(rng.choice(rules[found[1]]), rules, rng), text)
