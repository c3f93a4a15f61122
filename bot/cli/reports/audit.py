"""An audit's figures and sentences, which the terminal and the page both show."""

from collections.abc import Iterator
from dataclasses import asdict
from textwrap import fill
from typing import Any, NamedTuple

from bot.cli.reports.columns import columns
from bot.cli.reports.words import NOTHING, conditions, counted, share
from policies.analysis.audit.measures import CLEAR_LEAD, Gap, Verdict, verdicts
from policies.analysis.audit.run import Audit
from policies.core.terminal import printable

_HEADS = ("estimator", "mean error", "worst error", "MSE", "correlation", "wrong order")
_GOOD_COVERAGE = 0.9
ADVICE = (
    "Trust verified: it is the default, and the truth that the others are measured against here. "
    "They are for comparing with the paper."
)
ESTIMATORS = {
    "verified": "Solved exactly where the world's transitions are known, and otherwise measured by "
    "playing on many times (rollouts). Only this one knows how many moves are left.",
    "memory": "The share of a move's past tries that were part of a successful episode (the "
    "paper's Eq. 1). It describes the play that it saw, which may not be how the robot plays now.",
    "learning": "A chance that is learned from the same tries, as a Q-value is, but with a reward "
    "of 1 for success and no discount (Eq. 2).",
    "introspection": "The move's Q-value, put on a logarithmic scale from 0 to 1 (Eq. 3). It often "
    "orders moves well, but nothing ties its figure to how often the robot succeeds.",
}
LEGEND = (
    "Errors are in percentage points, over the moves that the estimator has a chance for. Wrong "
    "order: how often it favours the worse of two actions, where one leads by over a point. "
    "MSE is the mean squared error, of chances from 0 to 1."
)


class Table(NamedTuple):
    title: str
    note: str
    rows: list[list[str]]  # The first holds the headings.


def record(audit: Audit) -> dict[str, Any]:
    def plain(found: dict[str, Verdict]) -> dict[str, Any]:
        return {name: asdict(verdict) for name, verdict in found.items()}

    return {
        "scenario": audit.robot.scenario.name,
        "exact": audit.exact,
        "explore": audit.robot.explore,
        "slip": audit.robot.slip,
        "move_limit": audit.robot.move_limit,
        "states": audit.states,
        "success_rate": audit.success,
        "greedy_success_rate": audit.greedy_success,
        "estimators": plain(audit.verdicts),
        "agents": [
            {
                "seed": agent.seed,
                "success_rate": agent.success,
                "success_interval": agent.interval,
                "greedy_success_rate": agent.greedy_success,
                "estimators": plain(verdicts(agent.evidence)),
            }
            for agent in audit.agents
        ],
    }


def summary(audit: Audit) -> list[str]:
    """How well the agent really does, what was examined, and which estimator came closest."""
    robot, agents = audit.robot, audit.agents
    who = "The agent succeeds" if len(agents) == 1 else f"The {len(agents)} agents succeed"
    rates = [agent.success for agent in agents]
    rate, spread = share(audit.success), ""
    if not audit.exact:
        rate = f"about {audit.success:.0%}"
    if min(rates) < max(rates) - 0.001:
        spread = f" (from {share(min(rates))} to {share(max(rates))})"
    elif interval := agents[0].interval:
        spread = f" (95% interval: {share(interval[0])} to {share(interval[1])})"
    said = [f"{who} in {rate} of episodes{spread}, {conditions(robot)}."]
    if audit.exact and robot.explore:
        said.append(f"With no exploration it would be {share(audit.greedy_success)}.")
    states = counted(audit.states, "state")
    said.append(
        f"The true chances are solved exactly, in the {states} that can be reached."
        if audit.exact
        else f"The true chances come from rollouts in {states} met in play, and their own noise "
        f"is up to {_points(audit.evidence.noise['verified'].max())} points."
    )
    gaps = {n: gap for n, found in audit.verdicts.items() if (gap := found.against["verified"])}
    if not gaps:
        return [*said, "None of the paper's estimators has a chance to check in these states."]
    return [*said, _closest(audit, {name: gap.mean_error for name, gap in gaps.items()})]


def _closest(audit: Audit, errors: dict[str, float]) -> str:
    """Which estimator is nearest the truth. Those within a point, or within the noise, tie."""
    noise = 0.0 if audit.exact else float(audit.evidence.noise["verified"].mean())
    tied = [n for n in errors if errors[n] - min(errors.values()) < max(CLEAR_LEAD, noise)]
    worst = max(gap.worst_error for n in tied if (gap := audit.verdicts[n].against["verified"]))
    means = _listed([_points(errors[name]) for name in tied])
    if len(tied) > 1:
        opening = f"The {_listed(tied)} estimators are about equally close:"
    elif len(errors) > 1:
        opening = f"The closest estimator is {tied[0]}:"
    else:
        opening = f"The {tied[0]} estimator is"
    verdict = f"{opening} {means} points out on average, and {_points(worst)} at worst."
    for name in tied:
        if (covered := audit.verdicts[name].pairs_covered) < _GOOD_COVERAGE:
            verdict += f" But {name} has a chance for only {share(covered)} of the moves."
    return verdict


def _listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if words[1:] else words[0]


def tables(audit: Audit) -> Iterator[Table]:
    observed = "the same play, which is what the estimators watched"
    if training := audit.training:
        picks = f"{training.epsilon * 100:g}% exploration"
        picks = "softmax choices" if training.selection == "softmax" else picks
        observed = f"play as in training: {picks} and {counted(training.move_limit, 'move')}"
    fair = f"The true chances for {observed}."
    if audit.exact:
        fair += " Memory counts late tries too, so its truth allows for their fewer moves left."
    references = {
        "verified": ("Against the truth", "The verified chances, as the robot really plays."),
        "observed": ("Against what they observed", fair),
        "memory": ("Against memory", "How far the other estimators agree with memory."),
    }
    for reference, (title, note) in references.items():
        gaps = {name: verdict.against[reference] for name, verdict in audit.verdicts.items()}
        if rows := [[name, *_cells(gap)] for name, gap in gaps.items() if gap]:
            yield Table(title, note, [list(_HEADS), *rows])
    if audit.verdicts:
        rows = [
            [n, share(v.states_covered), share(v.pairs_covered)] for n, v in audit.verdicts.items()
        ]
        note = "Where the estimator has a chance to give."
        yield Table("Coverage", note, [["estimator", "states", "states and actions"], *rows])


def lines(audit: Audit) -> Iterator[str]:
    yield printable(audit.robot.scenario.title)
    yield from (fill(sentence, 80) for sentence in (*summary(audit), ADVICE))
    for table in tables(audit):
        yield from ("", table.title, fill(table.note, 80))
        yield from (f"  {line}" for line in columns(table.rows))
    if audit.verdicts:
        yield from ("", fill(LEGEND, 80))


def _cells(gap: Gap) -> list[str]:
    correlation = NOTHING if gap.correlation is None else f"{gap.correlation:.3f}"
    errors = _points(gap.mean_error), _points(gap.worst_error)
    return [*errors, f"{gap.mse:.4f}", correlation, share(gap.wrong_order)]


def _points(error: float) -> str:
    return f"{100 * error:.1f}"
