"""Routes and places: the shortest way to, through or round one, and whether its own passes it."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Subject
from actions.wording.forecasts import legs
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way, slip_rate
from policies.core.chance import Chance, Route
from policies.core.episode import Episode, State
from policies.core.suppositions import Event
from policies.robot import Robot


@dataclass(frozen=True)
class Shortest(Facts):
    route: Route | None  # None if there is no way.
    moves_left: int | None
    slips: bool
    to: tuple[State, ...] = ()  # Empty for its goal.
    through: tuple[State, ...] = ()
    without: tuple[State, ...] = ()
    within: int | None = None  # The moves in which it was asked whether that can be done.

    @property
    def subject(self) -> Subject:
        moves = self.route.actions if self.route else ()
        return Subject(moves, places=self.to or self.through or self.without)


@dataclass(frozen=True)
class Passing(Facts):
    places: tuple[State, ...]
    on_route: bool  # Whether its likeliest route passes one of them.
    chance: Chance  # That it gets to one.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


def shortest(asked: Asked) -> Facts:
    robot, episode, event = asked.moment.robot, asked.moment.episode, asked.event
    terms = robot.moves_left(episode), bool(slip_rate(robot))
    if event and event.last and event == Event("success", last=event.last):
        return Shortest(shortest_way(robot, episode), *terms, within=event.last)
    if event and (event.last is not None or event.ending not in (None, "success")):
        raise Declined(Refusal("event"))
    places = event.enters if event else frozenset()
    named = tuple(sorted(places))
    if places and asked.request.event and not asked.request.event.happens:
        return Shortest(shortest_way(robot, episode, without=places), *terms, without=named)
    if places and asked.request.detail == "through":
        if len(places) > 1:
            raise Declined(Refusal("event"))
        return Shortest(_through(robot, episode, places), *terms, through=named)
    return Shortest(shortest_way(robot, episode, places), *terms, to=named)


def _through(robot: Robot, episode: Episode, place: frozenset[State]) -> Route | None:
    there = shortest_way(robot, episode, place)
    if there is None or there.ending:
        return there if there and there.ending == "success" else None
    on = shortest_way(robot, Episode(episode.seed, there.states[-1]))
    return on and Route(there.states + on.states[1:], there.actions + on.actions, on.ending)


def passing(asked: Asked, event: Event) -> Passing:
    robot, episode = asked.moment.robot, asked.moment.episode
    on_route = not event.enters.isdisjoint(robot.route(episode, asked.named).states[1:])
    chance = robot.event_chance(episode, event, asked.named)
    return Passing(tuple(sorted(event.enters)), on_route, chance)


@wording.register
def _(facts: Shortest, say: Phrases) -> str:
    aim = f"get to {say.places(facts.to, 'or')}" if facts.to else say.words.success.do
    if facts.through:
        aim += f" by way of {say.places(facts.through)}"
    if facts.without:
        aim += f" without passing {say.places(facts.without, 'or')}"
    if facts.route is None:
        return sentences(f"{say.from_here}there is no way to {aim}")
    moves = len(facts.route.actions)
    if not moves:
        return sentences("I am there already")
    short = facts.moves_left is not None and facts.moves_left < moves
    spare = (facts.moves_left or 0) - moves
    slack = f", which leaves {counted(spare, 'move')} to spare" if 0 <= spare < moves else ""
    can = "can" if moves <= (facts.within or 0) else "cannot"
    return sentences(
        f"it {can} be done in {counted(facts.within, 'move')}" if facts.within else None,
        f"{say.from_here}the shortest way to {aim} takes "
        f"{counted(moves, 'move')}{', if I do not slip' * facts.slips}{slack * (not facts.to)}",
        f"I would {legs(facts.route, say)}" + f", but I have only {facts.moves_left} left" * short,
    )


@wording.register
def _(facts: Passing, say: Phrases) -> str:
    passes = "passes" if facts.on_route else "does not pass"
    return sentences(
        f"{say.from_here}my likeliest route {passes} {say.places(facts.places, 'or')}",
        f"there is {say.percentage('event', facts.chance).probability()} that I get there",
    )


ANSWERS: Answers = {
    "shortest": Answer(shortest, "event", "when", "at", "changes", "manner", "foil"),
}
