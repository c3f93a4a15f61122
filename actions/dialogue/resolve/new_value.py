"""Follow-ups that give only a value, whose part the last question tells: "try 30", "a wall?"."""

import re

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.language.matching import content_words
from actions.language.numerals import count_in, share_in
from actions.language.requests import (
    ORDERS,
    OTHER,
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
    r"|for|if|what|how|about|looks?|instead|just|only|please|same|in|a|an)\b|[?!]|[.,](?!\d)"
)
_FIGURE = re.compile(r"(?i)(?:[\d.]+|[a-z-]+)(?P<share> ?%| per ?cent)?")
_THAT_MANY = re.compile(r"(?i)(?:exactly|precisely)(?: many)?(?: moves| steps)?")
_OTHER_END = re.compile(r"(?i)\b(?:opposite|contrary|reverse|other (?:end|extreme))\b")
_INSTEAD = re.compile(r"(?i)\bif it(?:'s| is| was| were) .* instead\W*$")


def with_new_value(change: Request, robot: Robot, conversation: Conversation) -> Request:
    focus = conversation.focus
    if not focus or change.kind not in ("follow_up", "chance") or not change.words:
        return change
    bare = Request("follow_up", words=change.words)
    value = " ".join(_FRAME.sub(" ", change.words).split())
    if focus.kind in ORDERS:
        return replace(bare, when=Now()) if not value and "now" in change.words else change
    if focus.kind in ("places", "options") and change.moves == (OTHER,):
        flipped = {None: "worst", "best": "worst", "worst": None}
        if _OTHER_END.search(change.words) and focus.detail in flipped:
            return replace(focus, detail=flipped[focus.detail], words=change.words)
    if supposed := [each.place for each in focus.changes if isinstance(each, Becomes)]:
        named = next(
            (each.place for each in change.changes if isinstance(each, Becomes)), change.at
        )
        words = named.words if named else value
        if change.kind == "follow_up" and names_walls(words):
            return _with_ground(change, Becomes(supposed[0], "wall"))
        if change.kind == "follow_up" and names_the_danger(robot, words):
            return _with_ground(change, Becomes(supposed[0], "hazard"))
        if (place := change.to or change.at) and _INSTEAD.search(change.words):
            return replace(bare, at=place)
    if focus.event and focus.event.last and _THAT_MANY.fullmatch(value):
        return replace(bare, event=Event(first=focus.event.last, last=focus.event.last))
    if set(change.arguments()) - {"count"}:
        return change
    return _with_figure(bare, value, focus) or change


def _with_ground(change: Request, ground: Becomes) -> Request:
    unknown = tuple(words for words in change.unknown if len(content_words(words)) > 1)
    return replace(change, at=None, changes=(ground,), unknown=unknown)


def _with_figure(bare: Request, value: str, focus: Request) -> Request | None:
    """A share replaces the last rate. A whole number does so only if no moves were counted."""
    figure = _FIGURE.fullmatch(value)
    if not figure:
        return None
    count = None if figure["share"] else count_in(value)
    counts_moves = (focus.event and focus.event.last) or any(
        isinstance(each, MovesLeft) for each in focus.changes
    )
    if counts_moves and count is not None:
        return replace(bare, count=count)
    rates, share = [each for each in focus.changes if isinstance(each, Rate)], share_in(value)
    # "And twice?" is no rate, and a bare 1 may be 1% or all.
    in_doubt = count == 1 or (count is not None and (focus.moves or value.endswith("ce")))
    if rates and share is not None and 0 <= share <= 1 and not in_doubt:
        return replace(bare, changes=(Rate(rates[-1].of, share),))
    return None
