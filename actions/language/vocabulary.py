"""A scenario's vocabulary: its world's default phrases, with the file's own laid over them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import Any

from actions.language.inflection import Verb, inflected, participle, verb_for
from actions.language.worlds import default_place, default_words, described_clause, words_file
from policies.core.episode import Action, State
from policies.files.sections import FLAGS
from policies.scenarios.loader import Scenario
from policies.scenarios.schema import VerbForms
from policies.scenarios.words import synonyms_of


@dataclass(frozen=True)
class Vocabulary:
    goal: str  # "reaching the green position"
    actions: Mapping[Action, Verb]  # In the world's order.
    synonyms: Mapping[Action, tuple[str, ...]]  # What visitors may call each action, but its name.
    success: Verb  # "reach the green position"
    failure: Verb  # "walk off the island"
    task: str | None = None  # What the goal asks of it: "red cubes go on the table to my right".
    # How to finish "I am ...". `places` has the states that are worded one by one, and `place` has
    # "{state}" for the rest. Ask `where`, which also knows the phrases that the world works out.
    places: Mapping[State, str] = field(default_factory=dict)
    place: str = "{state}"
    # For each feature and value, a present-tense clause: "the sea is to my east". A value with no
    # clause is not worth saying.
    features: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    named_places: tuple[str, ...] = ()  # The phrases of places that have names of their own.
    introduction: str = ""  # A sentence or two for a visitor, in the third person.
    # Words a state when it is asked for, since a world may have a million.
    describe: Callable[[State], str | None] = lambda state: None
    # Words a feature from the file's `describe` that `features` leaves out.
    unworded: Callable[[str, str], str | None] | None = None
    # Whether a move that leaves the observation as it was has changed nothing.
    sees_all: bool = True

    def clause(self, feature: str, value: str) -> str | None:
        clause = self.features.get(feature, {}).get(value)
        return clause or (self.unworded(feature, value) if self.unworded and value else None)

    def where(self, state: State) -> str:
        phrase = self.places.get(state) or self.describe(state)
        return phrase or self.place.replace("{state}", state)


@lru_cache(maxsize=32)
def vocabulary_of(scenario: Scenario) -> Vocabulary:
    world, own = scenario.world, scenario.words
    layers = [*default_words(world), own]
    goal = [layer.goal for layer in layers if layer.goal][-1]
    place = [layer.place for layer in layers if layer.place][-1]
    entries = [layer.actions for layer in layers if isinstance(layer.actions, dict)]
    features: dict[str, dict[str, str | None]] = {}
    for layer in layers:
        for name, clauses in layer.features.items():
            features.setdefault(name, {}).update(clauses)

    def ending(name: str) -> Verb:
        first, *others = (getattr(layer.endings, name) for layer in layers)
        return reduce(_reworded, others, inflected(first))

    def describe(state: State) -> str:
        phrase = place.replace("{state}", state)
        for name, number in world.numbers(state).items():
            phrase = phrase.replace(f"{{{name}}}", number)
        return default_place(world, state) or phrase

    def unworded(feature: str, value: str) -> str | None:
        given = {
            str(FLAGS.get(v.casefold(), v)).casefold(): c
            for v, c in features.get(feature, {}).items()
        }
        if value.casefold() in given or any(feature in layer.features for layer in layers[:-1]):
            return given.get(value.casefold())
        return described_clause(feature, value)

    introduction = "controller" if scenario.is_controller else "introduction"
    sampled = scenario.rollout_world
    return Vocabulary(
        goal=goal,
        actions={
            action: reduce(_reworded, (entry.get(action) for entry in entries), verb_for(action))
            for action in world.actions
        },
        synonyms=synonyms_of(own, world),
        success=ending("success"),
        failure=ending("failure"),
        task=own.task,
        places={state: phrase for layer in layers for state, phrase in layer.states.items()},
        place=place,
        named_places=(*map(describe, world.names), *own.states.values()),
        features={
            name: {value: clause for value, clause in clauses.items() if clause}
            for name, clauses in features.items()
        },
        introduction=own.introduction or words_file().say(introduction, goal=goal),
        describe=describe,
        unworded=unworded if world.describes else None,
        sees_all=not sampled or bool(sampled.toy_scenes),
    )


def _reworded(default: Verb, entry: Any) -> Verb:
    """A verb after a file's entry for it, which is a phrase, some of its forms, or neither."""
    if not isinstance(entry, VerbForms):
        return inflected(entry) if isinstance(entry, str) else default
    forms = replace(inflected(entry.do), do=entry.do) if entry.do else default
    if entry.did:
        forms = replace(forms, did=entry.did, done=participle(entry.did))
    return replace(forms, doing=entry.doing or forms.doing)
