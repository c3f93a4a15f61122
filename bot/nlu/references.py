"""What a question points to: "two moves ago", a cell, or the last answer."""

import re

from bot.nlu.english import NUMBERS
from bot.nlu.words import spaced, split, word_list

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {
    **{word: value for value, word in enumerate(NUMBERS)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), start=1)},
    **{"a": 1, "couple": 2, "to": 2, "too": 2},
}
_COUNT = rf"(\d{{1,6}}|{'|'.join(NUMBERS)})"
_NTH = rf"(\d{{1,6}}(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')})"
_MOVE = r"(?:move|step|turn|action|go|choice|decision)"
# Each has the sign of its number, or else is the answer. The first that matches counts.
_PATTERNS = [
    (re.compile(rf"\b{pattern}\b"), value)
    for pattern, value in (
        (rf"({_COUNT[1:-1]}|a|couple|too?) (?:of )?{_MOVE}e?s? (?:ago|back|earlier|before)", -1),
        (rf"{_NTH} (?:to |from )?last", -1),
        (rf"(?:{_MOVE}|one|time) before (?:that|this|last|the last|your last)", -2),
        (r"penultimate|next to last|last but one|last \w+ but one|before that", -2),
        (rf"{_NTH} (?:\w+ )?{_MOVE}", 1),
        (rf"{_MOVE} (?:number|no) {_COUNT}", 1),
        (rf"(?:on|at|in|for|during|about|explain|was) (?:move|step|turn) {_COUNT}", 1),
        (rf"(?:opening|initial) {_MOVE}|at first|(?:to begin|to start) with|first of all", 1),
        (r"(?:at|in) the (?:very )?(?:start|beginning|outset)|start(?:ed)? (?:off |out )?by", 1),
        (rf"(?:last|latest|previous|most recent|final) {_MOVE}", -1),
    )
]


_ABOUT_THE_PAST = ("why", "why_not", "what_if", "follow_up", "history", "chance")
_PAST_SUPPOSITION = re.compile(
    r"\b(?:had (?:you|u|it)|(?:you|u|it) had(?:n'?t)?(?! to\b)|(?:would|could|might)(?:'?ve|a)"
    r"|(?:would|could|might) (?:\w+ ){0,2}have (?:\w+ed|been|gone|made|fallen|won|lost|got|had)"
    r"|you'?d (?:\w+ed|gone|taken|chosen|stood)|instead)\b"
)
_NEGATED_SUPPOSITION = re.compile(
    r"\bif (?:you|u|it) (?:(?:do|did|had|does)(?:n'?t| not)|never|avoid\w*|skip\w*)\b"
)
_PLACE = re.compile(r"\b(?:at|from|in|on) (?:position |square |cell )?\(?(\d+) ?, ?(\d+)\b", re.I)
_SIDE = re.compile(r"\b(?:on|onto|at|over) (?:the|your) (left|right)\b", re.I)
_BARE_WHY = frozenset(
    word_list("why y how come is that that's why's so but and ok okay oh though tho then exactly")
)


def is_bare_why(text: str) -> bool:
    """Whether a "why" names nothing, and so may ask about the last answer, not the last move."""
    return all(word.text in _BARE_WHY for word in split(text) if word.text[0].isalnum())


def is_negated(text: str) -> bool:
    """Whether a supposition is of not making the move: "what if you don't go east?"."""
    return bool(_NEGATED_SUPPOSITION.search(spaced(text)))


def place_in(text: str) -> str | None:
    """A cell that the question is about: "why did you go south at 1,1?"."""
    found = _PLACE.search(text)
    return f"{found[1]},{found[2]}" if found else None


def side_in(text: str) -> str | None:
    """Where a move is to be made: "drop it on the right"."""
    found = _SIDE.search(text)
    return found[1].lower() if found else None


def which_move(text: str, intent: str) -> int | None:
    """-1 is the last move, -2 the one before it, and 1 the first. None if the text names none."""
    if intent not in _ABOUT_THE_PAST:
        return None
    words = spaced(text)
    for pattern, value in _PATTERNS:
        if found := pattern.search(words):
            return (value * number(found[1]) or None) if found.groups() else value
    return -1 if intent == "what_if" and _PAST_SUPPOSITION.search(words) else None


def number(word: str) -> int:
    return _VALUES[word] if word in _VALUES else int(word.rstrip("stndrh"))
