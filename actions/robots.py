"""The robot that a conversation is with."""

from functools import lru_cache

from actions.conversation import Settings
from actions.language import vocabulary_of
from policies.analysis.reasons import FeatureIndex
from policies.progress import Progress, silently
from policies.robot import Robot, load_robot


def robot_for(settings: Settings, progress: Progress = silently) -> Robot:
    return load_robot(
        settings.scenario, explore=settings.explore, slip=settings.slip, progress=progress
    )


@lru_cache(maxsize=16)
def feature_index(robot: Robot) -> FeatureIndex | None:
    policy_table = robot.policy_table()
    if policy_table is None:
        return None
    return FeatureIndex(policy_table, robot.actions, vocabulary_of(robot.scenario).features)


def names_its_states(robot: Robot) -> bool:
    """Whether states recur, so that "I would end up at ..." can be true."""
    index = feature_index(robot)
    return index is not None and index.complete
