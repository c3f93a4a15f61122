"""Statistical tests of ratings. They use each person's mean: ratings are not independent."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
People = NDArray[np.intp]

ALPHA = 0.05
MIDPOINT = 5
FEWEST = 3  # Two values allow a t-test, but its one degree of freedom tells nothing.
TOO_FEW = f"too few to test (a group of fewer than {FEWEST})"
NO_SPREAD = "no variation to test"
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Summary:
    """Some values, and where it was asked for, their two-sided t-test against the midpoint."""

    n: int
    mean: float | None
    sd: float | None
    t: float | None = None
    p: float | None = None
    p_holm: float | None = None
    untested: str | None = None


@dataclass(frozen=True)
class Comparison:
    """The first of two things minus the second. `n` counts people, and intervals are 95%."""

    method: Literal["paired", "welch"]
    n: int
    difference: float | None = None
    interval: tuple[float, float] | None = None
    t: float | None = None
    df: float | None = None
    p: float | None = None
    p_holm: float | None = None
    d: float | None = None  # Cohen's: d_z if paired, else on the root of the mean variance.
    d_interval: tuple[float, float] | None = None
    untested: str | None = None

    def reversed(self) -> "Comparison":
        """The second minus the first."""
        return replace(
            self,
            difference=self.difference and -self.difference,
            interval=self.interval and (-self.interval[1], -self.interval[0]),
            t=self.t and -self.t,
            d=self.d and -self.d,
            d_interval=self.d_interval and (-self.d_interval[1], -self.d_interval[0]),
        )


def rejects(p: float | None) -> bool:
    return p is not None and p < ALPHA


def describe(values: Numbers) -> Summary:
    n = len(values)
    return Summary(
        n, float(values.mean()) if n else None, float(values.std(ddof=1)) if n > 1 else None
    )


def against_midpoint(values: Numbers, midpoint: float = MIDPOINT) -> Summary:
    """The test of the paper's Table I."""
    summary = describe(values)
    if summary.n < FEWEST:
        return replace(summary, untested=TOO_FEW)
    if _constant(values):
        return replace(summary, untested=NO_SPREAD)
    result = stats.ttest_1samp(values, midpoint)
    return replace(summary, t=float(result.statistic), p=float(result.pvalue))


def person_means(people: People, values: Numbers, rows: Mask) -> Numbers:
    """Each person's mean over these rows, or NaN for a person who has none."""
    size = int(people.max(initial=-1)) + 1
    rows = rows & ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.bincount(people[rows], values[rows], size) / np.bincount(people[rows], None, size)


def compare(people: People, values: Numbers, first: Mask, second: Mask) -> Comparison:
    """Compare two sets of rows by each person's mean in them.

    The test is paired if at least half of the people are in both sets. Otherwise it is Welch's,
    between those who are in only one. The choice rests on the assignment, never on the ratings.
    """
    a, b = person_means(people, values, first), person_means(people, values, second)
    in_a, in_b = ~np.isnan(a), ~np.isnan(b)
    both = in_a & in_b
    if both.sum() >= (in_a ^ in_b).sum():
        return paired(a[both] - b[both])
    return welch(a[in_a & ~both], b[in_b & ~both])


def paired(differences: Numbers) -> Comparison:
    n = len(differences)
    found = Comparison("paired", n, float(differences.mean()) if n else None)
    if n < FEWEST or _constant(differences):
        return replace(found, untested=TOO_FEW if n < FEWEST else NO_SPREAD)
    sd = float(differences.std(ddof=1))
    return _tested(found, error=sd / sqrt(n), df=n - 1, sd=sd)


def welch(a: Numbers, b: Numbers) -> Comparison:
    fewer = min(len(a), len(b))
    found = Comparison("welch", len(a) + len(b), float(a.mean() - b.mean()) if fewer else None)
    if fewer < FEWEST or (_constant(a) and _constant(b)):
        return replace(found, untested=TOO_FEW if fewer < FEWEST else NO_SPREAD)
    # SciPy 1.10 returns neither the degrees of freedom nor an interval for this test.
    of_a, of_b = a.var(ddof=1) / len(a), b.var(ddof=1) / len(b)
    df = (of_a + of_b) ** 2 / (of_a**2 / (len(a) - 1) + of_b**2 / (len(b) - 1))
    sd = sqrt((a.var(ddof=1) + b.var(ddof=1)) / 2)
    return _tested(found, error=sqrt(of_a + of_b), df=float(df), sd=sd)


def compare_spread(people: People, values: Numbers, first: Mask, second: Mask) -> Comparison:
    """Brown and Forsythe's test of equal variance: compare the distances from each set's median."""
    distances = np.full(len(values), np.nan)
    for rows in (first, second):
        if rows.any():
            distances[rows] = np.abs(values[rows] - np.median(values[rows]))
    return compare(people, distances, first, second)


def with_effect_interval(found: Comparison) -> Comparison:
    """Add the interval of d, from the noncentral t distributions that put t in their tails."""
    if found.t is None or found.d is None or found.df is None:
        return found
    t, df = found.t, found.df
    reach = 10 + 5 * abs(t) / sqrt(df)  # Several of the distribution's own SDs.

    def centre(below: float) -> float:
        with warnings.catch_warnings():  # Far into a tail, SciPy warns on its way to 0 or 1.
            warnings.simplefilter("ignore", RuntimeWarning)
            return optimize.brentq(
                lambda at: stats.nct.cdf(t, df, at) - below, t - reach, t + reach
            )

    per_t = found.d / t if t else (2 if found.method == "welch" else 1) / sqrt(found.n)
    return replace(found, d_interval=(centre(1 - ALPHA / 2) * per_t, centre(ALPHA / 2) * per_t))


Key = TypeVar("Key")
Result = TypeVar("Result", Summary, Comparison)


def holm(family: Mapping[Key, Result]) -> dict[Key, Result]:
    """Holm's correction, over those tests of the family that could be made."""
    tested = {key: result.p for key, result in family.items() if result.p is not None}
    corrected, highest = dict(family), 0.0
    for rank, key in enumerate(sorted(tested, key=tested.__getitem__)):
        highest = max(highest, min(1.0, (len(tested) - rank) * tested[key]))
        corrected[key] = replace(family[key], p_holm=highest)
    return corrected


def cronbach(items: Numbers) -> float | None:
    """Cronbach's alpha, of a row for each person and a column for each item."""
    people, count = items.shape
    if people < FEWEST or count < 2 or _constant(items.sum(axis=1)):
        return None
    unshared = items.var(axis=0, ddof=1).sum() / items.sum(axis=1).var(ddof=1)
    return float(count / (count - 1) * (1 - unshared))


def _constant(values: Numbers) -> bool:
    return bool(np.ptp(values) < _ROUNDING)


def _tested(found: Comparison, *, error: float, df: float, sd: float) -> Comparison:
    assert found.difference is not None
    t = found.difference / error
    reach = float(special.stdtrit(df, 1 - ALPHA / 2)) * error
    return replace(
        found,
        interval=(found.difference - reach, found.difference + reach),
        t=t,
        df=df,
        p=float(2 * special.stdtr(df, -abs(t))),
        d=found.difference / sd,
    )
