"""The parts of a supposed robot, where transitions are known."""

from dataclasses import replace

import numpy as np

from policies import agents
from policies.core.episode import Episode
from policies.core.suppositions import Supposition, Unanswerable
from policies.errors import UserError
from policies.learning.agent import Agent, Solution, exploring, greedy
from policies.robot import Robot
from policies.scenarios.agent_file import CodeSource
from policies.tabular.mdp import Floats, TabularMDP
from policies.tabular.slips import with_slip_in_all
from policies.worlds.simulator import TabularSimulator


def changed(robot: Robot, limit: int | None) -> Robot:
    """Gives a robot that has supposed settings the parts that go with them, and a new solver."""
    # These import numba, which takes a while.
    from policies.learning.tabular_policy import TabularPolicy
    from policies.tabular.forecaster import ExactForecaster
    from policies.tabular.solver import check_affordable

    original, supposed = robot.original, robot.supposed
    assert original and original.solution
    world = robot.world.changed(dict(supposed.becomes)) if supposed.becomes else robot.world
    if supposed.slip is not None:
        if supposed.slip == 0 and world.own_slip is None and not original.slip:
            raise Unanswerable("cannot_change")  # Its own chance may be the slipping that is meant.
        mdp = with_slip_in_all(world.mdp, supposed.slip)
    elif world is original.world and robot.slip == original.slip:
        mdp = original.solution.mdp
    else:
        mdp = world.mdp.with_slip(robot.slip)
    if supposed.becomes:
        mdp = replace(mdp, start=_surviving_starts(robot.world.mdp, mdp))
    if limit and limit > (original.move_limit or 0):
        check_affordable(mdp, limit)
    allowed = np.isin(robot.actions, robot.allowed)
    choice = _choice(robot, original.solution, mdp, allowed)
    behaviour = np.zeros(mdp.shape)
    behaviour[:, allowed] = exploring(choice[:, allowed], robot.explore)
    agent = Agent(choice, None, original.solution.agent.experience)
    forecaster = ExactForecaster(mdp, behaviour, limit)
    return replace(
        robot,
        world=world,
        move_limit=limit,
        source=TabularSimulator(world, mdp, limit),
        policy=TabularPolicy(agent, mdp, world.mdp, world.feature_columns),
        forecaster=forecaster,
        records=None,
        solution=Solution(mdp, agent, behaviour, forecaster.solver, limit, robot.total_reward),
    )


def limited(robot: Robot, original: Robot, supposed: Supposition, limit: int | None) -> Robot:
    """The robot with another move limit. It shares the solver, and all that is already solved."""
    from policies.tabular.forecaster import ExactForecaster

    assert robot.solution and isinstance(robot.forecaster, ExactForecaster)
    return replace(
        robot,
        move_limit=limit,
        source=TabularSimulator(robot.world, robot.solution.mdp, limit),
        forecaster=robot.forecaster.with_limit(limit),
        solution=replace(robot.solution, move_limit=limit),
        supposed=supposed,
        original=original,
    )


def check_place(robot: Robot, episode: Episode, supposed: Supposition) -> None:
    """Refuse an episode that stands where the supposed robot could have no choice."""
    mdp, state = robot.world.mdp, episode.state
    if episode.ending or (state in mdp.index and mdp.live[mdp.index[state]]):
        return
    if state in dict(supposed.becomes):
        raise Unanswerable("occupied")
    ends_there = state in mdp.index and mdp.index[state] in mdp.entered()
    raise Unanswerable("terminal_place" if ends_there else "cannot_place")


def _surviving_starts(before: TabularMDP, after: TabularMDP) -> Floats:
    """The starts that are still floor. All are 0 if there is none."""
    start = _rows_for(after, before, before.start, 0.0) * after.live
    return start / (start.sum() or 1)


def _choice(robot: Robot, learned: Solution, mdp: TabularMDP, allowed: np.ndarray) -> Floats:
    """The agent's choices in the supposed world, among the allowed actions."""
    if robot.supposed.at_random or robot.supposed.keep:
        return np.tile(allowed / allowed.sum(), (len(mdp.states), 1))
    agent, source = learned.agent, robot.scenario.source
    choice = _rows_for(mdp, learned.mdp, agent.choice, 1 / len(allowed))
    q = np.zeros(mdp.shape) if agent.q is None else _rows_for(mdp, learned.mdp, agent.q, 0.0)
    new = np.flatnonzero(mdp.live & ~_rows_for(mdp, learned.mdp, learned.mdp.live, False))
    if len(new) and isinstance(source, CodeSource):  # It was never asked about these.
        try:
            choice[new], values = agents.choices_in([mdp.states[row] for row in new], source)
        except UserError as error:
            raise Unanswerable("cannot_change") from error
        q[new] = 0 if values is None else values
    if allowed.all():
        return choice
    choice *= allowed
    barred = ~choice.any(axis=1)
    choice[barred] = greedy(np.where(allowed, np.nan_to_num(q[barred]), -np.inf))
    return choice / choice.sum(axis=1, keepdims=True)


def _rows_for(new: TabularMDP, old: TabularMDP, table: np.ndarray, fill: float) -> np.ndarray:
    """A copy of a table by the states of `old`, with a row for each state of `new`."""
    if new.states == old.states:
        return table.copy()
    rows = np.array([old.index.get(state, -1) for state in new.states])
    moved = table[rows]
    moved[rows < 0] = fill
    return moved
