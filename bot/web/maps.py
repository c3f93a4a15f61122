"""The widget's map of chances: a picture where the world has one, and a list of places."""

from collections.abc import Mapping
from itertools import chain, islice
from statistics import fmean
from typing import Any

from actions.dialogue.reply import Reply
from actions.language import vocabulary_of
from actions.robots import robot_for
from bot.pictures import Marks, has_map, picture
from bot.pictures.marks import UNTRIED, ink_on, shade, whole_percent
from bot.web.captions import moves_count
from policies.core.episode import Episode, State
from policies.core.scenes import GridScene, Scene
from policies.robot import Robot

MOST_TILES = 600

Chances = Mapping[State, float | None]


def chance_map(reply: Reply) -> dict[str, Any]:
    robot, episode, estimator = robot_for(reply.settings), reply.episode, reply.settings.estimator
    words = vocabulary_of(robot.scenario)
    live = episode.before(0) if episode.ending else episode
    every = robot.chance_map(live, estimator)
    if not every:
        caption = "The chance from every state cannot be worked out. Ask about a move instead."
        return {"caption": caption, "picture": None, "states": []}
    scene = robot.scene(episode)
    if not (chances := _shown_in(scene, every)):  # Taxi has delivered its passenger.
        scene = robot.scene(live)
        chances = _shown_in(scene, every)
    caption = f"The chance of {words.goal} from each state"
    if len(chances) < len(every):
        caption += f" in which {_in_common(robot, chances)}"
    if estimator != "verified":
        caption += f", by the {estimator} estimator"
    elif robot.move_limit is not None:
        caption += f", with {moves_count(robot, live)}"
    drawn = None
    if has_map(scene):
        marks = Marks(chances=chances, scene_of=lambda state: robot.scene(Episode(0, state)))
        drawn = picture(scene, label=caption, marks=marks)
        if None in chances.values():
            caption += f'. A "{UNTRIED}" stands for untried'
    # States that differ only in what the robot cannot put into words share a line.
    places: dict[str, list[float | None]] = {}
    for state, chance in chances.items():
        places.setdefault(words.where(state), []).append(chance)
    if not drawn and len(places) > MOST_TILES:
        caption += f" (the first {MOST_TILES} of {len(places):,})"
    here = words.where(episode.state)
    states = [
        {"place": place, "here": place == here, **_tile(group)}
        for place, group in islice(places.items(), MOST_TILES)
    ]
    return {"caption": f"{caption}.", "picture": drawn, "states": states}


def _shown_in(scene: Scene, chances: Chances) -> Chances:
    """A cell of Taxi holds twenty states, and its map shows the one that fits the passenger."""
    if not isinstance(scene, GridScene) or not scene.states:
        return chances
    return {state: chances[state] for state in chain(*scene.states) if state in chances}


def _in_common(robot: Robot, chances: Chances) -> str:
    """The clauses that are true of all these states."""
    clauses = vocabulary_of(robot.scenario).features
    first, *others = map(robot.scenario.world.features, chances)
    shared = [pair for pair in first.items() if all(pair in other.items() for other in others)]
    return " and ".join(filter(None, (clauses.get(name, {}).get(value) for name, value in shared)))


def _tile(chances: list[float | None]) -> dict[str, str]:
    known = [chance for chance in chances if chance is not None]
    if not known:
        return {"text": "untried", "fill": "", "ink": ""}
    ends = dict.fromkeys(map(whole_percent, (min(known), max(known))))
    return {"text": " to ".join(ends), "fill": shade(fmean(known)), "ink": ink_on(fmean(known))}
