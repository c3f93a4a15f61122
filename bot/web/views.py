"""What the widget shows of a conversation: its pictures, captions and switches."""

from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import Any

import msgspec

from actions.dialogue.reply import Reply
from actions.facts import Figure
from actions.language import vocabulary_of
from actions.robots import robot_for
from bot.pictures import Marks, Trail, has_map, has_routes, picture
from bot.pictures.marks import ink_on, shade, whole_percent
from bot.web.archive import Exchange
from bot.web.catalog import ScenarioCatalog
from policies.core.chance import Route
from policies.core.episode import Episode, Move
from policies.robot import Robot

MOST_TILES = 600
_SHORT_STATE = 14  # Characters. A longer name is a code that would mean nothing to a visitor.
_CAUSES = {
    "best": "Its best move",
    "tie": "One of its best moves",
    "explored": "Picked at random",
    "commanded": "As you asked",
}


def view(reply: Reply, turn: Exchange | None, catalog: ScenarioCatalog) -> dict[str, Any]:
    """The widget's picture and switches, with the routes of the latest `turn` drawn in."""
    robot, episode, settings = robot_for(reply.settings), reply.episode, reply.settings
    scene, caption = robot.scene(episode), _caption(episode)
    trails = list(_trails(robot, episode, turn)) if turn and has_routes(scene) else []
    earlier, before = None, None
    if episode.moves:
        earlier, words = robot.scene(episode.before(-1)), f"Before move {len(episode.moves)}."
        drawn = picture(earlier, label=_label(robot, episode.before(-1), words))
        before = {"picture": drawn, "caption": words}
    return {
        "scenario": catalog.name_of(settings.scenario),
        "title": robot.scenario.title,
        "introduction": vocabulary_of(robot.scenario).introduction,
        "picture": picture(
            scene, label=_label(robot, episode, caption), marks=Marks(earlier, trails)
        ),
        "caption": caption,
        "before": before,
        "routes": sorted({"asked" if trail.asked else "taken" for trail in trails}, reverse=True),
        "moves": _moves(robot, episode),
        "ending": episode.ending,
        "moved": reply.moved,
        "style": settings.style,
        "estimator": settings.estimator,
        "estimators": robot.estimators,
        "suggestions": reply.suggestions if turn is None else turn.reply["suggestions"],
    }


def chance_map(reply: Reply) -> dict[str, Any]:
    robot, episode, estimator = robot_for(reply.settings), reply.episode, reply.settings.estimator
    live = episode.before(0) if episode.ending else episode
    chances = robot.chance_map(live, estimator)
    if not chances:
        caption = "Its states cannot be listed. Ask about a move instead."
        return {"caption": caption, "picture": None, "states": []}
    caption = f"The chance of {vocabulary_of(robot.scenario).goal} from each state"
    if estimator != "verified":
        caption += f", by the {estimator} estimator"
    elif robot.move_limit is not None:
        caption += f", with {_moves(robot, live)}"
    scene, drawn = robot.scene(episode), None
    if has_map(scene):
        marks = Marks(chances=chances, scene_of=lambda state: robot.scene(Episode(0, state)))
        drawn = picture(scene, label=caption, marks=marks)
    # States that differ only in what the robot cannot put into words share a line.
    places: dict[str, list[float | None]] = {}
    for state, chance in chances.items():
        places.setdefault(vocabulary_of(robot.scenario).where(state), []).append(chance)
    if not drawn and len(places) > MOST_TILES:
        caption += f" (the first {MOST_TILES} of {len(places):,})"
    here = vocabulary_of(robot.scenario).where(episode.state)
    states = [
        {"place": place, "here": place == here, **_tile(group)}
        for place, group in islice(places.items(), MOST_TILES)
    ]
    return {"caption": f"{caption}.", "picture": drawn, "states": states}


def _tile(chances: list[float | None]) -> dict[str, str]:
    known = [chance for chance in chances if chance is not None]
    if not known:
        return {"text": "untried", "fill": "", "ink": ""}
    ends = dict.fromkeys(map(whole_percent, (min(known), max(known))))
    return {"text": " to ".join(ends), "fill": shade(fmean(known)), "ink": ink_on(fmean(known))}


def _label(robot: Robot, episode: Episode, caption: str) -> str:
    where = vocabulary_of(robot.scenario).where(episode.state)  # It is phrased in the first person.
    return f"{robot.scenario.title}. {caption} Robot: I am {where}."


def _caption(episode: Episode) -> str:
    if not episode.moves:
        return "No move yet."
    move = episode.moves[-1]
    what = move.action
    if move.before != move.after and max(len(move.before), len(move.after)) <= _SHORT_STATE:
        what += f", from {move.before} to {move.after}"
    slip = ", but it slipped" if move.slipped else ""
    return f"Move {len(episode.moves)}: {what.replace('_', ' ')}. {_CAUSES[move.cause]}{slip}."


def _moves(robot: Robot, episode: Episode) -> str:
    left = robot.moves_left(episode)
    count = len(episode.moves) if left is None else left
    return f"{count:,} move{'' if count == 1 else 's'} {'made' if left is None else 'left'}"


def _trails(robot: Robot, episode: Episode, turn: Exchange) -> Iterator[Trail]:
    if not turn.card:
        return
    figures = msgspec.convert(turn.reply["figures"], tuple[Figure, ...])
    for figure, row in zip(figures, turn.card["rows"], strict=True):
        if figure.route and row["role"] != "other":
            scenes = tuple(map(robot.scene, _along(figure.route, episode.seed)))
            yield Trail(scenes, figure.route.ending, asked=row["role"] == "asked")


def _along(route: Route, seed: int) -> Iterator[Episode]:
    """The route as episodes: a scene may depend on the way in, such as the door out."""
    episode = Episode(seed, route.states[0])
    yield episode
    for action, state in zip(route.actions, route.states[1:], strict=True):
        episode = episode.then(Move(episode.state, action, state, "commanded"))
        yield episode
