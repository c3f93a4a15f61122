"""A scenario's floor plan, checked against its rooms."""

from policies.assembly import opening_scene
from policies.core.scenes import RoomsScene
from policies.errors import UserError, unknown
from policies.scenarios.loader import load_scenario
from robot_bridge.errors import BridgeError
from robot_bridge.floor_plan import FloorPlan, read_floor_plan


def floor_plan_of(scenario: str) -> FloorPlan:
    raw = load_scenario(scenario).floor_plan
    if raw is None:
        raise UserError(
            f"--walk needs a floor plan, and {scenario} has none. "
            "Use the nao scenario, or add a floor_plan as docs/nao.md shows."
        )
    try:
        plan = read_floor_plan(raw)
        scene = opening_scene(scenario, 0, None)
        if isinstance(scene, RoomsScene):
            _compare(plan, scene)
    except (BridgeError, UserError) as error:
        raise UserError(f"{scenario}, floor_plan: {error}") from error
    return plan


def _compare(plan: FloorPlan, scene: RoomsScene) -> None:
    names = [room.name for room in scene.rooms]
    for name in plan.rooms:
        if name not in names:
            raise unknown("room", name, names)
    for room in scene.rooms:
        if room.name not in plan.rooms and room.ground != "hazard":
            raise UserError(f"The room {room.name} is missing. Give its x, y and facing.")
    for one, other in scene.doors:
        if one in plan.rooms and other in plan.rooms:
            plan.door(one, other)
