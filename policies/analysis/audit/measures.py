"""Errors of estimated chances, over tables with a row for each state and NaN for no estimate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from policies.core.chance import ESTIMATOR_NAMES
from policies.tabular.mdp import Floats

# Two actions whose chances are closer than this have no right order worth the name.
CLEAR_LEAD = 0.01
REFERENCES = ("verified", "observed", "memory")


@dataclass(frozen=True, eq=False)
class Evidence:
    """Chances by estimator. Under `observed` are the true ones of the play that they saw, unless
    an estimator has its own, as under `observed by memory`."""

    chances: Mapping[str, Floats]
    # For references that come from rollouts, half the width of each chance's 95% interval.
    noise: Mapping[str, Floats]

    @classmethod
    def pooled(cls, parts: Sequence["Evidence"]) -> "Evidence":
        def joined(tables: list[Mapping[str, Floats]]) -> dict[str, Floats]:
            return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}

        return cls(joined([part.chances for part in parts]), joined([part.noise for part in parts]))

    @property
    def estimators(self) -> list[str]:
        return [name for name in ESTIMATOR_NAMES if name in self.chances and name != "verified"]

    def reference(self, name: str, estimator: str) -> Floats:
        return self.chances.get(f"{name} by {estimator}", self.chances[name])


@dataclass(frozen=True)
class Gap:
    """Over the pairs of state and action that both sides give a chance for, all weighted alike."""

    pairs: int
    mean_error: float
    worst_error: float
    mse: float
    correlation: float | None  # Pearson's. None if either side never varies.
    wrong_order: float | None  # Of two actions in one state, where one clearly leads.


@dataclass(frozen=True)
class Verdict:
    states_covered: float  # The share of states with an estimate for at least one action.
    pairs_covered: float
    against: Mapping[str, Gap | None]  # By reference. None where there is nothing to compare.


def verdicts(evidence: Evidence) -> dict[str, Verdict]:
    def verdict(name: str) -> Verdict:
        estimate = evidence.chances[name]
        known = ~np.isnan(estimate)
        against = {
            other: gap(estimate, evidence.reference(other, name), evidence.noise.get(other))
            if other != name and other in evidence.chances
            else None
            for other in REFERENCES
        }
        return Verdict(float(known.any(axis=1).mean()), float(known.mean()), against)

    return {name: verdict(name) for name in evidence.estimators}


def gap(estimate: Floats, reference: Floats, noise: Floats | None = None) -> Gap | None:
    both = ~np.isnan(estimate + reference)
    if not both.any():
        return None
    ours, theirs = estimate[both], reference[both]
    errors = np.abs(ours - theirs)
    varies = min(np.ptp(ours), np.ptp(theirs)) > 1e-9
    return Gap(
        pairs=len(errors),
        mean_error=float(errors.mean()),
        worst_error=float(errors.max()),
        mse=float((errors**2).mean()),
        correlation=float(np.corrcoef(ours, theirs)[0, 1]) if varies else None,
        wrong_order=_wrong_order(estimate, reference, 0 * reference if noise is None else noise),
    )


def _wrong_order(estimate: Floats, reference: Floats, noise: Floats) -> float | None:
    """An estimator that calls two actions equal has not ranked them the wrong way."""
    clear = wrong = 0
    for one, other in combinations(range(estimate.shape[1]), 2):
        lead, said = reference[:, one] - reference[:, other], estimate[:, one] - estimate[:, other]
        needed = np.maximum(CLEAR_LEAD, noise[:, one] + noise[:, other])
        counts = (np.abs(lead) > needed) & ~np.isnan(said)
        clear += int(counts.sum())
        wrong += int((counts & (lead * said < 0)).sum())
    return wrong / clear if clear else None
