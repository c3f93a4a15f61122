"""One self-contained HTML page, with the paper's figures beside the user's."""

from dataclasses import dataclass

from bot.study.analysis import plots, wording
from bot.study.analysis.findings import Findings
from bot.study.analysis.published import CITATION, Moments, published
from bot.study.analysis.ratings import GROUPS
from bot.study.analysis.statistics import ALPHA, Mask
from bot.study.collect.files import GENERATOR
from bot.study.design.frozen import FORMS, Design
from bot.study.templating import TEMPLATES


@dataclass(frozen=True)
class Panel:
    caption: str
    image: str
    description: str  # For those who cannot see it.


def report(findings: Findings, design: Design | None, source: str) -> str:
    analysis, ratings = findings.analysis, findings.ratings
    styles = list(analysis.styles)

    def printed(group: str, style: str, form: str) -> Moments | None:
        return published().groups[group].get(style, {}).get(form)

    def panel(caption: str, boxes: dict[str, tuple[Mask, str, Moments | None]]) -> Panel:
        samples = {
            label: (ratings.rating[rows], plots.COLOURS[style], moments)
            for label, (rows, style, moments) in boxes.items()
        }
        means = ", ".join(
            f"{label} {values.mean():.2f}" for label, (values, *_) in samples.items() if len(values)
        )
        description = f"Box plot. Mean ratings: {means or 'none'}."
        return Panel(caption, plots.boxes(samples, simulated=analysis.simulated), description)

    def by_style(caption: str, rows: Mask, group: str | None = None) -> Panel:
        boxes = {
            s: (rows & (ratings.style == s), s, printed(group, s, "all") if group else None)
            for s in styles
        }
        return panel(caption, boxes)

    def by_form(group: str, style: str) -> Panel:
        rows = ratings.group(group) & (ratings.style == style)
        boxes = {f: (rows & (ratings.form == f), style, printed(group, style, f)) for f in FORMS}
        return panel(f"{group.capitalize()}, {style}", boxes)

    expertise = ratings.per_person(ratings.expertise)
    return TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        labels=findings.labels,
        styles=styles,
        whose="Simulated" if analysis.simulated else "Yours",
        design=design,
        source=source,
        paper=published(),
        printed=printed,
        levels=GROUPS,
        alpha=ALPHA,
        citation=CITATION,
        generator=GENERATOR,
        say=wording,
        expertise=plots.expertise_bars(expertise, simulated=analysis.simulated),
        situation_panels=[by_style(s, ratings.situation == s) for s in analysis.situations],
        group_panels=[by_style(g.capitalize(), ratings.group(g), g) for g in GROUPS],
        form_panels=[by_form(group, style) for group in GROUPS for style in styles],
    )
