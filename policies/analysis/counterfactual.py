"""What would have to be different for the robot to choose another move."""

import numpy as np

from policies.core.episode import Action, Episode, State
from policies.core.suppositions import Unanswerable, unfinished
from policies.robot import Robot
from policies.tabular.ways import distances


def nearest_choosing(robot: Robot, episode: Episode, action: Action | None) -> State | None:
    """The reachable state most like the present one in which the action is its first choice.

    With no action, any other than its present first choice will do. Likeness is the fewest
    differing features, and then the fewest moves away. A state in which a present first choice
    ties for first does not count: the robot might choose there just as it does here.
    """
    table = robot.policy.table()
    if table is None:
        raise Unanswerable("needs_transitions")
    present = robot.best(unfinished(episode))
    if action in present:
        return episode.state
    chooses = ~table.best[:, robot.columns(present)].any(axis=1)
    if action is not None:
        chooses &= table.best[:, robot.columns([action])[0]]
    if not chooses.any():
        return None
    features, differing = robot.features(episode), np.zeros(len(chooses), int)
    for name, values in table.features.items():
        differing += values != features.get(name, "")
    alike = np.flatnonzero(chooses & (differing == differing[chooses].min()))
    states = [table.states[row] for row in alike]
    if robot.solution is None:
        return states[0]
    mdp = robot.world.mdp
    moves = distances(mdp, episode.state)
    return min(states, key=lambda state: moves[mdp.index[state]])
