"""What a request means in its conversation. Only this package knows "there", "that one", "the other
way" and "back then". Its result is stored as the focus, which follow-ups then edit."""

import re
from typing import Any

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.carry_over import about_the_supposition
from actions.dialogue.resolve.follow_up import adds_a_move, edited
from actions.dialogue.resolve.ground import with_ground
from actions.dialogue.resolve.moves import with_moves
from actions.dialogue.resolve.new_value import with_new_value
from actions.dialogue.resolve.places import with_places
from actions.dialogue.resolve.routes import by_the_way_there
from actions.dialogue.resolve.time import with_time
from actions.dialogue.resolve.untagged import with_untagged_places
from actions.facts import Refusal, Remark
from actions.features import action_named
from actions.language.matching import content_words
from actions.language.requests import (
    ORDERS,
    SAME,
    Event,
    Now,
    Place,
    Rate,
    Request,
    Variant,
)
from actions.places import names_the_danger, names_the_goal
from policies.robot import Robot

_OF_A_CHANGE = re.compile(
    r"(?i)\b(?:chang|differ|mak|made|tak|need|ha(?:ve|s|d) to|else|other|anoth|switch|instead"
    r"|convinc|persuad|when|where|if|get|anything|talk|sway|flip)"
)
_OF_RUNNING_OUT = re.compile(r"(?i)\b(?:enough|suffic|in time|late\b|run(?:ning)? out|plenty)")
_OF_THE_PAST = re.compile(r"(?i)\b(?:did|didn'?t|why'?d|went|took|could(?:'ve| have))\b")
_FORESEEING = {"chance", "plan", "follow_up", "risk", "duration"}
_MOVES_A_THING = re.compile(
    r"(?i)\b(?:(?:moved?|put|shift(?:ed)?|relocated?) the (\w+)(?: square| one)? "
    r"(?:to|at|in|on|over)"
    r"|if the (\w+)(?: square| one)? (?:was|were|is|moved) (?:at|in|on|to|moved|somewhere|else))"
)
_BY_DISTANCE = re.compile(r"(?i)(?<=\bis )(?:the )?(?:f[au]rthest|nearest|closest)\b[^,.?]*")
_MAKE_YOU = re.compile(r"(?i)\b(?:make|get|for) (?:you|u) (?:to )?([\w ]+)")
_WHICH = re.compile(r"(?i)\b(?:which|what) (\w+) (?:are|r|is|would|will|do) (?:you|u|it|most)\b")
_OF_MANY_RUNS = re.compile(
    r"(?i)\b(?:did|do|ran|run|played|play) (?:this|it|that)(?: again)? (?:a )?"
    r"(?:ten|hundred|thousand|10+) times\b(?!.*\b(?:here|now)\b)"
)
_OF_EXPLORING = (Rate("explore", share=0.0), Rate("explore", times=2.0))  # Named with no figure.
_AT_ALL = re.compile(r"(?i)\b(?:n?ever|at all|altogether)\b")
_OF_DANGER = re.compile(r"(?i)\b(?:risk|danger|scar|peril|hair)")


def resolve(request: Request, robot: Robot, conversation: Conversation) -> Request:
    """The request with real moves, states and times. Raises Declined if one cannot be found."""
    request = with_ground(_with_variants(request, robot), robot)
    request = with_untagged_places(
        with_new_value(request, robot, conversation), robot, conversation
    )
    if (moved := _MOVES_A_THING.search(request.words)) and request.kind in _FORESEEING:
        thing = moved[1] or moved[2]
        if names_the_goal(robot, thing) and not request.moves:
            raise Declined(Refusal("goal_moved"))
    if request.kind == "follow_up" and request.unknown == (request.words,):
        raise Declined(Remark("unclear", conversation.episode))
    if request.unknown:
        raise Declined(
            Refusal("order_unknown" if request.kind in ORDERS else "unknown", request.unknown[0])
        )
    if request.lacking:
        raise Declined(Remark("lacking", conversation.episode, request.lacking))
    if request.kind == "places" and (distance := _BY_DISTANCE.search(request.words)):
        raise Declined(Refusal("unknown", distance[0]))  # Places are ranked by their chances.
    which = _WHICH.search(request.words) if request.kind == "places" else None
    if which and names_the_danger(robot, which[1]):  # "Which pond will you fall into?"
        request = replace(request, kind="risk", detail=None, among=None)
    if request.kind in ("chance", "compare") and request.among and not request.moves:
        request = replace(request, kind="places", detail="ranking")  # "Higher from 1,1 or 3,0?"
    if request.kind == "places" and request.at:  # "Out of the hall and the shop, ..."
        listed = ", ".join(place.words for place in (request.at, request.among) if place)
        request = replace(request, at=None, among=Place(listed))
    request = with_places(request, robot, conversation)
    if request.kind == "follow_up" or request.detail == "bare" or adds_a_move(request):
        change, request = request, edited(request, conversation)
        if change.kind == "follow_up" and _changes_nothing(request, change, conversation):
            raise Declined(Remark("unclear", conversation.episode))
        request = replace(request, follows=request.kind != "more")
    if request.unknown:
        raise Declined(Refusal("unknown", request.unknown[0]))
    wish = _MAKE_YOU.search(request.words) if request.kind == "would_change" else None
    if wish and not (request.moves or request.foil) and (action := action_named(robot, wish[1])):
        request = replace(request, moves=(action,))  # "Do nothing" may be a move of the world's.
    request = about_the_supposition(request, conversation)
    request = by_the_way_there(request, robot, conversation.episode)
    request = with_time(_of_the_right_kind(request), conversation)
    request = with_moves(request, robot, conversation)
    return request if request.when != Now() else replace(request, when=None)


