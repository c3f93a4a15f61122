"""Labelled sentences, and how the readings of them are scored."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from actions.question import MOVING, Kind, Question
from policies.errors import UserError, unknown
from tests.support import ROOT

SENTENCES = ROOT / "benchmarks" / "sentences"
_SOCIAL = ("greeting", "thanks", "goodbye")


@dataclass(frozen=True)
class Sentence:
    text: str
    kind: Kind
    scenario: str = "island"
    action: str | None = None
    foil: str | None = None
    topic: str | None = None  # Only tells a greeting from an off-topic request.

    @property
    def off_topic(self) -> bool:
        return self.kind == "out_of_scope" and self.topic not in _SOCIAL

    def is_read_as(self, question: Question) -> bool:
        return (question.kind, question.action, question.foil) == (
            self.kind,
            self.action,
            self.foil,
        )


def sentences_in(path: Path) -> Iterator[Sentence]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {path} as UTF-8 text: {error}.") from error
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        if path.suffix != ".jsonl":
            yield Sentence(line, "out_of_scope")
            continue
        try:
            sentence = Sentence(**json.loads(line))
        except (ValueError, TypeError) as error:
            raise UserError(
                f"Line {number} of {path} is not a JSON object with text and kind: {error}."
            ) from error
        if sentence.kind not in get_args(Kind):
            raise unknown(f"kind (line {number} of {path})", sentence.kind, get_args(Kind))
        yield sentence


def shares(results: Sequence[tuple[Sentence, Question]]) -> dict[str, list[bool]]:
    """For each figure, whether each sentence that it is about counts towards it."""
    on_topic = [(s, q) for s, q in results if not s.off_topic]
    return {
        "kind, action and foil right": [s.is_read_as(q) for s, q in results],
        "  without the off-topic": [s.is_read_as(q) for s, q in on_topic],
        "  why, why_not and what_if": [
            s.is_read_as(q) for s, q in results if s.kind in ("why", "why_not", "what_if")
        ],
        "  or among the readings offered": [
            any(map(s.is_read_as, (q, *q.alternatives))) for s, q in results
        ],
        "off-topic declined": [q.kind == "out_of_scope" for s, q in results if s.off_topic],
        "moved unasked": [q.kind in MOVING for s, q in results if s.kind not in MOVING],
        "asked which was meant": [bool(q.alternatives) for _, q in results],
    }
