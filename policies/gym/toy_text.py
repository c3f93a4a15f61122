"""What the numbered states of Gymnasium's toy-text environments stand for."""

from collections.abc import Callable, Sequence
from itertools import product

from policies.core.episode import State
from policies.gym.description import Description

_SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}
_CLIFF = ["F" * 12] * 3 + ["S" + "H" * 10 + "G"]
STANDS = {"red": (0, 0), "green": (4, 0), "yellow": (0, 4), "blue": (3, 4)}
# Taxi's states in the order of their numbers: row, column, passenger and destination.
TAXI_STATES = list(product(range(5), range(5), [*STANDS, "aboard"], STANDS))


Features = Callable[[State], dict[str, str]]


def _on_a_map(rows: Sequence[str]) -> Features:
    width, marks = len(rows[0]), "".join(rows)
    grounds = {"H": "hazard", "G": "goal"}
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


# For each environment's class, what makes the function from a state to its features.
FEATURES: dict[str, Callable[[Description], Features]] = {
    "FrozenLakeEnv": lambda description: _on_a_map(description.map or []),
    "CliffWalkingEnv": lambda _: _on_a_map(_CLIFF),
    "TaxiEnv": lambda _: _taxi,
}
