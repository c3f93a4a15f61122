"""Finds the moves that "that", "the other way" and "back" mean."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.answers.moment import index_of
from actions.dialogue.conversation import Conversation
from actions.facts import Refusal, Remark
from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.language.requests import (
    OTHER,
    SAME,
    Request,
)
from policies.analysis.geography import geography
from policies.core.episode import Action, Episode
from policies.robot import Robot

_BACK = re.compile(
    r"\b(?:back|backwards?|return\w*|retrace|came from|around|round)\b", re.IGNORECASE
)
_OPPOSITES = (
    ("north", "south"),
    ("east", "west"),
    ("left", "right"),
    ("up", "down"),
    ("forward", "back"),
)


def with_moves(request: Request, robot: Robot, conversation: Conversation) -> Request:
    episode, subject = conversation.episode, conversation.subject
    if not {SAME, OTHER} & {*request.moves, *request.foil}:
        return request
    made = index_of(episode, request.which)
    talked_of = subject.moves or (() if made is None else (episode.moves[made].action,))
    if request.kind == "why_not" and made is not None:
        talked_of = (episode.moves[made].action,)
    if (
        request.kind == "command"
        and request.moves == (SAME,) * len(request.moves)
        and not subject.moves
    ):
        return replace(
            request, kind="step", moves=(), count=len(request.moves) if request.moves[1:] else None
        )

    def real(names: tuple[Action, ...], last: tuple[Action, ...]) -> tuple[Action, ...]:
        found: list[Action] = []
        for name in names:
            if name == SAME:
                found += (
                    subject.moves
                    or robot.best(episode.before(-1) if episode.ending else episode)[:1]
                )
            elif name == OTHER:
                found.append(_other(tuple(found) or last, request, robot, conversation))
            else:
                found.append(name)
        return tuple(found)

    moves = real(request.moves, talked_of)
    try:
        return replace(request, moves=moves, foil=real(request.foil, moves or talked_of))
    except Declined:
        if request.kind not in ("why_not", "stop") or _BACK.search(request.words):
            raise
        return replace(request, moves=moves, foil=())  # Its strongest other move is set against it.


def _other(
    last: tuple[Action, ...], request: Request, robot: Robot, conversation: Conversation
) -> Action:
    """The move that leads back, or the opposite of the last one talked of."""
    episode, geo = conversation.episode, geography(robot)
    back = bool(_BACK.search(request.words)) and not re.search(r"(?i)other|opposite", request.words)
    if back and robot.solution and len(request.moves) <= 1:
        past = request.kind == "why_not" or request.which
        then = _before(episode, request.which) if past else episode
        origins = [move.before for move in then.moves if move.before != move.after][-1:]
        leading = [a for a in robot.actions if origins and geo.leads_to(then.state, a) in origins]
        if not leading:
            raise Declined(Refusal("no_way_back"))
        return leading[0]
    synonyms = vocabulary_of(robot.scenario).synonyms
    names = {
        action: content_words(" ".join([action, *synonyms[action]]), paraphrased=False) | {action}
        for action in robot.actions
    }
    for action in last[-1:]:
        others = [other for other in robot.actions if other != action]
        for one, opposite in (*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)):
            if one in names[action] and (found := [a for a in others if opposite in names[a]]):
                return found[0]
        if len(others) == 1:
            return others[0]
    if conversation.subject.rival and not back:
        return conversation.subject.rival[0]
    raise Declined(Remark("which_move", episode))


def _before(episode: Episode, which: int | None) -> Episode:
    return episode.before(index_of(episode, which) or 0)
