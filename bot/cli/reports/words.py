"""Phrases that the reports share."""

from actions.wording.numbers import percent
from policies.core.chance import Chance
from policies.robot import Robot

NOTHING = "-"


def share(value: float | None) -> str:
    """A percentage to a tenth, and 0% or 100% only if it is just that."""
    if value is None:
        return NOTHING
    said = percent(Chance(value, "verified", exact=True))
    if 0 < value < 1 and "." not in said:
        said = said.replace("%", ".0%")  # So that a column lines up.
    return said.replace("under ", "<").replace("over ", ">")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def conditions(robot: Robot) -> str:
    """How the robot plays: with 10% exploration and a limit of 4 moves."""
    parts = [f"{robot.explore * 100:g}% exploration" if robot.explore else "no exploration"]
    if robot.slip:
        parts.append(f"{robot.slip * 100:g}% slip")
    limit = robot.move_limit
    ending = f"a limit of {counted(limit, 'move')}" if limit else "no move limit"
    return f"with {', '.join(parts)} and {ending}"
