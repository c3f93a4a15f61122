"""Where a run is likeliest to fail, and where it spends its time."""

import math
from dataclasses import dataclass

from actions.answers.asked import SCOPE, Answer, Answers, Asked, Declined
from actions.answers.forecast import forecast
from actions.answers.places import Rated
from actions.facts import Facts, Refusal, Subject
from actions.wording.grammar import listed, sentences
from actions.wording.numbers import mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.occupancy import expected_visits, failures
from policies.core.chance import Chance
from policies.core.episode import State

_MOST_TOLD = 3


@dataclass(frozen=True)
class Culprits(Facts):
    sources: Rated  # The places from which the failing move is likeliest to be made.
    hazards: Rated  # Where it then ends up, if its world has several such places.

    @property
    def subject(self) -> Subject:
        return Subject(places=((self.hazards or self.sources)[0][0],))


@dataclass(frozen=True)
class Dwelling(Facts):
    visits: tuple[tuple[State, float], ...]  # The mean number of moves made from each.
    moves: float  # In all.

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.visits[0][0],))


def culprits(asked: Asked) -> Facts:
    moment = asked.moment
    if asked.named or moment.robot.solution is None:
        return forecast(moment, "risk", asked.named)
    found, geo = failures(moment.robot, moment.episode), geography(moment.robot)
    if not found.sources:
        return forecast(moment, "risk")
    if not (geo.size or moment.robot.world.names):  # Its states have long descriptions.
        return Culprits(_likeliest(found.sources)[:1], ())
    return Culprits(_likeliest(found.sources), _likeliest(found.hazards) if geo.hazards[1:] else ())


def _likeliest(chances: dict[State, float]) -> Rated:
    told = list(chances.items())[:_MOST_TOLD]
    return tuple((state, Chance(min(p, 1.0), "verified", exact=True)) for state, p in told)


def dwelling(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    visits = expected_visits(robot, episode)
    if robot.moves_left(episode) is None and math.isinf(robot.outlook(episode).moves):
        raise Declined(Refusal("needs_limit"))
    return Dwelling(tuple(visits.items())[:_MOST_TOLD], math.fsum(visits.values()))


@wording.register
def _(facts: Culprits, say: Phrases) -> str:
    def told(rated: Rated, word: str) -> str:
        (first, most), *others = (
            (f"{word} {say.place(state, short=True)}", say.percentage("hazard", chance))
            for state, chance in rated
        )
        rest = listed([f"{chance} {place}" for place, chance in others])
        return f"{first}, at {most}" + f"; next come{'s' * (len(others) == 1)} {rest}" * bool(rest)

    opening = f"the probability {say.from_here}that I {say.words.failure.do} is highest"
    if not facts.hazards:
        return sentences(f"{opening} {told(facts.sources, 'for a move from')}")
    source = say.place(facts.sources[0][0], short=True)
    return sentences(
        f"{opening} {told(facts.hazards, 'for')}",
        f"the fatal move is most often made from {source}",
    )


@wording.register
def _(facts: Dwelling, say: Phrases) -> str:
    (first, most), *others = facts.visits
    rest = listed([f"{mean_moves(n)} {say.words.where(state)}" for state, n in others])
    return sentences(
        f"{say.from_here}I expect to spend longest {say.words.where(first)}: on average I make "
        f"{mean_moves(most)} of {mean_moves(facts.moves)} moves there",
        rest and f"I make {rest}",
    )


ANSWERS: Answers = {
    "culprits": Answer(culprits, "moves", "foil", *SCOPE),
    "dwelling": Answer(dwelling, "at", "changes"),
}
