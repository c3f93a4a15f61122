"""Numbers in words: 0% and 100% only when they are so, and no digit that the evidence lacks."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from policies.core.chance import Chance

_TRIES_FOR_UNITS = 20  # With fewer, a percentage is good to the nearest ten.
_TRIES_FOR_TENTHS = 100_000
_VOWEL_SOUND = re.compile(r"8|1[18]\b")


@dataclass(frozen=True)
class Percentage:
    value: float
    hedge: Literal["", "about", "under", "over"] = ""
    plain: bool = False

    def __str__(self) -> str:
        if self.plain and (odds := self._odds()):
            return "about {} in {}".format(*odds)
        return f"{self.hedge} {self.value:g}%".lstrip()

    def probability(self) -> str:
        """ "an 87.3% probability", "less than a 0.1% probability"."""
        digits = f"{self.value:g}"
        if self.plain and (odds := self._odds()):
            return "a chance of about {} in {}".format(*odds)
        hedge = {"under": "less than", "over": "more than"}.get(self.hedge, self.hedge)
        article = "an" if _VOWEL_SOUND.match(digits) else "a"
        return f"{hedge} {article} {digits}% probability".lstrip()

    def how_often(self) -> str:
        """ "about 19 times in 20"."""
        if odds := self._odds():
            return f"about {'once' if odds[0] == 1 else f'{odds[0]} times'} in {odds[1]:,}"
        if self.hedge:
            return "almost every time" if self.value > 50 else "hardly ever"
        return "every time" if self.value else "not even once"

    def _odds(self) -> tuple[int, int] | None:
        """The simplest fraction that is near both the chance and its opposite."""
        share = self.value / 100
        if share in (0, 1) or self.hedge in ("under", "over"):
            return None
        wholes = (2, 3, 4, 5, 10, 20, 50, 100, 1000)
        near = min(0.02, 0.2 * share, 0.2 * (1 - share))
        return next(
            (round(share * n), n) for n in wholes if abs(round(share * n) / n - share) <= near
        )


def percentage(chance: Chance) -> Percentage:
    value = 100 * chance.probability
    sampled = chance.estimator == "verified" and not chance.exact
    if chance.probability in (0, 1):
        if not sampled:
            return Percentage(value)
        # Rollouts that all end alike prove only a bound.
        low, high = chance.interval or (0.99, 0.01)
        if chance.probability == 0:
            return Percentage(math.ceil(100 * high), "under")
        return Percentage(math.floor(100 * low), "over")

    step = _step(chance)
    rounded = round(round(value / step) * step, 1)
    if rounded == 0:
        return Percentage(step, "under")
    if rounded == 100:
        return Percentage(100 - step, "over")
    return Percentage(rounded, "about" if sampled or step > 1 else "")


def _step(chance: Chance) -> float:
    if chance.exact:
        return 0.1
    if chance.evidence is None:
        return 1
    if chance.evidence < _TRIES_FOR_UNITS:
        return 10
    return 0.1 if chance.interval and chance.evidence >= _TRIES_FOR_TENTHS else 1


def percent(chance: Chance) -> str:
    return str(percentage(chance))


def q_value(q: float) -> str:
    """Three decimals, as in the paper, and more only where those would show nothing."""
    decimals = 3 if q == 0 else min(max(3, -math.floor(math.log10(abs(q)))), 12)
    text = f"{q:.{decimals}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def mean_moves(moves: float) -> str:
    return f"{round(moves, 1):g}" if moves < 100 else f"{moves:,.0f}"


def points(gap: float, like: Chance) -> str:
    """A gap between two chances, with no more digits than `like` carries."""
    digits = f"{round(100 * gap, 1 if like.exact else 0):g}"
    if digits == "0":
        return "less than a tenth of a point" if like.exact else "less than a point"
    return f"{'' if like.exact else 'about '}{digits} point{'s' * (digits != '1')}"


def gap(one: Chance, other: Chance) -> str:
    """Between the figures as they are said, so that a listener's subtraction agrees."""
    digits = 3 if one.exact and other.exact else 2
    like = other if one.exact else one
    return points(abs(round(one.probability, digits) - round(other.probability, digits)), like)
