"""The routes of an answer's figures, parted into what really happened and what is forecast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from actions.dialogue.illustration import Sketch
from actions.facts import Figure
from policies.analysis.supposing import suppose
from policies.analysis.ways import likeliest_success
from policies.core.chance import Route
from policies.core.episode import Action, Ending, Episode, Move
from policies.robot import Robot


@dataclass(frozen=True)
class Course:
    origin: Episode  # As it stood, or is supposed to stand, where the route begins.
    happened: tuple[Move, ...]
    forecast: tuple[Move, ...]
    ending: Ending | None
    lucky: bool = False  # Whether the forecast is only the likeliest of the ways that succeed.


def moment_of(robot: Robot, episode: Episode, sketch: Sketch) -> tuple[Robot, Episode]:
    """The robot and the episode that an answer is about: earlier or supposed ones, if it is."""
    then = episode if sketch.made is None else episode.before(sketch.made)
    return suppose(robot, then, sketch.supposition)


def courses(
    robot: Robot, figures: Sequence[Figure], episode: Episode, sketch: Sketch
) -> list[Course | None]:
    """One for each figure that has a route from the moment of the `sketch`."""
    if not any(figure.route for figure in figures):
        return [None] * len(figures)
    robot, origin = moment_of(robot, episode, sketch)
    since = episode.moves[len(origin.moves) :]
    return [
        _completed(robot, course_of(f.route, origin, since if f.taken else ()), f.actions)
        if f.route and f.route.states[0] == origin.state
        else None
        for f in figures
    ]


def course_of(route: Route, origin: Episode, since: tuple[Move, ...] = ()) -> Course:
    """`since` are the moves that were really made along it."""
    if since and (since[-1].ending or not _begins_with(route, since)):
        return Course(origin, since, (), since[-1].ending)  # Events have overtaken the forecast.
    return Course(origin, since, _moves(route)[len(since) :], route.ending)


def _completed(robot: Robot, course: Course, named: Sequence[Action]) -> Course:
    """On ice, each move's likeliest outcome leads in a circle. Then show how it could succeed."""
    if course.ending or robot.solution is None:
        return course
    start = replace(course.origin, moves=(*course.origin.moves, *course.happened))
    named = named[len(course.happened) :]
    own = robot.route(start, named)
    if own.ending:
        return replace(course, forecast=_moves(own), ending=own.ending)
    way = likeliest_success(robot, start, named)
    return replace(course, forecast=_moves(way), ending="success", lucky=True) if way else course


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
