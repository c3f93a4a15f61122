"""The pages that one participant fills in, and what each accepts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.study.design.assignment import Trial
from bot.study.design.frozen import HIGHEST, LOWEST, Design, Scale

Value = int | str | None
PageKind = Literal["background", "rate", "predict", "scales", "about"]


@dataclass(frozen=True)
class Field:
    name: str
    question: str
    widget: Literal["scale", "choice", "number"]
    options: Mapping[int, str] | Mapping[str, str]  # Each value that is accepted, and its label.
    ends: tuple[str, str] | None = None  # What the lowest and highest points of a scale mean.
    required: bool = True
    hint: str | None = None


@dataclass(frozen=True)
class Page:
    kind: PageKind
    fields: tuple[Field, ...]
    trial: Trial | None = None

    @property
    def name(self) -> str:
        return page_name(self.kind, self.trial.situation if self.trial else None)

    def read(self, form: Mapping[str, str]) -> tuple[dict[str, Value], list[Field]]:
        """The answers in a submitted form, and the fields that still need one."""
        values: dict[str, Value] = {}
        faulty = []
        for field in self.fields:
            given = form.get(field.name, "").strip()
            values[field.name] = {str(value): value for value in field.options}.get(given)
            if values[field.name] is None and (given or field.required):
                faulty.append(field)
        return values, faulty


def page_name(kind: PageKind, situation: str | None = None) -> str:
    """What a page's answers are stored under."""
    return f"{kind}/{situation}" if situation else kind


def _numbers(lowest: int, highest: int) -> dict[int, str]:
    return {number: str(number) for number in range(lowest, highest + 1)}


# The wording of these two questions and of their end points is the paper's (section III-B).
_EXPERTISE = Field(
    "expertise",
    "How would you rate your level of expertise in machine learning?",
    "scale",
    _numbers(LOWEST, HIGHEST),
    ("Beginner", "Expert"),
)
_RATING = Field(
    "rating",
    "How would you rate this explanation to the robot's action?",
    "scale",
    _numbers(LOWEST, HIGHEST),
    ("Not at all useful", "Extremely useful"),
)
_PROFESSIONAL = Field(
    "professional",
    "Do you have professional experience in machine learning?",
    "choice",
    {"yes": "Yes", "no": "No"},
)
_GENDER = Field(
    "gender",
    "What is your gender?",
    "choice",
    {
        "female": "Female",
        "male": "Male",
        "non-binary": "Non-binary or third gender",
        "undisclosed": "I prefer not to say",
    },
    required=False,
)


def pages(design: Design, trials: Sequence[Trial]) -> list[Page]:
    """Every page between the consent and the completion code, in order."""
    after_each = _items(scale for scale in design.scales if scale.asked == "each")
    at_the_end = _items(scale for scale in design.scales if scale.asked == "end")
    found = [Page("background", (_EXPERTISE, _PROFESSIONAL))]
    for position, trial in enumerate(trials):
        found.append(Page("rate", (_RATING, *after_each, *_checks(design, position)), trial))
        if prediction := design.stimuli[trial.situation].prediction:
            question = "Which move do you think the robot will choose here?"
            guess = Field("prediction", question, "choice", prediction.options)
            found.append(Page("predict", (guess,), trial))
    if at_the_end:
        found.append(Page("scales", at_the_end))
    return [*found, Page("about", (_age(design.youngest), _GENDER))]


def checks_failed(design: Design, answers: Mapping[str, Value]) -> int:
    """How many attention checks are wrong among a participant's answers, by field."""
    return sum(
        str(answers.get(_check_name(number), check.answer)) != check.answer
        for number, check in enumerate(design.attention, 1)
    )


def _check_name(number: int) -> str:
    return f"check_{number}"


def _checks(design: Design, position: int) -> Iterator[Field]:
    """The attention checks on this rating page. They are spread evenly over the pages."""
    for number, check in enumerate(design.attention, 1):
        if number * len(design.stimuli) // (len(design.attention) + 1) == position:
            name, options = _check_name(number), {option: option for option in check.options}
            if options:
                yield Field(name, check.question, "choice", options)
            else:
                yield Field(name, check.question, "scale", _RATING.options)


def _age(least: int) -> Field:
    hint = (
        f"This study is for people aged {least} or over. If you are younger, please stop here and "
        "ask the researcher to erase your answers."
    )
    question, ages = "How old are you, in years?", _numbers(least, 120)
    return Field("age", question, "number", ages, required=False, hint=hint if least > 1 else None)


def _items(scales: Iterable[Scale]) -> tuple[Field, ...]:
    return tuple(
        Field(column, item, "scale", _numbers(1, scale.points), (scale.low, scale.high))
        for scale in scales
        for column, item in zip(scale.columns(), scale.items, strict=True)
    )
