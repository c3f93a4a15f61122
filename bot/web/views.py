"""What the widget shows of a conversation: its pictures, captions and switches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from actions.answers.moment import index_of
from actions.dialogue.illustration import Sketch
from actions.dialogue.reply import Reply
from actions.facts import Figure
from actions.language import vocabulary_of
from actions.robots import robot_for
from bot.pictures import Marks, Trail, can_overlay, has_routes, legend, picture
from bot.web import captions
from bot.web.archive import Exchange
from bot.web.catalog import ScenarioCatalog
from bot.web.courses import Course, course_of, courses, moment_of
from policies.analysis.geography import geography
from policies.core.episode import Episode, State
from policies.core.scenes import GridScene, RoomsScene, Scene
from policies.core.suppositions import Unanswerable
from policies.errors import UserError
from policies.robot import Robot

_MOST_DRAWN = 300  # Moves of one route. Each may be a call to the environment.


def view(reply: Reply, turn: Exchange | None, catalog: ScenarioCatalog) -> dict[str, Any]:
    """The widget's picture and switches, with the latest `turn`'s answer drawn in."""
    robot, episode, settings = robot_for(reply.settings), reply.episode, reply.settings
    title, scene = robot.scenario.title, robot.scene(episode)
    caption = captions.last_move(robot, settings, episode)
    place = f"I am {captions.place(robot, episode, scene)}."
    sketch = _sketch(turn, episode)
    earlier, before = None, None
    if episode.moves:
        earlier = robot.scene(episode.before(-1))
        was = captions.place(robot, episode.before(-1), earlier)
        words = f"Before move {len(episode.moves)}, I was {was}."
        before = {"picture": picture(earlier, label=f"{title}. {words}"), "caption": words}
    shown, marks, notes = _marked(robot, episode, sketch, scene, earlier)
    trails = list(_trails(robot, episode, turn, sketch)) if turn and has_routes(shown) else []
    marks = replace(marks, trails=trails)
    keys = legend(shown, marks)
    label = " ".join([f"{title}.", *notes.values(), caption, place])
    return {
        "scenario": catalog.name_of(settings.scenario),
        "title": title,
        "introduction": vocabulary_of(robot.scenario).introduction,
        "conditions": captions.conditions(robot, scene),
        "picture": picture(shown, label=label, marks=marks),
        "notes": notes,
        "caption": caption,
        "place": place,
        "before": before,
        "routes": sorted({"asked" if trail.asked else "taken" for trail in trails}, reverse=True),
        "legend": ["shortest" if sketch.shortest and key == "alternative" else key for key in keys],
        "moves": captions.moves_count(robot, episode),
        "ending": episode.ending,
        "moved": reply.moved,
        "style": settings.style,
        "estimator": settings.estimator,
        "estimators": robot.estimators,
        "suggestions": reply.suggestions if turn is None else turn.reply["suggestions"],
    }


def _sketch(turn: Exchange | None, episode: Episode) -> Sketch:
    if turn is None or turn.card is None:
        return Sketch()
    if "sketch" in turn.card or not any(figure["taken"] for figure in turn.reply["figures"]):
        return msgspec.convert(turn.card.get("sketch", {}), Sketch)
    return Sketch(made=index_of(episode, turn.reply["question"]["which"]))  # As 0.1.0 stored it.


def _marked(
    robot: Robot, episode: Episode, sketch: Sketch, scene: Scene, earlier: Scene | None
) -> tuple[Scene, Marks, dict[str, str]]:
    """The scene to draw, its marks, and the sentences that tell them from what is real.

    It is the real scene, unless the answer is about a state that no mark on it could show.
    """
    supposition, other = sketch.supposition, None
    elsewhere = supposition.start is not None
    notes = {"supposed": f"Supposed: {sketch.supposed}."} if sketch.supposed else {}
    marks = Marks(None if elsewhere else earlier, grounds=dict(supposition.becomes))
    with suppress(UserError, Unanswerable):  # An environment may be unable to show it.
        if elsewhere or supposition.variant:
            supposed, moment = moment_of(robot, episode, sketch)
            other = supposed.scene(moment)
        elif example := _hidden_example(robot, scene, sketch.places, episode.state):
            other = robot.scene(Episode(episode.seed, example))
            where = vocabulary_of(robot.scenario).where(example)
            notes["supposed"] = (
                f"{notes.get('supposed', '')} Pictured as if I were {where}.".strip()
            )
    if other and can_overlay(scene, other):
        marks = replace(marks, supposed=other, elsewhere=elsewhere)
    elif other:
        scene, marks = other, replace(marks, before=None)
        if elsewhere or supposition.variant:
            notes["supposed"] = f"Supposed and pictured: {sketch.supposed}."
    places = [state for state in sketch.places if _is_place_in(robot, scene, state)]
    if places:
        notes["marked"] = f"Marked: {sketch.marked}."
    named = filter(None, [supposition.start, *places, *marks.grounds])
    focus = next(filter(None, map(robot.world.cell, named)), None)
    return scene, replace(marks, places=frozenset(places), focus=focus), notes


def _hidden_example(
    robot: Robot, scene: Scene, states: Sequence[State], now: State
) -> State | None:
    """One of the states, if the real scene can show none of them."""
    if robot.solution is None or any(s == now or _is_place_in(robot, scene, s) for s in states):
        return None
    return next((state for state in states if geography(robot).is_live(state)), None)


def _is_place_in(robot: Robot, scene: Scene, state: State) -> bool:
    """Of Taxi's states, only those with the scene's passenger and destination are."""
    if isinstance(scene, GridScene):
        cell = robot.world.cell(state)
        return bool(cell and scene.ground(*cell) and scene.state(*cell) == state)
    return isinstance(scene, RoomsScene) and any(room.name == state for room in scene.rooms)


def _trails(robot: Robot, episode: Episode, turn: Exchange, sketch: Sketch) -> Iterator[Trail]:
    if not turn.card:
        return
    stored = turn.card.get("figures", turn.reply["figures"])
    found = courses(robot, msgspec.convert(stored, tuple[Figure, ...]), episode, sketch)
    drawn = [
        (course, row["role"] == "asked")
        for course, row in zip(found, turn.card["rows"], strict=False)
        if course and row["route"] and row["role"] != "other"
    ]
    if drawn or sketch.shortest:
        robot, origin = moment_of(robot, episode, sketch)
        if sketch.shortest:
            drawn.append((course_of(sketch.shortest, origin), True))
        yield from (_trail(robot, course, asked=asked) for course, asked in drawn)


def _trail(robot: Robot, course: Course, *, asked: bool) -> Trail:
    """A scene may depend on the way in, so the route is played as an episode.

    Where a scene takes a replay, a forecast is drawn only as far as the replay bears it out.
    """
    episode, moves = course.origin, (*course.happened, *course.forecast)
    scenes = [robot.scene(episode)]
    with suppress(UserError, Unanswerable):
        for move in moves[:_MOST_DRAWN]:
            episode = episode.then(move)
            scenes.append(robot.scene(episode))
    ending = course.ending if len(scenes) > len(moves) else None
    return Trail(tuple(scenes), ending, asked, len(course.happened), course.lucky)
