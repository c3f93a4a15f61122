"""A protocol file: what a study shows and asks. See docs/study.md for its keys."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import msgspec

from bot.study.design.frozen import CONDITIONS, Assignment, Condition, Scale
from policies.core.chance import ESTIMATOR_NAMES, EstimatorName
from policies.core.episode import Action, State
from policies.errors import UserError, unknown
from policies.files.sheet import fold
from policies.files.yaml import Node, read_yaml
from policies.folders import DATA

SHIPPED = ("paper", "extended")
_NAME = re.compile(r"[^\W_][\w,.-]{0,59}")
_SCALE_NAME = re.compile(r"[a-z]+(_[a-z]+)*")  # No digits: item numbers follow it in columns.
_KEYS = ("title", "consent", "contact", "conditions", "assignment", "comprehension", "scales")
_SITUATION_KEYS = ("start", "earlier", "action", "foil", "seed", "predict_at", "pictures")


@dataclass(frozen=True)
class Situation:
    name: str
    printed: bool = False  # One of the paper's eight, with the figures that it printed.
    start: State | None = None
    earlier: tuple[Action, ...] = ()  # Moves that lead from the start to the moment shown.
    action: Action | None = None  # None takes the agent's first choice.
    foil: Action | None = None  # With one, the question is counterfactual.
    seed: int = 0
    predict_at: State | None = None
    pictures: tuple[str, ...] = ()  # Files for before and after, in place of the drawings.


@dataclass(frozen=True)
class Section:
    scenario: str
    title: str | None
    introduction: str | None
    estimator: EstimatorName
    situations: tuple[Situation, ...]


@dataclass(frozen=True)
class Protocol:
    title: str
    consent: str
    contact: str | None
    conditions: tuple[Condition, ...]
    assignment: Assignment
    comprehension: bool
    scales: tuple[Scale, ...]
    sections: tuple[Section, ...]

    def canonical(self) -> str:
        """The same for two files that differ only in comments and layout."""
        return msgspec.json.encode(self).decode()


@dataclass(frozen=True)
class ProtocolFile:
    path: Path
    protocol: Protocol
    # Where each was typed, for the faults that show only once the robot is loaded.
    scenarios: list[Node]
    situations: dict[str, Node]


def protocol_path(name_or_path: str) -> Path:
    if name_or_path in SHIPPED:
        return DATA / "study" / f"{name_or_path}.yml"
    path = Path(name_or_path).expanduser()
    if path.exists() or path.suffix or len(path.parts) > 1:
        return path
    raise UserError(f"{unknown('protocol', name_or_path, SHIPPED)} Or give a file's path.")


def read_protocol(path: Path) -> ProtocolFile:
    file = read_yaml(path).fields(("scenarios",), _KEYS)
    if not {"title", "consent"} <= file.keys():
        paper = read_yaml(protocol_path("paper")).mapping()
        file = {key: paper[key] for key in ("title", "consent")} | file
    scenarios: list[Node] = []
    situations: dict[str, Node] = {}
    sections = tuple(_section(node, scenarios, situations) for node in _some(file["scenarios"]))
    protocol = Protocol(
        title=file["title"].text(),
        consent=file["consent"].text(),
        contact=_text(file, "contact"),
        conditions=_conditions(file["conditions"]) if "conditions" in file else CONDITIONS[:2],
        assignment=(
            file["assignment"].choice("assignment", get_args(Assignment))
            if "assignment" in file
            else "independent"
        ),
        comprehension="comprehension" in file and file["comprehension"].flag(),
        scales=_scales(file["scales"]) if "scales" in file else (),
        sections=sections,
    )
    return ProtocolFile(path, protocol, scenarios, situations)


def _text(fields: dict[str, Node], key: str) -> str | None:
    return fields[key].text() if key in fields else None


def _texts(fields: dict[str, Node], key: str) -> tuple[str, ...]:
    return tuple(item.text() for item in fields[key].items()) if key in fields else ()


def _some(node: Node) -> tuple[Node, ...]:
    if not node.items():
        raise node.error("This list is empty. Give at least one entry.")
    return node.items()


def _conditions(node: Node) -> tuple[Condition, ...]:
    named = [item.choice("condition", CONDITIONS) for item in _some(node)]
    if len(set(named)) < len(named):
        raise node.error("A condition is listed twice. List each once.")
    return tuple(condition for condition in CONDITIONS if condition in named)


def _section(node: Node, scenarios: list[Node], places: dict[str, Node]) -> Section:
    fields = node.fields(("scenario", "situations"), ("title", "introduction", "estimator"))
    scenarios.append(fields["scenario"])
    situations = []
    for entry in _some(fields["situations"]):
        situation = _situation(entry)
        for name, first in places.items():
            if name.casefold() == situation.name.casefold():
                raise entry.error(
                    f"Line {first.line} has a situation called {name!r} too. Rename one."
                )
        places[situation.name] = entry
        situations.append(situation)
    return Section(
        fields["scenario"].text(),
        _text(fields, "title"),
        _text(fields, "introduction"),
        fields["estimator"].choice("estimator", ESTIMATOR_NAMES)
        if "estimator" in fields
        else "verified",
        tuple(situations),
    )


def _situation(node: Node) -> Situation:
    fields = node.fields((), ("name", "paper", *_SITUATION_KEYS))
    predict_at, pictures = _text(fields, "predict_at"), _texts(fields, "pictures")
    if len(pictures) not in (0, 2):
        raise fields["pictures"].error("Give two files, as in [before.jpg, after.jpg].")
    if "paper" in fields:
        if extra := sorted(fields.keys() - {"paper", "predict_at", "pictures"}):
            raise node.error(f"The paper fixes this situation. Remove `{extra[0]}`, or `paper`.")
        return Situation(fields["paper"].text(), True, predict_at=predict_at, pictures=pictures)
    if "name" not in fields:
        raise node.error("Give this situation a `name`, or take one of the paper's with `paper`.")
    if not _NAME.fullmatch(fields["name"].text()):
        raise fields["name"].error("A name is up to 60 letters, digits and hyphens, with no space.")
    return Situation(
        fields["name"].text(),
        start=_text(fields, "start"),
        earlier=_texts(fields, "earlier"),
        action=_text(fields, "action"),
        foil=_text(fields, "foil"),
        seed=fields["seed"].integer(0, 2**31 - 1) if "seed" in fields else 0,
        predict_at=predict_at,
        pictures=pictures,
    )


def _scales(node: Node) -> tuple[Scale, ...]:
    scales: dict[str, Scale] = {}
    for typed, entry in node.mapping().items():
        name = re.sub("[ -]", "_", typed.casefold())
        if not _SCALE_NAME.fullmatch(name) or fold(name) in scales:
            raise entry.error("A scale needs a name of its own, in the letters a to z.")
        fields = entry.fields(("items",), ("points", "low", "high", "asked"))
        items = _some(fields["items"])
        scales[fold(name)] = Scale(
            name,
            tuple(map(_item, items)),
            reversed=tuple(number for number, item in enumerate(items, 1) if item.is_mapping),
            points=fields["points"].integer(2, 11) if "points" in fields else Scale.points,
            low=_text(fields, "low") or Scale.low,
            high=_text(fields, "high") or Scale.high,
            asked=fields["asked"].choice("time", ("each", "end")) if "asked" in fields else "each",
        )
    return tuple(scales.values())


def _item(node: Node) -> str:
    if not node.is_mapping:
        return node.text()
    if list(map(str.casefold, node.mapping())) != ["reversed"]:
        raise node.error("An item is text, or `reversed: text`. Put text with a colon in quotes.")
    return node.fields(("reversed",))["reversed"].text()
