"""A protocol file: what a study shows and asks. See docs/study.md for its keys."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from bot.study.design.frozen import (
    ADULT,
    CONDITIONS,
    HIGHEST,
    LOWEST,
    Assignment,
    Check,
    Condition,
    Scale,
)
from policies.core.chance import EstimatorName
from policies.core.episode import Action, State
from policies.errors import UserError, unknown
from policies.files import sections
from policies.files.sections import convert, given_keys
from policies.files.sheet import fold
from policies.files.yaml import Node, read_yaml
from policies.folders import DATA
from policies.scenarios.loader import shipped

SHIPPED = ("paper", "extended")
_REWORDED_CONSENT = ("Mechanical Turk or Prolific", "a recruiting site")
_NAME = re.compile(r"[^\W_][\w,.-]{0,59}")
_SCALE_NAME = re.compile(r"[a-z]+(_[a-z]+)*")  # No digits: item numbers follow it in columns.


class Situation(sections.Section):
    name: str
    printed: bool = False  # One of the paper's eight. A file names it by `paper`, not `name`.
    start: State | None = None
    earlier: tuple[Action, ...] = ()  # Moves that lead from the start to the moment shown.
    action: Action | None = None  # None takes the agent's first choice.
    foil: Action | None = None  # With one, the question is counterfactual.
    seed: Annotated[int, Meta(ge=0, le=2**31 - 1)] = 0
    predict_at: State | None = None
    pictures: tuple[str, ...] = ()  # Files for before and after, in place of the drawings.
    reason: str | None = None  # Follows "because" in the state and mixed conditions.


def _situations(node: Node) -> tuple[Situation, ...]:
    return tuple(map(_situation, _some(node)))


def _situation(node: Node) -> Situation:
    keys = given_keys(node, ["name", "paper", *Situation.__struct_fields__[2:]])
    if paper := keys.pop("paper", None):
        if extra := sorted(keys.keys() - {"predict_at", "pictures"}):
            raise node.error(f"The paper fixes this situation. Remove `{extra[0]}`, or `paper`.")
        keys["name"] = paper
    elif "name" not in keys:
        raise node.error("Give this situation a `name`, or take one of the paper's with `paper`.")
    elif not _NAME.fullmatch(keys["name"].text()):
        raise keys["name"].error("A name is up to 60 letters, digits and hyphens, with no space.")
    situation = convert(replace(node, value=keys), Situation)
    if len(situation.pictures) not in (0, 2):
        raise keys["pictures"].error("Give two files, as in [before.jpg, after.jpg].")
    situation.printed = paper is not None
    return situation


class Section(sections.Section, kw_only=True):
    scenario: str
    title: str | None = None
    introduction: str | None = None
    estimator: EstimatorName = "verified"
    situations: Annotated[tuple[Situation, ...], _situations]


def _sections(node: Node) -> tuple[Section, ...]:
    listed = tuple(convert(entry, Section) for entry in _some(node))
    seen: dict[str, Situation] = {}
    for situation in (situation for section in listed for situation in section.situations):
        if (first := seen.setdefault(situation.name.casefold(), situation)) is not situation:
            raise situation.at().error(
                f"Line {first.at().line} has a situation called {first.name!r} too. Rename one."
            )
    return listed


def _conditions(node: Node) -> tuple[Condition, ...]:
    named = [item.choice("condition", CONDITIONS) for item in _some(node)]
    if len(set(named)) < len(named):
        raise node.error("A condition is listed twice. List each once.")
    return tuple(condition for condition in CONDITIONS if condition in named)


def _items(node: Node) -> tuple[tuple[str, bool], ...]:
    """Each item's text, and whether it is reversed."""
    items = []
    for item in _some(node):
        keyed = item.value if isinstance(item.value, dict) else None
        if keyed is not None and list(map(str.casefold, keyed)) != ["reversed"]:
            raise item.error(
                "An item is text, or `reversed: text`. Put text with a colon in quotes."
            )
        items.append(((next(iter(keyed.values())) if keyed else item).text(), bool(keyed)))
    return tuple(items)


class _ScaleEntry(sections.Section):
    items: Annotated[tuple[tuple[str, bool], ...], _items]
    points: Annotated[int, Meta(ge=2, le=11)] = Scale.points
    low: str = Scale.low
    high: str = Scale.high
    asked: Annotated[Literal["each", "end"], Meta(title="time")] = Scale.asked


