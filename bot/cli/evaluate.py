"""The command that judges an agent as a whole, or two against each other."""

import json
import sys
from typing import Annotated

import typer

from bot.cli import options
from bot.cli.audit import ReportOption, check_report
from bot.shell.progress import showing_progress
from policies.progress import reporting_to

app = typer.Typer()

OtherArgument = Annotated[
    str | None, typer.Argument(metavar="[OTHER]", help="A second scenario, to compare it with.")
]


@app.command()
def evaluate(
    scenario: options.ScenarioArgument = "island",
    other: OtherArgument = None,
    report: ReportOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure how often an agent succeeds, and where it fails."""
    from bot.cli.reports import evaluation as telling
    from bot.cli.reports.evaluation_page import page
    from bot.host.shortfall import warning
    from policies.analysis.evaluation import comparing, run
    from policies.assembly import load_robot
    from policies.folders import home, replacing

    if report:
        check_report(report)
    with showing_progress() as progress:
        robots = [load_robot(name, progress=progress) for name in filter(None, (scenario, other))]
        with reporting_to(lambda _, done: progress("Evaluating", done)):
            warnings = [warning(robot) for robot in robots]
            found = list(map(run.evaluate, robots))
            comparison = comparing.compare(*found) if other else None
        progress("Writing the report", None)
        name = "-against-".join(robot.scenario.name for robot in robots)
        path = (report or home("evaluations") / f"{name}.html").absolute()
        told = telling.Told.of(found, warnings, comparison)
        with replacing(path) as partial:
            partial.write_text(page(told), encoding="utf-8")
    for agent in told.agents:
        if agent.warning:
            print(f"{agent.name}: {agent.warning}", file=sys.stderr)
    if as_json:
        print(json.dumps({**telling.record(told), "report": str(path)}))
    else:
        print(*telling.lines(told), f"Report with maps and example runs: {path}", sep="\n")
