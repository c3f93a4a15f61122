"""The robot that a conversation is with."""

from functools import lru_cache

from actions.language import vocabulary_of
from actions.settings import Settings
from policies.analysis.reasons import Condition, FeatureIndex
from policies.assembly import load_robot
from policies.progress import Progress, silently
from policies.robot import Robot


def robot_for(settings: Settings, progress: Progress = silently) -> Robot:
    return load_robot(
        settings.scenario, explore=settings.explore, slip=settings.slip, progress=progress
    )


@lru_cache(maxsize=16)
def feature_index(robot: Robot) -> FeatureIndex | None:
    """Over the features that have words. Values that are worded alike are one condition."""
    table = robot.policy.table()
    if table is None:
        return None
    clauses, conditions = vocabulary_of(robot.scenario).features, dict[str, Condition]()
    for feature in table.features:
        for value, clause in clauses.get(feature, {}).items():
            conditions[clause] = (*conditions.get(clause, ()), (feature, value))
    return FeatureIndex(table, robot.actions, conditions.values())
