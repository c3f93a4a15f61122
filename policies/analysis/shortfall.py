"""Whether an agent falls short of the best possible rate, and why."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from policies.analysis.diagnosis import ALMOST_NEVER, Diagnosis, diagnose_by_play, diagnose_solved
from policies.errors import UserError
from policies.robot import Robot

Cause = Literal["no_way", "move_limit", "settings", "stored", "rewards", "hard"]

_POOR = 0.5  # Of the best rate. Whoever chose the settings may well want a weaker agent.


@dataclass(frozen=True)
class Shortfall:
    """The rates are with no exploration, and with the scenario's own slip."""

    rate: float
    best: float
    cause: Cause
    moves: int | None = None  # The shortest way to success, if that is beyond the move limit.


def shortfall(robot: Robot) -> Shortfall | Diagnosis | None:
    """A diagnosis if the agent was made elsewhere, or is known only by play."""
    if played_in := robot.scenario.rollout_world:
        with suppress(UserError):  # A fault of the user's code is told when a question meets it.
            return diagnose_by_play(robot, played_in)
    from policies.learning.tuning import NEAR, Task  # Importing numba takes a while.
    from policies.tabular.ways import fewest_moves

    scenario, solution = robot.scenario, robot.solution
    if solution is None:
        return None
    world = scenario.world.mdp
    mdp = solution.mdp if robot.slip == scenario.slip else world.with_slip(scenario.slip)
    task = Task(world, scenario.slip, mdp, scenario.move_limit)
    as_played = mdp is solution.mdp and not robot.explore  # Then the answers need it solved too.
    rate = solution.solver.from_start() if as_played else task.rate(solution.agent.choice)
    enough = NEAR if scenario.tunes else _POOR
    if rate >= enough:
        return None
    if (best := task.best_rate()) is None:
        return Diagnosis(rate) if rate <= ALMOST_NEVER else None
    if not best:
        start = world.states[int(world.start.argmax())]
        way = fewest_moves(world, start, (), range(len(world.actions)))
        if way is None or world.outlasting:
            return Shortfall(0, 0, "no_way")
        return Shortfall(0, 0, "move_limit", len(way.actions))
    if rate >= enough * best:
        return Shortfall(rate, best, "hard") if rate <= ALMOST_NEVER else None
    if scenario.training is None:
        return diagnose_solved(robot, solution, rate, best)
    cause: Cause = "rewards" if solution.agent.tuned else "stored" if scenario.tunes else "settings"
    return Shortfall(rate, best, cause)
