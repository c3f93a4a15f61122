"""Where it can fail, and how near the nearest such place is."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Subject
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.performance import shortest_way_to_fail
from policies.core.chance import Route
from policies.core.episode import Action, State
from policies.robot import Robot
from policies.tabular.mdp import FAILURE

_MOST_MOVES_TOLD = 3


@dataclass(frozen=True)
class Dangers(Facts):
    places: tuple[State, ...]
    edge: bool = False  # Whether the only danger is to leave the grid.
    beside: tuple[State, ...] = ()  # The rooms that lead to one.
    on_a_map: bool = True  # Or the hazards are states with no place, as a dropped cube is.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.beside or self.places)


@dataclass(frozen=True)
class Nearest(Facts):
    fatal: tuple[Action, ...]  # The moves that fail at once, if they do not slip.
    way: Route
    place: State | None  # Where that way ends, if that is a place on the map.

    @property
    def subject(self) -> Subject:
        return Subject(self.fatal[:1], places=(self.place,) if self.place else ())


@dataclass(frozen=True)
class Brink(Facts):
    places: tuple[State, ...]  # From which a move that does not slip can be fatal.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


def dangers(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    everywhere = dangers_of(robot)
    if asked.request.detail == "brink" and (places := geography(robot).brink):
        return Brink(places)
    if asked.request.detail != "nearest" or episode.ending:
        return everywhere
    if (way := shortest_way_to_fail(robot, episode)) is None:
        return everywhere
    place = way.states[-1] if geography(robot).cell(way.states[-1]) else None
    return Nearest(geography(robot).fatal_moves(episode.state), way, place)


def dangers_of(robot: Robot) -> Dangers:
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    geo = geography(robot)
    edge = not geo.hazards and bool(geo.size) and FAILURE in robot.solution.mdp.ending
    rooms = robot.world.names
    beside = {
        room: None for hazard in geo.hazards[:100] if rooms for room in geo.neighbours(hazard)
    }
    return Dangers(geo.hazards, edge, tuple(beside), on_a_map=bool(rooms or geo.size))


@wording.register
def _(facts: Dangers, say: Phrases) -> str:
    fail = say.words.failure.do
    if facts.edge:
        return sentences(f"the only danger is at the edge: if I step beyond it, I {fail}")
    if not facts.places:
        return sentences("there is no hazard here that I know of")
    if not facts.on_a_map:
        return sentences(f"the only danger is that I {fail}")
    places = say.places(facts.places, "or", most=12, short=True)
    doors = say.places(facts.beside, "or", most=6)
    if doors and places in fail:
        return sentences(f"I can {fail} from {doors}")
    count = f"there are {counted(len(facts.places), 'hazard')}" if facts.places[1:] else None
    return sentences(
        count, f"I {fail} if I get to {places}", doors and f"that takes one move from {doors}"
    )


@wording.register
def _(facts: Nearest, say: Phrases) -> str:
    fail = say.words.failure.do
    where = f", at {say.place(facts.place, short=True)}" if facts.place else ""
    if facts.fatal:
        moves = listed([say.words.actions[action].doing for action in facts.fatal], "or")
        return sentences(
            f"{say.from_here}the danger is one move away: {moves} means that I {fail}"
            + where * (len(facts.fatal) == 1)
        )
    way = facts.way.actions
    how = f": I would have to {say.chain(way, 'do')}" * (len(way) <= _MOST_MOVES_TOLD)
    return sentences(
        f"{say.from_here}no single move means that I {fail}",
        f"the nearest danger is {counted(len(way), 'move')} away{where}{how}",
    )


@wording.register
def _(facts: Brink, say: Phrases) -> str:
    places = say.places(facts.places, "or", most=12, short=True)
    return sentences(
        f"I can {say.words.failure.do} in one move from {places}",
        "nothing stops me from making such a move",
    )


ANSWERS: Answers = {"dangers": Answer(dangers, "when", "at", "changes")}
