"""The commands that run and analyse a user study."""

import json
import math
import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from bot.cli import options
from bot.cli.serve import AllowHostOption, HostOption, NoTokenOption, PortOption, TokenOption
from bot.shell.progress import showing_progress
from bot.voice.options import EmbodimentOptions
from policies.core.terminal import printable
from policies.errors import UserError
from robot_bridge.nao.margins import Margins
from robot_bridge.speech.settings import VoiceSettings

app = typer.Typer()
study = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(study, name="study", help="Run the paper's user study, or your own, and analyse it.")


def _finite(value: float) -> float:
    if not math.isfinite(value):  # NaN passes every range check.
        raise typer.BadParameter(f"{value} is not a number to work with.")
    return value


ProtocolArgument = Annotated[
    str | None,
    Argument(metavar="[PROTOCOL]", help="paper (the default), extended, a file, or a study."),
]
StudyArgument = Annotated[
    str, Argument(metavar="[STUDY]", help="A database, or the protocol that it was served from.")
]
ParticipantArgument = Annotated[
    str, Argument(metavar="PARTICIPANT", help="An id as in P0017, a code, or a worker id.")
]
OutOption = Annotated[
    Path | None, Option(metavar="FILE", help="Write to this new file, not to standard output.")
]


@study.command()
@options.grouped
def serve(
    voice_settings: VoiceSettings,
    margins: Margins,
    protocol: ProtocolArgument = None,
    database: Annotated[
        Path | None, Option(metavar="FILE", help="Where the study is kept, if not in ROBOWHY_HOME.")
    ] = None,
    seed: options.SeedOption = None,
    prolific_code: Annotated[
        str | None, Option(metavar="CODE", help="Prolific's completion code. It is remembered.")
    ] = None,
    id_parameter: Annotated[
        str | None,
        Option(metavar="NAME", help="Where a site such as Sona puts its ID. It is remembered."),
    ] = None,
    return_url: Annotated[
        str | None,
        Option(metavar="URL", help="Where to go at the end, with {id} for the ID. Remembered."),
    ] = None,
    port: PortOption = 5006,
    host: HostOption = "127.0.0.1",
    token: TokenOption = None,
    no_token: NoTokenOption = False,
    allow_host: AllowHostOption = None,
    nao: Annotated[
        str | None, Option(metavar="URL", help="Have this Nao speak each situation's answer.")
    ] = None,
    walk: Annotated[
        bool, Option("--walk", help="Have Nao walk the situations that have a floor plan.")
    ] = False,
) -> None:
    """Serve the survey. The first run freezes its stimuli; later runs go on with them."""
    from bot.study.collect import files, recruiting
    from bot.study.collect.presenter import presenting
    from bot.study.collect.server import survey_app
    from bot.study.design import preview
    from bot.web.guards import Access
    from bot.web.hosting import listen, run

    code = None if prolific_code is None else recruiting.prolific_code(prolific_code)
    access = Access(host, token, no_token, tuple(allow_host or ()))
    with listen(access, port) as listener:
        with showing_progress() as progress:
            opened = files.open_or_create(protocol, database, seed, progress, _warn)
        if code:
            opened = opened.with_prolific_code(code)
        if (handoff := opened.handoff.updated(id_parameter, return_url)) != opened.handoff:
            opened = opened.with_handoff(handoff)
        people = opened.participants()
        finished = sum(person.finished is not None for person in people)
        lines = (
            f"Stimuli:       staged, with {preview.sources(opened.design)}; seed {opened.seed}",
            f"Database:      {opened.path}",
            f"Participants:  {len(people)} so far, of whom {finished} finished",
            *([f"ID in links:   {handoff.id_parameter}=ID"] if handoff.id_parameter else []),
            *([f"Returns to:    {handoff.return_url}"] if handoff.return_url else []),
            f"Survey:        {access.address(listener.getsockname()[1])}",
            f"A browser keeps its place. To begin afresh, add {'&' if token else '?'}new to it.",
        )
        embodiment = EmbodimentOptions(nao=nao, walk=walk, voice=voice_settings, margins=margins)
        with presenting(opened.design, embodiment, _warn) as presenter:
            run(
                survey_app(opened, access, presenter),
                listener,
                ready=lambda: print(*lines, sep="\n", flush=True),
                leaving=presenter.stop if presenter else None,
            )


@study.command()
def show(protocol: ProtocolArgument = None) -> None:
    """Print the staged stimuli of a protocol, or those frozen in a study."""
    from bot.study.collect import files
    from bot.study.design import preview

    with showing_progress() as progress:
        design = files.design_of(protocol, progress, _warn)
    print(printable("\n".join(preview.stimuli(design)), keep="\n"))


@study.command()
def export(
    source: StudyArgument = "paper",
    out: OutOption = None,
    participants: Annotated[
        bool, Option("--participants", help="A row for each person, with worker id and code.")
    ] = False,
) -> None:
    """Write the ratings as tidy CSV."""
    from bot.study.collect import files
    from bot.study.collect.export import as_csv, participants_table, ratings_table
    from bot.study.collect.store import Study

    opened = Study.open(files.database_of(source))
    table = participants_table if participants else ratings_table
    files.write_csv(as_csv(table(opened.design, opened.participants())), out)


