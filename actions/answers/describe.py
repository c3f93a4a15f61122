"""The facts for questions about the robot itself: its task, its place, its past and its habits."""

from collections.abc import Mapping
from typing import Literal

from actions.answers.moment import index_of
from actions.facts import (
    Definition,
    Description,
    EpisodeEnd,
    Facts,
    Habit,
    Recollection,
    Remark,
    TrainingInfo,
    Whereabouts,
)
from actions.language import vocabulary_of
from actions.question import Question, Term
from actions.robots import feature_index
from policies.analysis.summary import rule_for
from policies.core.episode import Action, Episode
from policies.robot import Robot


def describe(
    robot: Robot, episode: Episode, about: Literal["welcome", "goal", "where", "abilities"]
) -> Description:
    features = robot.features(episode) if about == "where" and not episode.ending else {}
    return Description(about, episode, _clauses(robot, features), robot.move_limit)


def whereabouts(robot: Robot, episode: Episode) -> Whereabouts:
    features = robot.features(episode)
    beside = {name: value for name, value in features.items() if value == "goal"}
    bearings = {name: value for name, value in features.items() if name.startswith("goal_")}
    return Whereabouts(_clauses(robot, beside or bearings), robot.route(episode))


def obstacle(robot: Robot, episode: Episode) -> str | None:
    """The wall that the last move ran into, if it did."""
    last = episode.moves[-1]
    if last.ending or last.slipped or last.after != last.before:
        return None
    ahead = robot.features(episode).get(last.action)
    return next(iter(_clauses(robot, {last.action: ahead})), None) if ahead == "wall" else None


def _clauses(robot: Robot, features: Mapping[str, str]) -> tuple[str, ...]:
    clauses = vocabulary_of(robot.scenario).features
    seen = (clauses.get(feature, {}).get(value) for feature, value in features.items())
    return tuple(dict.fromkeys(filter(None, seen)))


def training_info(robot: Robot) -> TrainingInfo:
    training = robot.scenario.training
    return TrainingInfo(training.algorithm if training else None, robot.training_episodes)


def define(robot: Robot, term: Term) -> Definition:
    if term == "coordinates" and not robot.scenario.world.has_coordinates:
        term = "state"
    return Definition(term, robot.explore, robot.slip)


def recollect(episode: Episode, question: Question) -> Facts:
    if not episode.moves:
        return Remark("unmoved", episode)
    if question.topic == "ending" or (question.concern == "failure" and not question.action):
        return EpisodeEnd(episode, question.concern == "failure" and episode.ending == "success")
    index = index_of(episode, question.which)
    if index is None:
        return Remark("too_far_back", episode)
    if question.which is None:
        matches = (i for i, move in enumerate(episode.moves) if move.action == question.action)
        index = max(matches, default=index)
    ago = len(episode.moves) - index
    return Recollection(episode, ago, question.action, question.which is not None, question.concern)


def habit(robot: Robot, episode: Episode, action: Action | None) -> Facts:
    if action is None:
        return Remark("which_move", episode)
    index = feature_index(robot)
    return Habit(action, rule_for(index, action) if index else None, robot.explore)
