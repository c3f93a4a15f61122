"""Builds a grid, rooms or the arm from its section of a scenario file."""

from collections.abc import Sequence
from dataclasses import replace

from policies.core.episode import Action, State
from policies.errors import unknown
from policies.files.yaml import Node
from policies.gym.worker.spaces import MOST_ACTIONS
from policies.scenarios import schema
from policies.worlds.arm import Arm
from policies.worlds.arm_camera import SPOTS, CameraArm
from policies.worlds.base import MOST_PAIRS, MOST_STATES
from policies.worlds.grid import GROUND, Grid
from policies.worlds.layout import Box
from policies.worlds.rooms import Rooms

_LEGEND = "Use . for floor, # for a wall, S for a start, G for a goal and H for a hazard."


def build_grid(section: schema.Grid, *_: object) -> Grid:
    error = section.at("grid").error
    typed = [line for block in section.grid for line in block.splitlines()]
    drawing = [row for line in typed if (row := "".join(line.split()).upper())]
    if sum(map(len, drawing)) > MOST_STATES:
        raise error(f"The grid has more than the limit of {MOST_STATES:,} cells.")
    for number, row in enumerate(drawing, start=1):
        if strange := sorted(set(row) - set(GROUND)):
            raise error(f"Row {number} of the grid holds {strange[0]!r}. {_LEGEND}")
        if len(row) != len(drawing[0]):
            raise error(
                f"Row {number} of the grid has {len(row)} cells, but the first has "
                f"{len(drawing[0])}. Make them the same length."
            )
    grounds = {GROUND[mark] for row in drawing for mark in set(row)}
    for needed in ("goal", "floor"):
        if needed not in grounds:
            raise error(f"The grid has no {needed}. {_LEGEND}")
    return Grid(drawing, section.edge, section.step_reward)


def build_arm(section: schema.Arm, *_: object) -> Arm:
    cubes, error = section.arm, section.at("arm").error
    if not cubes.red + cubes.blue:
        raise error("The arm has no cubes to sort. Give it a red or a blue one.")
    if cubes.camera and cubes.red + cubes.blue > SPOTS:
        raise error(f"The camera's table has room for {SPOTS} cubes. Use fewer.")
    return (CameraArm if cubes.camera else Arm)(cubes.red, cubes.blue)


def build_rooms(section: schema.Rooms, file: schema.ScenarioFile, *_: object) -> Rooms:
    """Its actions are those that the file lists, and then any other that has a door."""
    table = section.at("rooms")
    if section.goals is None:
        raise table.error("No room is the goal. Add `goals: [NAME]` beside `rooms`.")
    goals, hazards = tuple(dict.fromkeys(section.goals)), tuple(dict.fromkeys(section.hazards))
    if both := [room for room in goals if room in hazards]:
        raise section.at("hazards").error(f"{both[0]!r} is also a goal. Make it one or the other.")
    known = dict.fromkeys((*section.rooms, *goals, *hazards))

    def checked(room: State, node: Node) -> State:
        if room not in known:
            cure = "A new room needs its own row, or a place in `goals` or `hazards`."
            raise node.error(f"{unknown('room', room, known)} {cure}")
        return room

    doors: dict[State, dict[Action, State]] = {}
    for room, row in section.rooms.items():
        if room not in goals and room not in hazards:
            nodes, ways = table.mapping()[room].mapping(), row if isinstance(row, dict) else {}
            doors[room] = {a: checked(to, nodes[a]) for a, to in ways.items() if to and to != "-"}
    if not any(to in goals for ways in doors.values() for to in ways.values()):
        raise section.at("goals").error("No door leads to a goal. Add one under `rooms`.")
    starts = [checked(room, section.at("start")) for room in section.start] or [next(iter(doors))]
    if ended := [room for room in starts if room not in doors]:
        raise section.at("start").error(f"An episode ends in {ended[0]!r}. Start in another room.")
    actions = dict.fromkeys((*(file.actions or ()), *(a for ways in doors.values() for a in ways)))
    if len(actions) > MOST_ACTIONS:
        raise table.error(
            f"The rooms have {len(actions):,} actions, and the limit is {MOST_ACTIONS:,}. Let "
            "doors in different rooms share their names."
        )
    if len(known) > MOST_STATES or len(known) * len(actions) > MOST_PAIRS:
        raise table.error(
            f"There are {len(known):,} rooms and {len(actions):,} actions. The limit is "
            f"{MOST_STATES:,} rooms, and {MOST_PAIRS:,} for the two multiplied. Use fewer."
        )
    spellings: dict[str, Action] = {}
    for action in actions:
        if (other := spellings.setdefault(action.casefold(), action)) != action:
            raise table.error(f"One action is spelled both {other!r} and {action!r}. Use one.")
    rooms = Rooms(tuple(actions), doors, starts, goals, hazards, step_reward=section.step_reward)
    return rooms if section.layout is None else replace(rooms, layout=_boxes(section, rooms))


def _boxes(section: schema.Rooms, rooms: Rooms) -> dict[State, Box]:
    """Where `layout` puts each room. A name repeated over a rectangle makes a large room."""
    node, lines = section.at("layout"), list[Sequence[str]]()
    for row in section.layout or ():
        lines += filter(None, map(str.split, row.splitlines())) if isinstance(row, str) else [row]
    cells: dict[State, list[tuple[int, int]]] = {}
    for y, names in enumerate(lines):
        for x, name in enumerate(names):
            if name != ".":
                room = replace(node, value=name).choice("room", rooms.names)
                cells.setdefault(room, []).append((x, y))
    boxes = {}
    for room in rooms.names:
        if room in cells:
            xs, ys = zip(*cells[room], strict=True)
            box = boxes[room] = Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
            if box.width * box.height != len(cells[room]):
                raise node.error(f"The cells of {room!r} do not make a rectangle. Rearrange them.")
        elif room not in rooms.hazards:
            raise node.error(f"The room {room!r} is not in the layout. Add it.")
    return boxes
