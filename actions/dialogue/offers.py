"""When it is unsure what was meant, it offers the readings and waits for a choice."""

import re
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from actions.answers.asked import Declined
from actions.dialogue import orders
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve import resolve
from actions.facts import Facts, Offer
from actions.language.matching import content_words, plain_words
from actions.language.questions import side_of
from actions.language.requests import ORDERS, SAME, Request
from actions.wording.remarks import topic_of
from policies.core.episode import Episode
from policies.robot import Robot

_MOST_READINGS = 2
# These change something, or rest on what was said before, so they are not tried on a guess.
_NOT_IN_PASSING = {*ORDERS, "stop", "style", "yes", "no", "more", "repeat", "simpler"}
_FEW_WORDS = 3  # A reply so short that has a word of one reading picks it: "compare, please".
_UNREAD = (("aside", None), ("aside", "unclear"))
_FINAL = {*ORDERS, "stop", "no"}
_YES = re.compile(r"(?i)\W*(?:yes|yeah|yep|yup|sure|aye)\b")
_NUMBER = re.compile(r"(?i)the (?:(first)|second)(?: one)?[.!] [^?]*$")
_ANEW = re.compile(r"(?i)\b(?:again|(?:one more|another|new) (?:go|run|round|try|game))\b")
_BOTH = re.compile(r"(?i)(?:\w+\W+){0,2}both\b(?!.*\b(?:but|first|second)\b)[^?]*")


def readings_of(
    request: Request, offered: tuple[Request, ...], robot: Robot
) -> tuple[Request, ...]:
    """Those that are worth offering, or the one to take."""
    first = structs.replace(request, alternatives=(), one_is_meant=False)
    if first.detail == "switch":  # Its own reply says that it cannot, whatever else was meant.
        return (first,)
    readings = [each for each in (first, *request.alternatives) if each.kind != "aside"] or [first]
    if request.alternatives and request.words and _bare(readings[0]) in offered:
        return (_bare(readings[0]),)  # It was said again: asking again would go in circles.
    order = readings[0]
    if order.kind == "command" and (side := side_of(order)):
        # "Drop it on the right" may mean going there first.
        plain = structs.replace(order, at=None, words="")
        going = structs.replace(plain, moves=(side, *order.moves))
        return (going, plain) if going.moves[0] in robot.actions else (plain,)
    return tuple(readings[:_MOST_READINGS])


def as_one_whole_run(request: Request, episode: Episode) -> Request:
    """Finishing this run and playing another are one order, unless it is part of the way."""
    if episode.ending and request.kind == "step" and _ANEW.search(request.words):
        whole = not any(request.arguments())  # "Again, but this time you choose."
        return Request("reset", "play", words=request.words) if whole else request
    readings = [each for each in (request, *request.alternatives) if each.kind != "aside"]
    sorts = {(each.kind, each.detail) for each in readings}
    if sorts != {("step", "to_end"), ("reset", "play")} or (episode.moves and not episode.ending):
        return request
    meant = next(each for each in readings if (each.kind == "reset") == bool(episode.ending))
    return structs.replace(meant, alternatives=())


def offer(
    robot: Robot, conversation: Conversation, readings: tuple[Request, ...]
) -> tuple[Facts, Conversation]:
    """Offers those that can be resolved. Raises Declined if the first cannot."""
    offered = tuple(resolved(robot, conversation, readings))
    return Offer(offered), replace(conversation, offered=offered)


def resolved(
    robot: Robot, conversation: Conversation, readings: tuple[Request, ...]
) -> dict[Request, Request]:
    """Each reading under its meaning, but for those that have none or repeat an earlier one."""
    found = {_bare(resolve(readings[0], robot, conversation)): readings[0]}
    for reading in readings[1:]:
        with suppress(Declined):
            other = _bare(resolve(reading, robot, conversation))
            if other.kind in ORDERS:
                orders.check(robot, conversation.episode, other)
            if not any(_sound_alike(each, other) for each in found):
                found.setdefault(other, reading)
    return found