@study.command()
def analyze(
    file: Annotated[
        str, Argument(metavar="[FILE]", help="A CSV, a database, or a study's name.")
    ] = "paper",
    min_minutes: Annotated[
        float, Option(min=0, metavar="M", callback=_finite, help="Exclude those who took less.")
    ] = 5,
    unfinished: Annotated[
        bool, Option("--unfinished", help="Include those who did not reach the end.")
    ] = False,
    failed_checks: Annotated[
        int, Option(min=0, metavar="N", help="Keep those who failed up to N attention checks.")
    ] = 0,
    condition: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=COLUMN[,COLUMN]",
            help="For a file with a row for each person: a condition, and its column for each "
            "situation.",
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="OURS=THEIRS", help="What the file calls a column, as in expertise=Q1."),
    ] = None,
    check: Annotated[
        list[str] | None,
        Option(metavar="COLUMN=ANSWER", help="An attention check in the file, and its answer."),
    ] = None,
    scale: Annotated[
        str | None,
        Option(metavar="LOW-HIGH", help="The rating scale, if not 0-10. Or its words, in order."),
    ] = None,
    missing: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="An answer that counts as none, such as -99."),
    ] = None,
    plots: Annotated[
        Path | None, Option(metavar="FOLDER", help="Also write each plot as PDF, SVG and PNG.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="The HTML report. By default, beside the input.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Test the ratings, and write an HTML report."""
    from bot.study.analysis import findings
    from bot.study.analysis.layout import Layout
    from bot.study.analysis.reading import read_ratings
    from bot.study.collect import files

    path = files.database_of(file)
    layout = Layout.parse(condition or (), column or (), check or (), scale, missing or ())
    ratings, design = read_ratings(path, layout)
    found = findings.analyze(
        ratings, min_minutes, unfinished=unfinished, failed_checks=failed_checks
    )
    for warning in found.analysis.warnings:
        _warn(warning)
    if not as_json:
        report = report or path.with_name(f"{path.stem}-report.html")
    if report or plots:
        from bot.study.analysis.report import write

        write(found, design, path.name, report, plots)
    if as_json:
        print(json.dumps(msgspec.to_builtins(found.analysis), allow_nan=False))
    else:
        from bot.study.analysis.summary import print_analysis

        print_analysis(found)
        print(f"Report: {report}")
        print(f"Plots: {plots or 'in the report. --plots FOLDER writes them as files.'}")


@study.command()
def simulate(
    participants: Annotated[
        list[int] | None,
        Option(min=1, max=20_000, metavar="N", help="How many are recruited. The paper had 228."),
    ] = None,
    seed: options.SeedOption = None,
    effect: Annotated[
        float,
        Option(
            min=0, max=1, metavar="SHARE", callback=_finite, help="Of the paper's gap. 0: none."
        ),
    ] = 1,
    correlation: Annotated[
        float,
        Option(min=0, max=1, metavar="R", callback=_finite, help="Between one person's ratings."),
    ] = 0.3,
    power: Annotated[
        bool, Option("--power", help="Print how often each test rejects, for each --participants.")
    ] = False,
    runs: Annotated[
        int, Option(min=1, metavar="N", help="Studies of each size, with --power.")
    ] = 500,
    out: OutOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Make up ratings, to rehearse or to choose a sample size."""
    import numpy as np

    from bot.study.analysis import simulation
    from bot.study.analysis.published import published
    from bot.study.analysis.summary import print_power
    from bot.study.collect import files
    from bot.study.collect.export import as_csv

    if power and out:
        raise UserError("--power prints a table and writes no file. Leave out --out.")
    if not power and (as_json or len(participants or ()) > 1):
        raise UserError("--json and several --participants go with --power. Add it, or drop them.")
    assumptions, random = simulation.Assumptions(effect, correlation), np.random.default_rng(seed)
    if not power:
        [size] = participants or [published().recruited]
        table = simulation.as_table(simulation.simulate(size, assumptions, random))
        files.write_csv(as_csv(table), out)
        return
    sizes = sorted(set(participants or (25, 50, 100, 200)))
    with showing_progress() as progress:
        powers = simulation.power(sizes, runs, assumptions, random, progress)
    if as_json:
        found = {"simulated": True, "runs": runs, "assumptions": assumptions, "power": powers}
        print(msgspec.json.encode(found).decode())
    else:
        print_power(powers, runs, assumptions)


@study.command()
def link(who: ParticipantArgument, source: StudyArgument = "paper") -> None:
    """Print a participant's own address, to add to the survey's, if they lost their place."""
    from bot.study.collect import files
    from bot.study.collect.store import Study

    print(f"p/{Study.open(files.database_of(source)).called(who).token}")


@study.command()
def erase(
    who: ParticipantArgument,
    source: StudyArgument = "paper",
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase one participant and all of their answers, for good."""
    from bot.study.collect import files
    from bot.study.collect.store import Study

    opened = Study.open(files.database_of(source))
    person = opened.called(who)
    what = f"{person.name}, with {len(person.answers)} answered pages, from {opened.path}"
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Erase {what}?", abort=True)
    opened.erase(person.number)
    print(f"Erased {what}.\nExports, reports and copies made earlier are yours to remove.")


def _warn(message: str) -> None:
    print(f"robowhy: warning: {message}", file=sys.stderr)
