"""Whether any route would give it a better chance than its own."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Figure
from actions.wording.forecasts import legs
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import best_while_exploring
from policies.core.chance import Chance, Route

_NOTICEABLE = 0.001


@dataclass(frozen=True)
class Safer(Facts):
    own: Chance
    route: Route
    best: Chance  # With the same random moves.
    explores: bool

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.own, route=self.route),)


def safer(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    best = best_while_exploring(robot, episode)
    return Safer(robot.outlook(episode).success, robot.route(episode), best, bool(robot.explore))


@wording.register
def _(facts: Safer, say: Phrases) -> str:
    own = f"{say.percentage('overall', facts.own).probability()} of {say.words.goal}"
    alike = ", as long as I make random moves" * facts.explores
    first = "" if facts.route.ending else "first "
    way = f"{say.from_here}my own way is {first}to {legs(facts.route, say)}, and it has {own}"
    if facts.best.probability - facts.own.probability < _NOTICEABLE:
        return sentences(way, f"no other way does noticeably better{alike}")
    return sentences(
        way,
        f"the best possible way, which I have not learned, has "
        f"{say.percentage('best', facts.best).probability()}{alike}",
    )


ANSWERS: Answers = {"safer": Answer(safer, "when", "at", "changes")}
