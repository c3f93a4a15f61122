"""The survey results that the paper printed."""

from dataclasses import dataclass
from functools import cache

import msgspec
from ruamel.yaml import YAML

from bot.study.design.frozen import Form
from policies.folders import DATA

CITATION = (
    'Cruz, Young, Dazeley and Vamplew, "Evaluating Human-like Explanations for Robot Actions in '
    'Reinforcement Learning Scenarios", IROS 2022, arXiv 2207.03214'
)


@dataclass(frozen=True)
class Moments:
    mean: float
    sd: float


@dataclass(frozen=True)
class PrintedTest:
    t: float
    p: float
    n: int  # Implied by t and p.


@dataclass(frozen=True)
class PrintedSituation:
    form: Form
    tests: dict[str, PrintedTest]  # By style.


@dataclass(frozen=True)
class Published:
    recruited: int
    included: int
    professional: int
    expertise: Moments
    age: Moments
    people: dict[str, int]
    groups: dict[str, dict[str, dict[str, Moments]]]  # By group, style, and form or `all`.
    situations: dict[str, PrintedSituation]


@cache
def published() -> Published:
    return msgspec.convert(YAML(typ="safe").load(DATA / "study" / "published.yml"), Published)
