"""Questions about the last two answers together: "which of those two is better?"."""

import re

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.language.requests import ORDERS, SAME, Place, Request

_BOTH = re.compile(
    r"(?i)\b(?:(?:those|these|the) two(?! (?!is|are|would|do|gives|wins)\w)|between them"
    r"|which (?:one|of (?:those|them|these))\b.*\b(?:better|worse|higher|lower|safer|riskier|wins"
    r"|rather|prefer|pick|choose)\b|the (?:gap|difference)\W*$)"
)
_ONE_OF_THEM = re.compile(r"(?i)\b(?:first|second|former|latter|worst|best|safest|riskiest)\b")


def about_the_last_two(request: Request, conversation: Conversation) -> Request:
    """Their comparison, if they differ in just their place or just their moves."""
    first, second = conversation.earlier, conversation.focus
    if not (first and second and first.kind == second.kind == "chance") or request.kind in ORDERS:
        return request
    named = (
        set(request.arguments()) - {"count"} - ({"moves"} if request.moves == (SAME,) else set())
    )
    if named or not _BOTH.search(request.words) or _ONE_OF_THEM.search(request.words):
        return request
    alike = replace(first, at=second.at, moves=second.moves, follows=second.follows) == second
    if not alike or second.manner:
        return request
    if first.at == second.at and first.moves and second.moves and first.moves != second.moves:
        return replace(second, kind="compare", moves=first.moves, foil=second.moves, follows=True)
    if first.at and second.at and first.at != second.at and not (first.moves or second.moves):
        both = Place("", (*first.at.states[:1], *second.at.states[:1]))
        return replace(second, kind="places", detail="ranking", at=None, among=both, follows=True)
    return request
