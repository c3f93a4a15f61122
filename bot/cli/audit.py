"""The command that checks the estimators."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import options
from bot.shell.progress import showing_progress
from policies.errors import UserError

app = typer.Typer()

AgentsOption = Annotated[
    int,
    typer.Option(min=1, max=1000, metavar="N", help="Train more from the next seeds, and pool."),
]
StatesOption = Annotated[
    int, typer.Option(min=1, metavar="N", help="How many to examine, where that takes rollouts.")
]
ReportOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the HTML report here.")
]


@app.command()
def audit(
    scenario: options.ScenarioArgument = "island",
    agents: AgentsOption = 1,
    explore: options.ExploreOption = None,
    slip: options.SlipOption = None,
    states: StatesOption = 30,
    report: ReportOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure how far each estimator is from the truth."""
    from bot.cli.reports import audit as telling
    from bot.cli.reports.page import page
    from bot.host.shortfall import warning
    from policies.analysis.audit import run
    from policies.folders import home, replacing

    if report:
        check_report(report)
    with showing_progress() as progress:
        found = run.audit(
            scenario, agents=agents, explore=explore, slip=slip, moments=states, progress=progress
        )
        shortfall = warning(found.robot)
        progress("Writing the report", None)
        path = (report or home("audits") / f"{found.robot.scenario.name}.html").absolute()
        with replacing(path) as partial:
            partial.write_text(page(found), encoding="utf-8")
    if shortfall:
        print(shortfall, file=sys.stderr)
    if as_json:
        print(json.dumps({**telling.record(found), "report": str(path)}))
    else:
        print(*telling.lines(found), "", f"Report with plots: {path}", sep="\n")


def check_report(path: Path) -> None:
    """Before the long work, and so that a slip of the hand cannot overwrite a scenario."""
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise UserError(f"--report needs the name of an .html file, but got {path}.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent} for the report. Make it first.")