def _scales(node: Node) -> tuple[Scale, ...]:
    scales: dict[str, Scale] = {}
    for typed, entry in node.mapping().items():
        name = re.sub("[ -]", "_", typed.casefold())
        if not _SCALE_NAME.fullmatch(name) or fold(name) in scales:
            raise entry.error("A scale needs a name of its own, in the letters a to z.")
        keys = msgspec.structs.asdict(convert(entry, _ScaleEntry))
        texts, flags = zip(*keys.pop("items"), strict=True)
        numbers = tuple(number for number, flag in enumerate(flags, 1) if flag)
        scales[fold(name)] = Scale(name, texts, numbers, **keys)
    return tuple(scales.values())


class _CheckEntry(sections.Section):
    question: str
    answer: str
    options: tuple[str, ...] = ()


def _checks(node: Node) -> tuple[Check, ...]:
    checks = []
    for entry in (convert(item, _CheckEntry) for item in _some(node)):
        if len(entry.options) == 1 or len(set(entry.options)) < len(entry.options):
            raise entry.at("options").error("Give two or more options, all different.")
        possible = entry.options or [str(point) for point in range(LOWEST, HIGHEST + 1)]
        answer = entry.at("answer").choice("option", possible)
        checks.append(Check(entry.question, answer, entry.options))
    return tuple(checks)


def _as_in_the_paper(key: str) -> str:
    return read_yaml(protocol_path("paper")).mapping()[key].text()


class Protocol(sections.Section, kw_only=True):
    """The whole file."""

    title: str = field(default_factory=lambda: _as_in_the_paper("title"))
    consent: str = field(default_factory=lambda: _as_in_the_paper("consent"))
    contact: str | None = None
    conditions: Annotated[tuple[Condition, ...], _conditions] = CONDITIONS[:2]
    assignment: Assignment = "independent"
    comprehension: bool = False
    scales: Annotated[tuple[Scale, ...], _scales] = ()
    scenarios: Annotated[tuple[Section, ...], _sections] = field(name="sections")
    attention: Annotated[tuple[Check, ...], _checks] = ()
    minimum_age: Annotated[int, Meta(ge=1, le=120)] = ADULT

    def canonical(self) -> str:
        """JSON that is the same for two files that differ only in comments and layout."""
        return msgspec.json.encode(self).decode()

    def matches(self, stored: str) -> bool:
        """Whether a study that stored this JSON, under any version, was made from this protocol.

        So the names of the fields here must not change, and a new one needs its default below.
        """
        then = {"attention": [], "minimum_age": ADULT, "sections": []} | json.loads(stored)
        for section in then["sections"]:
            section["situations"] = [{"reason": None} | each for each in section["situations"]]
        if "minimum_age" not in json.loads(stored):  # The default consent of version 0.1.0.
            reworded = then.get("consent", "").replace(*_REWORDED_CONSENT)
            then["consent"] = self.consent if reworded == self.consent else then.get("consent")
        return bool(then == json.loads(self.canonical()))


@dataclass(frozen=True)
class ProtocolFile:
    path: Path
    protocol: Protocol

    def scenario(self, section: Section) -> str:
        """A scenario's file lies relative to the protocol. A bare word is a shipped one's name."""
        named = section.scenario
        path = self.path.parent / Path(named).expanduser()
        return str(path) if named not in shipped() and (path.suffix or path.is_file()) else named


def protocol_path(name_or_path: str, studies: Iterable[str] = ()) -> Path:
    """A protocol's file. `studies` are other names to offer if there is none."""
    if name_or_path in SHIPPED:
        return DATA / "study" / f"{name_or_path}.yml"
    path = Path(name_or_path).expanduser()
    if path.exists() or path.suffix or len(path.parts) > 1:
        return path
    known = dict.fromkeys((*SHIPPED, *studies))
    raise UserError(f"{unknown('protocol or study', name_or_path, known)} Or give a file's path.")


def read_protocol(path: Path) -> ProtocolFile:
    return ProtocolFile(path, convert(read_yaml(path), Protocol))


def _some(node: Node) -> tuple[Node, ...]:
    if not node.items():
        raise node.error("This list is empty. Give at least one entry.")
    return node.items()
