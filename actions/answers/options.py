"""The figure of each of its moves, and the best or the worst of them."""

from dataclasses import dataclass, replace

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.moment import about_equal
from actions.facts import Facts, Figure, Options, Remark
from actions.wording.events import event_phrase
from actions.wording.grammar import listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.suppositions import Event


@dataclass(frozen=True)
class RankedByEvent(Facts):
    event: Event
    ranked: tuple[Figure, ...]  # With the event's chances, the highest first.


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
    if not end.chance or moment.technical or asked.request.detail == "ranking":
        return facts
    alike = (f.actions[0] for f in ranked if f.chance and about_equal(f.chance, end.chance))
    return replace(facts, worst=worst, foremost=tuple(alike))


@wording.register
def _(facts: RankedByEvent, say: Phrases) -> str:
    figures = listed([f"{say.bare(figure)} for {say.doing(figure)}" for figure in facts.ranked[:6]])
    return sentences(
        f"{say.from_here}the probability that I {event_phrase(facts.event, say)} is {figures}"
    )


ANSWERS: Answers = {"options": Answer(options, "moves", "foil", "event", *SCOPE)}
