"""What the study commands print in a terminal."""

from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Console
from rich.table import Table

from bot.study.analysis import wording
from bot.study.analysis.findings import Findings
from bot.study.analysis.simulation import Assumptions, Power
from bot.study.analysis.statistics import FEWEST
from policies.core.terminal import printable


def print_analysis(findings: Findings) -> None:
    analysis = findings.analysis
    if analysis.simulated:
        print(wording.SIMULATED_NOTICE, end="\n\n")
    print(*map(_plain, wording.headlines(findings)), sep="\n", end="\n\n")
    print(wording.inclusion(analysis), *analysis.notes, sep="\n")
    table = _table(["style"], ["ratings", "mean (SD) of ratings", "people", "of people's means"])
    for style, cell in analysis.styles.items():
        people = analysis.styles_by_person[style]
        numbers = str(cell.n), wording.mean_sd(cell), str(people.n), wording.mean_sd(people)
        table.add_row(_plain(style), *numbers)
    _print(table)
    print(wording.WHOSE_MEANS)
    against = f"t against {findings.ratings.midpoint:g}"
    table = _table(["situation", "style"], ["ratings", "mean (SD)", against, "p"])
    for situation, cells in analysis.situations.items():
        for index, (style, cell) in enumerate(cells.items()):
            t = "too few" if cell.n < FEWEST else wording.rounded(cell.t)
            numbers = str(cell.n), wording.mean_sd(cell), t, wording.p_value(cell.p)
            table.add_row("" if index else _plain(situation), _plain(style), *numbers)
    _print(table)


def _plain(text: str) -> str:
    return printable(text, keep="\n")


def print_power(powers: Mapping[str, Power], runs: int, assumptions: Assumptions) -> None:
    print(
        f"Simulated power: the share of {runs:,} simulated studies in which each test rejects at "
        f"5%,\nwith {assumptions.effect:.0%} of the paper's gap between the styles and a "
        f"correlation of {assumptions.correlation:g}.\nIn brackets, after Holm's correction. "
        "About a fifth of those recruited are excluded."
    )
    sizes = list(next(iter(powers.values())).alone)
    table = _table(["participants recruited"], map(str, sizes))
    for power in powers.values():
        shares = (f"{power.alone[size]:.0%} ({power.holm[size]:.0%})" for size in sizes)
        table.add_row(power.label, *shares)
    _print(table)


def _table(names: Iterable[str], numbers: Iterable[str]) -> Table:
    table = Table(*names, box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _print(table: Table) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 160
    console.print(table)
