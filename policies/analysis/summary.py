"""A short, true summary of the states in which an action is the robot's first choice."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from policies.analysis.reasons import Condition, FeatureIndex, Rows
from policies.core.episode import Action

Case = tuple[Condition, ...]  # Conditions that all hold.

_MOST_CASES = 3
_MOST_CONDITIONS = 40  # Pairs of them are searched.
_LEAST_GAIN = 0.03  # In Youden's J, for a further case to be worth its words.


@dataclass(frozen=True)
class Tendency:
    """Cases in which the action tends to be the first choice, with exceptions."""

    cases: tuple[Case, ...]
    covered: int  # How many of the chosen states they account for.
    states: int  # How many states they describe.


@dataclass(frozen=True)
class Rule:
    chosen: int  # States in which the action is the first choice...
    states: int  # ...out of these.
    always: tuple[Case, ...]  # In each of these cases it is the first choice, without exception.
    covered: int  # How many of the chosen states those cases account for.
    only: Condition | None  # True wherever it is the first choice.
    complete: bool  # False if all this is known only of states met in play.
    tendency: Tendency | None = None  # Sought if `always` leaves half of the chosen states out.


def rule_for(index: FeatureIndex, action: Action) -> Rule:
    chosen = index.chooses(action)
    met = [item for item in index.conditions.items() if (item[1] & chosen).any()]
    met.sort(key=lambda item: -(item[1] & chosen).sum())
    conditions = {
        condition: holds for condition, holds in met[:_MOST_CONDITIONS] if not holds.all()
    }

    cases = _cases(conditions)
    sufficient = {case: holds for case, holds in cases.items() if chosen[holds].all()}
    always: list[Case] = []
    left = chosen.copy()
    while sufficient and left.any() and len(always) < _MOST_CASES:
        case = max(sufficient, key=lambda case: ((sufficient[case] & left).sum(), -len(case)))
        if not (sufficient[case] & left).any():
            break
        always.append(case)
        left &= ~sufficient[case]

    necessary = [condition for condition, holds in conditions.items() if holds[chosen].all()]
    covered = int((chosen & ~left).sum())
    tendency = _tendency(cases, chosen) if 2 * covered <= chosen.sum() < index.size else None
    return Rule(
        chosen=int(chosen.sum()),
        states=index.size,
        always=tuple(always),
        covered=covered,
        only=min(necessary, key=lambda condition: conditions[condition].sum(), default=None),
        complete=index.complete,
        tendency=tendency if tendency and tendency.covered > covered else None,
    )


def _cases(conditions: dict[Condition, Rows]) -> dict[Case, Rows]:
    """Each condition, and each pair of them, that holds somewhere."""
    cases: dict[Case, Rows] = {(condition,): holds for condition, holds in conditions.items()}
    for first, second in combinations(conditions, 2):
        cases[first, second] = conditions[first] & conditions[second]
    return {case: holds for case, holds in cases.items() if holds.any()}


def _tendency(cases: dict[Case, Rows], chosen: Rows) -> Tendency | None:
    """Adds cases greedily by Youden's J: the share of chosen states covered, less of others."""

    def score(holds: Rows) -> float:
        return holds[chosen].mean() - holds[~chosen].mean()

    found: list[Case] = []
    described = np.zeros_like(chosen)
    while cases and len(found) < _MOST_CASES:
        case = max(cases, key=lambda c: (round(score(described | cases[c]), 2), -len(c)))
        if score(described | cases[case]) < score(described) + _LEAST_GAIN:
            break
        found.append(case)
        described |= cases[case]
    covered = int((described & chosen).sum())
    return Tendency(tuple(found), covered, int(described.sum())) if found else None
