"""A robot and an episode as they would be under a supposition."""

from dataclasses import fields, replace
from threading import Lock

from cachetools import LRUCache

from policies.analysis import supposed_rollouts, supposed_tables
from policies.core.episode import Action, Episode
from policies.core.suppositions import Supposition, Unanswerable
from policies.learning.config import MOST_MOVES
from policies.robot import Robot

_KEPT_BYTES = 256 * 2**20
_LEAST_BYTES = 2 * 2**20  # Stands for a robot's own caches, and bounds how many are kept.
_NOTHING = Supposition()


def suppose(robot: Robot, episode: Episode, supposition: Supposition) -> tuple[Robot, Episode]:
    """A robot and an episode of which every question is answered for the supposed case.

    A start, or other moves left, gives an episode with no past, and a robot whose `move_limit` is
    the moves left. Otherwise the episode is the same one. On a robot that is itself supposed, the
    new supposition is laid over the old.
    """
    if supposition == _NOTHING:
        return robot, episode
    if robot.log:
        if not supposition.only_moves_it or supposition.start is None:
            raise Unanswerable("needs_simulator")
        return robot, Episode(episode.seed, supposition.start)
    whole = _laid_over(robot.supposed, supposition)
    _check(robot, whole)
    moment, limit = _moment(robot, episode, supposition)
    if limit is None and (robot.solution is None or robot.solution.mdp.outlasting):
        raise Unanswerable("needs_limit")
    original = robot.original or robot
    if robot.solution is None:
        return supposed_rollouts.derive(
            _behaving(original, whole), robot, episode, moment, limit, supposition
        )
    changes = replace(whole, start=None, moves_left=None, unlimited=False)
    # A solver serves any moves left up to its limit, so fewer moves or a start need no new one.
    most = original.move_limit
    solved_for = most if limit is None or (most and limit <= most) else limit
    base = original
    if changes != _NOTHING or solved_for != most:
        base = _kept((original, changes, solved_for)) or _keep(
            (original, changes, solved_for),
            supposed_tables.changed(_behaving(original, changes), solved_for),
        )
    supposed_tables.check_place(base, moment, supposition)
    key = base, whole, limit
    return _kept(key) or _keep(key, supposed_tables.limited(base, original, whole, limit)), moment


def _laid_over(under: Supposition, over: Supposition) -> Supposition:
    given = {f.name: getattr(over, f.name) for f in fields(over)}
    given = {name: value for name, value in given.items() if value != getattr(_NOTHING, name)}
    if over.unlimited or over.moves_left is not None:
        under = replace(under, moves_left=None, unlimited=False)
    given |= {"becomes": (*under.becomes, *over.becomes), "avoid": (*under.avoid, *over.avoid)}
    return replace(under, **given)


def _check(robot: Robot, supposition: Supposition) -> None:
    s = supposition
    robot.columns([*s.avoid, *filter(None, [s.keep])])
    if (
        (s.unlimited and s.moves_left is not None)
        or (s.keep and (s.at_random or s.explore or s.keep in s.avoid))
        or len(set(s.becomes)) > len(dict(s.becomes))
    ):
        raise Unanswerable("contradictory")
    if not all(share is None or 0 <= share <= 1 for share in (s.explore, s.slip)):
        raise Unanswerable("cannot_change")
    if s.variant is not None and s.variant not in robot.scenario.variants:
        raise Unanswerable("cannot_change")
    if not _allowed(robot, s):
        raise Unanswerable("no_moves")
    if (s.moves_left or 0) > MOST_MOVES:
        raise Unanswerable("too_large")


def _moment(robot: Robot, episode: Episode, given: Supposition) -> tuple[Episode, int | None]:
    """The supposed episode, and the move limit that gives it the right moves left."""
    left = robot.moves_left(episode)
    if given.start is None and given.moves_left is None and not given.unlimited:
        return episode, robot.move_limit
    out_of_moves = episode.ending == "timeout" or (
        left == 0 and episode.ending == "success" and robot.world.outlasting
    )
    if given.unlimited or given.moves_left is not None:
        left = given.moves_left
    if left is not None and left < 1:
        raise Unanswerable("no_moves")
    if given.start is None and episode.ending and not out_of_moves:
        return episode, left
    return Episode(episode.seed, episode.state if given.start is None else given.start), left


def _allowed(robot: Robot, supposition: Supposition) -> tuple[Action, ...]:
    if supposition.keep:
        return (supposition.keep,)
    return tuple(action for action in robot.actions if action not in supposition.avoid)


def _behaving(original: Robot, supposition: Supposition) -> Robot:
    """The robot with the supposed settings. Its parts are still the original's."""
    explore = original.explore if supposition.explore is None else supposition.explore
    world, slip = original.world, original.slip
    if supposition.variant is not None:
        variant = original.scenario.variant_worlds[supposition.variant]
        world, slip = variant.world, slip if variant.slip is None else variant.slip
    return replace(
        original,
        world=world,
        explore=0.0 if supposition.keep else 1.0 if supposition.at_random else explore,
        slip=slip if supposition.slip is None else supposition.slip,
        avoided=frozenset(original.actions) - set(_allowed(original, supposition)),
        supposed=supposition,
        original=original,
    )


def _size(robot: Robot) -> int:
    """A robot that shares the original's solver takes little. No robot is too large to keep."""
    solution, own = robot.solution, robot.original and robot.original.solution
    shared = not (solution and own) or solution.solver is own.solver
    return min(_KEPT_BYTES // 2, _LEAST_BYTES + (0 if shared else solution.solver.most_bytes))  # type: ignore[union-attr]


_robots: LRUCache[object, Robot] = LRUCache(_KEPT_BYTES, _size)
_lock = Lock()


def _kept(key: object) -> Robot | None:
    with _lock:
        return _robots.get(key)


def _keep(key: object, robot: Robot) -> Robot:
    with _lock:
        return _robots.setdefault(key, robot)