def _sound_alike(one: Request, other: Request) -> bool:
    """Whether the two would be offered in the same words."""
    if one.kind == other.kind in ("places", "compare"):
        return True
    said = [(topic_of(r), r.moves, r.foil, r.until, r.count or 1) for r in (one, other)]
    return said[0] == said[1] and (one.kind != "step" or one.detail == other.detail)


def both_will_do(request: Request, readings: tuple[Request, ...]) -> bool:
    """Whether it is better to answer both than to ask which was meant."""
    questions = not any(each.kind in _NOT_IN_PASSING for each in readings)
    return request.one_is_meant and questions and len(readings) == _MOST_READINGS


def wants_both(reply: Request, offered: tuple[Request, ...]) -> bool:
    questions = offered[1:] and not any(each.kind in ORDERS for each in offered)
    return bool(questions and not any(reply.arguments()) and _BOTH.fullmatch(reply.words))


def with_no_move_in_view(order: Request, offered: tuple[Request, ...]) -> Request:
    """ "Do it" says no more than "OK", but "go for it" and "take that route" are orders."""
    words = set() if offered else set(plain_words(order.words))
    if words & {"route", "plan", "path"}:
        return Request("step", "to_end")
    return Request("step" if "go" in words else "yes")


def by_its_number(reply: Request, offered: tuple[Request, ...]) -> Request:
    """What follows "the first." only urges it on."""
    number = _NUMBER.match(reply.words) if offered[1:] else None
    return Request("yes", "1" if number[1] else "2") if number else reply


def confirms(reply: Request, offered: tuple[Request, ...]) -> bool:
    """ "Yes", "do it" and, to one order, "yes, go on" or "yes, finish it"."""
    if not offered:
        return False
    order, *others = offered
    urges = reply.kind == "step" and not any(reply.arguments()) and _YES.match(reply.words)
    alike = not others and order.kind in ORDERS and reply.detail in (None, order.detail)
    plain = reply.kind == "yes" or (reply.kind, reply.moves) == ("command", (SAME,))
    return plain or bool(urges and alike)


def chosen(reply: Request, offered: tuple[Request, ...]) -> Request:
    """The reading that was picked or, if none was, the same offer again."""
    if len(offered) == 1 and offered[0].kind == "reset":  # "Yes, from 0,0."
        return structs.replace(offered[0], words=reply.words)
    if len(offered) == 1 or reply.detail == "last":
        return offered[-1]
    if reply.detail and reply.detail.isdecimal() and int(reply.detail) <= len(offered):
        return offered[int(reply.detail) - 1]
    return structs.replace(offered[0], alternatives=offered[1:])


def echoed(reply: Request, offered: tuple[Request, ...]) -> Request:
    """A reply may pick a question by its words: "look back over this run"."""
    picks = len(reply.words.split()) <= _FEW_WORDS or (reply.kind, reply.detail) in _UNREAD
    said = content_words(reply.words) if picks else frozenset()
    named = [each for each in offered if said & content_words(topic_of(each)) - {"tell", "move"}]
    if len(named) == 1 < len(offered) and named[0].kind not in ORDERS and reply.kind not in _FINAL:
        return named[0]
    readings = [reply, *reply.alternatives] if reply.words and offered[1:] else []
    kinds = [
        each.kind for each in readings if each.kind not in ORDERS and not any(each.arguments())
    ]
    picked = [each for kind in kinds for each in offered if each.kind == kind]
    return (
        picked[0]
        if picked and (reply.alternatives or reply.detail in (None, picked[0].detail))
        else reply
    )


def implied_order(conversation: Conversation) -> Request | None:
    """What "OK" may mean after a move was talked of. It may mean nothing, so it is only offered."""
    focus, subject = conversation.focus, conversation.subject
    if conversation.settings.live:
        return None
    if focus is None or not subject.is_at_hand or conversation.episode.ending:
        return None
    if focus.kind == "chance" and focus.moves:
        return Request("command", moves=focus.moves)
    return Request("step") if focus.kind in ("plan", "options") else None


def _bare(request: Request) -> Request:
    return structs.replace(request, words="")
