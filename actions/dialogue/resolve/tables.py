"""The arm's cubes and tables: "put it on the left table" is the way there, and then a drop."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from actions.language.requests import ORDERS, Now, Request
from policies.core.episode import Episode
from policies.robot import Robot
from policies.worlds.arm import BELONGS, TABLES, Arm, Pose

_PUTTING = re.compile(
    r"(?i)\b(?:put|drop|plac|set|leav|stick|dump|tak|took|bring|carr|pop|plonk|chuck|lay|yeet"
    r"|toss)\w* "
    r"(?:it|that|this|(?:a|the|that|this|your) (?:(?P<colour>red|blue)(?: one| cube)?|one|cube))"
    r"(?: down| over| back)? (?P<how>on|onto|to|at|in|with) (?:the )?"
    r"(?P<table>left|right|middle|red|blue|wrong)(?:[ -]hand)?(?P<named> table| side| ones?)?\b"
    r"(?P<drops>,? (?:and|then)(?: then)? (?:drop|put|release|let|leave))?"
)
_TO_A_SIDE = re.compile(r"(?i)\bit (?:down )?on the (left|right)\b(?! table)")
_DELIVERING = re.compile(
    r"(?i)\b(?:take|bring|carry|put|place) it (?:(?:over )?there|over and"
    r"|(?:to|on) its \w+|where it belongs)\b"
    r"|\b(?:to|on|in) (?:the )?(?:correct|proper) (?:table|place|side)\b"
    r"|\b(?:another|the next|the same with the next|finish (?:that|this)) (?:one|cube)\b"
)
_FOR_A_CUBE = re.compile(
    r"(?i)^(?!.*\?).*\b(?:(?P<grab>grab|take|pick up|get)|do|sort|(?:begin|start) with)"
    r" (?:an?|one) "
)
_A_COLOUR = re.compile(r"(?i)\b(?:an?|one) (?:red|blue)\b")
_ITS_COLOUR = re.compile(r"(?i)\b(?:its colou?r|what colou?r (?:it is|is (?:it|that)))\b")
_NEXT_COLOUR = re.compile(
    r"(?i)^(?=.*\b(?:next|first) (?:one|cube)\b.*(?:\b(?:is|be)|'s) (?:red|blue)\b|.*\bcolou?r\b)"
    r"(?!.*\b(?:order|affect|matter)).*\b(?:(?:next|first) (?:one|cube)|random|get|pick|grab)\b"
)
_WHERE_IT_GOES = re.compile(
    r"(?i)^(?!.*\b(?:why|if|did|will|going)\b).*"
    r"\b(?:where\b.*\b(?:put|belong)|(?:it|that|this one) goes (?:to )?(?:the )?(?:left|right))"
)
_PLACED_RIGHTLY = re.compile(r"(?i)\b(?:did|was)\b.*\b(?:correct table|placed correctly)\b")
_WONDERING = re.compile(
    r"(?i)\b(?:if|what|how|would|should|will|suppos\w+|imagin\w+|say|pretend)\b"
)
_MORE = re.compile(
    r"(?i)n't|\b(?:not|never|then(?= \w)|after|before|twice|grab\w*|pick\w*|why|did)\b"
)


def with_the_colour_disowned(line: Sequence[Request], robot: Robot) -> Iterator[Request]:
    """An order for a cube of one colour stands, after it has said that it cannot choose."""
    for request in line:
        fetches = request.moves[:1] == ("grab",) or request.detail == "piece"
        of_a_colour = isinstance(robot.world, Arm) and _A_COLOUR.search(request.words)
        if request.kind in ORDERS and fetches and of_a_colour:
            yield Request("aside", "pick")
        yield request
        if request.detail == "pick" and of_a_colour and (verb := _FOR_A_CUBE.search(request.words)):
            yield Request("command", moves=("grab",)) if verb["grab"] else Request("step", "piece")


def about_the_cubes(request: Request, robot: Robot, episode: Episode) -> Request:
    if not isinstance(robot.world, Arm) or episode.ending:
        return request
    pose, words = robot.world.pose(episode.state), request.words
    grabs = request.kind == "command" and request.moves[:1] == ("grab",)
    if request.kind not in ORDERS and not (request.changes or request.detail == "pick"):
        if pose.held != "none" and _ITS_COLOUR.search(words):
            return Request("where", words=words)
        if (pose.held, pose.table) == ("none", "middle") and _NEXT_COLOUR.search(words):
            return Request("outcomes", moves=("grab",), when=Now(), words=words)
        if pose.held != "none" and _WHERE_IT_GOES.search(words) and not request.which:
            return Request("whereabouts", words=words)
        if _PLACED_RIGHTLY.search(words):
            return Request("progress", words=words)
    side = _TO_A_SIDE.search(words)
    if side and (request.kind, request.moves, pose.table) == (
        "command",
        ("grab", "drop"),
        "middle",
    ):
        return replace(request, moves=("grab", side[1].casefold(), "drop"))
    carries = request.kind == "step" or request.moves in (("drop",), ("grab", "drop"))
    carries = carries or (grabs and "another" not in words and "next" not in words)
    if request.kind in ORDERS and carries and _DELIVERING.search(words) and not request.count:
        return Request("step", "piece", words=words)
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
    if not (asks or found["named"] or found["drops"]):
        return request
    if named == "wrong" and not asks:
        order = Request("step", "fail", words=request.words)
        return order if request.kind in ("command", "step") else request
    if named == "wrong" or (colour != pose.held and table != BELONGS[colour]):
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
