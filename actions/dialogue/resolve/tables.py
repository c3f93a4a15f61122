"""For the arm, "put it on the left table" is the way to that table, and then a drop."""

import re

from msgspec.structs import replace

from actions.language.requests import Request
from policies.core.episode import Episode
from policies.robot import Robot
from policies.worlds.arm import BELONGS, TABLES, Arm

_PUTTING = re.compile(
    r"(?i)\b(?:put|drop|plac|set|leav|stick|dump|tak|took|bring|carr)\w* "
    r"(?:it|that|this|(?:a|the|that|this|your) (?:(?P<colour>red|blue)(?: one| cube)?|one|cube))"
    r"(?: down| over| back)? (?P<how>on|onto|to|at) the (?P<table>left|right|middle|red|blue)"
    r"(?:[ -]hand)? (?:table|side)\b(?P<drops>,? (?:and|then)(?: then)? (?:drop|put|release|let))?"
)
_WONDERING = re.compile(
    r"(?i)\b(?:if|what|how|would|should|will|suppos\w+|imagin\w+|say|pretend)\b"
)
_MORE = re.compile(r"(?i)n't|\b(?:not|never|then|after|before|twice|grab\w*|pick\w*|why|did)\b")


def at_the_table_named(request: Request, robot: Robot, episode: Episode) -> Request:
    found, world = _PUTTING.search(request.words), robot.world
    if not (found and isinstance(world, Arm)) or episode.ending:
        return request
    rest = request.words[: found.start()] + request.words[found.end() :]
    drops = found["how"].casefold() != "to" or found["drops"]
    if _MORE.search(rest) or not drops or request.changes or request.which:
        return request
    pose, named = world.pose(episode.state), found["table"].casefold()
    table, colour = BELONGS.get(named, named), (found["colour"] or pose.held).casefold()
    asks = request.kind in ("chance", "follow_up") or request.detail == "failure"
    if asks and colour != pose.held and table != BELONGS[colour]:
        return Request("goal", "failure", words=request.words)
    if colour != pose.held or colour == "none":
        return request
    steps = TABLES.index(table) - TABLES.index(pose.table)
    moves = (*["right" if steps > 0 else "left"] * abs(steps), "drop")
    if asks:
        return Request("chance", moves=moves)
    readings = (request, *request.alternatives)
    if request.kind not in ("command", "step") and request.detail != "unclear":
        return request
    if _WONDERING.search(rest) or not any(each.kind in ("command", "step") for each in readings):
        return request
    order = Request("command", moves=moves)
    # "The right table" may be the correct one, so a drop that would end the run is only offered.
    in_doubt = named == "right" and table != BELONGS[colour]
    return replace(order, alternatives=(Request("step", "piece"),)) if in_doubt else order
