"""A short, true summary of the states in which an action is the robot's first choice."""

from dataclasses import dataclass
from itertools import combinations

from policies.analysis.reasons import Condition, FeatureIndex, Rows
from policies.core.episode import Action

Case = tuple[Condition, ...]  # Conditions that all hold.

_MOST_CASES = 3
_MOST_CONDITIONS = 40  # Pairs of them are searched.


@dataclass(frozen=True)
class Rule:
    chosen: int  # States in which the action is the first choice...
    states: int  # ...out of these.
    always: tuple[Case, ...]  # In each of these cases it is the first choice, without exception.
    covered: int  # How many of the chosen states those cases account for.
    only: Condition | None  # True wherever it is the first choice.
    complete: bool  # False if all this is known only of states met in play.


def rule_for(index: FeatureIndex, action: Action) -> Rule:
    chosen = index.chooses(action)
    met = [item for item in index.conditions.items() if (item[1] & chosen).any()]
    met.sort(key=lambda item: -(item[1] & chosen).sum())
    conditions = {
        condition: holds for condition, holds in met[:_MOST_CONDITIONS] if not holds.all()
    }

    sufficient = _sufficient(conditions, chosen)
    always: list[Case] = []
    left = chosen.copy()
    while sufficient and left.any() and len(always) < _MOST_CASES:
        case = max(sufficient, key=lambda case: ((sufficient[case] & left).sum(), -len(case)))
        if not (sufficient[case] & left).any():
            break
        always.append(case)
        left &= ~sufficient[case]

    necessary = [condition for condition, holds in conditions.items() if holds[chosen].all()]
    return Rule(
        chosen=int(chosen.sum()),
        states=index.size,
        always=tuple(always),
        covered=int((chosen & ~left).sum()),
        only=min(necessary, key=lambda condition: conditions[condition].sum(), default=None),
        complete=index.complete,
    )


def _sufficient(conditions: dict[Condition, Rows], chosen: Rows) -> dict[Case, Rows]:
    """Each condition, and each pair of them, that holds somewhere and only in chosen states."""
    cases: dict[Case, Rows] = {(condition,): holds for condition, holds in conditions.items()}
    for first, second in combinations(conditions, 2):
        cases[first, second] = conditions[first] & conditions[second]
    return {case: holds for case, holds in cases.items() if holds.any() and chosen[holds].all()}
