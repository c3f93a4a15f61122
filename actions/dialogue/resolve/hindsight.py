"""Finds the earlier moves that are named by what they did: "going back", "without those"."""

import re
from itertools import pairwise

from msgspec.structs import replace

from actions.dialogue.conversation import Conversation
from actions.features import action_named
from actions.language.requests import OTHER, Earlier, Request
from policies.core.episode import Episode
from policies.robot import Robot

_BACK = re.compile(
    r"(?i)\b(?:go|going|gone|went|come|came|mov\w+) (?:straight )?back(?:wards?)?\b(?! to)"
)
_WITHOUT_THOSE = re.compile(r"(?i)\bwould\b.*\bwithout (?:those|them|these)\b")
_WITHOUT_IT = re.compile(r"(?i)\b(?:without|hadn\W?t (?:wasted|made))\b")


def going_back(request: Request, robot: Robot, episode: Episode) -> Request:
    """In a world with no such move, "why did you go back?" is about one that undid another."""
    if request.kind != "why" or request.which or not _BACK.search(request.words):
        return request
    undid = any(later.after == move.before != move.after for move, later in pairwise(episode.moves))
    if not undid or action_named(robot, "back"):
        return request
    return replace(request, moves=(OTHER,), lacking=None)


def without_those(request: Request, conversation: Conversation) -> Request:
    """ "Would you have made it without those?" asks what the moves cost."""
    moves = conversation.episode.moves
    if request.kind != "chance" or not moves or request.changes:
        return request
    of_moves = not conversation.subject.places and _WITHOUT_THOSE.search(request.words)
    if of_moves and any(move.cause == "explored" for move in moves):
        return Request("review", "randoms", words=request.words)
    only_a_time = [*request.arguments()] == ["when"] and request.when != Earlier()
    if only_a_time and request.which and _WITHOUT_IT.search(request.words):
        return Request("review", "effect", when=request.when, words=request.words)
    return request
