"""The warning about an agent that does far worse than it could."""

from actions.wording.numbers import percent
from policies.analysis.shortfall import shortfall
from policies.core.chance import Chance
from policies.robot import Robot
from policies.scenarios.loader import load_scenario, shipped

_CURES = {
    "settings": "Remove the settings under `train`, and robowhy will search for better ones.",
    "stored": "Run `robowhy train` on the scenario, with no --episodes, to train it further.",
    "rewards": (
        "More training and planning did not close the gap. The agent seeks reward, which need not "
        "mean success: it may prefer running out of moves to a likely failure, or a failure to a "
        "costly way. Try a higher `move_limit`, less `slip`, or a `step_reward` nearer to 0."
    ),
}


def warning(robot: Robot) -> str | None:
    """For the one who set the scenario up. The shipped agents are known to be good."""
    name = robot.scenario.name
    is_shipped = name in shipped() and load_scenario(name) is robot.scenario
    found = None if is_shipped else shortfall(robot)
    if found is None:
        return None
    if found.cause == "no_way":
        return "No agent can succeed here: no way leads from the start to success. Check the world."
    if found.cause == "move_limit":
        return (
            f"No agent can succeed here: that takes at least {found.moves:,} moves, and "
            f"`move_limit` is {robot.move_limit:,}. Raise it in the scenario file."
        )
    rate, best = (percent(Chance(p, "verified", exact=True)) for p in (found.rate, found.best))
    return (
        f"With no exploration, the agent's chance of success is {rate}, and the best possible is "
        f"{best}. {_CURES[found.cause]}"
    )
