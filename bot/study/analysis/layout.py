"""What the options of `study analyze` say about a file from another survey tool."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.study.collect.export import CHECKS_FAILED, CORE
from policies.errors import UserError, unknown

SIMULATED = "simulated"  # A column's name, and the prefix of simulated participants' names.
MEASURE = re.compile(r"scale_[a-z_]+|item_[a-z_]+_\d+r?")
OF_A_RATING = ("situation", "style", "form", "rating")
COLUMNS = (
    *CORE,
    *("finished", "professional", "age", CHECKS_FAILED, SIMULATED, "staged_from"),
    *("prediction_correct", "prediction_chance"),
)
_MISSING = frozenset({"", "na", "n/a", "nan", "null", "none", "#n/a", "-"})
_ALSO_CALLED = {"condition": "style", "duration": "seconds", "id": "participant"}
_RANGE = re.compile(r"(-?\d+(?:\.\d+)?) *(?:-|\u2013|to|\.\.) *([-+]?\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class Layout:
    # With any, the file is wide: a row for each person, and these columns for each condition.
    conditions: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)  # Theirs, by our name.
    checks: Mapping[str, str] = field(default_factory=dict)  # The right answer, by their column.
    scale: tuple[float, float] | None = None
    labels: tuple[str, ...] = ()  # The words for the points 1, 2, 3 and so on.
    missing: frozenset[str] = _MISSING  # The answers that are none, in lower case.

    @classmethod
    def parse(
        cls,
        conditions: Sequence[str] = (),
        columns: Sequence[str] = (),
        checks: Sequence[str] = (),
        scale: str | None = None,
        missing: Sequence[str] = (),
    ) -> "Layout":
        wide = _pairs("--condition", conditions, "NAME=COLUMN, as in human=Q2,Q4")
        renamed = {}
        for typed, theirs in _pairs("--column", columns, "OURS=THEIRS, as in expertise=Q1").items():
            ours = _ALSO_CALLED.get(typed.casefold(), typed.casefold())
            if ours not in COLUMNS and not MEASURE.fullmatch(ours):
                raise UserError(
                    f"--column takes our name first. {unknown('column', typed, COLUMNS)}"
                )
            if wide and ours in OF_A_RATING:
                raise UserError(
                    f"--column {typed} is for a file with a row for each rating, and --condition "
                    "for one with a row for each person. Keep one of them."
                )
            renamed[ours] = theirs
        right = _pairs("--check", checks, "COLUMN=ANSWER, as in Q9=3")
        ends, labels = _scale(scale)
        none = _MISSING.difference(labels) | {text.strip().casefold() for text in missing}
        return cls(wide, renamed, right, ends, labels, none)


def _pairs(option: str, given: Sequence[str], form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for typed in given:
        name, _, value = (part.strip() for part in typed.partition("="))
        if not name or not value:
            raise UserError(f"{option} {typed}: write it as {form}.")
        if name.casefold() in map(str.casefold, pairs):
            raise UserError(f"{option} names {name!r} twice. Give it once.")
        pairs[name] = value
    return pairs


def _scale(typed: str | None) -> tuple[tuple[float, float] | None, tuple[str, ...]]:
    if typed is None:
        return None, ()
    if ends := _RANGE.fullmatch(typed.strip()):
        lowest, highest = map(float, ends.groups())
        if lowest < highest < math.inf:
            return (lowest, highest), ()
    labels = tuple(" ".join(label.casefold().split()) for label in typed.split(","))
    if len(set(labels)) == len(labels) > 1 and all(re.search(r"[^\W\d]", x) for x in labels):
        return (1, len(labels)), labels
    raise UserError(
        f"--scale {typed}: write the lowest and the highest rating, as in 1-7, or the words for "
        'every point from the lowest up, as in "Disagree,Neutral,Agree".'
    )
