"""Facts into sentences. Nothing here computes a figure."""

from actions.facts import Adjusted, Facts, Repetition, Several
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
    refusals,
    remarks,
    reviews,
)
from actions.wording.grammar import lowered, sentence
from actions.wording.phrases import Phrases, wording


def phrased(facts: Facts, words: Vocabulary, settings: Settings) -> tuple[str, Phrases]:
    """The answer, and the phrases that have noted which probabilities it states."""
    say = Phrases(words, settings)
    return wording(facts, say), say


@wording.register
def _several(facts: Several, say: Phrases) -> str:
    return " ".join(wording(part, say) for part in facts.each)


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
