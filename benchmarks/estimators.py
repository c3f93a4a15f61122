"""The table in docs/figures.md: `robowhy audit --agents 5` for each world, as Markdown."""

from pathlib import Path

from bot.cli.reports.words import share
from bot.shell.progress import showing_progress
from policies.analysis.audit.run import audit

AGENTS = 5
WORLDS = {
    **{name: name for name in ("island", "navigation", "arm", "arm-camera")},
    "FrozenLake": str(Path(__file__).with_name("frozen_lake.yml")),
}
HEADS = (
    "World (success rate)",
    "Estimator",
    "Mean",
    "Worst",
    "MSE",
    "r",
    "Wrong order",
    "Observed",
    "Coverage",
)


def main() -> None:
    rows: list[tuple[str, ...]] = [HEADS, ("---", "---", *["--:"] * (len(HEADS) - 2))]
    for world, scenario in WORLDS.items():
        with showing_progress() as progress:
            found = audit(scenario, agents=AGENTS, progress=progress)
        label = f"{world} ({share(found.success)})"
        for estimator, verdict in found.verdicts.items():
            gap, fair = verdict.against["verified"], verdict.against["observed"]
            assert gap and fair
            errors = f"{100 * gap.mean_error:.1f}", f"{100 * gap.worst_error:.0f}", f"{gap.mse:.4f}"
            order = f"{gap.correlation:.2f}", share(gap.wrong_order)
            rest = f"{100 * fair.mean_error:.1f}", share(verdict.pairs_covered)
            rows.append((label, estimator, *errors, *order, *rest))
            label = ""
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
