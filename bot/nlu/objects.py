"""Notices an order about a thing that the world does not have: "move the chair to the left"."""

from collections.abc import Collection, Sequence

from bot.nlu.lexicon import Lexicon
from bot.nlu.readings import Reading
from bot.nlu.sentence import Token
from bot.nlu.words import word_list

_VERBS = frozenset(word_list("go move walk drive run head come enter turn take push pull"))
_LEADING = frozenset(word_list("up in into inside to towards toward behind under near around"))
_ARTICLES = frozenset(word_list("a an the our his her their"))
# What any robot may be told to take or to go to, and words that stand before such a thing.
_OF_MOVING = frozenset(
    word_list(
        "move moves step steps turn turns go action actions way route path direction door doorway"
        " exit side edge square cell tile spot goal end finish start beginning rest run episode"
        " object item thing block one bit little couple few single next other opposite same whole"
        " best safest first last very break pause moment second breather shot try chance"
        " gripper hand claw arm robot"
    )
)
_DIRECTIONS = frozenset(word_list("north south east west left right up down forward back"))


def is_about_another_thing(tokens: Sequence[Token], reading: Reading, lexicon: Lexicon) -> bool:
    """Whether one of its verbs has an object that is no word of the world's, and is in no span."""
    # What follows a direction is a measure: "up a notch".
    verbs = {token for token, _ in reading.roles if token.text not in _DIRECTIONS}
    for index, verb in enumerate(tokens):
        if verb not in verbs and verb.text not in _VERBS:
            continue
        rest = tokens[index + 1 :]
        while rest and rest[0].text in _LEADING:
            rest = rest[1:]
        if len(rest) > 1 and rest[0].text in _ARTICLES:
            noun = rest[1]
            if any(token.text in _OF_MOVING for token in rest[1:3]):
                continue
            tagged = any(span.start <= noun.start < span.end for span in reading.spans)
            if not (tagged or noun.meaning or noun.text in lexicon.mentioned):
                return True
    return False


def is_in_other_words(
    tokens: Sequence[Token], reading: Reading, lexicon: Lexicon, usual: Collection[str]
) -> bool:
    """Whether an order that names no move has words that neither orders nor the world have.

    One such word is enough to doubt an order that would play the whole run.
    """
    strange = [
        token
        for token in tokens
        if token.text.isalpha()
        and not (token.meaning or token.text in usual or token.text in lexicon.mentioned)
    ]
    return reading.intent == "step" and len(strange) > (reading.label != "step/to_end")
