"""A reading as the parse data that `actions.language.reading` takes."""

import re
from typing import Any

from bot.nlu.keywords import (
    concern_in,
    is_bare_why,
    is_for_both_ends,
    is_for_the_worst,
    is_past_supposition,
    is_plain,
    term_in,
)
from bot.nlu.readings import Reading, distinct

_A_LIST = re.compile(r"(?i)\b(?:rank|list|order|sort|all|each|every|is the|is \d)")
_EXTREMES: dict[str, tuple[str, ...]] = {
    "places": ("best", "worst"),
    "chance": ("options", "worst_option"),
    "review": ("highest", "lowest"),
}


def parse_data(text: str, start: int, end: int, reading: Reading, extractor: str) -> dict[str, Any]:
    """Of the request that stands at `text[start:end]`."""
    words = text[start:end]
    entities: list[dict[str, Any]] = [
        {"entity": role, "value": token.move, "start": token.start, "end": token.end}
        | {"known": not token.meaning.lacking}
        for token, role in distinct(reading.roles)
        if token.meaning
    ]
    moves = [(entity["start"] - start, entity["end"] - start) for entity in entities]
    entities += [
        {"entity": span.tag, "value": text[span.start : span.end], "known": False}
        | {"start": span.start, "end": span.end, "confidence_entity": span.confidence}
        for span in reading.spans
    ]
    concern = concern_in(words, reading.intent)
    others = [(span.start - start, span.end - start) for span in reading.spans]
    if moves and reading.intent == "history" and not is_plain(words, moves + others):
        concern = concern if concern in ("slip", "cause") else "outcome"
    detail = reading.label.partition("/")[2] or None
    extremes = _EXTREMES.get(reading.intent, ())
    # The ranking may stand for a doubt between its two ends, which the words can settle.
    in_doubt = detail == "ranking" and bool(extremes) and not _A_LIST.search(words)
    if detail in extremes and reading.intent != "review" and is_for_both_ends(words):
        detail = "ranking"
    elif (detail in extremes or in_doubt) and (worst := is_for_the_worst(words)) is not None:
        detail = extremes[worst]
    return {
        "intent": {"name": reading.intent, "confidence": reading.confidence},
        "entities": [
            entity | {"extractor": extractor}
            for entity in sorted(entities, key=lambda entity: entity["start"])
        ],
        "words": words,
        "offset": start,
        "detail": "bare" if reading.intent == "why" and is_bare_why(words) else detail,
        "concern": concern,
        "term": term_in(words) if detail == "meaning" else None,
        "past": is_past_supposition(words),
    }
