"""What the widget shows of a conversation: its pictures, captions and switches."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from actions.dialogue.reply import Reply
from actions.facts import Figure
from actions.language import vocabulary_of
from actions.robots import robot_for
from bot.pictures import Marks, Trail, has_routes, legend, picture
from bot.web import captions
from bot.web.archive import Exchange
from bot.web.catalog import ScenarioCatalog
from bot.web.courses import Course, courses
from policies.core.episode import Episode
from policies.errors import UserError
from policies.robot import Robot

_MOST_DRAWN = 300  # Moves of one route. Each may be a call to the environment.


def view(reply: Reply, turn: Exchange | None, catalog: ScenarioCatalog) -> dict[str, Any]:
    """The widget's picture and switches, with the routes of the latest `turn` drawn in."""
    robot, episode, settings = robot_for(reply.settings), reply.episode, reply.settings
    title, scene = robot.scenario.title, robot.scene(episode)
    caption = captions.last_move(robot, settings, episode)
    place = f"I am {captions.place(robot, episode, scene)}."
    trails = list(_trails(robot, episode, turn)) if turn and has_routes(scene) else []
    earlier, before = None, None
    if episode.moves:
        earlier = robot.scene(episode.before(-1))
        was = captions.place(robot, episode.before(-1), earlier)
        words = f"Before move {len(episode.moves)}, I was {was}."
        before = {"picture": picture(earlier, label=f"{title}. {words}"), "caption": words}
    marks = Marks(earlier, trails)
    return {
        "scenario": catalog.name_of(settings.scenario),
        "title": title,
        "introduction": vocabulary_of(robot.scenario).introduction,
        "conditions": captions.conditions(robot, scene),
        "picture": picture(scene, label=f"{title}. {caption} {place}", marks=marks),
        "caption": caption,
        "place": place,
        "before": before,
        "routes": sorted({"asked" if trail.asked else "taken" for trail in trails}, reverse=True),
        "legend": legend(scene, marks),
        "moves": captions.moves_count(robot, episode),
        "ending": episode.ending,
        "moved": reply.moved,
        "style": settings.style,
        "estimator": settings.estimator,
        "estimators": robot.estimators,
        "suggestions": reply.suggestions if turn is None else turn.reply["suggestions"],
    }


def _trails(robot: Robot, episode: Episode, turn: Exchange) -> Iterator[Trail]:
    if not turn.card:
        return
    figures = msgspec.convert(turn.reply["figures"], tuple[Figure, ...])
    found = courses(robot, figures, episode, turn.reply["question"]["which"])
    for course, row in zip(found, turn.card["rows"], strict=True):
        if course and row["role"] != "other":
            yield _trail(robot, course, asked=row["role"] == "asked")


def _trail(robot: Robot, course: Course, *, asked: bool) -> Trail:
    """A scene may depend on the way in, so the route is played as an episode.

    Where a scene takes a replay, a forecast is drawn only as far as the replay bears it out.
    """
    episode, moves = course.origin, (*course.happened, *course.forecast)
    scenes = [robot.scene(episode)]
    with suppress(UserError):
        for move in moves[:_MOST_DRAWN]:
            episode = episode.then(move)
            scenes.append(robot.scene(episode))
    ending = course.ending if len(scenes) > len(moves) else None
    return Trail(tuple(scenes), ending, asked, len(course.happened), course.lucky)
