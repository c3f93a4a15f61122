"""Moves a request to a neighbouring kind, where its arguments show that one was meant."""

import re
from typing import Any

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.resolve.follow_up import names_the_other_moves
from actions.dialogue.resolve.tense import tells_of_a_deed
from actions.facts import Refusal
from actions.language.requests import OTHER, SAME, Change, Event, Rate, Request

_OF_A_CHANGE = re.compile(
    r"(?i)\b(?:chang|differ|mak|made|tak|need|ha(?:ve|s|d) to|else|other|anoth|switch|instead"
    r"|convinc|persuad|when|where|if|get|anything|talk|sway|flip)"
)
_OF_RUNNING_OUT = re.compile(r"(?i)\b(?:enough|suffic|in time|late\b|run(?:ning)? out|plenty)")
_OF_EXPLORING = (Rate("explore", share=0.0), Rate("explore", times=2.0))  # Named with no figure.
_AT_ALL = re.compile(r"(?i)\b(?:n?ever|at all|altogether)\b")
OF_DANGER = re.compile(r"(?i)\b(?:risk|danger|scar|peril|hair)")
_ASKS_WHETHER = re.compile(
    r"(?i)(?!.*\b(?:if|after\w*|suppos\w+|say|then|once|what|where|which|how|imagine|first)\b).+\?"
)
_NEXT_MOVE = re.compile(r"(?i)\b(?:on|in|with) (?:your|the|ur) (?:very )?next (?:move|step)\b")
_TOOK_IT = re.compile(r"(?i)\b(?:did|have) (?:you|u) (?:take|taken|use|follow)|\bwas (?:that|it)\b")
_OF_A_RISE = re.compile(r"(?i)\b(?:(?:go|gone|went) up|rise|risen|rose|increas\w+)\b")
_JUST_THEN = re.compile(r"(?i)\b(?:just then|(?:on|with) (?:that|the|your) (?:last )?move)\b")
_HOW_OFTEN = re.compile(r"(?i)\bhow often\b")
_ON_THE_NEXT = re.compile(
    r"(?i)\b(?:finish|win|arrive)\w* (?:on the |on your )?next (?:move|step)|\bone more and you"
)
_FOR_EVER = re.compile(r"(?i)\bfor ?ever\b")
_FASTER = re.compile(r"(?i)\b(?:faster|quicker|shorter)\W*$")
_THROUGH = re.compile(
    r"(?i)\b(?:through|thru|via|by way of|past|pass\w*|visit\w*|tak\w+ in|stop\w* (?:at|by|in)"
    r"|on the way)\b"
)


def of_the_right_kind(request: Request) -> Request:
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
    if request.runs:
        return request
    bare = request.words and not (request.moves or request.foil)
    if kind == "would_change" and bare and not _OF_A_CHANGE.search(request.words):
        return replace(request, kind="plan")  # "What would you have picked?"
    if kind == "plan" and len(request.moves) == 1 and _ASKS_WHETHER.fullmatch(request.words):
        return replace(request, kind="compare")  # "You will not take the chute?" supposes nothing.
    if kind == "shortest" and not any(request.arguments()) and _TOOK_IT.search(request.words):
        return replace(request, kind="review", detail="shortest")
    if request.detail == "drop" and _OF_A_RISE.search(request.words):
        return replace(request, detail="rise")
    of_one_move = kind == "review" and request.detail in ("decisive", "worst")
    if of_one_move and OF_DANGER.search(request.words):
        return replace(request, detail="lowest")
    if kind == "shortest" and event and event.place and _THROUGH.search(request.words):
        return replace(request, detail="through")
    if kind == "duration" and not event and _OF_RUNNING_OUT.search(request.words):
        return replace(request, detail="enough")
    if kind in ("detour", "shortest") and request.when is None and tells_of_a_deed(request.words):
        return replace(request, detail="afresh")
    if kind == "goal" and request.detail == "failure":  # The failure that it names is its subject.
        return replace(request, moves=(), event=None)
    if kind == "risk" and not (event or request.moves) and _NEXT_MOVE.search(request.words):
        return replace(request, kind="chance", event=Event("failure", last=1))
    of_a_move_made = kind == "chance" and request.which == -1 and _JUST_THEN.search(request.words)
    if of_a_move_made and event == Event("failure") and not (request.moves or request.foil):
        return replace(request, kind="outcomes", event=None)
    only_a_foil = request.foil and not (request.moves or request.manner)
    if kind == "plan" and only_a_foil:
        return replace(request, kind="chance")  # "Don't go right! What will you do instead?"
    if kind == "shortfall" and only_a_foil:
        return replace(request, moves=request.foil, foil=())  # "Why isn't left 100%?"
    overall = {*request.arguments()} <= {"event"} and event in (None, Event("failure"))
    if kind == "chance" and overall and _HOW_OFTEN.search(request.words):
        return replace(request, kind="record")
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
        return replace(request, changes=_but_for_vague_rates(request), manner=None)
    if kind in ("risk", "shortfall", "places", "culprits") and event == Event("failure"):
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
    if kind == "exits" and request.moves == (OTHER,) and names_the_other_moves(request.words):
        return replace(request, moves=())
    if kind == "chance" and not event and _ON_THE_NEXT.search(request.words):
        return replace(request, event=Event(last=1))
    one_move = kind == "chance" and len(request.moves) == 1 and not request.manner
    if one_move and _FOR_EVER.search(request.words):
        return replace(request, manner="always")
    if kind == "chance" and [*request.arguments()] == ["changes"] and _FASTER.search(request.words):
        return replace(request, kind="shortest")
    if kind == "slipping":  # A slip is its subject, however it is put.
        timed = event and (event.place or (event.last or 1) > 1)
        return replace(
            request, event=event if timed else None, changes=_but_for_vague_rates(request)
        )
    if kind == "outcomes" and request.moves and request.foil:
        return replace(request, kind="compare")
    if kind == "shortest" and request.moves == (SAME,):  # "Is that the one that you would take?"
        return replace(request, kind="detour", moves=())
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


def _but_for_vague_rates(request: Request) -> tuple[Change, ...]:
    return tuple(each for each in request.changes if not isinstance(each, Rate) or each.share)


def _refused(about: Any) -> Request:
    raise Declined(Refusal(about))
