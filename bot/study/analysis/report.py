"""One self-contained HTML page. The paper's figures stand only beside the paper's stimuli."""

from base64 import b64encode
from collections.abc import Mapping
from functools import partial
from itertools import product
from pathlib import Path

from bot.study.analysis import wording
from bot.study.analysis.contrasts import capital
from bot.study.analysis.findings import Findings
from bot.study.analysis.plots import FORMATS, Plot, colours, plots
from bot.study.analysis.published import CITATION, published
from bot.study.analysis.ratings import GROUPS
from bot.study.analysis.statistics import ALPHA
from bot.study.collect.files import GENERATOR, write_result
from bot.study.design.frozen import Design
from bot.study.templating import TEMPLATES
from policies.errors import UserError


def write(
    findings: Findings, design: Design | None, source: str, page: Path | None, folder: Path | None
) -> None:
    """Write the report, the plots as files, or both."""
    drawn = plots(findings, design)
    if page:
        write_result(page, "--report", lambda: report(findings, design, source, drawn).encode())
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"--plots: cannot make the folder {folder}: {error.strerror}."
            ) from error
        for (name, plot), ending in product(drawn.items(), FORMATS):
            write_result(folder / f"{name}.{ending}", "--plots", partial(plot.saved, ending))


def report(
    findings: Findings, design: Design | None, source: str, drawn: Mapping[str, Plot]
) -> str:
    analysis, ratings = findings.analysis, findings.ratings
    styles = list(analysis.styles)
    return TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        ratings=ratings,
        headlines=wording.headlines(findings),
        labels=findings.labels,
        styles=styles,
        colours=colours(styles),
        whose="Simulated" if analysis.simulated else "Yours",
        design=design,
        source=source,
        paper=published(),
        beside=ratings.is_the_papers,
        levels=GROUPS,
        alpha=ALPHA,
        citation=CITATION,
        generator=GENERATOR,
        say=wording,
        capital=capital,
        plots=drawn,
        address=lambda plot: f"data:image/svg+xml;base64,{b64encode(plot.saved('svg')).decode()}",
    )
