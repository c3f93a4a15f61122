"""Its own policy beside the best possible one: a safer way, and where the two differ."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Figure, Subject
from actions.wording.forecasts import legs
from actions.wording.grammar import sentences
from actions.wording.numbers import points
from actions.wording.phrases import Phrases, wording
from policies.analysis.best_policy import Correction, corrections, safest_way
from policies.analysis.geography import geography
from policies.core.chance import Chance, Route

_NOTICEABLE = 0.001
_EXACT = Chance(1.0, "verified", exact=True)


@dataclass(frozen=True)
class Safer(Facts):
    own: Chance
    route: Route
    best: Chance  # With the same random moves.
    best_route: Route
    explores: bool

    @property
    def is_better(self) -> bool:
        return self.best.probability - self.own.probability >= _NOTICEABLE

    @property
    def is_another(self) -> bool:
        """Or the best policy gains only by what it does once it is off that route."""
        return self.is_better and any(map(str.__ne__, self.route.actions, self.best_route.actions))

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.own, route=self.route),)

    @property
    def subject(self) -> Subject:
        return Subject(self.best_route.actions if self.is_another else ())


@dataclass(frozen=True)
class Differences(Facts):
    corrections: tuple[Correction, ...]
    states: int
    explores: bool

    @property
    def subject(self) -> Subject:
        return Subject(places=tuple(each.state for each in self.corrections))


def safer(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    own = robot.outlook(episode).success, robot.route(episode)
    return Safer(*own, *safest_way(robot, episode), bool(robot.explore))


def differences(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    states = len(geography(robot).reachable)
    return Differences(corrections(robot, episode), states, bool(robot.explore))


@wording.register
def _(facts: Safer, say: Phrases) -> str:
    own = f"{say.percentage('overall', facts.own).probability()} of {say.words.goal}"
    alike = ", as long as I make random moves" * facts.explores

    def told(route: Route) -> str:
        return f"{'' if route.ending else 'first '}to {legs(route, say)}"

    way = f"{say.from_here}my own way is {told(facts.route)}, and it has {own}"
    if not facts.is_better:
        return sentences(way, f"no other way does noticeably better{alike}")
    best = f"{say.percentage('best', facts.best).probability()}{alike}"
    if facts.is_another:
        other = f"the best possible way, which I have not learned, is {told(facts.best_route)}"
        return sentences(way, f"{other}: it has {best}")
    return sentences(
        way, f"the best possible policy sets out the same way, but differs later on: it has {best}"
    )


@wording.register
def _(facts: Differences, say: Phrases) -> str:
    states = f"the {facts.states:,} situations that I can be in"
    best = (
        "the best policy that is as often random as mine" if facts.explores else "the best policy"
    )
    opening = f"with a whole run's moves left, {best} would choose noticeably better than I do in"
    if not facts.corrections:
        return sentences(f"{opening} none of {states}")
    state, own, better, gain = facts.corrections[0]
    places, verbs = say.places(facts.subject.places, most=6, short=True), say.words.actions
    return sentences(
        f"{opening} {len(facts.corrections):,} of {states}: {places}",
        f"{say.words.where(state)} it would {verbs[better].do} where I {verbs[own].do}, which is "
        f"worth {points(gain, _EXACT)}",
    )


ANSWERS: Answers = {
    "safer": Answer(safer, "when", "at", "changes"),
    "differences": Answer(differences, "changes"),
}
