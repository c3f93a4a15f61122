"""Finds a move that a line rules out although the network gave it no tag: "without using east"."""

import re

from msgspec.structs import replace

from actions.features import action_named
from actions.language import vocabulary_of
from actions.language.requests import Request
from policies.robot import Robot

_BAN = re.compile(
    r"(?i)\b(?:without|avoid(?:s|ing)?|never|not|don\W?t)"
    r"(?: (?:ever|us\w+|go(?:ing)?|tak\w+|mov\w+|to|the))+ (\w+)"
)
_OF_A_WAY = ("shortest", "safer")


def with_its_ban(request: Request, robot: Robot) -> Request:
    if request.kind not in ("step", *_OF_A_WAY) or request.manner == "never":
        return request
    said = {found[1].casefold() for found in _BAN.finditer(request.words)}
    synonyms = vocabulary_of(robot.scenario).synonyms
    if not (banned := tuple(a for a in robot.actions if said & {a, *synonyms[a]})):
        return request
    if request.kind == "step":
        return replace(request, foil=banned)
    # The move may have been read as a place to keep out of.
    place = request.event.place if request.event else None
    event = None if place and action_named(robot, place.words) else request.event
    return replace(
        request, kind="shortest", detail=None, manner="never", moves=(), foil=banned, event=event
    )
