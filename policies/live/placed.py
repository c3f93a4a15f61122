"""A live robot in a world that is known only by rollouts. They start from the reported state."""

from dataclasses import dataclass

from policies import assembly
from policies.core.episode import Episode
from policies.errors import UserError
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail
from policies.gym.world import GymWorld
from policies.robot import Robot


@dataclass(frozen=True)
class PlacedSimulator(GymSimulator):
    """What happened elsewhere cannot be replayed here, so only the present state is used."""

    def trail(self, episode: Episode) -> Trail:
        left = episode.moves_left(self.move_limit)
        return Trail(0, episode.state, (), left and max(left, 1), put=True)


def placed_robot(robot: Robot, world: GymWorld) -> Robot:
    scenario = robot.scenario
    if cause := world.worker.call("why_not_placed"):
        raise UserError(
            f"{world.name} cannot be put into a state that a live robot reports, because {cause}. "
            "Serve a scenario file with `actions` but no `world` or `agent`, and chances will be "
            "counted from the robot's own runs."
        )
    simulator = PlacedSimulator(world, robot.slip, scenario.move_limit)
    agent = assembly.remote_agent(scenario, world)
    return assembly.rollout_robot(scenario, simulator, agent, robot.explore)
