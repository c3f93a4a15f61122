"""Decides whether to act on the likeliest reading, ask which of two was meant, or give up."""

import re
from dataclasses import dataclass

from bot.nlu.lexicon import Match
from bot.nlu.readings import ORDERS, Clause, Reading
from bot.nlu.words import spaced, split, word_list

FALLBACK = "nlu_fallback"
# It is no use to offer these: "did you mean to thank me?"
_SOCIAL = frozenset(
    {"out_of_scope", "greet", "thanks", "goodbye", "affirm", "deny", "choose", FALLBACK}
)
_ALIKE = (
    {"follow_up", "what_if", "chance", "compare"},
    {"chance", "what_if", "record"},
    {"chance", "what_if", "review/effect"},
    {"risk", "shortfall"},
    {"why_ended", "history"},
    {"history", "review/path"},
    {"plan", "duration/shortest"},
    {"review/count", "duration"},
    {"review/count", "duration/spare"},
    {"plan", "goal/whereabouts"},
    {"review/count", "review/tally", "history"},
    {"review/effect", "review/orders"},
    {"review/worst", "review/mistakes"},
    {"review/tally", "review/slips", "review/randoms"},
    {"review/summary", "review/progress", "review/course"},
    {"where", "abilities/here"},
    {"duration", "duration/average"},
    {"goal/failure", "risk"},
    {"where", "check"},
    {"where", "where/progress"},
    {"goal/failure", "locate/dangers"},
    {"goal/world", "goal/layout"},
    {"plan", "optimal/safer"},
    {"locate", "abilities/here"},
    {"why", "why_ended"},
    {"review/near", "review/lowest"},
    {"goal/whereabouts", "locate"},
    {"more/simpler", "style/human", "style/lay"},
)
_NEGATIONS = frozenset(
    word_list("not never don't dont mustn't mustnt shouldn't shouldnt cannot avoid without refrain")
)
_GOING_ON = frozenset(
    word_list("go move step continue proceed carry walk take make start restart reset begin")
)
# After an order, "mind you don't go outside" forbids no move.
_A_WARNING = re.compile(
    r"(?i)(?<=\w,) (?:and|but) (?:mind you )?don\W?t go (?:outside|near|into)\b"
)
_CEASING = re.compile(r"(?<!n't )(?<!not )\b(?:stop|quit|cease|finish) (?:moving|walking|going)\b")
_WONDERING = re.compile(
    r"\b(?:wh?at (?:\w+ ){0,2}if|suppos(?:e|ing) (?:that )?(?:you|u)|imagine|hypothetical\w*"
    r"|(?:you'?re|you are|ur|u r|we'?re|we are) (?:\w+ )?back (?:at|where|to)"
    r"|predict|rewind|in your head|mentally"
    r"|(?:are|r) (?:you|u) (?:able|allowed|capable)|do (?:you|u) (?:want|need)|can (?:you|u) be"
    r"|is it possible)\b|\bwhy\W*$"
)
_A_WORD = re.compile(
    r"""(?:^|[\s,;("'/>-])[^\W\d]{2,}(?:$|[\s,;:)"'\u2019/>-]|[.!?\u2026]+(?!\w))"""
)
_KEYS = re.compile(r"(?i)[\s,;]*(?:(?:\d*[nsewudlr]|x?\d+)(?:[\s,;.]+|$))+")  # "e e 2s"
_TEXT_SPEAK = re.compile(r"(?i)\b[a-z]\d[a-z]\b")  # "l8r"
_SOME_ORDER = 0.8
_A_LOAD = re.compile(
    r"(?i)\b(?:put|place|drop|take|bring|carry|pop) (?:it|the \w+ cube|the cube)\b"
)
_OF_A_PART = 0.6
_REACH = 5  # Words from a negation to what it negates: "don't you dare go to the east".


@dataclass(frozen=True)
class Thresholds:
    likely: float  # Below this, a reading is ignored.
    moving: float  # A reading that would move the robot is taken only above this.
    answering: float  # Below this, a question is offered beside the next likeliest.
    rival: float  # A second reading with this share of the first's confidence is offered too.


