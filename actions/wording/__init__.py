"""Facts into sentences. Nothing here computes a figure."""

from dataclasses import replace

from actions.facts import Adjusted, Facts, Measured, Repetition, Several
from actions.language import Vocabulary
from actions.settings import Settings
from actions.wording import (  # noqa: F401 (Each registers the wording of some facts.)
    accounts,
    events,
    evidence,
    explanations,
    forecasts,
    glossary,
    narration,
    records,
    refusals,
    remarks,
    reviews,
)
from actions.wording.grammar import lowered, sentence
from actions.wording.phrases import Phrases, wording


def phrased(facts: Facts, words: Vocabulary, settings: Settings) -> tuple[str, Phrases]:
    """The answer, and the phrases that have noted which probabilities it states."""
    say = Phrases(words, settings)
    text = wording(facts, say)
    return f"{text} {evidence.caveat(facts, say)}".rstrip(), say


@wording.register
def _several(facts: Several, say: Phrases) -> str:
    """Only the last part invites a question."""
    *earlier, last = (wording(part, say) for part in facts.each)
    invitation = " " + sentence(narration.ASK_OR_AGAIN)
    return " ".join([*(text.removesuffix(invitation) for text in dict.fromkeys(earlier)), last])


@wording.register
def _measured(facts: Measured, say: Phrases) -> str:
    return wording(facts.facts, replace(say, settings=facts.settings))


@wording.register
def _adjusted(facts: Adjusted, say: Phrases) -> str:
    manner = remarks.manner(facts.preferences)
    if facts.again is None:
        return sentence(f"from now on I will answer {manner}")
    return f"From now on I will answer {manner}: {lowered(wording(facts.again, say))}"


@wording.register
def _repetition(facts: Repetition, say: Phrases) -> str:
    say.stated.update(facts.said.chances)
    return facts.said.text
