"""A grid drawn in text. Cells are named `x,y`, with y growing southward."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Episode, State
from policies.core.scenes import GridScene, Ground
from policies.files.yaml import Node
from policies.scenarios.verbs import verb
from policies.scenarios.vocabulary import Vocabulary
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP
from policies.worlds.base import MOST_STATES, World

KEYS = ("edge", "step_reward")

Edge = Literal["sea", "wall"]

_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
# F and H are as FrozenLake draws them.
_GROUND: dict[str, Ground] = {
    ".": "floor",
    "F": "floor",
    "S": "floor",
    "#": "wall",
    "G": "goal",
    "H": "hazard",
    "X": "hazard",
}
_LEGEND = "Use . for floor, # for a wall, S for a start, G for a goal and H for a hazard."


class Grid(World):
    has_coordinates = True

    actions = tuple(_STEPS)
    random_starts = True  # From one corner of a 15 by 15 maze, it would never find the goal.

    def __init__(self, drawing: list[str], edge: Edge = "wall", step_reward: float = 0.0) -> None:
        self._drawing, self._edge, self._step_reward = drawing, edge, step_reward
        self._rows = tuple(tuple(_GROUND[mark] for mark in line) for line in drawing)
        self._width, self._height = len(drawing[0]), len(drawing)

    def _build(self) -> TabularMDP:
        # A ring of cells round the drawing is the sea or the wall, so no move needs a bounds check.
        ground = np.pad(np.array(self._rows, "U6"), 1, constant_values=self._edge)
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

    def vocabulary(self) -> Vocabulary:
        sides = {
            side: {
                "sea": f"the sea is to my {side}",
                "wall": f"there is a wall to my {side}",
                "hazard": f"there is a hazard to my {side}",
                "goal": f"the goal is one step to my {side}",
            }
            for side in _STEPS
        }
        bearings = {
            "goal_north_south": {
                **{side: f"the goal is to my {side}" for side in ("north", "south")},
                "level": "I am in the same row as the goal",
            },
            "goal_east_west": {
                **{side: f"the goal is to my {side}" for side in ("east", "west")},
                "level": "I am in the same column as the goal",
            },
        }
        falls = {"fall off the edge": self._edge == "sea", "step on a hazard": self._has("hazard")}
        dangers = [phrase for phrase, possible in falls.items() if possible]
        return replace(
            super().vocabulary(),
            success=verb("reach the goal"),
            failure=verb(dangers[0] if len(dangers) == 1 else "fail"),
            places=dict.fromkeys(self._shore(), "in the sea"),
            place="at position {state}",
            features=bearings | sides,
        )

    def features(self, state: State) -> dict[str, str]:
        x, y = _cell(state)
        if self._ground(x, y) != "floor":
            return {}
        goal_y, goal_x = self._nearest_goal[:, y, x].tolist()
        return {
            "goal_north_south": "north" if goal_y < y else "south" if goal_y > y else "level",
            "goal_east_west": "west" if goal_x < x else "east" if goal_x > x else "level",
            **{side: self._ground(x + dx, y + dy) for side, (dx, dy) in _STEPS.items()},
        }

    def scene(self, episode: Episode) -> GridScene:
        return GridScene(self._rows, self._edge, _cell(episode.state))

    def _ground(self, x: int, y: int) -> str:
        return self._rows[y][x] if 0 <= x < self._width and 0 <= y < self._height else self._edge

    def _has(self, ground: Ground) -> bool:
        return any(ground in row for row in self._rows)

    def _shore(self) -> list[State]:
        if self._edge != "sea":
            return []
        across = [f"{x},{y}" for y in (-1, self._height) for x in range(self._width)]
        return across + [f"{x},{y}" for x in (-1, self._width) for y in range(self._height)]

    @cached_property
    def _nearest_goal(self) -> NDArray[np.int32]:
        """For each cell, the y and x of the nearest goal, as the crow flies."""
        elsewhere = np.array(self._rows) != "goal"
        if len(goals := np.argwhere(~elsewhere)) == 1:
            return np.broadcast_to(goals[0][:, None, None], (2, *elsewhere.shape))
        from scipy.ndimage import distance_transform_edt

        return distance_transform_edt(elsewhere, return_distances=False, return_indices=True)


def _cell(state: State) -> tuple[int, int]:
    x, y = state.split(",")
    return int(x), int(y)


def read_grid(section: dict[str, Node]) -> Grid:
    node = section["grid"]
    typed = [line for item in node.items() for line in item.text().splitlines()]
    drawing = [row for line in typed if (row := "".join(line.split()).upper())]
    if sum(map(len, drawing)) > MOST_STATES:
        raise node.error(f"The grid has more than the limit of {MOST_STATES:,} cells.")
    for number, row in enumerate(drawing, start=1):
        if strange := sorted(set(row) - set(_GROUND)):
            raise node.error(f"Row {number} of the grid holds {strange[0]!r}. {_LEGEND}")
        if len(row) != len(drawing[0]):
            raise node.error(
                f"Row {number} of the grid has {len(row)} cells, but the first has "
                f"{len(drawing[0])}. Make them the same length."
            )
    grounds = {_GROUND[mark] for row in drawing for mark in set(row)}
    for needed in ("goal", "floor"):
        if needed not in grounds:
            raise node.error(f"The grid has no {needed}. {_LEGEND}")
    edges: tuple[Edge, ...] = ("wall", "sea")
    return Grid(
        drawing,
        edge=section["edge"].choice("edge", edges) if "edge" in section else "wall",
        step_reward=section["step_reward"].number(-1, 1) if "step_reward" in section else 0.0,
    )