def _changes_nothing(request: Request, change: Request, conversation: Conversation) -> bool:
    """Then its point was missed: "and if you played properly there?" is not the same question."""
    focus = conversation.focus
    if not (focus and focus.at and change.at and request.at) or len(change.words.split()) < 6:
        return False
    same_place = request.at.states == focus.at.states
    return same_place and replace(request, at=focus.at, words="", follows=focus.follows) == focus


def _with_variants(request: Request, robot: Robot) -> Request:
    """A scenario's variant is known by its words, however they were tagged."""
    said = content_words(request.words)
    for name, synonyms in robot.scenario.variants.items() if request.kind not in ORDERS else ():
        for words in map(content_words, (name, *synonyms)):
            if words and words <= said:
                vague = [
                    c
                    for c in request.changes
                    if isinstance(c, Rate) and c.of == "slip" and not c.share
                ]
                request = replace(
                    request,
                    changes=(*(c for c in request.changes if c not in vague), Variant(name)),
                    unknown=tuple(u for u in request.unknown if not content_words(u) & words),
                    at=None
                    if request.at and content_words(request.at.words) <= words
                    else request.at,
                )
                break
    return request


def _of_the_right_kind(request: Request) -> Request:
    """Where the arguments tell which of two neighbouring kinds was meant."""
    kind, event = request.kind, request.event
    if request.manner == "always" and len(set(request.moves)) == 1:
        request = replace(request, moves=request.moves[:1])  # "East, east, east for ever."
    left_out = kind == "chance" and request.foil and not (request.moves or request.manner)
    if left_out and _AT_ALL.search(request.words):
        request = replace(request, manner="never")
    if request.manner == "never" and not request.foil:
        request = replace(request, moves=request.moves[1:], foil=request.moves[:1])
    if kind != "stop" and (request.manner, bool(request.moves), bool(request.foil)) in (
        ("always", False, False), ("always", False, True), ("never", False, False),
    ):  # fmt: skip
        request = replace(request, manner=None) if kind == "step" else _refused("manner")
    if kind == "exploring":  # Its answer is about moving at random, and about not doing so.
        others = tuple(each for each in request.changes if each not in _OF_EXPLORING)
        manner = None if request.manner == "random" else request.manner
        return replace(request, changes=others, manner=manner)
    if kind == "chance" and request.moves in ((), (SAME,)) and _OF_MANY_RUNS.search(request.words):
        kind, request = "record", replace(request, kind="record", moves=(), when=None)
    bare = request.words and not (request.moves or request.foil)
    if kind == "would_change" and bare and not _OF_A_CHANGE.search(request.words):
        return replace(request, kind="plan")  # "What would you have picked?"
    of_one_move = kind == "review" and request.detail in ("decisive", "worst")
    if of_one_move and _OF_DANGER.search(request.words):
        return replace(request, detail="lowest")
    if kind == "duration" and not event and _OF_RUNNING_OUT.search(request.words):
        return replace(request, detail="enough")
    if (
        kind in ("detour", "shortest")
        and request.when is None
        and _OF_THE_PAST.search(request.words)
    ):
        return replace(request, detail="afresh")
    if kind == "goal" and request.detail == "failure":  # The failure that it names is its subject.
        return replace(request, moves=(), event=None)
    if kind == "risk" and event and event != Event("failure"):
        return replace(
            request, kind="chance", event=replace(event, ending=event.ending or "failure")
        )
    if kind == "shortfall" and event == Event("timeout"):  # Its answer has every ending.
        return replace(request, event=None)
    if kind == "review" and request.detail in (
        "slips",
        "randoms",
        "tally",
    ):  # Those are its subject.
        others = tuple(c for c in request.changes if not isinstance(c, Rate) or c.share)
        return replace(request, changes=others, manner=None)
    if kind in ("risk", "shortfall", "places") and event == Event("failure"):
        return replace(request, event=None)
    if kind == "duration" and event:
        return replace(
            request,
            kind="shortest"
            if event.last is None and event.first == 1 and not event.ending
            else "chance",
        )
    if kind == "record" and (
        event not in (None, Event("failure")) or (request.moves and not request.manner)
    ):
        return replace(request, kind="chance")
    if kind == "options" and request.count and re.search(r"(?i)\ball\b", request.words):
        return replace(request, count=None)  # "Rank all four moves."
    if kind == "compare" and request.detail == "each":
        return replace(request, kind="options", detail=None)
    if kind == "habit" and request.at:
        return replace(request, kind="compare")
    if kind == "where" and (request.which or request.event):
        return replace(request, kind="history" if request.which else "plan")
    if kind == "step" and request.count == 1 and not request.until:
        return replace(
            request, count=None, detail=None if request.detail == "to_end" else request.detail
        )
    if kind == "command" and not request.moves and (request.until or request.count is not None):
        return replace(request, kind="step")
    return request


def _refused(about: Any) -> Request:
    raise Declined(Refusal(about))
