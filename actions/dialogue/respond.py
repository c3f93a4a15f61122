"""One turn of a conversation: from a line's requests to their facts, and the conversation after."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from actions.answers import answer
from actions.answers.asked import Declined
from actions.dialogue import orders
from actions.dialogue.context import asked_in
from actions.dialogue.conversation import Conversation
from actions.dialogue.line import worth_answering
from actions.dialogue.offers import (
    as_one_whole_run,
    both_will_do,
    by_its_number,
    chosen,
    confirms,
    echoed,
    implied_order,
    offer,
    readings_of,
    resolved,
    wants_both,
    with_no_move_in_view,
)
from actions.dialogue.resolve import resolve
from actions.dialogue.resolve.how_far import told_its_plan
from actions.dialogue.resolve.last_two import about_the_last_two
from actions.dialogue.resolve.tables import about_the_cubes, with_the_colour_disowned
from actions.dialogue.style import adjust
from actions.facts import Facts, Measured, Offer, Refusal, Remark, Several, Subject
from actions.language.requests import ORDERS, OTHER, SAME, Request
from policies.robot import Robot

MOST_REQUESTS = 4
_GOING = re.compile(r"(?i)\b(?:go|move|step|walk|head|take|do|turn|come|try|use|back|return)\b")
_AFTER_THAT = re.compile(r"(?i)\bafter (?:that|this|it)\W*$")
# After these, the last question is still the one that a follow-up edits.
_PASSING = {
    "aside",
    "source",
    "quoted",
    "counted_in",
    "tie",
    "repeat",
    "simpler",
    "more",
    "yes",
    "no",
    "stop",
    "define",
    "training",
}
_AHEAD = {"chance", "risk", "duration", "shortest", "plan", "options", "compare"}


@dataclass(frozen=True)
class Permissions:
    """What this turn may do to the robot."""

    move: bool = False
    walk: bool = False  # Moves are for a real robot: propose them.
    spoken: bool = False  # The words were heard, perhaps wrongly.


@dataclass(frozen=True)
class Response:
    request: Request  # As understood in its context: the line's order, or else its first request.
    facts: Facts
    conversation: Conversation


def respond(
    robot: Robot, conversation: Conversation, line: Sequence[Request], permissions: Permissions
) -> Response:
    """Takes the requests in their order. Whatever it does not get to, it says that it left."""
    responses: list[Response] = []
    requests = list(with_the_colour_disowned(list(worth_answering(line, conversation)), robot))
    for number, request in enumerate(requests):
        last = responses[-1] if responses else None
        if last and (number == MOST_REQUESTS or _holds_up(last)):
            responses.append(Response(request, Refusal("rest"), conversation))
            break
        if last and last.request.kind not in ORDERS and last.facts.status == "answered":
            if _asks_for_the_figures(request, last):
                continue
            request = _in_the_same_scope(request, last.request)
        elif last and request.moves == (SAME,) and _AFTER_THAT.search(request.words):
            request = structs.replace(request, moves=())  # It has just made that move.
        responses.append(
            _respond(robot, conversation, request, permissions, alone=len(requests) == 1)
        )
        conversation = responses[-1].conversation
    leading = next((each for each in responses if each.request.kind in ORDERS), responses[0])
    facts = (
        Several(tuple(each.facts for each in responses)) if responses[1:] else responses[0].facts
    )
    return Response(leading.request, facts, conversation)


def _holds_up(last: Response) -> bool:
    """What follows an open offer, a walk or a refused order would be about the wrong moment."""
    refused = last.request.kind in ORDERS and last.facts.status != "answered"
    return bool(refused or last.conversation.offered or last.conversation.walking)


def _asks_for_the_figures(request: Request, last: Response) -> bool:
    """ "Which is better? And what are the chances?" is one question."""
    bare = request.kind in ("chance", "compare", "follow_up") and not (
        request.unknown or any(request.arguments())
    )
    stated = last.facts.figures and last.request.kind not in ("duration", "plan")
    return bare and bool(stated or last.request.kind in ("places", "review", "chance"))


def _in_the_same_scope(request: Request, last: Request) -> Request:
    """ "Say you are at 1,1. Which way do you go?": a supposition lasts to the end of its line."""
    if (
        request.kind not in _AHEAD
        or last.kind not in _AHEAD
        or request.at
        or request.changes
        or request.when
    ):
        return request
    return structs.replace(request, at=last.at, changes=last.changes)


def _respond(
    robot: Robot, conversation: Conversation, asked: Request, permissions: Permissions, alone: bool
) -> Response:
    offered = conversation.offered
    if asked.kind == "repeat" and offered:
        return Response(asked, Offer(offered), conversation)
    conversation = replace(conversation, offered=())
    if wants_both(asked, offered):
        return _both(robot, conversation, offered)
    focus = conversation.focus
    in_view = conversation.subject.moves or (focus and focus.kind in ORDERS)
    in_view = in_view or (told_its_plan(conversation) and not offered)
    if (asked.kind, asked.moves) == ("command", (SAME,)) and not in_view:
        asked = with_no_move_in_view(asked, offered)
    supposed = focus and focus.kind == "chance" and focus.moves
    if supposed and (asked.kind, asked.moves) == ("command", (OTHER,)) and _is_verbless(asked):
        asked = structs.replace(asked, kind="follow_up")  # "Flip it, the reverse direction."
    asked = by_its_number(asked, offered)
    confirmed = confirms(asked, offered)
    request = chosen(asked, offered) if confirmed else echoed(asked, offered)
    request = about_the_last_two(as_one_whole_run(request, conversation.episode), conversation)
    request = about_the_cubes(request, robot, conversation.episode)
    if conversation.settings.live and request.kind in (*ORDERS, "stop"):
        about = "cannot_stop" if request.kind == "stop" and not request.foil else "drives_itself"
        return Response(request, Refusal(about), conversation)
    try:
        readings = readings_of(request, offered, robot)
        unsure = request.alternatives and readings[0].kind in ORDERS and readings[0] not in offered
        if len(readings) > 1 and not any(each.kind in ORDERS for each in readings):
            meanings = resolved(robot, conversation, readings)
            readings = tuple(meanings.values())
            if both_will_do(request, readings) and not offered:
                both = _both(robot, conversation, tuple(meanings))
                if both.facts.status == "answered":
                    return both
        if len(readings) > 1 or unsure:
            return Response(request, *offer(robot, conversation, readings))
        vague = SAME in request.moves and not conversation.subject.is_at_hand
        request = resolve(readings[0], robot, conversation)
        if request.kind in ORDERS:
            orders.check(robot, conversation.episode, request)
            misheard = permissions.walk and permissions.spoken and request.kind != "reset"
            if not permissions.move or ((misheard or vague) and not confirmed):
                return Response(request, *offer(robot, conversation, (request,)))
            return Response(request, *orders.obey(robot, conversation, request, permissions.walk))
    except Declined as declined:
        return Response(request, declined.facts, conversation)
    if request.kind == "style":
        return Response(request, *adjust(robot, conversation, request.preferences, again=alone))
    if request.kind == "yes" and (order := implied_order(conversation)):
        return Response(request, *offer(robot, replace(conversation, focus=None), (order,)))
    if request.kind == "no" and offered:
        return Response(request, Remark("declined", conversation.episode), conversation)
    facts = _in_its_own_measure(robot, conversation, request)
    return Response(request, facts, _noted(conversation, request, facts))


def _both(robot: Robot, conversation: Conversation, readings: tuple[Request, ...]) -> Response:
    """The answers to two readings of one line. A follow-up is about the likelier."""
    each = tuple(_in_its_own_measure(robot, conversation, request) for request in readings)
    return Response(readings[0], Several(each), _noted(conversation, readings[0], each[0]))


def _is_verbless(order: Request) -> bool:
    return bool(order.words) and not _GOING.search(order.words)


def _in_its_own_measure(robot: Robot, conversation: Conversation, request: Request) -> Facts:
    """A question may ask for Q-values or one estimator, without changing the setting."""
    asked, wanted = asked_in(robot, conversation, request), request.preferences
    if wanted is None:
        return answer(asked)
    if (wanted.estimator or "introspection") not in robot.estimators:
        return Remark("no_q", conversation.episode)
    estimator = wanted.estimator or asked.settings.estimator
    settings = replace(asked.settings, style=wanted.style or "human", estimator=estimator)
    return Measured(settings, answer(replace(asked, settings=settings)))


def _noted(conversation: Conversation, request: Request, facts: Facts) -> Conversation:
    """The conversation, remembering what a follow-up would refer to."""
    if request.kind == "more":
        return replace(conversation, depth=conversation.depth + 1)
    if request.kind in _PASSING or facts.status != "answered":
        return conversation
    focus = structs.replace(request, words="", preferences=None)
    subject = facts.subject.over(Subject.of(focus, conversation.episode))
    return replace(conversation, focus=focus, earlier=conversation.focus, subject=subject, depth=0)
