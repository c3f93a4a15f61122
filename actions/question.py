"""The `question` of the JSON, which describes a line. Its kinds and keys stay for good."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from policies.core.chance import EstimatorName
from policies.core.episode import Action

Kind = Literal[
    "why", "why_not", "what_if",
    "chance", "risk", "duration", "plan", "confidence",
    "goal", "where", "history", "when", "abilities",
    "step", "command", "reset", "stop",
    "style", "yes", "no", "more", "out_of_scope",
]  # fmt: skip
MOVING: frozenset[Kind] = frozenset({"step", "command", "reset"})
LONGEST_TEXT = 2000

Style = Literal["human", "technical"]
Audience = Literal["lay", "expert"]
Reasons = Literal["goal", "state", "mixed"]

Topic = Literal[
    "greeting", "thanks", "goodbye", "praise", "criticism",  # Of `out_of_scope`.
    "identity", "training", "undo",  # Of `out_of_scope`: "are you real?", "how did you learn?"
    "meaning",  # Of `out_of_scope` and `confidence`: "what is a Q-value?"
    "unclear",  # Of `out_of_scope`: no reading is likely, or there are no words.
    "blank", "slash", "too_long",  # Of `out_of_scope`: text that never reaches the NLU.
    "follow_up",  # Of `what_if` and `why`: "and north?" and "why?" lean on the last question.
    "negated",  # Of `what_if`: "what if you don't go east?"
    "ending",  # Of `history`: "why did you fall?"
    "choice",  # Of `yes`: "the second one" picks among readings that were offered.
    "to_end",  # Of `step`: "finish it".
    "repeat",  # Of `more`: "pardon?"
    "whereabouts",  # Of `goal`: "where is the table?"
    "options",  # Of `chance`: "which way is safest?"
    "outcome", "comparison", "would_change", "shortest", "places", "shortfall", "review", "locate",
    "check", "record", "optimal", "exploring", "slipping", "simpler", "switch",
    "own_choice", "detour", "exits", "outcomes", "policy", "value", "lengths", "safer", "progress",
    "layout", "dangers", "culprits", "dwelling", "itinerary", "slack", "differences", "quoted",
    "counted_in", "tie", "worst_case", "tries", "use", "critical", "policy_map",
]  # fmt: skip
# What a question dwells on: "did you slip?", "was that on purpose?", "would you fall?",
# "did you go south into the sea?", "why not the other side?"
Concern = Literal["slip", "cause", "failure", "outcome", "other_side"]
Term = Literal[
    "probability", "q_value", "estimator", "verified", "memory", "learning", "introspection",
    "reinforcement", "exploring", "episode", "reward", "policy", "state", "slip", "coordinates",
    "sarsa", "q_learning", "discount", "learning_rate", "temperature", "average",
]  # fmt: skip


@dataclass(frozen=True)
class Preferences:
    """Changes that were asked for. None leaves a setting as it is."""

    style: Style | None = None
    audience: Audience | None = None
    estimator: EstimatorName | None = None
    reasons: Reasons | None = None


@dataclass(frozen=True)
class Question:
    """Holds only what the speaker named; the conversation fills in the rest."""

    kind: Kind
    action: Action | None = None  # The move said to be taken, or the one proposed.
    foil: Action | None = None  # The move not taken. Only `why_not` has one.
    then: tuple[Action, ...] = ()  # Later moves of a sequence that starts with the foil or action.
    # An earlier move: -1 is the last, -2 "two moves ago", 1 "your first move".
    which: int | None = None
    place: str | None = None  # The cell that the question is about: "at 1,1".
    side: str | None = None  # Where a proposed move is to be made: "drop it on the right".
    lacking: str | None = None  # A move that was named but that this world lacks: "jump".
    count: int | None = None  # How many moves of its own a `step` asks for, if more than one.
    topic: Topic | None = None
    concern: Concern | None = None
    term: Term | None = None  # The word whose meaning is asked.
    choice: int | None = None  # From 1; -1 for "the last one".
    preferences: Preferences | None = None  # Only `style` has them.
    alternatives: tuple[Question, ...] = ()  # Other readings, when unsure.
