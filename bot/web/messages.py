"""The JSON bodies of requests to the server, and of its answers."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

import msgspec
from sanic import response
from sanic.response import HTTPResponse

from actions.question import Preferences, Question, Style
from bot.web.guards import Refusal
from policies.core.chance import EstimatorName

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=128, pattern=r"^[^\x00-\x1f\x7f]*\Z")]
Whole = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
_JSON = msgspec.json.Encoder(enc_hook=str)  # Pictures are a subclass of str.
Shape = TypeVar("Shape", bound="Visit")


class Button(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A button or a switch. Exactly one field is given."""

    do: Literal["step", "reset"] | None = None
    scenario: Name | None = None
    style: Style | None = None
    estimator: EstimatorName | None = None

    def __post_init__(self) -> None:
        if sum(value is not None for value in msgspec.structs.astuple(self)) != 1:
            raise ValueError("Expected one of do, scenario, style and estimator")

    def question(self, style: Style | None) -> Question:
        """Asking for an estimator in words ends the technical `style`. A switch must leave it."""
        if self.do:
            return Question(self.do)
        kept = style if style == "technical" else None
        wanted = Preferences(self.style or kept, estimator=self.estimator)
        return Question("style", preferences=wanted)

    @property
    def label(self) -> str:
        """What the transcript shows in place of words."""
        if self.do:
            return {"step": "Step", "reset": "Restart"}[self.do]
        name, value = next((k, v) for k, v in msgspec.structs.asdict(self).items() if v)
        return f"{name.capitalize()}: {value}"


@dataclass(frozen=True)
class LiveMoment:
    """A point in one of a live robot's runs."""

    episode: Name | Whole
    move: Annotated[int, msgspec.Meta(ge=0, le=2**31)] | None = None  # None is its latest.


@dataclass(frozen=True)
class Metadata:
    """Other keys are ignored: Rasa's clients send what they like here."""

    request_id: Name | None = None
    press: Button | None = None
    view: bool = False
    spoken: bool = False  # The words were heard, so a real robot confirms a move first.
    live: LiveMoment | None = None  # What the visitor was looking at.


@dataclass(frozen=True)
class Visit:
    sender: Name | Whole


@dataclass(frozen=True)
class MapVisit(Visit):
    live: LiveMoment | None = None


@dataclass(frozen=True)
class Message(Visit):
    message: str | None = None
    metadata: Metadata | None = None

    def __post_init__(self) -> None:
        if (self.message is None) == (self.extras.press is None):
            raise ValueError("Expected either `message` or `metadata.press`")

    @property
    def extras(self) -> Metadata:
        return self.metadata or Metadata()


def as_json(body: object, status: int = 200) -> HTTPResponse:
    return response.raw(_JSON.encode(body), status, content_type="application/json")


def read(body: bytes, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        example = ', "message": "why did you do that?"' if shape is Message else ""
        raise Refusal(400, f'{error}. Send JSON such as {{"sender": "my-id"{example}}}.') from error
