"""How well the robot does, how well any policy could do, and how often its world slips."""

from functools import lru_cache

import numpy as np

from policies.core.chance import Chance, Route
from policies.core.episode import Episode, State
from policies.core.suppositions import Unanswerable, unfinished
from policies.errors import UserError
from policies.learning.agent import Solution
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, Floats
from policies.tabular.slips import slip_share
from policies.tabular.ways import fewest_moves


def success_rate(robot: Robot) -> Chance:
    """The chance that a new episode succeeds, from the world's own starts or a supposed one."""
    if robot.supposed.start is not None:
        try:
            episode = robot.begin(0, robot.supposed.start)
        except UserError as error:  # It is there now, but no episode can begin there.
            raise Unanswerable("cannot_place") from error
        return robot.forecaster.chance(episode, ())
    if robot.solution:
        _starts(robot, robot.solution)
    return robot.forecaster.from_starts()


def failure_rate(robot: Robot) -> float | None:
    """The chance that a new episode fails before its moves run out. None if it is not solved."""
    from policies.tabular.solver import LOSES  # Importing numba takes a while.

    if (solution := robot.solution) is None:
        return None
    return float(_starts(robot, solution) @ solution.solver.prospects(robot.move_limit)[:, LOSES])


def best_possible(robot: Robot, episode: Episode | None = None) -> Chance:
    """The chance of the best policy, which never explores, from that moment or in a new episode.

    It keeps to the actions that a supposition allows, and may choose by the moves that are left.
    """
    from policies.tabular.solver import share  # Importing numba takes a while.

    solution = solution_of(robot)
    if episode is None:
        weights, values = _starts(robot, solution), _best_values(robot, robot.move_limit)
        chance = share(float(weights @ values), float(weights @ (1 - values)))
    else:
        row = solution.mdp.row(unfinished(episode).state)
        chance = float(_best_values(robot, robot.moves_left(episode))[row])
    return Chance(chance, "verified", exact=True)


def shortest_way(
    robot: Robot,
    episode: Episode,
    to: frozenset[State] = frozenset(),
    without: frozenset[State] = frozenset(),
) -> Route | None:
    """The fewest moves to success, or into one of those states, if no move slips.

    It may be longer than the moves that are left. None if there is no way.
    """
    solution_of(robot)
    mdp, state = robot.world.mdp, unfinished(episode).state
    if state in to:
        return Route((state,), (), None)
    if mdp.outlasting and not to:
        raise Unanswerable("no_goal")
    return fewest_moves(mdp, state, to, robot.columns(robot.allowed), without=without)


def shortest_way_to_fail(robot: Robot, episode: Episode) -> Route | None:
    solution_of(robot)
    state, allowed = unfinished(episode).state, robot.columns(robot.allowed)
    return fewest_moves(robot.world.mdp, state, (), allowed, ending=FAILURE)


def require_every_move(robot: Robot, episode: Episode) -> None:
    """Another policy with as many random moves is known only if those are drawn from all moves."""
    if robot.avoided or robot.policy.predict(unfinished(episode)).legal:
        raise Unanswerable("cannot_change")


def chance_by_way_of(robot: Robot, episode: Episode, route: Route) -> Chance:
    """If the route's moves were its first choices there. It picks at random as often as ever."""
    from policies.tabular.forecaster import ExactForecaster  # Importing numba takes a while.

    solution, count = solution_of(robot), len(robot.actions)
    require_every_move(robot, episode)
    behaviour = solution.behaviour.copy()
    for state, column in zip(route.states, robot.columns(route.actions), strict=False):
        meant = np.eye(count)[column]
        behaviour[solution.mdp.row(state)] = (1 - robot.explore) * meant + robot.explore / count
    left = robot.moves_left(episode)
    return ExactForecaster(solution.mdp, behaviour, left).chance(Episode(0, episode.state), ())


def slip_rate(robot: Robot) -> float | None:
    """How often a move does not go as meant, by the set slip and the world's own together.

    None if the world has chance of its own that may or may not be slipping.
    """
    own = robot.world.own_slip
    if not own:
        return None if own is None else float(robot.slip) * (len(robot.actions) > 1)
    if robot.solution:
        return round(slip_share(robot.solution.mdp), 12)
    return None if robot.slip else round(own, 12)


def solution_of(robot: Robot) -> Solution:
    if robot.solution is None:
        raise Unanswerable("needs_transitions")
    return robot.solution


def _starts(robot: Robot, solution: Solution) -> Floats:
    """The chance of beginning in each state."""
    mdp = solution.mdp
    if robot.supposed.start is not None:
        return 1.0 * (np.arange(len(mdp.states)) == mdp.row(robot.supposed.start))
    if not mdp.start.any():
        raise Unanswerable("occupied")
    return mdp.start


@lru_cache(maxsize=4)
def _best_values(robot: Robot, moves: int | None) -> Floats:
    from policies.tabular.optimal import best_ever, best_within

    played, allowed = solution_of(robot).mdp, np.array(robot.columns(robot.allowed))
    if moves is None:
        return best_ever(played, allowed)
    if robot.world.own_slip or robot.slip > 0.5:  # Above that, `best_within` could round wrongly.
        return best_within(played, 0.0, allowed, moves)
    return best_within(robot.world.mdp, robot.slip, allowed, moves)
