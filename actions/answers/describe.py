"""The facts for questions about the robot itself: its task, its place, its terms and its habits."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import starmap
from typing import Any, cast, get_args

import numpy as np

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import (
    Aside,
    Definition,
    Description,
    Facts,
    Habit,
    Remark,
    Scope,
    Scoped,
    TrainingInfo,
    Whereabouts,
)
from actions.language import vocabulary_of
from actions.language.worlds import words_file
from actions.robots import feature_index
from policies.analysis.geography import geography
from policies.analysis.summary import rule_for
from policies.core.episode import Episode
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS

_BEARINGS = ("goal_", "destination")  # Features that say where the goal lies.
_FEW_ROOMS = 4


def description(robot: Robot, episode: Episode, about: Any) -> Description:
    features = (
        robot.features(episode) if about in ("where", "senses") and not episode.ending else {}
    )
    return Description(
        about, episode, clauses_of(robot, features), robot.move_limit, bool(robot.log)
    )


def clauses_of(robot: Robot, features: Mapping[str, str]) -> tuple[str, ...]:
    seen = starmap(vocabulary_of(robot.scenario).clause, features.items())
    return tuple(dict.fromkeys(filter(None, seen)))


def whereabouts(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    if episode.ending:
        return Scoped(Scope(afresh=True), whereabouts(replace(asked, episode=episode.before(0))))
    features, geo = robot.features(episode), geography(robot)
    beside = {name: value for name, value in features.items() if value == "goal"}
    bearings = {name: value for name, value in features.items() if name.startswith(_BEARINGS)}
    goal = geo.goals[0] if geo.size and len(geo.goals) == 1 else None
    rooms = geo.neighbours(geo.goals[0]) if robot.world.names and len(geo.goals) == 1 else ()
    return Whereabouts(clauses_of(robot, beside or bearings), robot.route(episode), goal, rooms)


def goal(asked: Asked) -> Facts:
    about = asked.request.detail if asked.request.detail in ("failure", "world") else "goal"
    return description(asked.robot, asked.episode, about)


def training(asked: Asked) -> Facts:
    robot, config = asked.robot, asked.robot.training
    info = TrainingInfo(config.algorithm if config else None, robot.training_episodes)
    if asked.request.detail != "settings":
        by_network = bool(robot.solution and robot.solution.agent.experience.generalises)
        return replace(info, about=asked.request.detail, by_network=by_network)
    names = ["gamma"] if config else []
    if config and config.algorithm != "value-iteration":
        names += ["alpha", "epsilon" if config.selection == "epsilon-greedy" else "temperature"]
    rewards = []
    if robot.solution:
        mdp = robot.solution.mdp
        for ending, code in (("success", SUCCESS), ("failure", FAILURE), (None, GOES_ON)):
            if len(values := np.unique(mdp.reward[mdp.ending == code])) == 1:
                rewards.append((cast(Any, ending), float(values[0])))
    if not names and not rewards:
        return info
    return replace(
        info,
        settings=tuple((name, getattr(config, name)) for name in names),
        rewards=tuple(rewards),
    )


def define(asked: Asked) -> Facts:
    robot, term = asked.robot, asked.request.term
    assert term
    if term == "coordinates" and not robot.scenario.world.has_coordinates:
        term = "state"
    config = robot.training
    if config is None or config.algorithm == "value-iteration":
        return Definition(term, robot.explore, robot.slip)
    own: dict[str, str | float] = {
        **dict.fromkeys(("sarsa", "q_learning"), config.algorithm),
        "discount": config.gamma,
        "learning_rate": config.alpha,
    }
    return Definition(term, robot.explore, robot.slip, own.get(term))


def habit(asked: Asked) -> Facts:
    named = (*asked.request.moves, *asked.request.foil)
    if not named:
        return Remark("which_move", asked.episode)
    index = feature_index(asked.robot)
    rule = rule_for(index, named[0]) if index else None
    robot, wordless = asked.robot, not (index and index.conditions)
    few = rule and rule.complete and robot.world.names and rule.chosen <= _FEW_ROOMS
    places = geography(robot).reachable if few else ()
    rooms = [place for place in places if named[0] in robot.best(Episode(0, place))]
    return Habit(named[0], rule, robot.explore, wordless, tuple(rooms))


def aside(asked: Asked) -> Facts:
    about: Any = asked.request.detail
    if about == "undo" and not asked.episode.moves:
        return Remark("unmoved", asked.episode)
    if about == "pick" and "pick" in (words := words_file(asked.robot.world.kinds[-1])).phrases:
        return Remark("pick", asked.episode, words.say("pick"))
    if about == "pick" or (about == "markov" and asked.robot.solution is None):
        about = "beyond"
    return Remark(about if about in get_args(Aside) else "off_topic", asked.episode)


def stop(asked: Asked) -> Facts:
    request = asked.request
    forbids = request.foil or request.manner or request.event or request.at or request.changes
    return Remark("no_rules" if forbids else "stopped", asked.episode)


ANSWERS: Answers = {
    "goal": Answer(goal),
    "abilities": Answer(lambda asked: description(asked.robot, asked.episode, "abilities")),
    "whereabouts": Answer(whereabouts),
    "training": Answer(training),
    "define": Answer(define),
    "habit": Answer(habit, "moves", "foil"),
    "aside": Answer(aside),
    "stop": Answer(stop, "moves", "foil", "manner", "event", "at", "when", "until", "count"),
    "yes": Answer(lambda asked: Remark("noted", asked.episode)),
    "no": Answer(lambda asked: Remark("noted", asked.episode)),
}
