"""The phrases of a scenario file. They are data here; `actions` makes sentences of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from policies.core.episode import Action, State


@dataclass(frozen=True)
class Verb:
    do: str  # "move to the east"
    did: str  # "moved to the east"
    doing: str  # "moving east"


@dataclass(frozen=True)
class Vocabulary:
    goal: str  # "reaching the green position"
    actions: Mapping[Action, Verb]  # In the world's order.
    synonyms: Mapping[Action, tuple[str, ...]]  # What visitors may call each action, but its name.
    success: Verb  # "reach the green position"; "succeed" unless the file says.
    failure: Verb  # "walk off the island"; "fail" unless the file says.
    task: str | None = None  # What the goal asks of it: "red cubes go on the table to my right".
    # How to finish "I am ...": "in the front left room". `place` has "{state}" for the rest.
    places: Mapping[State, str] = field(default_factory=dict)
    place: str = "at {state}"
    # For each feature and value, a present-tense clause: "the sea is to my east". A value with no
    # clause is not worth saying.
    features: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def where(self, state: State) -> str:
        return self.places.get(state) or self.place.replace("{state}", state)
