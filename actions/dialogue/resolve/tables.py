"""The arm's cubes and tables: "put it on the left table" is the way there, and then a drop."""

import re

from msgspec.structs import replace

from actions.language.requests import ORDERS, Now, Request
from policies.core.episode import Episode
from policies.robot import Robot
from policies.worlds.arm import BELONGS, TABLES, Arm, Pose

_PUTTING = re.compile(
    r"(?i)\b(?:put|drop|plac|set|leav|stick|dump|tak|took|bring|carr)\w* "
    r"(?:it|that|this|(?:a|the|that|this|your) (?:(?P<colour>red|blue)(?: one| cube)?|one|cube))"
    r"(?: down| over| back)? (?P<how>on|onto|to|at) (?:the )?(?P<table>left|right|middle|red|blue)"
    r"(?:[ -]hand)? (?:table|side)\b(?P<drops>,? (?:and|then)(?: then)? (?:drop|put|release|let))?"
)
_TO_A_SIDE = re.compile(r"(?i)\bit (?:down )?on the (left|right)\b(?! table)")
_TAKING_IT_THERE = re.compile(r"(?i)\b(?:take|bring|carry|put|place) it (?:over )?there\b")
_OF_THEIR_ORDER = re.compile(r"(?i)\b(?:order|matter)\b")
_ITS_COLOUR = re.compile(r"(?i)\b(?:its colou?r|what colou?r (?:it is|is (?:it|that)))\b")
_NEXT_COLOUR = re.compile(
    r"(?i)^(?=.*\b(?:next|first) (?:one|cube)\b.*\b(?:is|be) (?:red|blue)\b|.*\bcolou?r\b)"
    r"(?!.*\b(?:order|affect|matter)).*\b(?:(?:next|first) (?:one|cube)|random|choose)\b"
)
_PLACED_RIGHTLY = re.compile(r"(?i)\b(?:did|was)\b.*\b(?:correct table|placed correctly)\b")
_WONDERING = re.compile(
    r"(?i)\b(?:if|what|how|would|should|will|suppos\w+|imagin\w+|say|pretend)\b"
)
_MORE = re.compile(
    r"(?i)n't|\b(?:not|never|then(?= \w)|after|before|twice|grab\w*|pick\w*|why|did)\b"
)


def about_the_cubes(request: Request, robot: Robot, episode: Episode) -> Request:
    if not isinstance(robot.world, Arm) or episode.ending:
        return request
    pose, words = robot.world.pose(episode.state), request.words
    if request.kind not in ORDERS and not request.changes:
        if pose.held != "none" and _ITS_COLOUR.search(words):
            return Request("where", words=words)
        if (pose.held, pose.table) == ("none", "middle") and _NEXT_COLOUR.search(words):
            return Request("outcomes", moves=("grab",), when=Now(), words=words)
        if request.kind == "outcome" and _OF_THEIR_ORDER.search(words):
            return Request("aside", "beyond", words=words)
        if _PLACED_RIGHTLY.search(words):
            return Request("progress", words=words)
    side = _TO_A_SIDE.search(words)
    if side and (request.kind, request.moves, pose.table) == (
        "command",
        ("grab", "drop"),
        "middle",
    ):
        return replace(request, moves=("grab", side[1].casefold(), "drop"))
    if (request.kind, request.moves) == ("command", ("drop",)) and _TAKING_IT_THERE.search(words):
        return replace(request, kind="step", detail="piece", moves=(), at=None, until=None)
    found = _PUTTING.search(words)
    return _at_the_table(request, found, pose) if found else request


def _at_the_table(request: Request, found: re.Match[str], pose: Pose) -> Request:
    rest = request.words[: found.start()] + request.words[found.end() :]
    drops = found["how"].casefold() != "to" or found["drops"]
    if _MORE.search(rest) or not drops or request.changes or request.which:
        return request
    named = found["table"].casefold()
    table, colour = BELONGS.get(named, named), (found["colour"] or pose.held).casefold()
    asks = request.kind in ("chance", "follow_up") or request.detail == "failure"
    if colour != pose.held and table != BELONGS[colour]:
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
