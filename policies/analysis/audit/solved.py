"""The audit of an agent in a world with known transitions, over every state that it can reach."""

from dataclasses import replace

import numpy as np

from policies.analysis.audit.findings import Findings, History
from policies.analysis.audit.measures import Evidence
from policies.estimators import estimates
from policies.exact import ExactRobot
from policies.learning.agent import Agent, Experience, exploring
from policies.learning.config import TrainingConfig
from policies.learning.tabular_learning import Learner, learner_for
from policies.progress import Progress
from policies.tabular.mdp import Floats, TabularMDP
from policies.tabular.reachability import reachable_rows
from policies.tabular.solver import Solver

_CHECKPOINTS = 24


def examine(robot: ExactRobot, training: TrainingConfig | None, progress: Progress) -> Findings:
    """Of the agent that `training` gives, or with None, of the robot's own loaded agent."""
    mdp, limit = robot.mdp, robot.move_limit
    practice = robot.world.mdp.with_slip(robot.scenario.slip) if training else mdp
    agent, history = _relive(robot, practice, training, progress)
    if not training or training.seed == _experience(robot.agent).seed:
        agent = robot.agent
    seen, rows = _experience(agent), reachable_rows(mdp)
    progress("Solving the chances", None)
    tables = _tables(robot, agent)
    as_seen = Solver(practice, seen.policy, seen.move_limit)
    starts = practice.starts(anywhere=bool(training and training.random_starts))
    tables["observed"] = as_seen.chances(seen.move_limit)
    tables["observed by memory"] = as_seen.chances_as_met(starts, seen.move_limit)
    return Findings(
        Evidence({name: table[rows] for name, table in tables.items()}, {}),
        success=Solver(mdp, exploring(agent.choice, robot.explore), limit).from_start(),
        greedy_success=Solver(mdp, agent.choice, limit).from_start(),
        seed=training.seed if training else None,
        history=history,
    )


def _relive(
    robot: ExactRobot, practice: TabularMDP, training: TrainingConfig | None, progress: Progress
) -> tuple[Agent, History]:
    """Train, or watch, once more, with pauses. The same seed gives the same agent at the end."""
    seen = _experience(robot.agent)
    watching = TrainingConfig(episodes=seen.episodes, seed=seen.seed, move_limit=seen.move_limit)
    learner = (
        learner_for(practice, training) if training else Learner(practice, watching, seen.policy)
    )
    total = (training or watching).episodes
    pauses = np.unique(np.geomspace(min(10, total), total, _CHECKPOINTS).round().astype(int))
    row, moments = int(practice.start.argmax()), []
    task = "Following the chances over " + ("training" if training else "play")
    for number, episodes in enumerate(pauses.tolist()):
        progress(task, number / len(pauses))
        learner.run(episodes - learner.episodes)
        agent = learner.agent()
        agent = agent if training else replace(robot.agent, experience=agent.experience)
        moments.append({name: table[row].copy() for name, table in _tables(robot, agent).items()})
    chances = {name: np.array([moment[name] for moment in moments]) for name in moments[0]}
    return agent, History(practice.states[row], tuple(pauses.tolist()), chances)


def _experience(agent: Agent) -> Experience:
    assert agent.experience, "Every agent is either trained or watched when it is loaded."
    return agent.experience


def _tables(robot: ExactRobot, agent: Agent) -> dict[str, Floats]:
    """Each estimator's chances, were this agent in the robot's place."""
    solver = robot.forecaster.solver
    if not np.array_equal(agent.choice, robot.agent.choice):
        solver = Solver(robot.mdp, exploring(agent.choice, robot.explore), robot.move_limit)
    return {
        name: solver.chances(robot.move_limit)
        if name == "verified"
        else estimates(agent, name, robot.scenario.total_reward)
        for name in robot.estimators
    }
