"""The robot that a conversation is with."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from actions.language import Vocabulary, vocabulary_of
from actions.settings import Settings
from policies.analysis.reasons import Condition, FeatureIndex
from policies.assembly import load_robot
from policies.live.following import Following
from policies.progress import Progress, silently
from policies.robot import Robot

_followed: dict[str, Following] = {}  # By scenario.


def follow(settings: Settings, progress: Progress = silently) -> Following:
    """Begin to follow the scenario's live robot, which has as yet no runs."""
    own = robot_for(replace(settings, live=False), progress)
    _followed[settings.scenario] = Following(own)
    return following(settings)


def following(settings: Settings) -> Following:
    return _followed[settings.scenario]


def robot_for(settings: Settings, progress: Progress = silently) -> Robot:
    if settings.live:
        return following(settings).robot
    return load_robot(
        settings.scenario, explore=settings.explore, slip=settings.slip, progress=progress
    )


@lru_cache(maxsize=16)
def feature_index(robot: Robot) -> FeatureIndex | None:
    """Over the features that have words."""
    table = robot.policy.table()
    if table is None:
        return None
    words = vocabulary_of(robot.scenario)
    pairs = [(name, value) for name in table.features for value in words.features.get(name, {})]
    if words.unworded:  # Its values are known only by meeting them.
        pairs += [
            (n, value)
            for n, column in table.features.items()
            for value in sorted({*column.tolist()})
        ]
    return FeatureIndex(table, robot.actions, conditions_of(words, dict.fromkeys(pairs)))


def conditions_of(words: Vocabulary, pairs: Iterable[tuple[str, str]]) -> list[Condition]:
    """Those that can be put into words. Values that are worded alike are one condition."""
    conditions: dict[str, Condition] = {}
    for feature, value in pairs:
        if clause := words.clause(feature, value):
            conditions[clause] = (*conditions.get(clause, ()), (feature, value))
    return list(conditions.values())
