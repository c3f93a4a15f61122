"""Follow-ups that give only a value, whose part the last question tells: "try 30", "a wall?"."""

import re
from typing import Literal

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.language.matching import content_words
from actions.language.numerals import count_in, share_in
from actions.language.requests import (
    ORDERS,
    SAME,
    Becomes,
    Event,
    MovesLeft,
    Now,
    Rate,
    Request,
)
from actions.places import names_the_danger, names_walls
from policies.robot import Robot

# The words that may stand around such a value, and ask nothing themselves.
_FRAME = re.compile(
    r"(?i)\b(?:and|but|so|ok|okay|now|then|try|say|make|set|it|it's|that|is|was|were|be|to|at|with"
    r"|for|if|what|how|about|looks?|instead|just|only|please|same|over|the next|in|a|an)\b"
    r"|[?!]|[.,](?!\d)"
)
_FIGURE = re.compile(r"(?i)(?:[\d.]+|[a-z-]+)(?P<share> ?%| per ?cent)?")
_A_FIGURE = re.compile(r"(?<![\w,.])\d+(?:\.\d+)? ?%?(?![\w,])")
_SETTING = re.compile(
    r"(?i)\b(?:to|it|put|use|using|be|say|try|with|becomes?) \d+"
    r"(?![\d.]* (?:more|extra|less|fewer|times|x))"
)
_THE_OLD_ONE = re.compile(r"(?i)\b(?:place of|instead of|rather than|from|not) \d+ ?%?")
_OF_MOVES = re.compile(r"(?i)move|step|turn|limit|left|budget|go\b")
_THAT_MANY = re.compile(r"(?i)(?:exactly|precisely)(?: many)?(?: moves| steps)?")
_AS_USUAL = re.compile(r"(?i)\b(?:usual|normal|ordinary|real|actual)\b")
_SAME_QUESTION = re.compile(r"(?i)\bsame (?:for|from|with|but|question)\b")
_TIMES = re.compile(r"(?i)(?:(double|twice)|(triple)|half(?: of)?|halve)(?: as much| even)?")
_AT_MOST = re.compile(r"(?i)\b(?:or (?:less|fewer)|at most)\b")
_RATE_OF: dict[str, Literal["explore", "slip"]] = {"exploring": "explore", "slipping": "slip"}
_NOW = re.compile(r"(?i)\bnow\b")
_OF_THAT = re.compile(r"(?i)\b(?:that|(?:double|triple|halve) it)\b")
_MORE = re.compile(r"(?i)(\w+) (?:(more|extra)|fewer|less)(?: moves?| steps?)?")
_INSTEAD = re.compile(r"(?i)\bif it(?:'s| is| was| were) .* instead\W*$")


def with_new_value(change: Request, robot: Robot, conversation: Conversation) -> Request:
    focus = conversation.focus
    fragment = change.kind in ("follow_up", "chance") or change.detail == "unclear"
    if not (focus and fragment and change.words):
        return change
    bare = Request("follow_up", words=change.words)
    value = " ".join(_FRAME.sub(" ", change.words).split())
    if focus.kind in ORDERS:
        idle = not value or (change.kind == "follow_up" and not any(change.arguments()))
        return replace(bare, when=Now()) if idle and _NOW.search(change.words) else change
    if whole := _with_another_rate(change, focus):
        return whole
    if change.moves == (SAME,) and not focus.moves and _SAME_QUESTION.search(change.words):
        change = replace(change, moves=())
    if ground := _with_other_ground(change, value, focus, robot):
        return ground
    if focus.event and focus.event.last and _THAT_MANY.fullmatch(value):
        return replace(bare, event=Event(first=focus.event.last, last=focus.event.last))
    if focus.event and focus.event.last and change.count and _AT_MOST.search(change.words):
        return replace(bare, event=Event(last=change.count))
    sorts = [[*map(type, request.changes)] for request in (change, focus)]
    if sorts == [[MovesLeft], [Rate]] and not (focus.event or _OF_MOVES.search(change.words)):
        change = replace(change, changes=())  # After a rate, "rerun with 25" is no move limit.
    relative = _MORE.fullmatch(value) or _TIMES.fullmatch(value)
    if set(change.arguments()) - {"count"} and not relative:
        return change
    counted = change.kind == "follow_up" and change.count and not change.unknown
    figure = _with_figure(bare, value, focus)
    numbers = _A_FIGURE.findall(_THE_OLD_ONE.sub("", change.words))
    if not figure and change.kind == "follow_up" and len(numbers) == 1 and not change.count:
        sets = _SETTING.search(change.words)  # "Crank it up to 40", "call it 7".
        figure = _with_figure(bare, numbers[0].strip(), focus) if sets else None
    return figure or (counted and _with_figure(bare, str(change.count), focus)) or change


