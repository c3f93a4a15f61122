"""An agent's training and its table of figures, for people and for scripts."""

from collections.abc import Iterator

import numpy as np

from bot.cli.reports.columns import columns
from bot.cli.reports.words import NOTHING, conditions, counted, share
from policies.core.chance import Chance
from policies.core.episode import Action, State
from policies.core.terminal import printable
from policies.errors import UserError
from policies.estimators import ESTIMATORS
from policies.learning.config import TrainingConfig
from policies.logs import counts
from policies.logs.log import Log
from policies.robot import Robot
from policies.tabular.mdp import Floats

ValueTable = dict[State, dict[Action, dict[str, float | None]]]

_ALGORITHMS = {
    "sarsa": "SARSA",
    "q-learning": "Q-learning",
    "value-iteration": "play after value iteration",
}


def training_summary(
    robot: Robot, training: TrainingConfig, steps: int, seconds: float, success: float | None
) -> str:
    summary = (
        f"Trained and stored the {printable(robot.scenario.name)} agent: "
        f"{counted(training.episodes, 'episode')} of {_ALGORITHMS[training.algorithm]} from seed "
        f"{training.seed}, {counted(steps, 'step')} in {seconds:.1f} s."
    )
    if robot.scenario.training and training.gamma != robot.scenario.training.gamma:
        summary += f"\nThe defaults fell short, so it learned with a gamma of {training.gamma:g}."
    if success is None:
        return f"{summary}\n`robowhy audit` measures how often it succeeds."
    return f"{summary}\nIts chance of success is {share(success)}, {conditions(robot)}."


def value_table(robot: Robot) -> ValueTable:
    """For every state in which the robot has a choice, with all its moves left."""
    if robot.log:
        return _counted(robot.log)
    if (solution := robot.solution) is None:
        raise UserError(
            f"A table needs a world with known transitions, and those of {robot.scenario.name} "
            "are not. Ask about single states with `robowhy chat`, or run `robowhy audit`."
        )
    mdp, q = solution.mdp, solution.agent.q
    tables: dict[str, Floats] = {
        "q": np.full(mdp.shape, np.nan) if q is None else q,
        "policy": solution.behaviour,
    }
    tables.update((name, estimator.table(solution)) for name, estimator in ESTIMATORS.items())
    rows = np.flatnonzero(mdp.live)
    stacked = np.stack([table[rows] for table in tables.values()], axis=-1)
    values = np.where(np.isnan(stacked), None, stacked).tolist()  # type: ignore[call-overload]
    return {
        mdp.states[row]: {
            action: dict(zip(tables, cells, strict=True))
            for action, cells in zip(robot.actions, by_action, strict=True)
        }
        for row, by_action in zip(rows, values, strict=True)
    }


def _counted(log: Log) -> ValueTable:
    """The usual keys, and beside them the counts and the interval of each chance."""
    found: ValueTable = {}
    for state, by_action in counts.every_chance(log).items():
        visits = sum(chance.evidence or 0 for chance in by_action.values())
        found[state] = {}
        for action in log.actions:
            chance = by_action.get(action) or Chance(0, "memory")
            low, high = chance.interval or (None, None)
            found[state][action] = {
                **dict.fromkeys(("q", *ESTIMATORS)),
                "policy": (chance.evidence or 0) / visits,
                "memory": chance.probability if chance.evidence else None,
                **{
                    "tries": chance.evidence or 0,
                    "runs": chance.runs or 0,
                    "low": low,
                    "high": high,
                },
            }
    return found


def _counted_lines(log: Log, found: ValueTable) -> Iterator[str]:
    rows = [["state", "action", "picked", "tries", "runs", "memory", "low", "high"]]
    for state, actions in found.items():
        for place, (action, cells) in enumerate(actions.items()):
            picked, *chances = (share(cells[key]) for key in ("policy", "memory", "low", "high"))
            tallies = f"{cells['tries']:,}", f"{cells['runs']:,}"
            rows.append(["" if place else state, action, picked, *tallies, *chances])
    yield from columns(rows, names=2)
    yield ""
    yield f"Counted from {counted(log.runs, 'recorded run')}. These are records, not experiments."
    yield f"Low and high are the ends of a 95% interval, and {NOTHING} marks an untried action."


def table_lines(robot: Robot, found: ValueTable) -> Iterator[str]:
    if robot.log:
        yield from _counted_lines(robot.log, found)
        return
    rows = [["state", "action", "Q", "picked", *ESTIMATORS]]
    for state, actions in found.items():
        top = max(cells["policy"] or 0 for cells in actions.values())
        for place, (action, cells) in enumerate(actions.items()):
            rows.append(
                [
                    "" if place else state,
                    action + " *" * (cells["policy"] == top),
                    NOTHING if cells["q"] is None else f"{cells['q']:.3f}",
                    *(share(cells[key]) for key in ("policy", *ESTIMATORS)),
                ]
            )
    yield from columns(rows, names=2)
    yield ""
    yield f"Chances of success {conditions(robot)}."
    yield f"* marks the action picked most, and {NOTHING} a figure that the agent lacks."
