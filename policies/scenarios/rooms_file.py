"""Reads a table of rooms from a scenario file."""

from dataclasses import replace

from policies.core.episode import Action, State
from policies.errors import unknown
from policies.files.yaml import Node
from policies.worlds.layout import read_layout
from policies.worlds.rooms import Rooms

KEYS = ("start", "goals", "hazards", "layout", "step_reward")


def read_rooms(section: dict[str, Node], actions: tuple[Action, ...]) -> Rooms:
    """`actions` are those that the file lists. Any other that has a door is added after them."""
    table = section["rooms"]
    if "goals" not in section:
        raise table.error("No room is the goal. Add `goals: [NAME]` beside `rooms`.")
    goals, hazards = (_names(section.get(key)) for key in ("goals", "hazards"))
    if both := [room for room in goals if room in hazards]:
        raise section["hazards"].error(f"{both[0]!r} is also a goal. Make it one or the other.")
    rows = table.mapping()
    known = dict.fromkeys((*rows, *goals, *hazards))
    doors: dict[State, dict[Action, State]] = {}
    for room, row in rows.items():
        if room not in goals and room not in hazards:
            ways = {action: to for action, to in row.mapping().items() if not _is_wall(to)}
            doors[room] = {action: _room(to, known) for action, to in ways.items()}
    entered = {to for ways in doors.values() for to in ways.values()}
    if not entered.intersection(goals):
        raise section["goals"].error("No door leads to a goal. Add one under `rooms`.")
    starts = [_room(node, known) for node in section["start"].cells()] if "start" in section else []
    if ended := [room for room in starts if room not in doors]:
        raise section["start"].error(f"An episode ends in {ended[0]!r}. Start in another room.")
    actions = tuple(dict.fromkeys((*actions, *(a for ways in doors.values() for a in ways))))
    spellings: dict[str, Action] = {}
    for action in actions:
        if (other := spellings.setdefault(action.casefold(), action)) != action:
            raise table.error(f"One action is spelled both {other!r} and {action!r}. Use one.")
    rooms = Rooms(
        actions=actions,
        doors=doors,
        starts=starts or [next(iter(doors))],
        goals=goals,
        hazards=hazards,
        step_reward=section["step_reward"].number(-1, 1) if "step_reward" in section else 0.0,
    )
    if "layout" not in section:
        return rooms
    return replace(rooms, boxes=read_layout(section["layout"], rooms.names, optional=hazards))


def _names(node: Node | None) -> tuple[State, ...]:
    return tuple(dict.fromkeys(item.text() for item in node.cells())) if node else ()


def _is_wall(node: Node) -> bool:
    return node.is_empty or node.value == "-"


def _room(node: Node, known: dict[State, None]) -> State:
    if node.text() not in known:
        cure = "A new room needs its own row, or a place in `goals` or `hazards`."
        raise node.error(f"{unknown('room', node.text(), known)} {cure}")
    return node.text()
