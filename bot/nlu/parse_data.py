"""A reading as the parse data that `actions.language.reading` takes."""

import re
from collections.abc import Sequence
from typing import Any

from bot.nlu.counts import is_bounded, steps_in, times
from bot.nlu.keywords import concern_in, is_plain, term_in
from bot.nlu.readings import Reading
from bot.nlu.references import is_bare_why, is_negated, place_in, side_in, which_move

Entity = dict[str, Any]


def parse_data(text: str, reading: Reading, extractor: str) -> dict[str, Any]:
    moves = [(token, token.meaning, role) for token, role in reading.roles if token.meaning]
    # Beside a move of the world's in the same role, the "down" of "put it down" is not lacking.
    filled = {role for _, meaning, role in moves if not meaning.lacking} - {"then"}
    lacking = [m.move for _, m, role in moves if m.lacking and role not in filled]
    entities: list[Entity] = [
        {"entity": "move", "value": meaning.move, "role": role}
        | {"start": token.start, "end": token.end, "extractor": extractor}
        for token, meaning, role in moves
        if not meaning.lacking
    ]
    concern = concern_in(text, reading.intent)
    if entities and reading.intent == "history" and not is_plain(text, _spans(entities)):
        concern = concern if concern in ("slip", "cause") else "outcome"
    if entities and reading.intent in ("command", "what_if"):
        entities = _repeated(text, entities)
    detail = _detail(text, reading)
    return {
        "intent": {"name": reading.intent, "confidence": reading.confidence},
        "entities": entities,
        "detail": detail,
        "count": steps_in(text) if reading.intent == "step" else None,
        "concern": concern,
        "term": term_in(text) if detail == "meaning" else None,
        "lacking": lacking[0] if lacking else None,
        "which": which_move(text, reading.intent),
        "place": place_in(text),
        "side": side_in(text) if len(entities) == 1 else None,
    }


def _detail(text: str, reading: Reading) -> str | None:
    if reading.intent == "why" and is_bare_why(text):
        return "bare"
    if reading.intent == "what_if" and is_negated(text):
        return "negated"
    if reading.label == "step/to_end" and is_bounded(text):
        return None  # Stopping early is safer: a move cannot be undone.
    return reading.label.partition("/")[2] or None


def _spans(entities: Sequence[Entity]) -> list[tuple[int, int]]:
    return [(entity["start"], entity["end"]) for entity in entities]


def _repeated(text: str, entities: Sequence[Entity]) -> list[Entity]:
    """Each move as often as it is asked for."""
    in_sequence = any(entity["role"] == "then" for entity in entities)
    repeated: list[Entity] = []
    done = 0
    for entity, count in zip(entities, times(text, _spans(entities)), strict=True):
        if entity["start"] < done:
            continue
        # "east east south" is three moves, where "left left!" is only urgent.
        said, done = _run(text, entity) if in_sequence else (1, entity["end"])
        repeated += [entity, *[entity | {"role": "then"}] * (count + said - 2)]
    return repeated


def _run(text: str, entity: Entity) -> tuple[int, int]:
    """How often the entity's word stands there in a row, and where that ends."""
    word = re.escape(text[entity["start"] : entity["end"]])
    for run in re.finditer(rf"\b{word}(?: +{word}\b)+", text, re.IGNORECASE):
        if run.start() <= entity["start"] < run.end():
            return len(re.findall(word, run[0], re.IGNORECASE)), run.end()
    return 1, entity["end"]
