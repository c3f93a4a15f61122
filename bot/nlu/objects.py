"""Notices an order about a thing that the world does not have: "move the chair to the left"."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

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
_ERRAND = re.compile(
    r"\b(?:(?:go|move|walk|drive|run|head|come|(?:take|bring|carry) (?:it|them|this|these|me))"
    r" (?:(?P<to>to|towards?)|(?P<near>along|near|behind|under|around|next to|close to))"
    r"|fetch|bring|(?:go|and) (?:get|find))(?: me)?(?: the \w+(?: \w+)? of)?"
    r" (?:the|this|that|my|a|an|some) (?P<thing>[a-z]+(?: [a-z]+)??)"
    r"(?= (?:[^\w ]|(?:and|then|please|pls|lol|now|instead|for|in|on|at|of|from|by|with|to"
    r"|so)\b)|$)"
)
_ESCORTING = re.compile(
    r"\b(?:(?:go|come|walk) (?:along |off )?(?:with|after)|follow) (?:me|us|him|her|them)\b"
    r"|\bfollow (?:that|the|this|my) (?!plan|route|path|way|road|course|polic|direct|instruct|order"
    r"|advice|all|through|short|safe|best|same|one)\w"
)
_PAST = frozenset(word_list("around round past over"))
_WHOLE_JOBS = ("step/to_end", "step/piece")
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


def is_an_escort(tokens: Sequence[Token]) -> bool:
    """Whether it is told to go with someone, or to follow something that is no plan."""
    return bool(_ESCORTING.search(" ".join(token.text for token in tokens)))


def goes_round_something(tokens: Sequence[Token], reading: Reading) -> bool:
    """In "go around it", "it" is a thing in the way, and not the move that was talked of."""
    before = {token.start: last.text for last, token in pairwise(tokens)}
    return any(
        span.tag in ("same", "other") and before.get(span.start) in _PAST for span in reading.spans
    )


def leads_elsewhere(tokens: Sequence[Token], reading: Reading, lexicon: Lexicon) -> bool:
    """Whether a step is ordered to, past or for a thing that it has no span for: "go get the book".

    Only the goal needs none, in an order to play the whole run.
    """
    if reading.intent != "step":
        return False
    text = " ".join(
        "_" if any(s.start <= t.start < s.end for s in reading.spans) else t.text for t in tokens
    )
    for found in _ERRAND.finditer(text):
        noun = found["thing"].split()[-1]
        own = noun in lexicon.mentioned and (reading.label in _WHOLE_JOBS or not found["to"])
        if found["near"] or not (own or noun in _OF_MOVING):
            return True
    return False


def is_in_other_words(
    tokens: Sequence[Token], reading: Reading, lexicon: Lexicon, usual: Collection[str]
) -> bool:
    """Whether an order that names no move has words that neither orders nor the world have.

    One such word is enough to doubt an order that would play the whole run, unless the order
    plainly sends it to its goal.
    """
    goal = "|".join(map(re.escape, ("goal", *lexicon.goal[-1:])))
    if re.search(rf"\b(?:go|head|way|walk) to the (?:{goal})\b", " ".join(t.text for t in tokens)):
        return False
    strange = [
        token
        for token in tokens
        if token.text.isalpha()
        and not (token.meaning or token.text in usual or token.text in lexicon.mentioned)
    ]
    return reading.intent == "step" and len(strange) > (reading.label != "step/to_end")
