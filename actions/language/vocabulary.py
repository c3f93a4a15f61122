"""The phrases of a scenario."""

from policies.scenarios.loader import Scenario
from policies.scenarios.vocabulary import Verb, Vocabulary

__all__ = ["Verb", "Vocabulary", "vocabulary_of"]


def vocabulary_of(scenario: Scenario) -> Vocabulary:
    return scenario.vocabulary
