"""A grid drawn in text. Cells are named `x,y`, with y growing southward."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Episode, State
from policies.core.policy_table import Columns
from policies.core.scenes import STEPS, GridScene, Ground
from policies.core.suppositions import Unanswerable
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP
from policies.worlds.base import World

Edge = Literal["sea", "wall"]

_HEADINGS = {"north": 90, "south": 270, "east": 0, "west": 180}
_STEPS = {action: STEPS[heading] for action, heading in _HEADINGS.items()}
# F and H are as FrozenLake draws them.
GROUND: dict[str, Ground] = {
    ".": "floor",
    "F": "floor",
    "S": "floor",
    "#": "wall",
    "G": "goal",
    "H": "hazard",
    "X": "hazard",
}
MARKS: dict[Ground, str] = {"floor": ".", "wall": "#", "goal": "G", "hazard": "H"}


class Grid(World):
    kinds = ("grid",)
    has_coordinates = True
    actions = tuple(_STEPS)
    random_starts = True  # From one corner of a 15 by 15 maze, it would never find the goal.

    def __init__(self, drawing: list[str], edge: Edge = "wall", step_reward: float = 0.0) -> None:
        self._drawing, self._edge, self._step_reward = drawing, edge, step_reward
        self._rows = tuple(tuple(map(GROUND.__getitem__, line)) for line in drawing)
        self.size = self._width, self._height = len(drawing[0]), len(drawing)

    def _build(self) -> TabularMDP:
        ground = self._ringed()
        floor = ground == "floor"
        ys, xs = np.nonzero(floor)
        is_state = floor | (ground == "goal") | (ground == "hazard")
        for dx, dy in _STEPS.values():
            is_state[ys + dy, xs + dx] |= ground[ys + dy, xs + dx] == "sea"
        number = np.cumsum(is_state).reshape(ground.shape) - 1
        fatal = (ground == "hazard") | (ground == "sea")
        ending = np.select([ground == "goal", fatal], [SUCCESS, FAILURE], GOES_ON)
        reward = np.select([ground == "goal", fatal], [1.0, -1.0], self._step_reward)
        transitions = []
        for action, (dx, dy) in enumerate(_STEPS.values()):
            moves = is_state[ys + dy, xs + dx]
            to = ys + dy * moves, xs + dx * moves
            columns = number[ys, xs], action, number[to], 1.0, reward[to], ending[to], False
            transitions.append(np.column_stack(np.broadcast_arrays(*columns)))
        marked = np.pad(np.array([[mark == "S" for mark in line] for line in self._drawing]), 1)
        return TabularMDP.of(
            [f"{x},{y}" for y, x in (np.argwhere(is_state) - 1).tolist()],
            self.actions,
            dict.fromkeys(number[marked if marked.any() else floor].tolist(), 1.0),
            np.concatenate(transitions),
        )

    def array_order(self) -> tuple[list[State], tuple[int, ...]]:
        """The cells in reading order, walls included."""
        cells = [f"{x},{y}" for y in range(self._height) for x in range(self._width)]
        return cells, (self._height, self._width)

    def features(self, state: State) -> dict[str, str]:
        x, y = _cell(state)
        if self._ground(x, y) != "floor":
            return {}
        beside = {side: self._ground(x + dx, y + dy) for side, (dx, dy) in _STEPS.items()}
        if self._nearest_goal is None:
            return beside
        goal_y, goal_x = self._nearest_goal[:, y, x].tolist()
        return {
            "goal_north_south": "north" if goal_y < y else "south" if goal_y > y else "level",
            "goal_east_west": "west" if goal_x < x else "east" if goal_x > x else "level",
            **beside,
        }

    def feature_columns(self, states: Sequence[State]) -> Columns:
        """As `features`, for all cells at once: one by one, a million take ten seconds."""
        x, y = np.fromstring(",".join(states), int, sep=",").reshape(-1, 2).T
        ground = self._ringed()
        beside = {side: ground[y + 1 + dy, x + 1 + dx] for side, (dx, dy) in _STEPS.items()}
        if self._nearest_goal is None:
            return beside
        goal_y, goal_x = self._nearest_goal[:, y, x]
        return {
            "goal_north_south": np.array(["level", "south", "north"])[np.sign(goal_y - y)],
            "goal_east_west": np.array(["level", "east", "west"])[np.sign(goal_x - x)],
            **beside,
        }

    def _ringed(self) -> NDArray[np.str_]:
        """The ground, in a ring of sea or wall, so that no move needs a bounds check."""
        return np.pad(np.array(self._rows, "U6"), 1, constant_values=self._edge)

    def scene(self, episode: Episode) -> GridScene:
        scene = GridScene(self._rows, self._edge, _cell(episode.state))
        if episode.moves and (move := episode.moves[-1]).after == move.before:
            return scene.bumped(_HEADINGS[move.action], slipped=move.slipped)
        return scene

    def cell(self, state: State) -> tuple[int, int] | None:
        if re.fullmatch(r"\d{1,9},\d{1,9}", state) and self.at(*_cell(state)):
            return _cell(state)
        return None

    def at(self, x: int, y: int) -> tuple[State, ...]:
        return (f"{x},{y}",) if 0 <= x < self._width and 0 <= y < self._height else ()

    @cached_property
    def walls(self) -> tuple[State, ...]:  # type: ignore[override]
        marks = ((y, re.finditer("#", line)) for y, line in enumerate(self._drawing))
        return tuple(f"{mark.start()},{y}" for y, found in marks for mark in found)

    def changed(self, grounds: Mapping[State, Ground]) -> "Grid":
        drawing = list(self._drawing)
        for state, ground in grounds.items():
            if (cell := self.cell(state)) is None:
                raise Unanswerable("cannot_change")
            x, y = cell
            if ground != self._ground(x, y):
                drawing[y] = drawing[y][:x] + MARKS[ground] + drawing[y][x + 1 :]
        changed = Grid(drawing, self._edge, self._step_reward)
        if not changed.has("floor"):
            raise Unanswerable("occupied")
        return changed

    def _ground(self, x: int, y: int) -> str:
        return self._rows[y][x] if 0 <= x < self._width and 0 <= y < self._height else self._edge

    def ground(self, state: State) -> str:
        return self._ground(*_cell(state))

    def has(self, ground: Ground | Edge) -> bool:
        return ground == self._edge or any(ground in row for row in self._rows)

    @cached_property
    def _nearest_goal(self) -> NDArray[np.int32] | None:
        """For each cell, the y and x of the nearest goal, as the crow flies."""
        if not self.has("goal"):  # Only a supposition can take the last goal away.
            return None
        elsewhere = np.array(self._rows) != "goal"
        if len(goals := np.argwhere(~elsewhere)) == 1:
            return np.broadcast_to(goals[0][:, None, None], (2, *elsewhere.shape))
        from scipy.ndimage import distance_transform_edt

        return distance_transform_edt(elsewhere, return_distances=False, return_indices=True)


def _cell(state: State) -> tuple[int, int]:
    x, y = state.split(",")
    return int(x), int(y)
