"""An analysis in words and rounded figures, for the report and the terminal alike."""

from bot.study.analysis.findings import Analysis
from bot.study.analysis.published import Moments
from bot.study.analysis.statistics import Comparison, Summary, rejects

SIMULATED_NOTICE = (
    "Simulated data. Nobody gave these ratings: they were drawn from the paper's means and SDs, "
    "for rehearsal. Nothing here is a finding."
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
    if analysis.untimed:
        text += f" Kept {analysis.untimed:,} whose time is missing."
    if analysis.blank_ratings:
        text += f" Left out {_count(analysis.blank_ratings, 'row')} with no rating."
    if analysis.included * 2 < analysis.participants:
        text += " That is most of them: see --min-minutes and --unfinished."
    return text


def headlines(analysis: Analysis) -> list[str]:
    """The main comparison and its spread. For simulated data, never in the words of a finding."""
    a, b = list(analysis.styles)[:2]
    main, spread = analysis.tests[f"{a}_vs_{b}"], analysis.tests[f"{a}_vs_{b}/spread"]
    if main.untested:
        return [f"{a.capitalize()} against {b}: {main.untested}."]
    if analysis.simulated:
        return [f"In this simulation, {a} minus {b} comes to {_evidence(main)}."]
    higher, lower = (a, b) if (main.difference or 0) > 0 else (b, a)
    verdict = (
        f"{higher.capitalize()} explanations were rated higher than {lower} ones"
        if rejects(main.p_holm)
        else f"These ratings show no clear difference between {a} and {b} explanations"
    )
    lines = [f"{verdict}: {a} minus {b} is {_evidence(main)}."]
    if not spread.untested:
        steadier = a if (spread.difference or 0) < 0 else b
        verdict = (
            f"Ratings of {steadier} explanations varied less"
            if rejects(spread.p_holm)
            else "There is no clear difference in how much the ratings varied"
        )
        sds = (
            f"SD {rounded(analysis.styles[a].sd)} for {a}, {rounded(analysis.styles[b].sd)} for {b}"
        )
        lines.append(f"{verdict} ({sds}; corrected p {_equals(spread.p_holm)}).")
    return lines


def _equals(p: float | None) -> str:
    text = p_value(p)
    return text.replace("<", "< ") if "<" in text else f"= {text}"


def _evidence(test: Comparison) -> str:
    return (
        f"{rounded(test.difference)} points, 95% interval {span(test.interval)}, "
        f"d = {rounded(test.d)}, corrected p {_equals(test.p_holm)}"
    )
