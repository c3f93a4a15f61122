"""The best policy that picks as many moves at random as the robot does: its way from here, and
where the robot's own differs."""

from typing import NamedTuple

import numpy as np

from policies.analysis.geography import geography
from policies.analysis.performance import require_every_move, solution_of
from policies.core.chance import Chance, Route
from policies.core.episode import Action, Episode, State
from policies.robot import Robot
from policies.tabular.mdp import FAILURE, SUCCESS, Floats, TabularMDP

_LONGEST_ROUTE = 12
_NOTICEABLE = 0.001
_ROUNDING = 1e-12


class Correction(NamedTuple):
    state: State
    own: Action
    better: Action
    gain: float  # In the chance of success, if every later move is the best one.


def safest_way(robot: Robot, episode: Episode) -> tuple[Chance, Route]:
    """The best chance, and the first moves that would be meant, if each went as meant."""
    from policies.tabular import optimal  # Importing numba takes a while.

    played, count, left = solution_of(robot).mdp, len(robot.actions), robot.moves_left(episode)
    tables = _tables(robot, episode, _LONGEST_ROUTE)
    states, actions, ending = [episode.state], list[Action](), None
    distances = optimal.moves_to_success(played)
    for values in tables[1:]:
        row = played.row(states[-1])
        chances = _chances(played, values, range(*played.first[[row * count, (row + 1) * count]]))
        best = np.flatnonzero(chances[row] >= chances[row].max() - _ROUNDING)
        column = int(best[distances[row, best].argmin()])
        meant = max(
            played.outcomes(row, column),
            key=lambda outcome: (not played.slipped[outcome], played.probability[outcome]),
        )
        actions.append(robot.actions[column])
        states.append(played.states[played.to[meant]])
        ending = played.ending_of(meant, last=len(actions) == left)
        if ending or states[-1] in states[:-1]:
            break
    chance = Chance(float(tables[0][played.row(episode.state)]), "verified", exact=True)
    return chance, Route(tuple(states), tuple(actions), ending)


def corrections(robot: Robot, episode: Episode) -> tuple[Correction, ...]:
    """Where its first choice is noticeably worse than the best, with the episode's moves left.

    The largest gain comes first.
    """
    solution = solution_of(robot)
    mdp = solution.mdp
    chances = _chances(mdp, _tables(robot, episode, 1)[1], range(len(mdp.to)))
    first = solution.behaviour == solution.behaviour.max(axis=1, keepdims=True)
    own = np.where(first, chances, np.inf).argmin(axis=1)
    gains = chances.max(axis=1) - chances[np.arange(len(own)), own]
    rows = [row for row in map(mdp.row, geography(robot).reachable) if gains[row] >= _NOTICEABLE]
    return tuple(
        Correction(
            mdp.states[row], mdp.actions[own[row]], mdp.actions[chances[row].argmax()], gains[row]
        )
        for row in sorted(rows, key=lambda row: -gains[row])
    )


def _tables(robot: Robot, episode: Episode, fewer: int) -> list[Floats]:
    """Each state's best chance with the moves now left, then with one fewer, and so on."""
    from policies.tabular import optimal  # Importing numba takes a while.

    played, count, left = solution_of(robot).mdp, len(robot.actions), robot.moves_left(episode)
    require_every_move(robot, episode)
    # A random move is a slip, unless it happens to be the one that was meant.
    slip, every = robot.explore * (count - 1) / count, np.arange(count)
    if left is None:
        return [optimal.best_ever(played.with_slip(slip), every)] * (fewer + 1)
    if slip > 0.5:  # Above that, the slip could be rounded wrongly on the way.
        return optimal.last_tables(played.with_slip(slip), 0.0, every, left, fewer)
    return optimal.last_tables(played, slip, every, left, fewer)


def _chances(mdp: TabularMDP, values: Floats, outcomes: range) -> Floats:
    """For each state and action, from those of its outcomes, given each state's chance after it."""
    part = slice(outcomes.start, outcomes.stop)
    endings = [mdp.ending[part] == SUCCESS, mdp.ending[part] == FAILURE]
    after = mdp.probability[part] * np.select(endings, [1.0, 0.0], values[mdp.to[part]])
    pairs = np.searchsorted(mdp.first, outcomes, "right") - 1
    return np.bincount(pairs, after, len(mdp.first) - 1).astype(float).reshape(mdp.shape)
