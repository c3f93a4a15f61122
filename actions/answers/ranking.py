"""The best and the worst of its moves, and of the places in its world."""

import math
from dataclasses import dataclass, replace

from actions.answers.asked import SCOPE, Answer, Answers, Asked, Declined
from actions.answers.moment import about_equal
from actions.facts import Facts, Figure, Options, Refusal, Remark, Subject
from actions.wording.events import event_phrase
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.chance import Chance
from policies.core.episode import State
from policies.core.suppositions import Event

_FEW_MOVES = 20  # With no more left than this, the limit shapes the ranking, so it is mentioned.


@dataclass(frozen=True)
class RankedByEvent(Facts):
    event: Event
    ranked: tuple[Figure, ...]  # With the event's chances, the highest first.


@dataclass(frozen=True)
class Extreme(Facts):
    """The places from which the chance of success is highest, or lowest."""

    best: bool
    states: tuple[State, ...]  # Those that share that chance.
    chance: Chance
    among: int  # How many places were ranked, if they were not all.
    everywhere: bool  # Whether the chance is the same in all of them.
    moves_left: int | None

    @property
    def subject(self) -> Subject:
        return Subject(places=self.states)


def options(asked: Asked) -> Facts:
    moment, event = asked.moment, asked.event
    if moment.episode.ending:
        return Remark("over", moment.episode)
    named = (*asked.named, *(asked.request.foil if asked.request.manner != "never" else ()))
    ranked = (moment if event else moment.comparing()).ranked(moment.made)
    if len(named) > 1:
        ranked = [figure for figure in ranked if figure.actions[0] in named]
    if event:
        chances = [moment.robot.event_chance(moment.episode, event, f.actions) for f in ranked]
        order = sorted(zip(chances, ranked, strict=True), key=lambda pair: -pair[0].probability)
        return RankedByEvent(
            event, tuple(Figure(figure.actions, chance) for chance, figure in order)
        )
    facts = Options(moment.episode.state, moment.ago > 0, tuple(ranked), ago=moment.ago)
    worst = asked.request.detail == "worst"
    end = ranked[-1 if worst else 0]
    if not end.chance or moment.technical:
        return facts
    alike = (f.actions[0] for f in ranked if f.chance and about_equal(f.chance, end.chance))
    return replace(facts, worst=worst, foremost=tuple(alike))


def places(asked: Asked) -> Facts:
    moment, among = asked.moment.verified(), asked.request.among
    chances = moment.robot.chance_map(moment.episode, "verified")
    if chances is None:
        raise Declined(Refusal("needs_transitions"))
    wanted = among.states if among else geography(asked.robot).reachable
    ranked = {state: chance for state in wanted if (chance := chances.get(state)) is not None}
    if not ranked:
        raise Declined(Refusal("terminal_place"))
    best = asked.request.detail != "worst"
    extreme = (max if best else min)(ranked.values())
    states = tuple(s for s, chance in ranked.items() if math.isclose(chance, extreme, abs_tol=1e-7))
    left = moment.robot.moves_left(moment.episode)
    return Extreme(
        best,
        states,
        Chance(extreme, "verified", exact=True),
        among=len(ranked) if among else 0,
        everywhere=len(states) == len(ranked) > 1,
        moves_left=left if moment.episode.moves and left and left <= _FEW_MOVES else None,
    )


@wording.register
def _(facts: RankedByEvent, say: Phrases) -> str:
    figures = listed([f"{say.bare(figure)} for {say.doing(figure)}" for figure in facts.ranked[:6]])
    return sentences(
        f"{say.from_here}the probability that I {event_phrase(facts.event, say)} is {figures}"
    )


@wording.register
def _(facts: Extreme, say: Phrases) -> str:
    chance = f"{say.percentage('place', facts.chance).probability()} of {say.words.goal}"
    left = f"with {counted(facts.moves_left, 'move')} left, " if facts.moves_left else ""
    if facts.everywhere:
        return sentences(
            f"{left}no such place is better than another", f"from each I have {chance}"
        )
    among = f"of those {counted(facts.among, 'place')}, " if facts.among > 1 else ""
    several = len(facts.states) > 1
    superlative = "best" if facts.best else "worst"
    return sentences(
        f"{left}{among}the {superlative} "
        f"{'places for me are' if several else 'place for me is'} {say.places(facts.states)}",
        f"from there I {say.have} {chance}",
    )


ANSWERS: Answers = {
    "options": Answer(options, "moves", "foil", "event", *SCOPE),
    "places": Answer(places, "among", "changes", "manner", "moves", "foil"),
}
