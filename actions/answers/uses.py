"""What one of its moves is for: where it leads, and whether it can be relied on."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.describe import description
from actions.answers.exits import exits
from actions.answers.performance import slipping
from actions.facts import Facts, Several, Subject
from actions.wording.grammar import listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.episode import Action, State

_MOST_DOORS = 8


@dataclass(frozen=True)
class Doors(Facts):
    action: Action
    doors: tuple[tuple[State, State], ...]  # From where, and to where.
    idle: bool  # Whether there are rooms in which it leads nowhere.

    @property
    def subject(self) -> Subject:
        return Subject((self.action,))


def use(asked: Asked) -> Facts:
    return Several((_where_it_leads(asked), slipping(asked)))


def _where_it_leads(asked: Asked) -> Facts:
    robot, geo = asked.robot, geography(asked.robot)
    named = (*asked.request.moves, *asked.request.foil)
    if not (named and robot.solution):
        return description(robot, asked.episode, "abilities")
    rooms = geo.reachable if robot.world.names and not named[1:] else ()
    doors = [(room, to) for room in rooms if (to := geo.leads_to(room, named[0])) and to != room]
    if not 0 < len(doors) <= _MOST_DOORS:
        return exits(asked)
    return Doors(named[0], tuple(doors), len(doors) < len(rooms))


@wording.register
def _(facts: Doors, say: Phrases) -> str:
    doors = listed([f"from {say.place(room)} to {say.place(to)}" for room, to in facts.doors])
    return sentences(
        f"{say.words.actions[facts.action].doing} takes me {doors}",
        "anywhere else it leaves me where I am" if facts.idle else None,
    )


ANSWERS: Answers = {"use": Answer(use, "moves", "foil")}
