"""The English for a scenario: its vocabulary, and the forms of its verbs."""

from actions.language.inflection import Verb, inflected
from actions.language.vocabulary import Vocabulary, vocabulary_of

__all__ = ["Verb", "Vocabulary", "inflected", "vocabulary_of"]
