"""Made-up ratings with the paper's group means and SDs, for rehearsal and for sample sizes."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import optimize, special

from bot.study.analysis.contrasts import contrasts
from bot.study.analysis.findings import MIN_MINUTES
from bot.study.analysis.layout import SIMULATED
from bot.study.analysis.published import published
from bot.study.analysis.ratings import GROUPS, Ratings
from bot.study.analysis.statistics import Numbers, holm, rejects
from bot.study.collect.export import CORE, Table
from bot.study.design.frozen import FORMS, HIGHEST, LOWEST
from policies.progress import Progress, silently

_STYLES = ["human", "technical"]
_POINTS = np.arange(LOWEST, HIGHEST + 1)
_CUT = int(MIN_MINUTES * 60)


@dataclass(frozen=True)
class Assumptions:
    effect: float = 1.0  # The share of the paper's gap between the styles. 0 leaves none.
    correlation: float = 0.3  # Between one person's ratings, within a group. The paper gives none.


@dataclass(frozen=True)
class Power:
    """The share of simulated studies in which a test rejects at 5%."""

    label: str
    alone: dict[int, float]  # By the number of participants recruited.
    holm: dict[int, float]


def simulate(people: int, assumptions: Assumptions, random: np.random.Generator) -> Ratings:
    paper = published()
    situations = np.array(list(paper.situations))
    forms = np.array([FORMS.index(situation.form) for situation in paper.situations.values()])
    expertise = random.choice(_POINTS, people, p=_expertise_shares())
    hurried = random.random(people) > paper.included / paper.recruited
    # The paper: a fifth took under five minutes, and the rest 12, give or take 5.
    seconds = np.where(
        hurried, random.integers(60, _CUT, people), random.integers(7 * 60, 17 * 60, people)
    )
    person = np.repeat(np.arange(people), len(situations))
    situation = np.tile(np.arange(len(situations)), people)
    style = random.integers(len(_STYLES), size=len(person))

    # A Gaussian copula makes some people generous and others strict, and keeps every mean and SD.
    shared = assumptions.correlation
    leaning = np.sqrt(shared) * random.normal(size=people)[person]
    rank = special.ndtr(leaning + np.sqrt(1 - shared) * random.normal(size=len(person)))
    human, technical = _cumulative_shares()
    shares = np.stack([human, human + assumptions.effect * (technical - human)])
    steps = shares[style, expertise[person], forms[situation], :-1]
    return Ratings(
        person=person,
        expertise=expertise[person].astype(float),
        seconds=seconds[person].astype(float),
        finished=np.ones(len(person), bool),
        situation=situations[situation],
        style=np.array(_STYLES)[style],
        form=np.array(FORMS)[forms[situation]],
        rating=(rank[:, None] > steps).sum(axis=1).astype(float),
        simulated=True,
        printed=frozenset(paper.situations),
    )


def as_table(ratings: Ratings) -> Table:
    """The ratings as a table, marked as simulated in a column and in each participant's name."""
    rows = [
        {
            "participant": f"{SIMULATED}-{person + 1:04}",
            **{name: int(getattr(ratings, name)[i]) for name in ("expertise", "seconds", "rating")},
            **{name: getattr(ratings, name)[i] for name in ("situation", "style", "form")},
            SIMULATED: "yes",
        }
        for i, person in enumerate(ratings.person)
    ]
    return [*CORE, SIMULATED], rows


def power(
    sizes: list[int],
    runs: int,
    assumptions: Assumptions,
    random: np.random.Generator,
    progress: Progress = silently,
) -> dict[str, Power]:
    """Run the report's own comparisons, exclusion included, on many studies of each size."""
    labels: dict[str, str] = {}
    alone: Counter[tuple[str, int]] = Counter()
    corrected: Counter[tuple[str, int]] = Counter()
    for done, size in enumerate(sizes):
        for run in range(runs):
            progress("Simulating studies", (done + run / runs) / len(sizes))
            ratings = simulate(size, assumptions, random)
            found = contrasts(ratings.where(ratings.seconds >= _CUT), _STYLES)
            labels = {contrast.key: contrast.label for contrast in found}
            for key, test in holm({contrast.key: contrast.result for contrast in found}).items():
                alone[key, size] += rejects(test.p)
                corrected[key, size] += rejects(test.p_holm)
    return {
        key: Power(
            label,
            {size: alone[key, size] / runs for size in sizes},
            {size: corrected[key, size] / runs for size in sizes},
        )
        for key, label in labels.items()
    }


def shares_with(mean: float, sd: float) -> Numbers:
    """The distribution on 0 to 10 of greatest entropy that has this mean and SD.

    Rounding and clipping a normal would miss both: 1.38 with an SD of 2.15 would come out near 1.7.
    """
    offsets = np.stack([_POINTS - mean, (_POINTS - mean) ** 2 - sd**2], axis=1)
    best = optimize.minimize(lambda weights: special.logsumexp(offsets @ weights), [0.0, 0.0])
    return special.softmax(offsets @ best.x)


@cache
def _expertise_shares() -> Numbers:
    """The paper's mean and SD give the shape, which is then scaled to its three group sizes."""
    paper = published()
    shares = shares_with(paper.expertise.mean, paper.expertise.sd)
    between = np.ones(len(_POINTS), bool)
    for name, (lowest, highest) in GROUPS.items():
        within = slice(lowest, highest + 1)
        shares[within] *= paper.people[name] / paper.included / shares[within].sum()
        between[within] = False
    shares[between] *= (1 - shares[~between].sum()) / shares[between].sum()
    return shares


@cache
def _cumulative_shares() -> Numbers:
    """By style, expertise, form and rating. Levels 3 to 7 blend the paper's two groups."""
    non_experts, experts = (
        np.array(
            [
                [shares_with(group[style][form].mean, group[style][form].sd) for form in FORMS]
                for style in _STYLES
            ]
        )
        for group in map(published().groups.__getitem__, GROUPS)
    )
    blend = np.interp(_POINTS, [GROUPS["non-experts"][1], GROUPS["experts"][0]], [0, 1])
    return np.stack([non_experts * (1 - w) + experts * w for w in blend], axis=1).cumsum(axis=-1)
