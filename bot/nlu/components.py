"""The Rasa graph components that bot/config.yml names."""

import os
from collections import Counter
from functools import lru_cache
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from actions.language import vocabulary_of
from bot.nlu.caution import Thresholds, decide
from bot.nlu.checkpoint import Checkpoint
from bot.nlu.encoder import load_encoder
from bot.nlu.examples import Example
from bot.nlu.inputs import ANY_ROOMS, CHECKPOINT, fingerprint
from bot.nlu.lexicon import Lexicon
from bot.nlu.parse_data import parse_data
from bot.nlu.reader import Reader
from bot.nlu.readings import ORDERS, Clause
from bot.nlu.tags import Span
from bot.nlu.words import split
from policies.scenarios.loader import load_scenario

_Type = DefaultV1Recipe.ComponentType
_RANKED = 5


@lru_cache(maxsize=32)
def lexicon_of(scenario: str) -> Lexicon:
    return Lexicon(vocabulary_of(load_scenario(scenario)))


def lexicon_of_examples(scenario: str) -> Lexicon:
    return lexicon_of(str(ANY_ROOMS) if scenario == ANY_ROOMS.stem else scenario)


@DefaultV1Recipe.register(_Type.MESSAGE_TOKENIZER, is_trainable=False)
class WordTokenizer(Tokenizer):
    """The words that entities are made of, which `rasa test` needs in order to score them."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"intent_tokenization_flag": False, "intent_split_symbol": "_"}

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        """The classifier splits its own examples, and tokens for all would take much memory."""
        return training_data

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)
        return [Token(text[word.start : word.end], word.start) for word in split(text)]


@DefaultV1Recipe.register([_Type.INTENT_CLASSIFIER, _Type.ENTITY_EXTRACTOR], is_trainable=True)
class QuestionClassifier(GraphComponent, IntentClassifier, EntityExtractorMixin):
    """Finds a line's requests, and the intent and the typed spans of each."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {
            "likely_threshold": 0.2,
            "moving_threshold": 0.75,
            "answering_threshold": 0.55,
            "rival_ratio": 0.6,
        }

    def __init__(
        self,
        config: dict[str, Any],
        storage: ModelStorage,
        resource: Resource,
        reader: Reader | None,
    ) -> None:
        self._config = config
        self._storage = storage
        self._resource = resource
        self._reader = reader
        self._limits = Thresholds(
            config["likely_threshold"],
            config["moving_threshold"],
            config["answering_threshold"],
            config["rival_ratio"],
        )

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "QuestionClassifier":
        return cls(config, model_storage, resource, None)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "QuestionClassifier":
        with model_storage.read_from(resource) as folder:
            return cls(config, model_storage, resource, Reader.load(folder, load_encoder()))

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """For the cache of `rasa train`, which by itself notices changes to this class only."""
        return fingerprint()

    def train(self, training_data: TrainingData) -> Resource:
        from bot.nlu.teaching import teach  # It imports TensorFlow.

        examples, start = examples_in(training_data), Checkpoint.load(CHECKPOINT)
        self._reader = teach(examples, start, lexicon_of_examples, load_encoder())
        with self._storage.write_to(self._resource) as folder:
            self._reader.save(folder)
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            for key, value in self._parse(message).items():
                message.set(key, value, add_to_output=True)
        return messages

    def _parse(self, message: Message) -> dict[str, Any]:
        text = message.get("text") or ""
        named = (message.get("metadata") or {}).get("scenario")
        lexicon = lexicon_of(named or os.environ.get("ROBOWHY_SCENARIO") or "island")
        found = self._reader.read(text, lexicon) if self._reader else [Clause(0, len(text), [])]
        clauses = [self._clause(text, clause) for clause in found]
        # The rules follow one intent: that of the line's order, if it has one.
        leading = next((c for c in clauses if c["intent"]["name"] in ORDERS), clauses[0])
        return {**leading, "clauses": clauses} if len(clauses) > 1 else leading

    def _clause(self, text: str, clause: Clause) -> dict[str, Any]:
        decided = decide(text, clause, self._limits)
        taken, *offered = (
            parse_data(text, clause.start, clause.end, reading, self.name) for reading in decided
        )
        intents: Counter[str] = Counter()
        for reading in clause.readings:
            intents.update({reading.intent: reading.confidence})
        ranking = [{"name": name, "confidence": n} for name, n in intents.most_common(_RANKED)]
        return {**taken, "alternatives": offered, "intent_ranking": ranking}


def examples_in(training_data: TrainingData) -> list[Example]:
    return [_example(message) for message in training_data.intent_examples]


def _example(message: Message) -> Example:
    about = (message.get("metadata") or {}).get("intent") or {}
    label = "/".join(map(str, filter(None, [message.get("intent"), about.get("detail")])))
    spans = tuple(
        Span(entity["entity"], entity["start"], entity["end"])
        for entity in message.get("entities") or ()
    )
    return Example(message.get("text"), label, about.get("scenario", "island"), spans)
