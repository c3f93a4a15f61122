"""What the numbered states of Gymnasium's toy-text environments stand for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from policies.core.episode import State
from policies.gym.description import Description

_SIDES = {
    "left": (-1, 0, "to my left"),
    "right": (1, 0, "to my right"),
    "above": (0, -1, "above me"),
    "below": (0, 1, "below me"),
}
_STANDS = {"red": (0, 0), "green": (4, 0), "yellow": (0, 4), "blue": (3, 4)}


@dataclass(frozen=True)
class Describer:
    places: Mapping[State, str]
    features: Callable[[State], dict[str, str]] = lambda state: {}
    clauses: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def lake(description: Description) -> Describer:
    rows = description.map or []
    ends = {"H": "in the hole on square {}", "G": "at the goal on square {}"}
    places = {str(n): ends[mark].format(n) for n, mark in enumerate("".join(rows)) if mark in ends}
    return _on_a_map(rows, "a hole", places)


def cliff(description: Description) -> Describer:
    rows = ["F" * 12] * 3 + ["S" + "H" * 10 + "G"]
    return _on_a_map(rows, "the cliff", {"36": "at the start", "47": "at the goal"})


def _on_a_map(rows: Sequence[str], danger: str, places: Mapping[State, str]) -> Describer:
    width, marks = len(rows[0]), "".join(rows)
    grounds = {"H": "hazard", "G": "goal"}
    goal = divmod(marks.index("G"), width) if marks.count("G") == 1 else None

    def ground(x: int, y: int) -> str:
        return grounds.get(rows[y][x], "floor") if 0 <= x < width and 0 <= y < len(rows) else "edge"

    def features(state: State) -> dict[str, str]:
        y, x = divmod(int(state), width)
        if ground(x, y) != "floor":
            return {}
        beside = {side: ground(x + dx, y + dy) for side, (dx, dy, _) in _SIDES.items()}
        if goal is None:
            return beside
        return {
            "goal_up_down": _bearing(goal[0] - y, "up", "down"),
            "goal_left_right": _bearing(goal[1] - x, "left", "right"),
            **beside,
        }

    clauses = {
        "goal_up_down": {
            **{way: f"the goal is further {way}" for way in ("up", "down")},
            "level": "I am in the same row as the goal",
        },
        "goal_left_right": {
            **{way: f"the goal is further {way}" for way in ("left", "right")},
            "level": "I am in the same column as the goal",
        },
    }
    for side, (_, _, where) in _SIDES.items():
        clauses[side] = {
            "hazard": f"{danger} is just {where}",
            "goal": f"the goal is just {where}",
            "edge": f"the edge is just {where}",
        }
    return Describer(places, features, clauses)


def taxi(description: Description) -> Describer:
    stands = list(_STANDS)
    decoded = {
        str(number): parts
        for number, parts in enumerate(product(range(5), range(5), [*stands, "aboard"], stands))
    }

    def place(y: int, x: int, passenger: str, destination: str) -> str:
        stand = next((name for name, at in _STANDS.items() if at == (x, y)), None)
        where = f"at the {stand} stand" if stand else f"in row {y + 1}, column {x + 1}"
        return f"{where} with the passenger" if passenger == "aboard" else where

    def features(state: State) -> dict[str, str]:
        y, x, passenger, destination = decoded[state]
        if passenger == destination:
            return {"passenger": "delivered"}
        sought = "destination" if passenger == "aboard" else "passenger"
        to_x, to_y = _STANDS[destination if passenger == "aboard" else passenger]
        return {
            "passenger": passenger,
            "destination": destination,
            "arrived": sought if (x, y) == (to_x, to_y) else "no",
            "north_south": f"{sought} {_bearing(to_y - y, 'north', 'south')}",
            "east_west": f"{sought} {_bearing(to_x - x, 'west', 'east')}",
        }

    sought = ("passenger", "destination")
    clauses = {
        "passenger": {
            **{stand: f"the passenger is waiting at the {stand} stand" for stand in stands},
            "aboard": "the passenger is aboard",
            "delivered": "the passenger has arrived",
        },
        "destination": {stand: f"the destination is the {stand} stand" for stand in stands},
        "arrived": {
            "passenger": "I am where the passenger is waiting",
            "destination": "I have brought the passenger to the destination",
        },
        **{
            name: {f"{it} {way}": f"the {it} is to my {way}" for it in sought for way in ways}
            for name in ("north_south", "east_west")
            for ways in [name.split("_")]
        },
    }
    return Describer({state: place(*parts) for state, parts in decoded.items()}, features, clauses)


def blackjack(description: Description) -> Describer:
    places = {}
    for total, card, ace in product(range(32), range(1, 11), range(2)):
        mine, theirs = f"a soft {total}" if ace else total, "ace" if card == 1 else card
        places[f"{total},{card},{ace}"] = f"on {mine} against the dealer's {theirs}"
    return Describer(places)


def _bearing(distance: int, negative: str, positive: str) -> str:
    return negative if distance < 0 else positive if distance > 0 else "level"
