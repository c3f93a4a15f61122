"""The audit of an agent in a world with known transitions, over every state that it can reach."""

from dataclasses import replace

import numpy as np

from policies.analysis.audit.findings import Findings, History
from policies.analysis.audit.measures import Evidence
from policies.estimators import ESTIMATORS
from policies.learning.agent import Agent, Solution, exploring
from policies.learning.config import TrainingConfig
from policies.learning.tabular_learning import Learner, learner_for
from policies.progress import Progress
from policies.robot import Robot
from policies.tabular.mdp import Floats, TabularMDP
from policies.tabular.reachability import reachable_rows
from policies.tabular.solver import Solver

_CHECKPOINTS = 24


def examine(
    robot: Robot, own: Solution, training: TrainingConfig | None, progress: Progress
) -> Findings:
    """Of the agent that `training` gives, or with None, of the robot's own loaded agent."""
    mdp, limit = own.mdp, robot.move_limit
    learned_in = robot.scenario.world.mdp.with_slip(robot.scenario.slip) if training else mdp
    agent, history = _retrain(robot, own, learned_in, training, progress)
    if not training or training.seed == own.agent.experience.seed:
        agent = own.agent
    seen, rows = agent.experience, reachable_rows(mdp)
    progress("Solving the chances", None)
    tables = _tables(robot, own, agent)
    as_seen = Solver(learned_in, seen.policy, seen.move_limit)
    starts = learned_in.starts(anywhere=bool(training and training.random_starts))
    tables["observed"] = as_seen.chances(seen.move_limit)
    tables["observed by memory"] = as_seen.chances_as_met(starts, seen.move_limit)
    return Findings(
        Evidence({name: table[rows] for name, table in tables.items()}, {}),
        success=Solver(mdp, exploring(agent.choice, robot.explore), limit).from_start(),
        greedy_success=Solver(mdp, agent.choice, limit).from_start(),
        seed=training.seed if training else None,
        history=history,
    )


def _retrain(
    robot: Robot,
    own: Solution,
    learned_in: TabularMDP,
    training: TrainingConfig | None,
    progress: Progress,
) -> tuple[Agent, History]:
    """Train, or watch, once more, with pauses. The same seed gives the same agent at the end."""
    seen = own.agent.experience
    watching = TrainingConfig(episodes=seen.episodes, seed=seen.seed, move_limit=seen.move_limit)
    learner = (
        learner_for(learned_in, training)
        if training
        else Learner(learned_in, watching, seen.policy)
    )
    total = (training or watching).episodes
    pauses = np.unique(np.geomspace(min(10, total), total, _CHECKPOINTS).round().astype(int))
    row, moments = int(learned_in.start.argmax()), []
    task = "Following the chances over " + ("training" if training else "play")
    for number, episodes in enumerate(pauses.tolist()):
        progress(task, number / len(pauses))
        learner.run(episodes - learner.episodes)
        agent = learner.agent()
        agent = agent if training else replace(own.agent, experience=agent.experience)
        moments.append(
            {name: table[row].copy() for name, table in _tables(robot, own, agent).items()}
        )
    chances = {name: np.array([moment[name] for moment in moments]) for name in moments[0]}
    return agent, History(learned_in.states[row], tuple(pauses.tolist()), chances)


def _tables(robot: Robot, own: Solution, agent: Agent) -> dict[str, Floats]:
    """Each estimator's chances, were this agent in the robot's place."""
    solution = replace(own, agent=agent)
    if not np.array_equal(agent.choice, own.agent.choice):
        policy = exploring(agent.choice, robot.explore)
        solution = replace(
            solution, behaviour=policy, solver=Solver(own.mdp, policy, own.move_limit)
        )
    return {name: ESTIMATORS[name].table(solution) for name in robot.estimators}
