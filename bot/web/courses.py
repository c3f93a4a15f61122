"""The routes of an answer's figures, parted into what really happened and what is forecast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from actions.facts import Figure
from policies.analysis.geography import geography
from policies.analysis.ways import likeliest_success
from policies.core.chance import Route
from policies.core.episode import Action, Ending, Episode, Move
from policies.robot import Robot


@dataclass(frozen=True)
class Course:
    origin: Episode  # As it stood where the route begins.
    happened: tuple[Move, ...]
    forecast: tuple[Move, ...]
    ending: Ending | None
    lucky: bool = False  # Whether the forecast is only the likeliest of the ways that succeed.


def courses(
    robot: Robot, figures: Sequence[Figure], episode: Episode, which: int | None
) -> list[Course | None]:
    """One for each figure that has a route. `which` is the move asked about, as in `Question`."""
    taken = next((figure.route for figure in figures if figure.taken and figure.route), None)
    index = _made_at(taken, episode, which) if taken else None
    return [
        _completed(robot, _course(f.route, episode, index, made=f.taken), f.actions)
        if f.route
        else None
        for f in figures
    ]


def _completed(robot: Robot, course: Course, named: Sequence[Action]) -> Course:
    """On ice, each move's likeliest outcome leads in a circle. Then show how it could succeed."""
    if course.ending or robot.solution is None:
        return course
    start = replace(course.origin, moves=(*course.origin.moves, *course.happened))
    named = named[len(course.happened) :]
    if not geography(robot).is_live(start.state):  # A supposition may have made it so.
        return course
    own = robot.route(start, named)
    # A forecast that is not this robot's own was made under a supposition.
    if _moves(own)[: len(course.forecast)] != course.forecast[: len(own.actions)]:
        return course
    if own.ending:
        return replace(course, forecast=_moves(own), ending=own.ending)
    way = likeliest_success(robot, start, named)
    return replace(course, forecast=_moves(way), ending="success", lucky=True) if way else course


def _made_at(route: Route, episode: Episode, which: int | None) -> int | None:
    """Where in the episode the route's first move was made. It may have been made there often."""
    moves = episode.moves
    places = [
        index
        for index, move in enumerate(moves)
        if (move.before, (move.action,)) == (route.states[0], route.actions[:1])
    ]
    named = which and (which - 1 if which > 0 else len(moves) + which)
    return max(places, key=lambda n: (n == named, _begins_with(route, moves[n:]), n), default=None)


def _begins_with(route: Route, moves: Sequence[Move]) -> bool:
    steps = list(zip(route.actions, route.states[1:], strict=True))
    return steps[: len(moves)] == [(move.action, move.after) for move in moves]


def _moves(route: Route) -> tuple[Move, ...]:
    last = len(route.actions) - 1
    return tuple(
        Move(route.states[n], action, route.states[n + 1], "commanded", ending=ending)
        for n, action in enumerate(route.actions)
        for ending in [route.ending if n == last else None]
    )


def _course(route: Route, episode: Episode, index: int | None, *, made: bool) -> Course:
    moves = _moves(route)
    if index is None or episode.moves[index].before != route.states[0]:
        return Course(_last_in(episode, route), (), moves, route.ending)
    origin, since = episode.before(index), episode.moves[index:]
    if not made:
        return Course(origin, (), moves, route.ending)
    if episode.ending or not _begins_with(route, since):  # Events have overtaken the forecast.
        return Course(origin, since, (), episode.ending)
    return Course(origin, since, moves[len(since) :], route.ending)


def _last_in(episode: Episode, route: Route) -> Episode:
    """The episode when it was last where the route begins, or else a new one that starts there."""
    states = [episode.start, *(move.after for move in episode.moves)]
    visits = [index for index, state in enumerate(states) if state == route.states[0]]
    return episode.before(visits[-1]) if visits else Episode(episode.seed, route.states[0])
