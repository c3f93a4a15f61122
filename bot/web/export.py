"""Transcripts, as JSON lines or as a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable
from typing import Any, TextIO

from bot.web.archive import Exchange
from bot.web.archive.records import FORMAT

_COLUMNS = ("sender", "turn", "time", "scenario", "said", "pressed", "kind", "answer", "state")
_IN_PERSON = ("heard", "participant", "intervention")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def _record(turn: Exchange) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "sender": turn.sender,
        "turn": turn.number,
        "time": turn.time,
        "scenario": turn.scenario,
        "said": turn.said,
        "pressed": turn.pressed,
        "reply": turn.reply,
        **{name: getattr(turn, name) for name in _IN_PERSON},
    }


def write_json(turns: Iterable[Exchange], out: TextIO) -> None:
    for turn in turns:
        print(json.dumps(_record(turn)), file=out)


def write_csv(turns: Iterable[Exchange], out: TextIO) -> None:
    sheet = csv.writer(out, quoting=csv.QUOTE_ALL)  # Also safe where `;` separates cells.
    sheet.writerow(_COLUMNS + _IN_PERSON)
    for turn in turns:
        reply = turn.reply
        row = _record(turn) | {
            "kind": reply["question"]["kind"],
            "answer": reply["text"],
            "state": reply["state"],
        }
        cells = ("" if row[name] is None else str(row[name]) for name in _COLUMNS + _IN_PERSON)
        sheet.writerow(inert(_escaped(cell)) for cell in cells)


def _escaped(text: str) -> str:
    """Control characters written out, as in \\x1b, so that the transcript still shows them."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
