"""An analysis in words and rounded figures, for the report and the terminal alike."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from bot.study.analysis.contrasts import capital
from bot.study.analysis.findings import Analysis, Findings
from bot.study.analysis.published import Moments
from bot.study.analysis.statistics import Comparison, Summary, rejects

SIMULATED_NOTICE = (
    "Simulated data. Nobody gave these ratings: they were drawn from the paper's means and SDs, "
    "for rehearsal. Nothing here is a finding."
)
WHOSE_MEANS = (
    "Tests count each person once, so a difference is one between people's own means, and need "
    "not equal the difference between the means of all ratings."
)
_NONE = "\N{EN DASH}"


def rounded(value: float | None, digits: int = 2) -> str:
    return _NONE if value is None else f"{round(value, digits) + 0.0:.{digits}f}"


def p_value(p: float | None) -> str:
    if p is None:
        return _NONE
    if p < 1e-300:
        return "<1e-300"
    return f"{p:.3f}" if p >= 0.001 else f"{p:.1e}"


def mean_sd(summary: Summary | Moments | None) -> str:
    if summary is None or summary.mean is None:
        return _NONE
    return f"{rounded(summary.mean)} ({rounded(summary.sd)})"


def span(interval: tuple[float, float] | None) -> str:
    return f"[{rounded(interval[0])}, {rounded(interval[1])}]" if interval else _NONE


def _count(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"


def inclusion(analysis: Analysis) -> str:
    excluded, limit = analysis.excluded, analysis.min_minutes
    text = f"Included {analysis.included:,} of {_count(analysis.participants, 'participant')}."
    if limit:
        text += f" Excluded {excluded['too_fast']:,} who took under {_count(limit, 'minute')}."
    if excluded["unfinished"]:
        text += f" Excluded {excluded['unfinished']:,} who did not finish."
    if "inattentive" in excluded:
        text += f" Excluded {excluded['inattentive']:,} who failed attention checks."
    if 0 < analysis.untimed < analysis.included or (analysis.untimed and limit):
        text += f" Kept {analysis.untimed:,} whose time is missing."
    if analysis.blank_ratings:
        text += f" Left out {_count(analysis.blank_ratings, 'row')} with no rating."
    if analysis.included * 2 < analysis.participants:
        text += " That is most of them: see --min-minutes, --unfinished and --failed-checks."
    return text


def headlines(findings: Findings) -> list[str]:
    """Every clear difference, those between conditions first, and then what was not clear.

    Simulated data get their figures, but never the words of a finding.
    """
    analysis = findings.analysis
    styles = list(analysis.styles)
    pairs = {f"{a}_vs_{b}": (a, b) for a, b in combinations(styles, 2)}
    tests = {pair: analysis.tests[key] for key, pair in pairs.items()}
    tested = {pair: test for pair, test in tests.items() if not test.untested}
    untested = [
        f"{capital(a)} against {b}: {t.untested}." for (a, b), t in tests.items() if t.untested
    ]
    if not tests:
        return [f"There is only one condition, {styles[0]}, so none are compared."]
    if analysis.simulated:
        return untested + [
            f"In this simulation, {a} minus {b} comes to {rounded(t.difference)} points "
            f"{_evidence(t)}."
            for (a, b), t in tested.items()
        ]
    lines = [
        f"{capital(higher)} explanations were rated higher than {lower} ones, by "
        f"{rounded(test.difference)} points {_evidence(test)}."
        for higher, lower, test in _clear(tested)
    ]
    lines += [
        f"These ratings show no clear difference between {a} and {b} explanations: {a} minus {b} "
        f"is {rounded(test.difference)} points {_evidence(test)}."
        for (a, b), test in tested.items()
        if not rejects(test.p_holm)
    ]
    return [*lines, *_measures(analysis, pairs), *_further(findings, pairs), *untested]


def _clear(tests: Mapping[tuple[str, str], Comparison]) -> list[tuple[str, str, Comparison]]:
    """The higher condition, the lower and their test, for each clear pair. The widest is first."""
    found = [
        (a, b, test) if (test.difference or 0) > 0 else (b, a, test.reversed())
        for (a, b), test in tests.items()
        if rejects(test.p_holm)
    ]
    return sorted(found, key=lambda each: -(each[2].difference or 0))


def _measures(analysis: Analysis, pairs: Mapping[str, tuple[str, str]]) -> Iterator[str]:
    measures = {f"the {name} score": scale for name, scale in analysis.scales.items()}
    if analysis.comprehension:
        measures["the share of right predictions"] = analysis.comprehension
    for name, measure in measures.items():
        clear = _clear({pair: measure.tests[key] for key, pair in pairs.items()})
        leads = [
            f"{higher} over {lower} by {rounded(t.difference)} (corrected p {_equals(t.p_holm)})"
            for higher, lower, t in clear
        ]
        if leads:
            yield f"Clear leads in {name}, in people's means: {'; '.join(leads)}."
        elif not all(test.untested for test in measure.tests.values()):
            yield f"There is no clear difference between conditions in {name}."


def _further(findings: Findings, pairs: Mapping[str, tuple[str, str]]) -> Iterator[str]:
    """The clear results among the tests of spread, expertise, form and single situations."""
    analysis = findings.analysis
    a, b = list(analysis.styles)[:2]
    for key, test in analysis.tests.items():
        if key in pairs or not rejects(test.p_holm):
            continue
        if key == f"{a}_vs_{b}/spread":
            steady, other = (a, b) if (test.difference or 0) < 0 else (b, a)
            sds = " against ".join(rounded(analysis.styles[style].sd) for style in (steady, other))
            yield (
                f"Ratings of {steady} explanations varied less than those of {other} ones (SD of "
                f"ratings {sds}; corrected p {_equals(test.p_holm)})."
            )
            continue
        label = findings.labels[key].replace("That gap", f"The lead of {a} over {b}")
        way = "higher" if (test.difference or 0) > 0 else "lower"
        shown = test if way == "higher" else test.reversed()
        yield f"{label}: {way} by {rounded(shown.difference)} points {_evidence(shown)}."
    each = {name: both["difference"] for name, both in analysis.situation_tests.items()}
    for higher, lower, sign in ((a, b, 1), (b, a, -1)) if len(each) > 1 else ():
        if names := [n for n, t in each.items() if rejects(t.p_holm) and sign * (t.t or 0) > 0]:
            yield (
                f"Taken one by one, {higher} was rated higher than {lower} in {len(names)} of "
                f"{len(each)} situations: {', '.join(names)}."
            )


def _equals(p: float | None) -> str:
    text = p_value(p)
    return text.replace("<", "< ") if "<" in text else f"= {text}"


def _evidence(test: Comparison) -> str:
    people = f"{test.n:,} people{', paired' if test.method == 'paired' else ' in two groups'}"
    return (
        f"({people}; 95% interval {span(test.interval)}, d = {rounded(test.d)}, "
        f"corrected p {_equals(test.p_holm)})"
    )