def decide(line: str, clause: Clause, limits: Thresholds) -> list[Reading]:
    """The reading to act on, then alternatives to offer. One with alternatives never moves."""
    # The words keep their positions. A supposition earlier in the line holds for this clause too.
    text, readings = " " * clause.start + line[clause.start : clause.end], clause.readings
    wondering = _wondering(line[: clause.end])
    if not readings or readings[0].confidence < limits.likely:
        return [Reading(FALLBACK, 1 - (readings[0].confidence if readings else 0))]
    best = readings[0]
    if _forbidden(text, best):
        return [Reading("stop", best.confidence, tuple((token, "foil") for token, _ in best.roles))]
    others = [each for each in readings[1:] if not _forbidden(text, each)]
    if best.intent in ORDERS:
        if best.confidence >= limits.moving and not _stray(text, best) and not wondering:
            return [best]
        carrying = [each for each in readings if each.label in ("command", "step/piece")]
        of_a_load = _A_LOAD.search(text) and best in carrying and not wondering
        if of_a_load and carrying[1:] and sum(each.confidence for each in carrying) >= _SOME_ORDER:
            # What it holds and where it stands may settle which. Otherwise both are offered.
            return carrying[:2]
        still = next((each for each in others if each.intent not in ORDERS), None)
        if still and still.intent not in _SOCIAL and still.confidence >= limits.likely / 2:
            return [still, best]
        moving = [each for each in others[:1] if each.intent in ORDERS - {best.intent}]
        rivals = [each for each in moving if each.confidence >= limits.likely]
        return [Reading(FALLBACK, 1 - best.confidence), best, *rivals]
    unlike = [each for each in others if not _answer_alike(each, best)]
    rivals = [each for each in unlike[:1] if each.confidence >= limits.rival * best.confidence]
    # Readings that would get much the same answer add up.
    sure = best.confidence + sum(each.confidence for each in others if _adds_to(each, best))
    # No offer would help if the line is off topic, so that doubt counts half.
    sure /= 1 - sum(each.confidence for each in others if each.label == "out_of_scope") / 2
    # A part of a line is read without the rest, and so is less sure than it deserves.
    is_a_part = clause.end - clause.start < len(line.strip())
    if sure < limits.answering * (_OF_A_PART if is_a_part else 1) and best.intent not in _SOCIAL:
        return [best, *[each for each in unlike if each.intent not in _SOCIAL][:1]]
    social = sum(each.confidence for each in readings if each.intent in _SOCIAL)
    idle = best.confidence if "?" in text else social
    if best.intent in ("thanks", "greet") and idle < limits.answering:
        return [Reading(FALLBACK, 1 - best.confidence)]  # It may be a request, and must not pass.
    # A fragment such as "and east" is answered. If it was an order, "do it" can follow.
    if best.intent == "follow_up" or any(each.intent in _SOCIAL for each in (best, *rivals)):
        return [best]
    return [best, *rivals]


def _stray(text: str, reading: Reading) -> bool:
    """Whether an order has no word, or only a typo for a move with no verb: "a1", "e", "rest"."""
    if not (_A_WORD.search(text) or _KEYS.fullmatch(text)):
        return True
    if _TEXT_SPEAK.search(text) and not _KEYS.fullmatch(text):
        return True
    spelt = {len(token.text) > 1 for token, _ in reading.roles}
    if len(spelt) > 1:  # In "one right n two down", the "n" is no key.
        return True
    matches = {token.meaning.match for token, _ in reading.roles if token.meaning}
    verbs = _GOING_ON | {"turn", "head"}
    alone = matches == {Match.MISHEARD} and len(reading.roles) == 1
    return alone and verbs.isdisjoint(word.text for word in split(text))


def _wondering(text: str) -> bool:
    """Whether an order may be only a question about one: "what if you start again?"."""
    return bool(_WONDERING.search(spaced(text)))


def _answer_alike(one: Reading, other: Reading) -> bool:
    """Whether the answer to either holds what the other asks, so that a choice would be no help."""
    intents, labels = {one.intent, other.intent}, {one.label, other.label}
    same = len(labels if intents == {"review"} else intents) == 1
    return same or any(intents <= alike or labels <= alike for alike in _ALIKE)


def _adds_to(other: Reading, best: Reading) -> bool:
    """Where moves are set side by side, their roles do not matter. Elsewhere they do."""
    weighs = best.intent == "compare" or best.label.startswith("chance/")
    moves, ours = (
        {(token.move, weighs or role) for token, role in each.roles} for each in (other, best)
    )
    return moves <= ours and _answer_alike(other, best)


def _forbidden(text: str, reading: Reading) -> bool:
    """Whether the text negates the very thing that this reading would do.

    The classifier has learned this too, but a robot that walks needs more than a likelihood.
    """
    if reading.intent not in ORDERS:
        return False
    words = split(_A_WARNING.sub(lambda found: " " * len(found[0]), text))
    if _CEASING.search(spaced(text)):
        return True
    starts = {token.start for token, _ in reading.roles}
    verbs = _GOING_ON - {"restart", "reset"} if reading.intent == "step" else _GOING_ON
    reach = 0
    for word in words:
        if reach > 0 and (word.start in starts if starts else word.text in verbs):
            return True
        if word.text in _NEGATIONS:
            reach = _REACH + 1
        elif not word.text[0].isalnum() or word.text in ("but", "just", "so", "stop", "care"):
            reach = 0
        else:
            reach -= 1
    return False
