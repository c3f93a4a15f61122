"""An evaluation as one HTML file that needs no network and runs no script."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure

from bot.cli.reports.evaluation import Agent, Told
from bot.cli.reports.page import TEMPLATES
from bot.cli.reports.words import counted
from bot.pictures import Marks, Trail, can_overlay, has_map, has_routes, picture
from bot.pictures.marks import ink_on, shade, whole_percent
from bot.pictures.plots import image_url
from policies.core.episode import Episode, State
from policies.logs.log import ENDINGS
from policies.robot import Robot

_MOST_TILES, _WIDEST_GRID = 120, 24
_FRAMES, _LONGEST_TRAIL, _MOST_LEGS = 4, 300, 12
_MARKERS = {"success": ("#1a7a94", "o"), "failure": ("#c2410c", "x"), "timeout": ("#7c6f9f", "s")}
_TITLES = {"success": "A success", "failure": "A failure", "timeout": "Out of moves"}


@dataclass(frozen=True)
class Tile:
    state: State
    text: str
    style: str


@dataclass(frozen=True)
class Map:
    caption: str
    picture: Markup | None = None
    image: str | None = None
    tiles: tuple[Tile, ...] = ()
    across: int = 0  # How many tiles, if their states are cells.


@dataclass(frozen=True)
class Example:
    title: str
    story: str
    seed: int | None
    frames: list[tuple[str, Markup]]


def page(told: Told) -> str:
    shown = [
        (agent, _map(agent), [_example(agent, episode) for episode in agent.found.examples])
        for agent in told.agents
    ]
    return TEMPLATES.get_template("evaluation.html").render(told=told, shown=shown)


def _map(agent: Agent) -> Map | None:
    found, robot = agent.found, agent.found.robot
    start = robot.begin(0)
    caption = "The chance of success from each state, with all moves left."
    chances = robot.chance_map(start, robot.estimators[0])
    if found.basis != "exact":
        caption = "For each state, the share of its visits that ended in success."
    if found.episodes:
        if not found.episodes[0].states[1:]:
            return _ends(agent)
        chances = _shares_of_visits(agent)
    scene = robot.scene(start)
    if not has_map(scene):
        return _tiles(caption, {s: c for s, c in (chances or {}).items() if c is not None})
    marks = Marks(chances=chances, scene_of=lambda state: robot.scene(Episode(0, state)))
    caption += f" The outline marks one start, {agent.words.where(start.state)}."
    if robot.world.size and len(robot.world.at(*robot.world.cell(start.state) or (0, 0))) > 1:
        caption += " All but the robot's place is as it is in that start."
    return Map(caption, Markup(picture(scene, label=caption, marks=marks)))


def _shares_of_visits(agent: Agent) -> dict[State, float | None]:
    visits, won = Counter[State](), Counter[State]()
    for episode in agent.found.episodes:
        visits.update(episode.states[:-1])
        won.update(episode.states[:-1] if episode.ending == "success" else ())
    return {state: won[state] / count for state, count in visits.most_common()}


def _tiles(caption: str, chances: Mapping[State, float]) -> Map:
    def tile(state: State, place: str = "") -> Tile:
        colours = f"background: {shade(chances[state])}; color: {ink_on(chances[state])};"
        return Tile(state, whole_percent(chances[state]), colours + place)

    if all(re.fullmatch(r"-?\d{1,6},-?\d{1,6}", state) for state in chances):
        cells = np.array([state.split(",") for state in chances], int)
        if (cells := cells - cells.min(axis=0) + 1).max() <= _WIDEST_GRID:
            places = (f" grid-area: {down} / {across};" for across, down in cells)
            caption += " A state's first number runs across, and its second down."
            return Map(caption, tiles=tuple(map(tile, chances, places)), across=cells[:, 0].max())
    states = sorted(chances, key=chances.__getitem__)[:_MOST_TILES]
    some = f" These are the worst {len(states)} of {len(chances):,}."
    caption += some if len(states) < len(chances) else " The worst come first."
    return Map(caption, tiles=tuple(map(tile, states)))


def _ends(agent: Agent) -> Map | None:
    """Where states never recur: the last observations, by the readings that part endings best."""
    episodes, world = agent.found.episodes, agent.found.robot.scenario.rollout_world
    if not world:
        return None
    names = [reading.name for reading in world.readings]
    columns = np.array([[*e.last.readings[: len(names)], len(e.actions)] for e in episodes], float)
    names.append("moves made")
    won = np.array([episode.ending == "success" for episode in episodes])
    parting = np.zeros(len(names))
    if 0 < won.sum() < len(won):
        spread = columns.std(axis=0) + 1e-12
        parting = np.abs(columns[won].mean(axis=0) - columns[~won].mean(axis=0)) / spread
    parting[[len(set(column)) <= 2 for column in columns.T]] = -1  # Such points would overlap.
    columns = np.column_stack((columns, [episode.total_reward for episode in episodes]))
    x, y = [*np.argsort(-parting, kind="stable").tolist(), len(names)][:2]
    names.append("return")
    axes = Figure(figsize=(6, 4), layout="constrained").subplots()
    for ending in ENDINGS:
        if len(ends := columns[[episode.ending == ending for episode in episodes]]):
            colour, marker = _MARKERS[ending]
            axes.scatter(ends[:, x], ends[:, y], 18, colour, marker, alpha=0.6, label=ending)
    axes.set_xlabel(names[x].replace("$", r"\$"))
    axes.set_ylabel(names[y].replace("$", r"\$"))
    axes.legend()
    caption = f"Where each of the {counted(len(episodes), 'run')} ended."
    return Map(caption, image=image_url(axes))


def _example(agent: Agent, episode: Episode) -> Example:
    legs = [
        action + f" \N{MULTIPLICATION SIGN}{count}" * (count > 1)
        for action, run in groupby(m.action + " (slipped)" * m.slipped for m in episode.moves)
        for count in [len(list(run))]
    ]
    if len(legs) > _MOST_LEGS:
        legs[_MOST_LEGS // 2 : -_MOST_LEGS // 2] = ["…"]
    title = f"{_TITLES[episode.ending or 'timeout']} after {counted(len(episode.moves), 'move')}"
    seed = agent.found.seeds.get(episode.ending)
    return Example(title, ", ".join(legs), seed, list(_frames(agent.found.robot, episode)))


def _frames(robot: Robot, episode: Episode) -> Iterator[tuple[str, Markup]]:
    """One picture with the whole route where the world allows that, and otherwise a few moments."""
    moves, first = len(episode.moves), robot.scene(episode.before(0))
    if has_routes(first) and moves <= _LONGEST_TRAIL:
        scenes = tuple(robot.scene(episode.before(made)) for made in range(moves + 1))
        if all(can_overlay(first, scene) for scene in scenes):
            marks = Marks(trails=[Trail(scenes, episode.ending, asked=False, happened=moves)])
            yield "The whole run", Markup(picture(scenes[-1], label="The whole run", marks=marks))
            return
    for made in np.unique(np.linspace(0, moves, _FRAMES).round().astype(int)).tolist():
        label = f"After move {made:,}" if made else "The start"
        yield label, Markup(picture(robot.scene(episode.before(made)), label=label))
