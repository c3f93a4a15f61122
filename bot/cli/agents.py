"""The commands that train an agent and print its numbers."""

import json
import sys
import time
from dataclasses import replace
from typing import Annotated

import typer

from bot.cli import options
from bot.shell.progress import showing_progress

app = typer.Typer()

EpisodesOption = Annotated[
    int | None,
    typer.Option(min=1, max=10**9, metavar="N", help="How many, if not as the scenario says."),
]


@app.command()
def train(
    scenario: options.ScenarioArgument = "island",
    episodes: EpisodesOption = None,
    seed: options.SeedOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train an agent and store it for the other commands."""
    from bot.cli.reports.agents import training_summary
    from bot.host.shortfall import warning
    from policies import assembly
    from policies.assembly import load_robot
    from policies.scenarios.loader import load_scenario

    with showing_progress() as progress:
        loaded = load_scenario(scenario)
        training = assembly.training_of(loaded)
        training = replace(
            training,
            episodes=episodes or training.episodes,
            seed=training.seed if seed is None else seed,
        )
        began = time.perf_counter()
        agent = assembly.trained_agent(
            loaded, retrain=training, exactly=episodes is not None, progress=progress
        )
        seconds = time.perf_counter() - began
        progress("Checking the agent", None)
        robot = load_robot(scenario)
        success = robot.solution.solver.from_start() if robot.solution else None
        shortfall = warning(robot)
    training, steps = agent.training or training, agent.experience.steps
    if as_json:
        facts = {"scenario": loaded.name, "episodes": training.episodes, "seed": training.seed}
        print(json.dumps({**facts, "steps": steps, "seconds": seconds, "success_rate": success}))
    else:
        print(training_summary(robot, training, steps, seconds, success))
    if shortfall:
        print(shortfall, file=sys.stderr if as_json else sys.stdout)


@app.command()
def table(
    scenario: options.ScenarioArgument = "island",
    explore: options.ExploreOption = None,
    slip: options.SlipOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Print the Q-value and chances of every state and action."""
    from bot.cli.reports.agents import table_lines, value_table
    from bot.host.shortfall import warning
    from policies.assembly import load_robot

    with showing_progress() as progress:
        robot = load_robot(scenario, explore=explore, slip=slip, progress=progress)
        found, shortfall = value_table(robot), warning(robot)
    print(json.dumps(found) if as_json else "\n".join(table_lines(robot, found)))
    if shortfall:
        print(shortfall, file=sys.stderr)
