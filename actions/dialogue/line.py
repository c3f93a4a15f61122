"""Which of a line's requests need an answer. Small talk, and what is said twice, need none."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from actions.dialogue.conversation import Conversation
from actions.language.requests import ORDERS, OTHER, SAME, Request

_ASKS = re.compile(
    r"(?i)\?|\b(?:what|why|how|where|which|who|when|can|could|will|would|please|tell)\b"
)
_NOT_YET = re.compile(r"(?i)(?:(?:but|and|just|ok|wait),? )*before (?:you|u|we|\w+ing)\b")
_AND_STOP = re.compile(r"(?i)(?:^|[,.?!] )(?:now |please |and )*(?:stop|halt)(?: now)?(?:[,.!]|$)")
_AND_WHY = re.compile(r"(?i)\band why\W*$")
_WATCHING = re.compile(r"(?i)(?:let\W?u?s |let us |we\W?ll |i\W?ll )?(?:see|watch|find out)\b")
_THE_RESULT = re.compile(
    r"(?i)(?:tell|show) (?:me|us) (?:the (?:outcome|result)|how it (?:goes|went|ends))\W*$"
)
_OF_THAT = re.compile(r"(?i)\b(?:that|it)\b.*\?")
_A_WISH = re.compile(r"(?i)(?:this time,? )?(?:don\W?t|do not) (?:fall|fail|lose|mess|crash|die)\b")
_STARTING = re.compile(
    r"(?i)(?:(?:this time )?(?:start|begin)\w* (?:at|from|on|in)\b[^?]*|this time (?:at|from)\b.*)$"
)
_SMALL_TALK = {"greeting", "thanks", "praise", "criticism", "comment", "apology", "misread"}


def worth_answering(line: Sequence[Request], conversation: Conversation) -> Iterator[Request]:
    def is_small_talk(request: Request) -> bool:
        """Beside another request, a remark that asks nothing is passed over."""
        states = (
            request.words.endswith((".", "!"))
            and not _ASKS.search(request.words)
            and request is not line[-1]
        )
        if any(each.kind in ORDERS for each in (request, *request.alternatives)):
            return False
        if request.kind == "aside":
            return states or (request.detail in _SMALL_TALK and not request.alternatives)
        if request.kind == "stop" and request.foil and _orders_another_move(request, line):
            return True  # "Don't go left. Go right."
        if request.kind == "stop":  # A live robot must say that it cannot be stopped from here.
            return request is not line[-1] and not (
                any(request.arguments()) or conversation.settings.live
            )
        idle = request.kind in ("yes", "no") and not conversation.offered
        return idle or (states and bool(request.alternatives))

    if conversation.settings.live and line[-1].kind != "stop" and _AND_STOP.search(line[-1].words):
        line = [*line, Request("stop")]
    if line[-1].kind == "plan" and _AND_WHY.search(line[-1].words):
        line = [*line, Request("why", "bare")]
    line = [
        request
        for before, request in zip([None, *line], line, strict=False)
        if not (before and _says_it_again(before, request))
    ]
    if line[1:] and line[0].detail == "fail" and _OF_THAT.search(line[1].words):
        line = line[1:]  # "Walk off the island! Has that ever happened?" only echoes its words.
    if line[1:] and line[1].kind not in ORDERS and len(line[0].words.strip(".!")) == 1:
        line = line[1:]  # The "W." before a question is a cheer, and no key.
    line = _with_bans_in_their_order(line)
    ordered = [request for request in line if request.kind in ORDERS]
    if len(ordered) == 1 < len(line) and _NOT_YET.match(ordered[0].words):
        line = [r for r in line if r not in ordered]  # "Before you move, will you make it?"
    if len(line) == 2 and line[0].kind == "reset" and _only_says_where(line[1]):
        line = [structs.replace(line[0], at=line[1].at, words=f"{line[0].words} {line[1].words}")]
    for request in [request for request in line if not is_small_talk(request)] or line[:1]:
        if request.kind == "why_not" and request.detail == "each":  # "Why not north or east?"
            yield from (
                structs.replace(request, detail=None, foil=(foil,)) for foil in request.foil
            )
        else:
            yield request


def _with_bans_in_their_order(line: Sequence[Request]) -> Sequence[Request]:
    """ "Don't use the gate. Get to the suite." is one order."""
    steps = [request for request in line if request.kind == "step"]
    bans = [r for r in line if r.kind == "stop" and {*r.arguments()} - {"manner"} == {"foil"}]
    if len(steps) != 1 or not bans:
        return line
    foil = tuple(move for ban in bans for move in ban.foil)
    return [
        structs.replace(each, foil=foil) if each is steps[0] else each
        for each in line
        if each not in bans
    ]


def _orders_another_move(ban: Request, line: Sequence[Request]) -> bool:
    orders = [request for request in line if request.kind in ORDERS]
    return bool(orders) and all(
        each.kind == "command" and each.moves and not {SAME, OTHER, *ban.foil} & {*each.moves}
        for each in orders
    )


def _says_it_again(order: Request, request: Request) -> bool:
    """ "Reset, and let's have another go" and "make five moves and let's see" are one order."""
    if order.kind not in ORDERS or any(request.arguments()):
        return False
    if order.kind != "reset" and _THE_RESULT.match(request.words):
        return True
    watches = request.kind == "step" and order.kind != "reset" and _WATCHING.match(request.words)
    wishes = order.kind == "reset" and request.kind == "stop" and _A_WISH.match(request.words)
    return bool(watches or wishes) or order.kind == request.kind == "reset"


def _only_says_where(request: Request) -> bool:
    """The second half of "reset and start at 3,0"."""
    return [*request.arguments()] == ["at"] and bool(_STARTING.match(request.words))
