"""Finds the moves that are named by where they lead: "why not the kitchen?", "go to 2,1"."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.answers.moment import index_of
from actions.dialogue.conversation import Conversation
from actions.dialogue.resolve.how_far import told_its_plan
from actions.dialogue.resolve.tense import is_past
from actions.facts import Refusal
from actions.language.requests import Earlier, Event, Now, NthMove, Place, Request
from policies.analysis.geography import geography
from policies.analysis.performance import shortest_way, slip_rate
from policies.analysis.supposing import suppose
from policies.core import suppositions
from policies.core.episode import Episode
from policies.robot import Robot

_OF_THIS_PLACE = re.compile(
    r"(?i)\b(?:(?:in|from|on) this (?:room|square|cell)|from here|here(?=\W*$)|next)\b(?! to)"
)
_KEEPING_ON = re.compile(r"(?i)\b(?:keep|continu\w+|carry on|again)\b")
_THE_SHORT_WAY = re.compile(r"(?i)\b(?:(?:short(?:est|er)?|quickest|fastest) (?:way|route|path))\b")
_OF_TRYING_IT = re.compile(
    r"(?i)\b(?:if|now|here|suppos\w+|say|chances?|odds|probab\w+|about|and)\b"
)
_OF_A_MOVE = ("chance", "risk", "outcomes", "worst_case", "exits")
_THAT_ONE = re.compile(r"(?i)^(?!.*\b(?:if|now|first|here)\b).*\b(?:is|does|will) (?:that|the) ")
_OF_ITS_OWN_WAY = re.compile(r"(?i)\b(?:until|till?|unless)\b")


def by_the_way_there(request: Request, robot: Robot, episode: Episode) -> Request:
    if request.kind == "step":
        return _steered(request, robot, episode)
    if request.kind == "why_not" and request.event and request.event.place and not request.foil:
        request = replace(request, event=None, to=request.event.place)
    place, request = request.to, replace(request, to=None)
    if place is None or (request.foil if request.kind == "why_not" else request.moves):
        return request
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    if request.kind in ("duration", "shortest"):
        return replace(request, kind="shortest", event=Event(place=place))
    if request.kind == "plan" and re.search(
        r"(?i)\b(?:does|will|is|do)\b.*\broute\b", request.words
    ):
        return replace(request, event=Event(place=place))
    if request.kind == "history":
        return replace(request, at=place)
    made = [n for n, move in enumerate(episode.moves, 1) if move.after in place.states]
    if request.kind in ("why", "review", "outcome", "own_choice") and made:
        return replace(request, when=request.when if request.which else NthMove(made[-1]))
    asks_why = request.kind in ("why", "why_not")
    if not request.at and (asks_why or request.when == Earlier() or episode.ending):
        pinned = index_of(episode, request.which) if request.when not in (None, Earlier()) else None
        for index in reversed(range(len(episode.moves))) if pinned is None else [pinned]:
            for action in robot.actions:
                if geography(robot).leads_to(episode.moves[index].before, action) in place.states:
                    field = "foil" if request.kind == "why_not" else "moves"
                    return replace(request, when=NthMove(index + 1), **{field: (action,)})
    if asks_why and episode.ending and not (request.at or request.which):
        request = replace(request, when=NthMove(1))  # It was never a move away: take the whole run.
    moves = _way_to(place, request, robot, episode)
    return replace(request, kind="chance" if asks_why else request.kind, moves=moves)


def _way_to(place: Place, request: Request, robot: Robot, episode: Episode) -> tuple[str, ...]:
    index = index_of(episode, request.which) if request.which or episode.ending else None
    state = episode.state if index is None else episode.before(index).state
    start = Episode(episode.seed, request.at.states[0] if request.at else state)
    way = shortest_way(robot, start, frozenset(place.states))
    if way is None or not way.actions:
        raise Declined(Refusal("no_way_there" if way is None else "there_already", place.words))
    return way.actions


def _steered(order: Request, robot: Robot, episode: Episode) -> Request:
    """Sent to a place that its own route misses or is slow to reach, it takes the shortest way."""
    goal = frozenset(order.until.states if order.until else ())
    kept_out = order.event.place if order.event and not order.event.happens else None
    to_somewhere = goal or order.detail == "to_end"
    if kept_out and to_somewhere and robot.solution and not (episode.ending or slip_rate(robot)):
        way = shortest_way(robot, episode, goal, frozenset(kept_out.states))
        if way is None:
            raise Declined(Refusal("no_way_round", kept_out.words))
        return Request("command", moves=way.actions, words=order.words)
    hurries = order.detail == "to_end" and _THE_SHORT_WAY.search(order.words) and not episode.ending
    if hurries and not any(order.arguments()):
        if robot.solution is None:
            raise Declined(Refusal("order_terms"))
        return replace(order, detail="steered")
    has_a_ban = robot.solution and not episode.ending and order.foil
    if has_a_ban and to_somewhere and set(order.foil) & set(robot.route(episode).actions):
        other, then = suppose(robot, episode, suppositions.Supposition(avoid=order.foil))
        if (way := shortest_way(other, then, goal)) is None:
            raise Declined(Refusal("no_way_without"))
        if not slip_rate(robot):
            return Request("command", moves=way.actions, words=order.words)
    if not goal or not robot.solution or episode.ending or episode.state in goal:
        return order
    assert order.until
    if _OF_ITS_OWN_WAY.search(order.words):
        if robot.event_chance(episode, suppositions.Event(enters=goal)).probability < 0.5:
            raise Declined(Refusal("off_route", order.until.words))
        return order
    way = shortest_way(robot, episode, goal)
    if way is None:
        raise Declined(Refusal("no_way_there", order.until.words))
    direct = goal.intersection(robot.route(episode).states[: len(way.states)])
    return order if direct else replace(order, detail="steered")


def later_in_its_plan(request: Request, robot: Robot, conversation: Conversation) -> Request:
    """After its plan, "why go upstairs?" and "is that gate safe?" are about where it does so."""
    one_move = len(request.moves) == 1 and request.when in (None, Now()) and not request.manner
    if not (one_move and request.words and told_its_plan(conversation)):
        return request
    if request.at or request.changes:
        return request
    asks_why = request.kind in ("why", "why_not")
    if not (asks_why or (request.kind in _OF_A_MOVE and _THAT_ONE.search(request.words))):
        return request
    route, made = robot.route(conversation.episode), conversation.episode.moves[-1:]
    if request.moves[0] not in route.actions[1:] or request.moves[0] in (
        route.actions[0], *(move.action for move in made if asks_why),
    ):  # fmt: skip
        return request
    later = route.actions.index(request.moves[0])
    there = Place("there", (route.states[later],), later)
    kind = "compare" if asks_why else request.kind
    return replace(request, kind=kind, when=None, at=there, concern=None)


def about_a_door_elsewhere(request: Request, robot: Robot, episode: Episode) -> Request:
    """ "Isn't the chute dangerous?", in a room with none, is about the rooms that have one."""
    one_move = request.kind in ("chance", "risk", "exits") and [*request.arguments()] == ["moves"]
    if not (one_move and robot.world.names and request.moves[0] in robot.actions):
        return request
    idle = geography(robot).leads_to(episode.state, request.moves[0]) == episode.state
    a_thing = re.search(rf"(?i)\b(?:the|an?|that) {re.escape(request.moves[0])}\b", request.words)
    asks = "?" in request.words and not _OF_TRYING_IT.search(request.words)
    if idle and a_thing and asks and not request.moves[1:]:
        return replace(request, kind="use", detail=None)
    return request


def about_its_next_move(request: Request, robot: Robot, episode: Episode) -> Request:
    """A "why" in no past tense is about the next move, if it fits that one and not the last."""
    warned = request.kind == "plan" and [*request.arguments()] == ["foil"] and not episode.ending
    if warned and set(request.foil).isdisjoint(robot.best(episode)) and "?" in request.words:
        return replace(request, foil=())  # "Don't go down! What would you do?"
    asks_why = request.kind in ("why", "why_not") and (request.moves or request.foil)
    if not (asks_why and request.words and episode.moves) or episode.ending or robot.log:
        return request
    if request.when or request.at or is_past(request.words):
        return request
    last, best = episode.moves[-1].action, robot.best(episode)
    fits = request.moves and request.moves[0] in best and request.moves[0] != last
    keeps_on = request.foil == (last,) and _KEEPING_ON.search(request.words)
    ahead = fits or keeps_on or _OF_THIS_PLACE.search(request.words)
    return replace(request, when=Now()) if ahead else request
