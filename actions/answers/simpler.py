"""The last answer again, more plainly: "about 19 times in 20"."""

from dataclasses import dataclass, replace

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import (
    Definition,
    Explanation,
    Facts,
    Figure,
    Refusal,
    Remark,
    Repetition,
    Scoped,
    Several,
)
from actions.wording.events import scope_phrase
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording

_CAUSES = {
    "best": "I {did} because that was my first choice",
    "tie": "I had no favourite, and {did}",
    "drawn": "I {did} by the luck of the draw",
    "explored": "I {did} just to try it",
    "commanded": "I {did} because you told me to",
    "unknown": "I do not know why I {did}",
}


@dataclass(frozen=True)
class Simpler(Facts):
    facts: Facts

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.facts.figures


def simpler(asked: Asked) -> Facts:
    if asked.said.kind == "training" and "reinforcement" in asked.said.text:
        return Definition("reinforcement", asked.robot.explore, asked.robot.slip)
    if asked.said.kind in ("define", "training"):
        return Several((Refusal("no_plainer"), Repetition(asked.said)))
    if asked.earlier_facts is None:
        return Remark("in_short", asked.episode)
    return Simpler(asked.earlier_facts())


def repeat(asked: Asked) -> Facts:
    return Repetition(asked.said) if asked.said.text else Remark("in_short", asked.episode)


@wording.register
def _(simple: Simpler, say: Phrases) -> str:
    say, facts, scope = replace(say, plain=True), simple.facts, ""
    figures = [(figure, figure.chance) for figure in facts.figures[:2] if figure.chance]
    if not figures:
        return wording(facts, say)
    if isinstance(facts, Scoped):
        scope, facts = f"{scope_phrase(facts.scope, say)}, ", facts.facts
    cause = None
    if isinstance(facts, Explanation):
        cause = _CAUSES[facts.move.cause].format(
            did=f"chose to {say.words.actions[facts.move.action].do}"
        )
        if facts.reason and facts.reason_leads:
            cause = f"I {say.made(facts.move).did} because {say.was(facts.reason)}"
        if facts.rival and facts.kept_up and facts.kept_up.matters:
            often = say.percentage("kept_up", facts.kept_up.chance).how_often()
            moves = counted(facts.kept_up.moves, "move")
            other = f"{say.doing(facts.rival)} once is fine, but for {moves} it works out {often}"
            return sentences(cause, scope + other)
    odds = [(say.doing(figure), say.percentage(figure.name, chance)) for figure, chance in figures]
    if not odds[0][0]:
        return sentences(f"{scope}I succeed {odds[0][1].how_often()}")
    return sentences(
        cause,
        scope
        + ", and ".join(f"{doing or 'carrying on'} works out {p.how_often()}" for doing, p in odds),
    )


ANSWERS: Answers = {"simpler": Answer(simpler), "repeat": Answer(repeat)}
