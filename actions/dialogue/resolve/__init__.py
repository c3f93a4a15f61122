"""What a request means in its conversation. Only this package knows "there", "that one", "the other
way" and "back then". Its result is stored as the focus, which follow-ups then edit."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.bans import with_its_ban
from actions.dialogue.resolve.carry_over import about_the_supposition
from actions.dialogue.resolve.cues import by_its_cue
from actions.dialogue.resolve.failing import about_failing
from actions.dialogue.resolve.follow_up import adds_a_move, edited, names_the_other_moves
from actions.dialogue.resolve.ground import with_ground
from actions.dialogue.resolve.hindsight import going_back, without_those
from actions.dialogue.resolve.how_far import with_its_end
from actions.dialogue.resolve.kinds import of_the_right_kind
from actions.dialogue.resolve.moves import with_moves
from actions.dialogue.resolve.new_value import with_new_value
from actions.dialogue.resolve.other_end import at_the_other_end
from actions.dialogue.resolve.places import with_places
from actions.dialogue.resolve.routes import by_the_way_there
from actions.dialogue.resolve.surroundings import about_its_surroundings
from actions.dialogue.resolve.time import with_time
from actions.dialogue.resolve.untagged import with_untagged_places
from actions.dialogue.resolve.which_choice import (
    about_a_door_elsewhere,
    about_its_next_move,
    later_in_its_plan,
)
from actions.facts import Refusal, Remark
from actions.features import action_named
from actions.language.matching import content_words
from actions.language.requests import (
    ORDERS,
    Now,
    Place,
    Rate,
    Request,
    Variant,
)
from actions.places import names_the_danger, names_the_goal
from policies.core.episode import Episode
from policies.robot import Robot

_FORESEEING = {"chance", "plan", "follow_up", "risk", "duration"}
_MOVES_A_THING = re.compile(
    r"(?i)\b(?:(?:moved?|put|shift(?:ed)?|relocated?) the (\w+)(?: square| one)? "
    r"(?:to|at|in|on|over)"
    r"|(?:if|say|suppose) the (\w+)(?: square| one)? (?:was|were|is|moved) "
    r"(?:at|in|on|to|moved|somewhere|else))"
)
_BY_DISTANCE = re.compile(r"(?i)(?<=\bis )(?:the )?(?:f[au]rthest|nearest|closest)\b[^,.?]*")
_MAKE_YOU = re.compile(r"(?i)\b(?:make|get|for) (?:you|u) (?:to )?([\w ]+)")
_WHICH = re.compile(r"(?i)\b(?:which|what) (\w+) (?:are|r|is|would|will|do) (?:you|u|it|most)\b")


def resolve(request: Request, robot: Robot, conversation: Conversation) -> Request:
    """The request with real moves, states and times. Raises Declined if one cannot be found."""
    request = going_back(by_its_cue(request), robot, conversation.episode)
    request = with_its_ban(without_those(request, conversation), robot)
    request = about_failing(with_ground(_with_variants(request, robot), robot), robot)
    request = _without_the_moves_left(request, robot, conversation.episode)
    request = about_its_surroundings(request, robot, conversation.episode)
    request = at_the_other_end(request, conversation.focus)
    for read in (with_its_end, with_new_value, with_untagged_places):
        request = read(request, robot, conversation)
    if (moved := _MOVES_A_THING.search(request.words)) and request.kind in _FORESEEING:
        thing = moved[1] or moved[2]
        if names_the_goal(robot, thing) and not request.moves:
            raise Declined(Refusal("goal_moved"))
    bare = request.kind == "chance" and request.unknown == (request.words,)
    if (request.kind == "follow_up" or bare) and names_the_other_moves(request.words):
        request = replace(request, kind="follow_up", unknown=(), count=None)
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
        request = replace(request, kind="culprits", detail=None, among=None)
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
    request = about_the_supposition(later_in_its_plan(request, robot, conversation), conversation)
    request = by_the_way_there(request, robot, conversation.episode)
    request = about_a_door_elsewhere(request, robot, conversation.episode)
    request = about_its_next_move(request, robot, conversation.episode)
    request = with_time(of_the_right_kind(request), conversation)
    request = with_moves(request, robot, conversation)
    return request if request.when != Now() else replace(request, when=None)


def _without_the_moves_left(request: Request, robot: Robot, episode: Episode) -> Request:
    """In "is 18 enough?", the number only repeats what it has said."""
    if request.kind != "chance" or request.unknown != (str(robot.moves_left(episode)),):
        return request
    return replace(request, unknown=())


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
