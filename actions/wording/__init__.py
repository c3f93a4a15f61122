"""Facts into sentences. Nothing here computes a figure."""

from collections.abc import Callable
from typing import Any

from actions import facts as kinds
from actions.language import Vocabulary
from actions.settings import Settings
from actions.wording import (
    accounts,
    evidence,
    explanations,
    forecasts,
    glossary,
    narration,
    remarks,
)
from actions.wording.grammar import sentence
from actions.wording.phrases import Phrases


def worded(
    facts: kinds.Facts, words: Vocabulary, settings: Settings
) -> tuple[str, dict[str, float]]:
    """The answer, and the probabilities that it states."""
    say = Phrases(words, settings)
    return _WORDINGS[type(facts)](facts, say), say.stated


def _adjusted(facts: kinds.Adjusted, say: Phrases) -> str:
    manner = remarks.manner(facts.preferences)
    if facts.again is None:
        return sentence(f"from now on I will answer {manner}")
    again = _WORDINGS[type(facts.again)](facts.again, say)
    if not again.startswith("I "):
        again = again[0].lower() + again[1:]
    return f"From now on I will answer {manner}: {again}"


def _repetition(facts: kinds.Repetition, say: Phrases) -> str:
    say.stated.update(facts.said.chances)
    return facts.said.text


_WORDINGS: dict[type[kinds.Facts], Callable[[Any, Phrases], str]] = {
    kinds.Explanation: explanations.explanation,
    kinds.Supposition: forecasts.supposition,
    kinds.Forecast: forecasts.forecast,
    kinds.Options: evidence.options,
    kinds.Provenance: evidence.provenance,
    kinds.Habit: accounts.habit,
    kinds.Recollection: narration.recollection,
    kinds.EpisodeEnd: narration.episode_end,
    kinds.Description: accounts.description,
    kinds.Whereabouts: forecasts.whereabouts,
    kinds.TrainingInfo: glossary.training_info,
    kinds.Definition: glossary.definition,
    kinds.Repetition: _repetition,
    kinds.Moved: narration.moved,
    kinds.Walking: narration.walking,
    kinds.Restarted: narration.restarted,
    kinds.Adjusted: _adjusted,
    kinds.Offer: remarks.offer,
    kinds.Remark: remarks.remark,
}
