"""Scenes of FrozenLake, CliffWalking and Taxi, made from a state's number."""

from dataclasses import replace
from functools import lru_cache

from policies.core.episode import Episode, Move, State
from policies.core.scenes import STEPS, Cell, GridScene, Terrain, Thing
from policies.gym.toy_text import STANDS, TAXI_STATES, Map
from policies.worlds.grid import GROUND

_TERRAINS: dict[str, Terrain] = {
    "FrozenLakeEnv": "ice",
    "CliffWalkingEnv": "cliff",
    "TaxiEnv": "road",
}
_HEADINGS = {step: heading for heading, step in STEPS.items()}
_TAXI_HEADINGS = (270, 90, 0, 180)


class ToyScenes:
    def __init__(self, kind: str, chart: Map, drawing: list[str] | None, *, stock: bool) -> None:
        """`drawing` is the environment's own map. Unless `stock`, its actions may be remapped."""
        self._chart, self._stock = chart, stock
        self._is_taxi = kind == "TaxiEnv"
        rows = tuple(tuple(GROUND.get(mark, "floor") for mark in row) for row in chart.rows)
        fences = _fences(drawing or []) if self._is_taxi else frozenset()
        self._plan = GridScene(rows, "wall", (0, 0), terrain=_TERRAINS[kind], fences=fences)
        self._states = lru_cache(None)(self._layer)

    def scene(self, episode: Episode, action: int | None) -> GridScene:
        """`action` is the position of the last move's action."""
        states = self._states(int(episode.state) % self._chart.states_in_a_cell)
        scene = replace(self._plan, robot=self._cell(episode.state), states=states)
        if self._is_taxi:
            scene = _with_passenger(scene, episode.state)
        if action is None:
            return scene
        move, heading = episode.moves[-1], self._heading(action)
        if cliff := self._fall(move, heading):
            fallen = move.ending == "failure"
            return replace(scene, robot=cliff) if fallen else replace(scene, sent_back_from=cliff)
        # A taxi that slips and stays may have slipped into picking up, and have hit nothing.
        if move.after != move.before or heading is None or (self._is_taxi and move.slipped):
            return scene
        return scene.bumped(heading, slipped=move.slipped)

    def _heading(self, action: int) -> int | None:
        headings = [_HEADINGS[step] for step in self._chart.steps] or _TAXI_HEADINGS
        return headings[action] if self._stock and action < len(headings) else None

    def _fall(self, move: Move, heading: int | None) -> Cell | None:
        """The cell of the cliff that the move entered. CliffWalking reports the start instead."""
        start = (0, len(self._plan.rows) - 1)
        if self._plan.terrain != "cliff" or self._cell(move.after) != start:
            return None
        x, y = self._cell(move.before)
        if x:
            return x, start[1]
        stepped_off = move.ending == "failure" or (heading == 0 and not move.slipped)
        return (1, y) if (x, y) == start and stepped_off else None

    def _cell(self, state: State) -> Cell:
        cell = self._chart.cell(state)
        assert cell
        return cell

    def _layer(self, number: int) -> tuple[tuple[State, ...], ...]:
        """Each cell's state, for one passenger and destination."""
        width, height = self._chart.size
        return tuple(
            tuple(self._chart.at(x, y)[number] for x in range(width)) for y in range(height)
        )


def _fences(drawing: list[str]) -> frozenset[Cell]:
    """Taxi's map is framed, and has a : or a | between two cells."""
    return frozenset(
        (x, y)
        for y, row in enumerate(drawing[1:-1])
        for x, mark in enumerate(row[2:-1:2])
        if mark == "|"
    )


def _with_passenger(scene: GridScene, state: State) -> GridScene:
    _, _, passenger, destination = TAXI_STATES[int(state)]
    things = [Thing("stand", cell, colour) for colour, cell in STANDS.items()]
    things.append(Thing("destination", STANDS[destination], destination))
    if passenger == "aboard":
        return replace(scene, things=tuple(things), carried=Thing("passenger", scene.robot))
    return replace(scene, things=(*things, Thing("passenger", STANDS[passenger])))
