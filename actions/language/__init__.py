"""The English for a scenario: its vocabulary, and the forms of its verbs."""

from actions.language.vocabulary import Verb, Vocabulary, vocabulary_of

__all__ = ["Verb", "Vocabulary", "vocabulary_of"]
