"""Its likeliest route as places: which they are, which lie beside a danger, and another way."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.answers.forecast import forecast
from actions.facts import Facts, Figure, Refusal, Subject
from actions.wording.forecasts import legs
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.occupancy import expected_visits
from policies.analysis.performance import chance_by_way_of, shortest_way
from policies.core.chance import Chance, Route
from policies.core.episode import Episode, State
from policies.robot import Robot

_MOST_PLACES = 8
_MOST_SEARCHES = 30  # For a way that leaves out just one place of its own route.


@dataclass(frozen=True)
class Itinerary(Facts):
    route: Route
    between: tuple[State, ...]  # The places after this one and before the last.
    own: bool = True

    @property
    def subject(self) -> Subject:
        return Subject(places=self.between)


@dataclass(frozen=True)
class Skirting(Facts):
    places: tuple[State, ...]  # Those on its route from which one move would be fatal.
    failure: Chance | None  # None for a way that is not its own.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


@dataclass(frozen=True)
class OtherWay(Facts):
    own: Figure
    other: Route | None = None
    chance: Chance | None = None  # If it kept to that way, with its usual random moves.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.own,)

    @property
    def subject(self) -> Subject:
        return Subject(self.other.actions if self.other else ())


def itinerary(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    if asked.named and asked.request.detail == "other":
        raise Declined(Refusal("moves"))
    route = robot.route(episode, asked.named)
    if asked.request.detail == "other":
        return _other_way(robot, episode, route)
    if asked.request.detail == "near":
        chosen_in = dict.fromkeys(route.states[:-1])
        if route.ending is None:  # Chance decides its way, so the places that it can expect count.
            visits = expected_visits(robot, episode)
            chosen_in |= dict.fromkeys(state for state, count in visits.items() if count >= 1)
        near = tuple(filter(geography(robot).fatal_moves, chosen_in))
        outlook = robot.outlook(episode)
        return Skirting(near, None if asked.named else outlook.success.alike(outlook.failure))
    if route.ending is None and not _between(route):
        return forecast(asked.moment, "plan")
    return Itinerary(route, _between(route), own=not asked.named)


def _between(route: Route) -> tuple[State, ...]:
    later = route.states[1:-1] if route.ending else route.states[1:]
    return tuple(state for state in dict.fromkeys(later) if state != route.states[0])


def _other_way(robot: Robot, episode: Episode, own: Route) -> OtherWay:
    """The shortest way that shares no place with its own, or else the one that shares fewest."""
    if own.ending != "success":
        raise Declined(Refusal("no_one_route"))
    between = frozenset(_between(own))
    other = shortest_way(robot, episode, without=between) if between else None
    if other is None:
        if len(between) > _MOST_SEARCHES:
            raise Declined(Refusal("too_large"))
        ways = (shortest_way(robot, episode, without=frozenset([s])) for s in _between(own))
        other = min(
            filter(None, ways), key=lambda way: len(between.intersection(way.states)), default=None
        )
    ours = Figure((), robot.outlook(episode).success, route=own)
    if other is None:
        return OtherWay(ours)
    if robot.route(episode, other.actions).states != other.states or other.actions == own.actions:
        raise Declined(Refusal("no_one_route"))  # Only chance parts the two.
    return OtherWay(ours, other, chance_by_way_of(robot, episode, other))


@wording.register
def _(facts: Itinerary, say: Phrases) -> str:
    route = facts.route
    end = "what follows depends on how that turns out"
    if route.ending:
        end = f"I then {say.ending(route.ending).do}, after {counted(len(route.actions), 'move')}"
    route_is = f"{say.from_here}my likeliest route" if facts.own else "that way"
    if not facts.between:
        return sentences(f"{route_is} passes no other place", end)
    places = say.places(facts.between, most=_MOST_PLACES, short=True)
    passes = counted(len(facts.between), "place")
    return sentences(f"{route_is} passes {passes}: {places}", end)


@wording.register
def _(facts: Skirting, say: Phrases) -> str:
    failing = say.words.failure.doing
    near = f"never brings me within one move of {failing}"
    if facts.places:
        near = f"brings me within one move of {failing}, at {say.places(facts.places, short=True)}"
    if facts.failure is None:
        return sentences(f"that way {near}")
    risk = say.percentage("failure", facts.failure).probability()
    return sentences(
        f"{say.from_here}my usual way {near}",
        f"in all there is {risk} that I {say.words.failure.do}",
    )


@wording.register
def _(facts: OtherWay, say: Phrases) -> str:
    assert facts.own.route
    own = counted(len(facts.own.route.actions), "move")
    if not (facts.other and facts.chance):
        same = "passes the same places as" if _between(facts.own.route) else "is no shorter than"
        return sentences(f"{say.from_here}any other way {same} my own, which takes {own}")
    theirs = f"{say.percentage('other way', facts.chance).probability()} of {say.words.goal}"
    return sentences(
        f"{say.from_here}another way is to {legs(facts.other, say)}",
        f"it takes {counted(len(facts.other.actions), 'move')}, and as my own choice it would have "
        f"{theirs}; my way takes {own}, and has {say.bare(facts.own)}",
    )


ANSWERS: Answers = {"itinerary": Answer(itinerary, "moves", "when", "at", "changes")}
