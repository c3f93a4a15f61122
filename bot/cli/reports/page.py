"""The audit as one HTML file that needs no network and runs no script."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bot.cli.reports import audit as telling
from bot.cli.reports import plots
from bot.study.analysis.published import CITATION
from policies.analysis.audit.run import Audit

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)
_MOST_ACTIONS_PLOTTED = 18


def page(audit: Audit) -> str:
    return TEMPLATES.get_template("audit.html").render(
        audit=audit,
        summary=telling.summary(audit),
        tables=list(telling.tables(audit)),
        advice=telling.ADVICE,
        estimators=telling.ESTIMATORS,
        citation=CITATION,
        legend=telling.LEGEND,
        reliability=list(_reliability(audit, "verified")),
        fair=list(_reliability(audit, "observed")) if audit.training else [],
        history=audit.agents[0].history,
        curves=list(_curves(audit)),
    )


def _reliability(audit: Audit, reference: str) -> Iterator[tuple[str, str]]:
    for name, verdict in audit.verdicts.items():
        if verdict.against[reference]:
            said, true = audit.evidence.chances[name], audit.evidence.reference(reference, name)
            yield name, plots.reliability(name, said, true)


def _curves(audit: Audit) -> Iterator[tuple[str, str]]:
    """For each action, the mean over the agents that had tried it by then."""
    histories = [agent.history for agent in audit.agents if agent.history]
    if not histories:
        return
    means = {
        name: np.ma.masked_invalid([h.chances[name] for h in histories]).mean(0).filled(np.nan)
        for name in histories[0].chances
    }
    for column, action in enumerate(audit.robot.actions[:_MOST_ACTIONS_PLOTTED]):
        chances = {name: table[:, column] for name, table in means.items()}
        yield action, plots.over_time(histories[0].episodes, chances)
