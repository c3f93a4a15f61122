"""The paper's analysis and the tests that it lacks, as one record. Its fields are the JSON's."""

import re
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from bot.study.analysis.contrasts import contrasts, styles_in
from bot.study.analysis.published import published
from bot.study.analysis.ratings import Ratings
from bot.study.analysis.statistics import (
    FEWEST,
    Comparison,
    Mask,
    Numbers,
    Summary,
    against_midpoint,
    compare,
    compare_spread,
    cronbach,
    describe,
    holm,
    with_effect_interval,
)
from bot.study.collect.export import CHECKS_FAILED
from bot.study.design.frozen import FORMS

FORMAT = 1
MIN_MINUTES = 5.0  # The paper's.


@dataclass(frozen=True)
class Group:
    people: int
    styles: dict[str, dict[str, Summary]]  # By style, then by form or `all`.


@dataclass(frozen=True)
class Measure:
    """A scale's score, or the share of right predictions. Summaries are of each person's mean."""

    overall: Summary
    styles: dict[str, Summary]
    tests: dict[str, Comparison]
    alpha: float | None = None
    chance: float | None = None  # The share that guessing would get right.


@dataclass(frozen=True)
class Analysis:
    simulated: bool
    participants: int
    included: int
    excluded: dict[str, int]  # People, by reason.
    min_minutes: float
    untimed: int  # People who are included although their time is missing.
    blank_ratings: int
    people: dict[str, Summary]
    styles: dict[str, Summary]  # Of ratings.
    styles_by_person: dict[str, Summary]  # Of each person's mean, which is what the tests use.
    situations: dict[str, dict[str, Summary]]
    groups: dict[str, Group]
    tests: dict[str, Comparison]
    situation_tests: dict[str, dict[str, Comparison]]  # `difference` and `spread`.
    scales: dict[str, Measure]
    comprehension: Measure | None
    scale: tuple[float, float]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    format: int = FORMAT


@dataclass(frozen=True)
class Findings:
    analysis: Analysis
    ratings: Ratings  # Those that were included.
    labels: dict[str, str]  # For `analysis.tests`.


def analyze(
    given: Ratings,
    min_minutes: float = MIN_MINUTES,
    *,
    unfinished: bool = False,
    failed_checks: int = 0,
) -> Findings:
    blank = np.isnan(given.rating)
    rated = given.where(~blank)
    ended = rated if unfinished else rated.where(rated.finished)
    unhurried = ended.where(~(ended.seconds < min_minutes * 60))
    failed = unhurried.extras.get(CHECKS_FAILED, np.zeros(len(unhurried.rating)))
    ratings = unhurried.where(~(failed > failed_checks))
    checked, timed = CHECKS_FAILED in given.extras, "seconds" not in given.lacks
    styles = styles_in(rated)
    printed = list(published().situations)
    names = sorted(  # The paper's come in its order, and others as they first appear.
        dict.fromkeys(map(str, rated.situation)),
        key=lambda name: printed.index(name) if name in printed else len(printed),
    )
    table = holm(
        {
            (name, style): against_midpoint(
                ratings.rating[(ratings.situation == name) & (ratings.style == style)],
                ratings.midpoint,
            )
            for name in names
            for style in styles
        }
    )
    main = contrasts(ratings, styles)
    about = {"expertise": ratings.expertise, "minutes": ratings.seconds / 60} | {
        name: ratings.extras[name] for name in ("professional", "age") if name in ratings.extras
    }
    analysis = Analysis(
        simulated=given.simulated,
        participants=given.people,
        included=ratings.people,
        excluded={
            "unfinished": given.people - ended.people,
            "too_fast": ended.people - unhurried.people,
            **({"inattentive": unhurried.people - ratings.people} if checked else {}),
        },
        min_minutes=min_minutes if timed else 0,
        untimed=ratings.where(np.isnan(ratings.seconds)).people,
        blank_ratings=int(blank.sum()),
        people={name: describe(ratings.per_person(column)) for name, column in about.items()},
        styles={style: describe(ratings.rating[ratings.style == style]) for style in styles},
        styles_by_person={
            s: _of_people(ratings, ratings.rating, ratings.style == s) for s in styles
        },
        situations={name: {style: table[name, style] for style in styles} for name in names},
        groups={
            name: _group(ratings.where(ratings.group(name)), styles) for name in ratings.groups
        },
        tests=_family({contrast.key: contrast.result for contrast in main}),
        situation_tests=_by_situation(ratings, names, styles) if styles[1:] else {},
        scales={
            column.removeprefix("scale_"): _scale(ratings, column, styles)
            for column in ratings.extras
            if column.startswith("scale_")
        },
        comprehension=_comprehension(ratings, styles),
        scale=given.scale,
        warnings=given.warnings,
        notes=given.notes,
    )
    return Findings(analysis, ratings, {contrast.key: contrast.label for contrast in main})


def _family(tests: dict[str, Comparison]) -> dict[str, Comparison]:
    return {key: with_effect_interval(test) for key, test in holm(tests).items()}


def _group(ratings: Ratings, styles: list[str]) -> Group:
    def by_form(rows: Mask) -> dict[str, Summary]:
        each = {form: describe(ratings.rating[rows & (ratings.form == form)]) for form in FORMS}
        return {"all": describe(ratings.rating[rows]), **each}

    return Group(ratings.people, {style: by_form(ratings.style == style) for style in styles})


def _by_situation(
    ratings: Ratings, names: list[str], styles: list[str]
) -> dict[str, dict[str, Comparison]]:
    sides = {
        name: [(ratings.situation == name) & (ratings.style == style) for style in styles[:2]]
        for name in names
    }
    families = {
        kind: _family({name: test(ratings.person, ratings.rating, *sides[name]) for name in names})
        for kind, test in (("difference", compare), ("spread", compare_spread))
    }
    return {name: {kind: family[name] for kind, family in families.items()} for name in names}


def _of_people(ratings: Ratings, values: Numbers, rows: Mask) -> Summary:
    return describe(ratings.means(values, rows))


def _measure(ratings: Ratings, values: Numbers, styles: list[str]) -> Measure:
    rows = {style: ratings.style == style for style in styles}
    tests = {
        f"{a}_vs_{b}": compare(ratings.person, values, rows[a], rows[b])
        for a, b in combinations(styles, 2)
    }
    by_style = {style: _of_people(ratings, values, rows[style]) for style in styles}
    return Measure(_of_people(ratings, values, np.isfinite(values)), by_style, _family(tests))


def _scale(ratings: Ratings, column: str, styles: list[str]) -> Measure:
    measure = _measure(ratings, ratings.extras[column], styles)
    item = re.compile(rf"item_{column.removeprefix('scale_')}_\d+r?")
    # Alpha ignores shifts, so negating an item reverses it without the scale's end points.
    items = [
        -values if name.endswith("r") else values
        for name, values in ratings.extras.items()
        if item.fullmatch(name)
    ]
    if not items or measure.overall.n < FEWEST:
        return measure
    table = np.column_stack(items)
    return replace(measure, alpha=cronbach(table[~np.isnan(table).any(axis=1)]))


def _comprehension(ratings: Ratings, styles: list[str]) -> Measure | None:
    if "prediction_correct" not in ratings.extras:
        return None
    measure = _measure(ratings, ratings.extras["prediction_correct"], styles)
    chances = ratings.extras.get("prediction_chance", np.empty(0))
    return replace(measure, chance=describe(chances[~np.isnan(chances)]).mean)
