"""Finds the moment that a request is about."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.answers.moment import index_of
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.follow_up import FORECASTS
from actions.dialogue.resolve.tense import is_past, is_past_only_by_instead
from actions.facts import Refusal
from actions.language.requests import (
    ORDERS,
    OTHER,
    Change,
    Earlier,
    LastTime,
    MovesAgo,
    MovesLeft,
    Now,
    NthMove,
    Request,
)
from actions.language.times import when_in

_LOOKING_BACK = {"why", "why_not", "outcome", "history", "review", "own_choice"}
_HOW_OFTEN = re.compile(r"(?i)\b(?:how (?:many|much) times?|how often|ever)\b")
_OF_AN_ORDER = re.compile(
    r"(?i)\b(?:my|did i|i (?:\w+ )?(?:told|made|said|asked|sent|had)|order\w*)\b"
)
_FIRST_OF_SEVERAL = re.compile(r"(?i)(?<!at )(?<!the )(?<!your )\bfirst\s*[?.!]")
_ANOTHER_RUN = re.compile(r"(?i)\b(?:again|next (?:time|run|go)|start over|another|new run)\b")
_TO_NO_EFFECT = re.compile(r"(?i)\b(?:try|tried|empty|nothing|wall|bump\w*)\b")
_BUMPED = re.compile(r"(?i)\b(?:bump|bonk)\w*")
_HERE = re.compile(r"(?i)\b(?:here|now)\b")
_SUPPOSES = re.compile(r"(?i)\b(?:if|suppos\w+|say|imagine|now|here)\b")
_IS_BETTER = re.compile(r"(?i)\bwhy(?: is|'s) .*\b(?:better|worse|safer|riskier) than\b")
# Moves that are known by what happened on them, and are counted among their like.
_OCCASION = re.compile(
    r"(?i)\b(?:the|that|your|this) (?:\w+ )?(?:(?P<slip>slip|skid)|(?P<random>random (?:move|step"
    r"|one))|(?P<again>time))\b"
)


def with_time(request: Request, conversation: Conversation) -> Request:
    episode, subject, kind = conversation.episode, conversation.subject, request.kind
    looks_back, when = kind in _LOOKING_BACK and request.when != Now(), request.when
    if kind in ORDERS:
        return request
    if isinstance(when, LastTime):
        made = [n for n, move in enumerate(episode.moves, 1) if move.action == when.action]
        if not made:
            raise Declined(Refusal("not_made", when.action))
        return replace(request, when=NthMove(made[-1]))
    if (
        (kind, request.detail) == ("options", "worst")
        and episode.ending
        and not any(request.arguments())
    ):
        return replace(request, kind="review")  # "Worst move?"
    plain = kind == "chance" and not any(request.arguments())
    if plain and episode.ending and _ANOTHER_RUN.search(request.words):
        return replace(request, kind="record")
    if (
        kind == "history"
        and _HOW_OFTEN.search(request.words)
        and request.concern in (None, "outcome")
    ):
        if request.at and not request.moves:
            return request
        if request.moves and not request.at and "ever" not in request.words.casefold():
            return replace(request, kind="review", detail="count")
    if kind == "why" and when == NthMove(1) and _FIRST_OF_SEVERAL.search(request.words):
        made = [n for n, move in enumerate(episode.moves, 1) if (move.action,) == request.moves]
        if made and made[0] > 1:  # "Why did you go back first?" is of the moves just made.
            return replace(request, when=NthMove(made[-1]))
    if looks_back and (number := _occasion(request, conversation)):
        return replace(request, when=NthMove(number))
    if request.at and not request.at.later:
        visits = [n for n, move in enumerate(episode.moves, 1) if move.before in request.at.states]
        exact = index_of(episode, request.which) if when not in (None, Earlier()) else None
        if exact is not None and exact + 1 in visits:
            return replace(request, at=None)
        alike = [n for n in visits if (episode.moves[n - 1].action,) == request.moves[:1]]
        # "Why is left best on square 0?" is no claim that it went left there.
        timeless = request.moves and request.words and not (alike or is_past(request.words))
        if visits and (when == Earlier() or (looks_back and when is None and not timeless)):
            return replace(
                request, at=None, when=NthMove((alike if looks_back and alike else visits)[-1])
            )
        if request.at.states[0] == episode.state and not episode.ending and kind != "history":
            request = replace(request, at=None, when=Now() if when in (None, Earlier()) else when)
        elif when == Earlier():
            request = replace(request, when=None)
        when = request.when
    # "Why is north worse than south?" and "why go east?" suppose no move to have been made.
    focus = conversation.focus
    in_view = request.moves or request.detail == "pointless" or (focus and focus.kind == "plan")
    weighs = in_view and request.words and not is_past(request.words)
    if kind in ("why", "why_not") and (
        (weighs and not episode.moves)
        or (_IS_BETTER.search(request.words) and not (subject.ago or when or episode.ending))
        or request.at
        or request.changes
        or (when == Now() and not episode.ending)
    ):
        asked, other = (request.foil, request.moves) if request.foil else (request.moves, ())
        detail = "pointless" if request.detail == "pointless" else None
        request = replace(request, when=request.when if episode.moves else None, concern=None)
        return replace(request, kind="compare", detail=detail, moves=asked, foil=other)

    ahead = focus and focus.kind in FORECASTS and not focus.which and not episode.ending
    ahead = ahead or (_HERE.search(request.words) and not episode.ending)
    if when == Earlier() and ahead and is_past_only_by_instead(request.words):
        request, when = replace(request, when=None), None  # Instead of a move still to be made.
    if kind == "outcomes" and when is None and not request.at and episode.moves:
        past = subject.ago or is_past(request.words)
        when = (
            Earlier() if episode.ending or (past and not _SUPPOSES.search(request.words)) else None
        )
    if when == Earlier():
        made = [n for n, move in enumerate(episode.moves, 1) if (move.action,) == request.foil]
        if made and kind == "chance" and not (request.moves or request.manner):
            return replace(request, when=NthMove(made[-1]))  # "What if you had not gone south?"
        if subject.ago or not episode.moves:
            return replace(request, when=MovesAgo(subject.ago) if episode.moves else None)
        if episode.ending == "timeout" and [*map(_adds_moves, request.changes)] == [True]:
            return replace(request, when=None)
        if not looks_back:
            whole_run = not request.detail and (
                request.manner or (request.changes and not request.moves)
            )
            return (
                replace(request, when=None, detail="afresh")
                if whole_run
                else replace(request, when=MovesAgo(1))
            )
        request, when = replace(request, when=None), None
    if when == NthMove(len(episode.moves) + 1) and not looks_back and not episode.ending:
        return replace(request, when=None)
    if when is None and looks_back:
        return _at_the_move_meant(request, conversation)
    one_choice = kind in ("compare", "options", "would_change") or (
        kind == "chance" and (request.moves or request.foil)
    )
    if when is None and episode.ending and one_choice and not (request.at or request.manner):
        return replace(request, when=MovesAgo(1))
    return request


def _adds_moves(change: Change) -> bool:
    return isinstance(change, MovesLeft) and change.times == 1 and (change.moves or 0) > 0


def _occasion(request: Request, conversation: Conversation) -> int | None:
    """The number of the move that "the slip", "your second random move" or "the second time" is."""
    found, when = _OCCASION.search(request.words), request.when
    counted = isinstance(when, NthMove) and found and when == when_in(found[0])
    if not found or (found["again"] and not (counted and request.moves)):
        return None
    if not counted and (when not in (None, Earlier()) or request.detail != "effect"):
        return None
    numbers = [
        number
        for number, move in enumerate(conversation.episode.moves, 1)
        if (found["slip"] and move.slipped)
        or (found["random"] and move.cause == "explored")
        or (found["again"] and move.action == request.moves[0])
    ]
    meant = numbers[when.number - 1 : when.number] if isinstance(when, NthMove) else numbers[-1:]
    if not meant:
        raise Declined(Refusal("no_such_move", found[0]))
    return meant[0]


def _at_the_move_meant(request: Request, conversation: Conversation) -> Request:
    """The move last talked of, or the latest that fits what the visitor says of it."""
    moves, ago = conversation.episode.moves, conversation.subject.ago
    if request.kind == "review" and request.detail not in ("effect", "rise", "drop"):
        return request
    if request.kind == "history" and (request.moves or not request.concern):
        return request
    if request.moves == (OTHER,):  # "Why did you go back?"
        fitting = [n for n in range(1, len(moves)) if moves[-n].after == moves[-n - 1].before]
        request = replace(request, moves=())
    else:
        named = request.moves[:1]
        fitting = [n for n in range(1, len(moves) + 1) if named in ((), (moves[-n].action,))]
    if (request.moves and _TO_NO_EFFECT.search(request.words)) or _BUMPED.search(request.words):
        fitting = [n for n in fitting if moves[-n].after == moves[-n].before] or fitting
    if request.kind == "own_choice" or (
        request.kind == "review" and _OF_AN_ORDER.search(request.words)
    ):
        named = request.moves + request.foil if request.kind == "own_choice" else request.moves
        ordered = [n for n in range(1, len(moves) + 1) if moves[-n].cause == "commanded"]
        fitting = (
            [n for n in ordered if moves[-n].action in named]
            or (fitting if named else ordered)
            or fitting
        )
    meant = ago if ago in fitting else next(iter(fitting), 1)
    return replace(request, when=MovesAgo(meant)) if meant > 1 else request
