"""What an audit finds out about one agent."""

from collections.abc import Mapping
from dataclasses import dataclass

from policies.analysis.audit.measures import Evidence
from policies.core.episode import State
from policies.tabular.mdp import Floats


@dataclass(frozen=True, eq=False)
class History:
    """The chances in one state as the estimators gained experience."""

    state: State
    episodes: tuple[int, ...]
    chances: Mapping[str, Floats]  # By estimator: a row for each count of episodes.


@dataclass(frozen=True, eq=False)
class Findings:
    evidence: Evidence
    success: float  # From the start, as the agent plays.
    seed: int | None  # None for an agent that was trained elsewhere.
    greedy_success: float | None = None  # The same with no exploration, where that is solved.
    interval: tuple[float, float] | None = None  # Of `success`, where it comes from play.
    history: History | None = None
