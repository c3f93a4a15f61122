"""What the numbered states of Gymnasium's toy-text environments stand for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import State
from policies.core.scenes import Ground
from policies.tabular.mdp import TabularMDP
from policies.worlds.grid import MARKS

_SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}
_CLIFF = ["F" * 12] * 3 + ["S" + "H" * 10 + "G"]
_CLIFF_START, _FALL_REWARD = 36, -100
STANDS = {"red": (0, 0), "green": (4, 0), "yellow": (0, 4), "blue": (3, 4)}
# Taxi's states in the order of their numbers: row, column, passenger and destination.
TAXI_STATES = list(product(range(5), range(5), [*STANDS, "aboard"], STANDS))


Features = Callable[[State], dict[str, str]]


@dataclass(frozen=True)
class Map:
    """An environment's cells, in FrozenLake's letters. States are numbered in reading order."""

    rows: Sequence[str]
    steps: Sequence[tuple[int, int]] = ()  # Each action's direction, if all are plain steps.
    states_in_a_cell: int = 1

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def cell(self, state: State) -> tuple[int, int] | None:
        if not state.isdecimal():
            return None
        y, x = divmod(int(state) // self.states_in_a_cell, self.size[0])
        return (x, y) if y < self.size[1] else None

    def at(self, x: int, y: int) -> tuple[State, ...]:
        (width, height), each = self.size, self.states_in_a_cell
        if not (0 <= x < width and 0 <= y < height):
            return ()
        return tuple(str((y * width + x) * each + number) for number in range(each))

    def beside(self, state: int, action: int) -> int:
        """Where a step leads. At the edge, the agent stays."""
        (y, x), (dx, dy) = divmod(state, self.size[0]), self.steps[action]
        return int(next(iter(self.at(x + dx, y + dy)), state))

    def changed(self, grounds: Mapping[State, Ground]) -> "Map":
        rows = [list(row) for row in self.rows]
        for state, ground in grounds.items():
            if cell := self.cell(state):
                rows[cell[1]][cell[0]] = MARKS[ground]
        return replace(self, rows=["".join(row) for row in rows])

    def features(self) -> Features:
        return _on_a_map(self.rows) if self.steps else _taxi


def map_of(kind: str, rows: Sequence[str] | None) -> Map | None:
    """The map of an environment of that class. FrozenLake's `rows` are its own."""
    left, right, up, down = _SIDES.values()
    return {
        "FrozenLakeEnv": Map(rows, (left, down, right, up)) if rows else None,
        "CliffWalkingEnv": Map(_CLIFF, (up, right, down, left)),
        "TaxiEnv": Map(["F" * 5] * 5, states_in_a_cell=len(TAXI_STATES) // 25),
    }.get(kind)


def over_the_cliff(mdp: TabularMDP) -> NDArray[np.int32]:
    """The state that each move of CliffWalking enters. Its table puts a fall back at the start."""
    source = mdp.pairs() // len(mdp.actions)
    falls = (mdp.reward == _FALL_REWARD) & (mdp.to == _CLIFF_START)
    cliff = np.where(source == _CLIFF_START, source + 1, source + len(_CLIFF[0]))
    return np.where(falls, cliff, mdp.to).astype(np.int32)


def _on_a_map(rows: Sequence[str]) -> Features:
    width, marks = len(rows[0]), "".join(rows)
    grounds = {"H": "hazard", "G": "goal", "#": "wall"}
    goal = divmod(marks.index("G"), width) if marks.count("G") == 1 else None

    def ground(x: int, y: int) -> str:
        return grounds.get(rows[y][x], "floor") if 0 <= x < width and 0 <= y < len(rows) else "edge"

    def features(state: State) -> dict[str, str]:
        y, x = divmod(int(state), width)
        if ground(x, y) != "floor":
            return {}
        beside = {side: ground(x + dx, y + dy) for side, (dx, dy) in _SIDES.items()}
        if goal is None:
            return beside
        return {
            "goal_up_down": _bearing(goal[0] - y, "up", "down"),
            "goal_left_right": _bearing(goal[1] - x, "left", "right"),
            **beside,
        }

    return features


def _taxi(state: State) -> dict[str, str]:
    y, x, passenger, destination = TAXI_STATES[int(state)]
    if passenger == destination:
        return {"passenger": "delivered"}
    sought = "destination" if passenger == "aboard" else "passenger"
    to_x, to_y = STANDS[destination if passenger == "aboard" else passenger]
    return {
        "passenger": passenger,
        "destination": destination,
        "arrived": sought if (x, y) == (to_x, to_y) else "no",
        "north_south": f"{sought} {_bearing(to_y - y, 'north', 'south')}",
        "east_west": f"{sought} {_bearing(to_x - x, 'west', 'east')}",
    }


def _bearing(distance: int, negative: str, positive: str) -> str:
    return negative if distance < 0 else positive if distance > 0 else "level"
