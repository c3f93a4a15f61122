"""Where the door that a reply speaks of lies. It comes from the reply's facts, never its text."""

import math

from actions.dialogue.reply import Reply
from policies.core.episode import Action, Episode, Move, State
from policies.scenarios.loader import load_scenario
from policies.worlds.rooms import Rooms
from robot_bridge.geometry import shortest


def bearing_of_door(reply: Reply) -> float | None:
    """Radians to the robot's left, or None if the reply is about no door."""
    world = load_scenario(reply.settings.scenario).world
    if not isinstance(world, Rooms) or (subject := _subject(reply)) is None:
        return None
    room, action = subject
    beyond = world.doors.get(room, {}).get(action, room)
    if beyond == room:
        return None
    through = Episode(0, room, (Move(room, action, beyond, "commanded"),))
    box, now = world.boxes[room], world.scene(reply.episode)
    side = box.heading_to(world.boxes[beyond]) if beyond in world.boxes else None
    outward = math.radians(world.scene(through).heading if side is None else side)
    # A scene's y grows downward.
    x = box.centre[0] + math.cos(outward) * box.width / 2 - now.robot[0]
    y = box.centre[1] - math.sin(outward) * box.height / 2 - now.robot[1]
    return shortest(math.atan2(-y, x) - math.radians(now.heading))


def _subject(reply: Reply) -> tuple[State, Action] | None:
    if reply.proposal:
        return reply.proposal.before, reply.proposal.action
    question, episode = reply.question, reply.episode
    if reply.moved or question.place or episode.ending == "failure":
        return None
    ago = reply.facts.get("ago", 0)
    move = episode.moves[-ago] if 0 < ago <= len(episode.moves) else None
    made = move.action if move and question.kind == "why" else None
    action = question.foil or made or question.action
    if action is None or question.kind not in ("why", "why_not", "what_if", "command"):
        return None
    return (move.before if move else episode.state), action
