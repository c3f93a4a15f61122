"""What a conversation is set to: its scenario, and the manner of its answers."""

from dataclasses import dataclass

from actions.question import Audience, Reasons, Style
from policies.core.chance import EstimatorName


@dataclass(frozen=True)
class Settings:
    scenario: str = "island"  # A shipped name or a file's path.
    seed: int | None = None  # None gives each conversation a seed of its own.
    start: str | None = None
    explore: float | None = None
    slip: float | None = None
    estimator: EstimatorName = "verified"
    style: Style = "human"
    audience: Audience = "lay"
    reasons: Reasons | None = None  # None leaves the choice to the rule in docs/answers.md.
    live: bool = False  # The robot moves by itself and reports its moves.