def _with_another_rate(change: Request, focus: Request) -> Request | None:
    if focus.kind in _RATE_OF and len(change.unknown) == 1 and not any(change.arguments()):
        share = share_in(change.unknown[0]) if re.search("%|cent", change.unknown[0]) else None
        if share is not None and share <= 1:  # "Suppose we cut that to 5%."
            return Request(
                "chance", changes=(Rate(_RATE_OF[focus.kind], share),), words=change.words
            )
    if _AS_USUAL.search(change.words) and not (change.moves or change.foil):
        rates = {each.of for each in change.changes if isinstance(each, Rate) and not each.share}
        kept = tuple(c for c in focus.changes if not (isinstance(c, Rate) and c.of in rates))
        if kept != focus.changes:  # "And with your usual exploring?"
            return replace(focus, changes=kept, words=change.words, follows=True)
    return None


def _with_other_ground(change: Request, value: str, focus: Request, robot: Robot) -> Request | None:
    """After a changed place, another ground for it, or the same ground elsewhere."""
    supposed, named = (
        [each.place for each in request.changes if isinstance(each, Becomes)]
        for request in (focus, change)
    )
    if not supposed:
        return None
    place = next(iter(named), change.at)
    words = _FRAME.sub(" ", place.words) if place else value
    if change.kind == "follow_up" and names_walls(words):
        return _with_ground(change, Becomes(supposed[0], "wall"))
    if change.kind == "follow_up" and names_the_danger(robot, words):
        return _with_ground(change, Becomes(supposed[0], "hazard"))
    if (place := change.to or change.at) and _INSTEAD.search(change.words):
        return Request("follow_up", at=place, words=change.words)
    return None


def _with_ground(change: Request, ground: Becomes) -> Request:
    unknown = tuple(words for words in change.unknown if len(content_words(words)) > 1)
    return replace(change, at=None, changes=(ground,), unknown=unknown)


def _with_figure(bare: Request, value: str, focus: Request) -> Request | None:
    """A share replaces the last rate. A whole number does so only if no moves were counted."""
    limits = [
        each.moves for each in focus.changes if isinstance(each, MovesLeft) and not each.times
    ]
    moves = (focus.event and focus.event.last) or next(iter(limits), None)
    rate = next((each for each in reversed(focus.changes) if isinstance(each, Rate)), None)
    count, share = None, None
    if (times := _TIMES.fullmatch(value)) and _OF_THAT.search(bare.words) and not focus.moves:
        factor = 2 if times[1] else 3 if times[2] else 0.5
        count = int(moves * factor) if moves and not rate else None
        share = rate.share * factor if rate and rate.share and not moves else None
    elif (more := _MORE.fullmatch(value)) and moves and not focus.moves:
        step = count_in(more[1])
        count = step and moves + (step if more[2] else -step)
    elif figure := _FIGURE.fullmatch(value):
        count = None if figure["share"] else count_in(value)
        # "And twice?" is no rate, and a bare 1 may be 1% or all.
        in_doubt = count == 1 or (count is not None and (focus.moves or value.endswith("ce")))
        share = None if in_doubt else share_in(value)
    if moves and count is not None and count > 0:
        return replace(bare, count=count)
    if rate and share is not None and 0 <= share <= 1:
        return replace(bare, changes=(Rate(rate.of, share),))
    return None
