"""The words for an earlier move: "two moves ago", "your first move", "the one before that"."""

import re

from actions.language.numerals import numbers_in
from actions.language.requests import Earlier, MovesAgo, NthMove, When

_OTHER_RUN = r"(?:run|game|episode|round|attempt|try|day|week)s?\b|yesterday"
_THIS_RUN = rf"(?:this|the|your) (?:{_OTHER_RUN})"
_SECOND_LAST = (
    r"penultimate|(?:next|prior) to (?:the )?last|but one|before (?:that|this|it|(?:\w+ )?last)"
)
_START = (
    r"\b(?:start\w*|begin\w*|began|outset|open\w*|initial\w*|set (?:off|out)|original\w*|bat"
    r"|kick.?off|get.go)\b"
)
_LAST = r"\b(?:last|latest|previous\w*|recent\w*|final|end|just|preceding)\b"
_VAGUE = r"\b(?:then|earlier|before|ago|that|there|back|prior)\b"


def when_in(words: str) -> When | None:
    """None if the words name no one moment of this run."""
    words = re.sub(r"\bt[o]o?(?= (?:moves|steps))", "two", words.casefold().replace("-to-", " to "))
    words = re.sub(r"\ba (?:second|moment|minute|sec) ago", "last", words)
    words = re.sub(r"(?<=\w) one\b(?! (?:move|step))", lambda m: _kept(words, m), words)
    if re.fullmatch(r"(?:back )?(?:when|while)(?: you| u)?(?: were| was)?", words):
        return Earlier()  # The place that follows says when.
    if step := re.fullmatch(r"t ?= ?(\d+)", words):  # Time counts from 0.
        return NthMove(int(step[1]) + 1)
    words = re.sub(r"before the last (\w+) (?:move|step|turn)s", r"\1 moves ago", words)
    words = re.sub(r"\b(?:way )?back (?=at|on|in|when)", "", words)  # "back at the first door"
    if re.search(r"last (?:\d|two|three|four|five)|first (?:\d|two|three|four|five)", words):
        return None
    if re.search(_OTHER_RUN, re.sub(_THIS_RUN, "", words)):
        return None
    numbers = [int(number) for number in numbers_in(re.sub(r"^one (?=before)", "", words))]
    if len(numbers) > 1 or 0 in numbers or re.search(r"\b(?:few|several|some)\b", words):
        return None
    if not numbers and re.search(_SECOND_LAST, words):
        return MovesAgo(2)
    if numbers:
        back = re.search(r"\b(?:ago|back|earlier|before|last|end|prior|recent)\b", words)
        return MovesAgo(numbers[0]) if back else NthMove(numbers[0])
    if re.search(_START, words):
        return NthMove(1)
    if re.search(rf"{_LAST}|\b(?:move|step|turn) (?:ago|back)", words):
        return MovesAgo(1)
    if re.search(r"\b(?:move|step|turn|the) (?:before|earlier)$", words):
        return MovesAgo(2)
    return Earlier() if re.search(_VAGUE, words) else None


def _kept(words: str, one: re.Match[str]) -> str:
    """The "one" of "move one" is a number, and that of "the second one" is not."""
    return one[0] if re.search(r"(?:move|step|turn|number|no|but)$", words[: one.start()]) else ""
