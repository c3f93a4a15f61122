"""A study as it was frozen at its creation: all that any participant can be shown."""

from dataclasses import dataclass
from typing import Literal, get_args

from policies.core.episode import Action, State

Condition = Literal["human", "technical", "state", "mixed"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
Form = Literal["standalone", "counterfactual"]
FORMS: tuple[str, ...] = get_args(Form)
Assignment = Literal["independent", "balanced", "between"]

# The paper's scale, for ratings and for expertise alike.
LOWEST, HIGHEST = 0, 10
ADULT = 18


@dataclass(frozen=True)
class Scale:
    """The researcher's own questionnaire. Its items are rated from 1 to `points`."""

    name: str
    items: tuple[str, ...]
    reversed: tuple[int, ...] = ()  # Item numbers, from 1.
    points: int = 5
    low: str = "Strongly disagree"
    high: str = "Strongly agree"
    asked: Literal["each", "end"] = "each"  # After each explanation, or once after them all.

    def columns(self) -> tuple[str, ...]:
        """Each item's name in forms and files. A final `r` marks a reversed item."""
        return tuple(
            f"item_{self.name}_{number}{'r' if number in self.reversed else ''}"
            for number in range(1, len(self.items) + 1)
        )

    def score(self, answers: list[int]) -> float:
        """The mean of the items, with the reversed ones turned round."""
        turned = [
            self.points + 1 - answer if number in self.reversed else answer
            for number, answer in enumerate(answers, 1)
        ]
        return sum(turned) / len(turned)


@dataclass(frozen=True)
class Check:
    """An attention check: a question that anyone who reads it gets right."""

    question: str
    answer: str
    options: tuple[str, ...] = ()  # With none, it is asked on the rating scale.


@dataclass(frozen=True)
class Prediction:
    """The comprehension test: a moment at which to guess the robot's next move."""

    picture: str
    where: str  # "at 2,1"
    options: dict[Action, str]  # How each move is put to the participant.
    correct: tuple[Action, ...]  # Those that the agent ranks first.


@dataclass(frozen=True)
class Walk:
    """A situation's move on a real floor."""

    scenario: str  # Its name or absolute path. The floor plan is read from it at each session.
    before: State
    after: State
    where: str  # `before` in words: "in the back left room".


@dataclass(frozen=True)
class Stimulus:
    """One staged situation. Pictures are markup, kept whole so that no upgrade can change them."""

    name: str
    form: Form
    source: Literal["paper", "agent"]  # Whose figures the answers state.
    did: str  # "moved to the east"
    before: str
    after: str
    question: str
    answers: dict[Condition, str]
    prediction: Prediction | None = None
    walk: Walk | None = None  # Only in a scenario that has a floor plan.


@dataclass(frozen=True)
class Part:
    """One scenario, and the situations that are shown in it."""

    title: str
    introduction: str
    stimuli: tuple[Stimulus, ...]


@dataclass(frozen=True)
class Design:
    title: str
    consent: str
    contact: str | None
    conditions: tuple[Condition, ...]
    assignment: Assignment
    parts: tuple[Part, ...]
    scales: tuple[Scale, ...] = ()
    attention: tuple[Check, ...] = ()
    minimum_age: int = ADULT
    # A digest of each of the researcher's files that it was made from. Version 0.1.0 kept none.
    sources: dict[str, str] | None = None

    @property
    def youngest(self) -> int:
        """The least age. A study from before there was one has it only if its consent does."""
        unstated = self.sources is None and not any(w in self.consent for w in ("18", "adult"))
        return 1 if unstated else self.minimum_age

    @property
    def stimuli(self) -> dict[str, Stimulus]:
        return {stimulus.name: stimulus for part in self.parts for stimulus in part.stimuli}

    def part_of(self, situation: str) -> Part:
        return next(p for p in self.parts if any(s.name == situation for s in p.stimuli))
