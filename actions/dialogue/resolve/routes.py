"""Finds the moves that are named by where they lead: "why not the kitchen?", "go to 2,1"."""

import re

from msgspec.structs import replace

from actions.answers.asked import Declined
from actions.answers.moment import index_of
from actions.facts import Refusal
from actions.language.requests import Earlier, Event, NthMove, Place, Request
from policies.analysis.geography import geography
from policies.analysis.performance import shortest_way, slip_rate
from policies.analysis.supposing import suppose
from policies.core import suppositions
from policies.core.episode import Episode
from policies.robot import Robot

_THE_SHORT_WAY = re.compile(r"(?i)\b(?:(?:short(?:est|er)?|quickest|fastest) (?:way|route|path))\b")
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
