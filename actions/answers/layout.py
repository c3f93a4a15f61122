"""The fixed facts of its world: its size, its move limit, its start and its walls."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Subject
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.episode import State

_MOST_ROOMS = 12


@dataclass(frozen=True)
class Layout(Facts):
    states: int | None  # In which it has a choice. None if they cannot be counted.
    size: tuple[int, int] | None = None
    rooms: tuple[State, ...] = ()
    hazards: int = 0
    walls: int = 0
    actions: int = 0


@dataclass(frozen=True)
class Limit(Facts):
    moves: int | None
    left: int | None  # None once the run is over.
    outlasting: bool


@dataclass(frozen=True)
class Start(Facts):
    state: State  # Of this run.
    among: int  # How many places a run can start in, or 0 if that is not known.


@dataclass(frozen=True)
class Walls(Facts):
    blocks_moves: bool
    cells: tuple[State, ...] = ()  # If it was asked where they are.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.cells)


def layout(asked: Asked) -> Facts:
    robot, episode, geo = asked.robot, asked.episode, geography(asked.robot)
    match asked.request.detail:
        case "limit":
            left = None if episode.ending else robot.moves_left(episode)
            return Limit(robot.move_limit, left, robot.world.outlasting)
        case "start":
            return Start(episode.start, 1 if asked.settings.start else len(geo.starts))
        case "walls" | "where_walls" if robot.solution is None:
            raise Declined(Refusal("needs_transitions"))
        case "walls":
            return Walls(geo.blocks_moves)
        case "where_walls":
            return Walls(geo.blocks_moves, tuple({geo.cell(w): w for w in geo.walls}.values()))
    if robot.solution is None:
        return Layout(len(geo.states) or None, geo.size)
    walls = {geo.cell(wall) for wall in geo.walls}
    hazards = {geo.cell(hazard) or hazard for hazard in geo.hazards}
    counts = len(hazards), len(walls), len(robot.actions)
    return Layout(len(geo.reachable), geo.size, robot.world.names, *counts)


@wording.register
def _(facts: Layout, say: Phrases) -> str:
    if facts.rooms:
        rooms = say.places(facts.rooms, most=_MOST_ROOMS)
        return sentences(f"my world has {counted(len(facts.rooms), 'place')}: {rooms}")
    if facts.states is None:
        return sentences("I cannot count the situations in my world: I meet them only by playing")
    states = f"there are {counted(facts.states, 'situation')} that I can be in"
    states += f", and {counted(facts.actions, 'move')} to choose from" * bool(facts.actions)
    if facts.size is None:
        return sentences(states, "ask me where I am, to hear what one is made of")
    parts = [
        counted(n, name) for n, name in ((facts.hazards, "hazard"), (facts.walls, "wall")) if n
    ]
    holds = f", with {listed(parts)}" if parts else ""
    width, height = facts.size
    return sentences(f"my world is a grid {width:,} cells wide and {height:,} high{holds}", states)


@wording.register
def _(facts: Limit, say: Phrases) -> str:
    if facts.moves is None:
        return sentences("there is no limit on my moves")
    then = (
        "if I last that long, I succeed"
        if facts.outlasting
        else "when they run out, I have not succeeded"
    )
    left = f", and I have {counted(facts.left, 'move')} left" if facts.left else ""
    limit = f"a run lasts at most {counted(facts.moves, 'move')}{left}"
    return sentences(limit, f"whoever set up my world chose that limit, and {then}")


@wording.register
def _(facts: Start, say: Phrases) -> str:
    where = say.words.where(facts.state)
    if not facts.among:
        return sentences("my world decides where each run starts", f"I began this one {where}")
    if facts.among == 1:
        return sentences(
            "a new run starts in the same place each time", f"I began this one {where}"
        )
    return sentences(
        f"each run starts at random, in one of {counted(facts.among, 'place')}",
        f"I began this one {where}",
    )


@wording.register
def _(facts: Walls, say: Phrases) -> str:
    if not facts.blocks_moves:
        return sentences("there is no wall here: nothing blocks any of my moves")
    places = say.places(facts.cells, most=_MOST_ROOMS, short=True)
    count = f"there {'are' if facts.cells[1:] else 'is'} {counted(len(facts.cells), 'wall')}"
    return sentences(
        f"{count}, at {places}" if facts.cells else None,
        "I cannot get through or over a wall",
        "a move that is blocked leaves me where I am, and still counts as a move",
    )


ANSWERS: Answers = {"layout": Answer(layout)}
