"""What the robot says about its real body, of which the simulated episode knows nothing."""

import re

from actions.dialogue.reply import Reply
from actions.language import vocabulary_of
from policies.scenarios.loader import load_scenario
from robot_bridge.nao.legs import FELL, LYING, NOT_CARRIED

LEAVES = "That move leaves the rooms, so I will not walk it."
ON_SCREEN = "This move was only on your screen: {why}."
CARRY_ME = "I cannot walk there myself: please lift me clear of the floor and carry me."
FALL = (
    "I really did fall over. That was an accident of my body, not a move that I chose, and my "
    "sensors do not tell me what caused it. The chances that I give leave such falls out."
)

_FALLING = re.compile(
    r"\b(fall(en)?|fell|trip(ped)?|toppled?|lying|on the (floor|ground)|what (just )?happened)\b",
    re.IGNORECASE,
)
_LOOKING_BACK = ("why", "why_not", "history", "where", "when", "out_of_scope")


def asks_about_fall(text: str, reply: Reply) -> bool:
    return reply.question.kind in _LOOKING_BACK and bool(_FALLING.search(text))


def cannot_set_off(reason: str, reply: Reply) -> str:
    """For a move that was refused before it was announced."""
    place = where(reply.settings.scenario, reply.episode.state)
    cure = "Please fetch the person who looks after me."
    if reason in (FELL, LYING):
        cure = f"Please pick me up and stand me {place}, then ask again."
    elif reason == NOT_CARRIED:
        cure = f"Please lift me clear of the floor and stand me {place}, then ask again."
    return f"I cannot walk now: {reason}. {cure}"


def where(scenario: str, room: str) -> str:
    return vocabulary_of(load_scenario(scenario)).where(room)
