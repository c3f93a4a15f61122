"""The robot that a conversation is with."""

from functools import lru_cache

from actions.conversation import Settings
from policies.analysis.reasons import Atlas
from policies.core.robot import Robot, load_robot
from policies.progress import Progress, silently


def robot_for(settings: Settings, progress: Progress = silently) -> Robot:
    return load_robot(
        settings.scenario, explore=settings.explore, slip=settings.slip, progress=progress
    )


@lru_cache(maxsize=16)
def atlas_of(robot: Robot) -> Atlas | None:
    survey = robot.survey()
    if survey is None:
        return None
    return Atlas(survey, robot.actions, robot.scenario.vocabulary.features)


def names_its_states(robot: Robot) -> bool:
    """Whether states recur, so that "I would end up at ..." can be true."""
    atlas = atlas_of(robot)
    return atlas is not None and atlas.complete
