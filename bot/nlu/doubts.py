"""Orders that may not be meant as they were read. Such an order is at best offered."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.nlu.lexicon import Lexicon
from bot.nlu.objects import (
    goes_round_something,
    is_about_another_thing,
    is_an_escort,
    is_in_other_words,
    leads_elsewhere,
)
from bot.nlu.readings import Clause, Reading, leaves_out_a_move
from bot.nlu.sentence import Token

_DOUBTED = 0.5  # Its confidence is multiplied by this.
_PLAYING = re.compile(r"(?i)(?:do|play|run) it\b")
_GOING = re.compile(
    r"(?i)\b(?:go|move|step|carry|continu|proceed|walk|take|make|finish|run|play|do|try|show|keep"
    r"|next|off|drive|sort|head|get|on\b)"
)


def by_its_words(
    reading: Reading, tokens: Sequence[Token], lexicon: Lexicon, usual: Collection[str]
) -> Reading:
    """`usual` holds the words of the example orders."""
    in_doubt = reading.intent in ("step", "command") and (
        is_about_another_thing(tokens, reading, lexicon)
        or is_an_escort(tokens)
        or goes_round_something(tokens, reading)
        or leads_elsewhere(tokens, reading, lexicon)
        or is_in_other_words(tokens, reading, lexicon, usual)
        or (reading.label != "step/piece" and leaves_out_a_move(tokens, reading))
    )
    return _doubted(reading) if in_doubt else reading


def by_their_line(clauses: list[Clause], text: str) -> list[Clause]:
    return _beside_another_job(_after_a_question(_after_a_restart(clauses, text), text), text)


def _after_a_restart(clauses: list[Clause], text: str) -> list[Clause]:
    """In "start again and do it properly", the first order leaves no doubt of the second."""
    if len(clauses) != 2 or not all(clause.readings for clause in clauses):
        return clauses
    (restart, *_), (play, *others) = (clause.readings for clause in clauses)
    labels, said = (restart.label, play.label), text[clauses[1].start : clauses[1].end]
    if labels != ("reset", "step/to_end") or not _PLAYING.match(said):
        return clauses
    surer = replace(play, confidence=max(play.confidence, restart.confidence))
    return [clauses[0], replace(clauses[1], readings=[surer, *others])]


def _after_a_question(clauses: list[Clause], text: str) -> list[Clause]:
    """What follows a question may belong to it: "which is better? give both ends"."""
    return [
        replace(clause, readings=list(map(_doubted, clause.readings)))
        if "?" in text[: clause.start]
        and any(each.intent == "step" for each in clause.readings[:1])
        and not _GOING.search(text, clause.start, clause.end)
        else clause
        for clause in clauses
    ]


def _beside_another_job(clauses: list[Clause], text: str) -> list[Clause]:
    """In "move left and find a book", the move is part of an errand, and is at best offered."""
    errand = any(
        text[one.end : other.start].strip(" ,") in ("and", "and then")
        and "out_of_scope" in (each.label for each in one.readings[:1] + other.readings[:1])
        for one, other in pairwise(clauses)
    )
    if not errand:
        return clauses
    return [replace(clause, readings=list(map(_doubted, clause.readings))) for clause in clauses]


def _doubted(reading: Reading) -> Reading:
    """An order to move is then at best offered. Any other reading is as it was."""
    if reading.intent not in ("step", "command"):
        return reading
    return replace(reading, confidence=reading.confidence * _DOUBTED)
