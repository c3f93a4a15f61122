"""Lines that can mean only one thing. They are read so, whatever the network makes of them."""

import re
from collections.abc import Sequence

from bot.nlu.lexicon import Match
from bot.nlu.readings import COMPASS, Reading
from bot.nlu.sentence import Token, stand_in

_GO = r"(?:go|move|head|step|walk) (?:to the )?MOVE"
_ONE = rf"(?:PHRASE|{_GO})"
_WHOLE = re.compile(
    rf"(?:(?:no|ok|okay|fine) , |no (?=just))?(?:just |please )?{_ONE}"
    rf"(?:(?: ,)? (?:and then|and|then) (?:{_ONE}|MOVE it(?: there)?)|(?: ,| and)? then MOVE)*"
    r"(?: please| [,.!])*"
)
_ON_A_SIDE = re.compile(r"(?:it )?on(?:to)? the (?:left|right)(?: table| side)?(?: please| [,.!])*")
_FIRST_SENTENCE = re.compile(rf"(?:PHRASE|VERB|{_GO})(?: one| once| twice)? [.!] (?=\w+ \w+ \w)")

_SET_PHRASES = {"1": "choose/1", "2": "choose/2", "go for it": "step"}
# The robot suggests these itself, around a scenario's own phrase: each one's label and role.
_QUESTIONS = {
    "what if you": ("what_if", "action"),
    "what would make you": ("would_change", "action"),
    "why didn't you": ("why_not", "foil"),
}


def plain_reading(tokens: Sequence[Token], text: str) -> Reading | None:
    return _set_phrase(tokens) or _order(tokens, text) or _question(tokens) or _at_a_side(tokens)


def _set_phrase(tokens: Sequence[Token]) -> Reading | None:
    label = _SET_PHRASES.get(" ".join(token.text for token in tokens).rstrip(" .!"))
    return Reading(label, 1.0) if label else None


def _question(tokens: Sequence[Token]) -> Reading | None:
    words = [token for token in tokens if token.meaning or not (token.in_move or token.text == "?")]
    frame = _QUESTIONS.get(" ".join(token.text for token in words[:-1]))
    meaning = words[-1].meaning if frame else None
    if frame and meaning and not meaning.lacking and meaning.match in (Match.PLAIN, Match.OWN):
        return Reading(frame[0], 1.0, ((words[-1], frame[1]),))
    return None


def _at_a_side(tokens: Sequence[Token]) -> Reading | None:
    """In "drop it on the left table", the side says where, and is no move of its own."""
    first, *rest = tokens
    drops = first.meaning and not first.meaning.lacking and first.meaning.match is Match.PLAIN
    if drops and first.move == "drop" and _ON_A_SIDE.fullmatch(" ".join(t.text for t in rest)):
        return Reading("command", 1.0, ((first, "action"),))
    return None


def _order(tokens: Sequence[Token], text: str) -> Reading | None:
    """ "Move west, then move south", or a scenario's whole phrase for a move: "take the lift"."""
    moves = [token for token in tokens if token.meaning]
    # A point of the compass that the world lacks is kept, so that the order is refused by its name.
    sure = all(
        t.meaning
        and t.meaning.match is not Match.MISHEARD
        and (t.text in COMPASS or not t.meaning.lacking)
        for t in moves
    )
    if not (sure and _WHOLE.fullmatch(_shape(tokens, text))):
        return None
    roles = tuple((token, "then" if n else "action") for n, token in enumerate(moves))
    return Reading("command", 1.0, roles)


def after_an_order(tokens: Sequence[Token], text: str) -> list[int]:
    """The cut in "Go east. Why not west?"."""
    order = _FIRST_SENTENCE.match(_shape(tokens, text))
    return [len(order[0].split())] if order else []


def _shape(tokens: Sequence[Token], text: str) -> str:
    def shape(token: Token) -> str:
        if token.meaning and token.text == stand_in("go"):
            return "PHRASE" if " " in text[token.start : token.end] else "VERB"
        return "MOVE" if token.meaning else token.text

    return " ".join(map(shape, tokens))
