"""Hands a request to its answer, with what the conversation holds of the last one."""

from functools import partial

from actions.answers import ANSWERS, answer
from actions.answers.asked import Asked
from actions.dialogue.conversation import Conversation
from actions.language.requests import Request
from policies.robot import Robot


def asked_in(robot: Robot, conversation: Conversation, request: Request) -> Asked:
    settings, episode, focus = conversation.settings, conversation.episode, conversation.focus
    earlier = Asked(robot, settings, episode, focus) if focus else None
    again = partial(answer, earlier) if earlier and earlier.request.kind in ANSWERS else None
    rest = conversation.subject, conversation.depth, conversation.said
    return Asked(robot, settings, episode, request, earlier, again, *rest)
