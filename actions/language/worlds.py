"""The default words of each kind of world: its file in data/vocabulary/, fitted to the world.

A kind whose words are the same in every world needs only the file.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import field
from msgspec.structs import replace

from actions.language.inflection import verb_for
from policies.core.episode import Action, State
from policies.files.sections import convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.gym.toy_text import STANDS, TAXI_STATES
from policies.gym.world import GymWorld
from policies.scenarios.schema import Endings, Words
from policies.worlds.arm import Arm
from policies.worlds.base import World, words_of
from policies.worlds.grid import Grid
from policies.worlds.logged import LoggedWorld
from policies.worlds.rooms import Rooms

Clauses = dict[str, str | None]


class WorldWords(Words):
    """A file of data/vocabulary/."""

    phrases: dict[str, str] = field(default_factory=dict)
    readings: dict[str, Clauses] = field(default_factory=dict)

    def say(self, phrase: str, /, **values: object) -> str:
        return self.phrases[phrase].format(**values)


@cache
def words_file(kind: str | None = None) -> WorldWords:
    """The file for a kind of world, or with none, the one for all worlds."""
    name = f"worlds/{kind}.yml" if kind else "default.yml"
    return convert(read_yaml(DATA / "vocabulary" / name), WorldWords)


def default_words(world: World) -> list[WorldWords]:
    """The world's words in layers, from the most general to the most particular."""
    layers = [words_file()]
    for kind in world.kinds:
        fit = _FITTERS.get(kind, _stock if "gymnasium" in world.kinds else None)
        layers.append(fit(world, words_file(kind)) if fit else words_file(kind))
    return layers


def default_place(world: World, state: State) -> str | None:
    """The phrase that the world has for this state in particular, if it has one."""
    kind = world.kinds[-1] if world.kinds else ""
    return _PLACES[kind](world, words_file(kind), state) if kind in _PLACES else None


def _grid(grid: Grid, words: WorldWords) -> WorldWords:
    dangers = [words.say(ground) for ground in ("sea", "hazard") if grid.has(ground)]
    failure = dangers[0] if len(dangers) == 1 else None
    return replace(words, endings=replace(words.endings, failure=failure))


def _grid_place(grid: Grid, words: WorldWords, state: State) -> str | None:
    return words.say("at_sea") if grid.ground(state) == "sea" else None


def _arm_place(arm: Arm, words: WorldWords, state: State) -> str:
    reds, blues, held, table = arm.pose(state)
    waiting = reds + blues
    phrase = "holding" if held != "none" else "empty" if waiting else "sorted"
    cubes = words.say("one" if waiting == 1 else "many")
    return words.say(
        phrase, table=table, held=held, count=waiting or words.say("zero"), cubes=cubes
    )


def _rooms(rooms: Rooms, words: WorldWords) -> WorldWords:
    say, hazards = words.say, rooms.hazards
    goal = _called(rooms.goals[0], words) if len(rooms.goals) == 1 else say("goals")
    danger = _called(hazards[0], words) if len(hazards) == 1 else say("hazards")
    failure = say("failure", room=danger) if len(hazards) == 1 else None
    if hazards and not any(hazard in rooms.boxes for hazard in hazards):
        failure = say("failure_outside")

    def clauses(action: Action) -> Clauses:
        side = words.phrases.get(f"side {words_of(action).casefold().split()[-1]}")
        way = say("door", side=side) if side else verb_for(action).doing
        return {
            "wall": say("wall" if side else "no_door", side=side, way=way),
            "room": say("to_room", way=way),
            "goal": say("to", way=way, room=goal),
            "hazard": say("to", way=way, room=danger),
            "outside": say("to_outside", way=way),
        }

    return WorldWords(
        goal=say("goal", room=goal),
        endings=Endings(say("success", room=goal), failure),
        features={action: clauses(action) for action in rooms.door_actions},
    )


def _room_place(rooms: Rooms, words: WorldWords, room: State) -> str:
    return words.say("inside" if room in rooms.boxes else "outside", room=_called(room, words))


def _called(room: State, words: WorldWords) -> str:
    """A room's name in a sentence: "the kitchen", but "room 2" and "room B"."""
    name = words_of(room)
    if re.fullmatch(r"([A-Z][a-z]+){2,}", room):
        name = name.casefold()
    if len(name) == 1 or name[0].isdigit():
        return words.say("numbered", name=name)
    complete = name[-1].isdigit() or name.casefold().startswith(words.say("named", name=""))
    return name if complete else words.say("named", name=name)


def _gymnasium(world: GymWorld, words: WorldWords) -> WorldWords:
    """Clauses for the numbers of an observation, from their names and cuts alone."""
    features: dict[str, Clauses] = {}
    for index, reading in enumerate(world.readings):
        name, cuts = reading.name, reading.cuts
        subject = words.say("named", name=words_of(name))
        key, _, number = name.rpartition(" ")
        if name in world.description.names and key and f"part {number}" in words.phrases:
            subject = words.say(f"part {number}", name=words_of(key))
        if reading.named_by == "position":
            features[name] = {}  # "Reading 1 is 0 or more" would tell a visitor nothing.
        elif reading.named_by == "stock":
            features[name] = words_file(world.kinds[-1]).readings[name]
        elif cuts:
            bands = (reading.value(number) for number in (-float("inf"), *cuts))
            values = {"subject": subject, "low": cuts[0], "high": cuts[-1]}
            features[name] = {band: words.say(band, **values) for band in bands}
        else:
            first, count = (world.description.digits or [])[index]
            numbers = map(str, range(first, first + count))
            features[name] = {n: words.say("value", subject=subject, value=n) for n in numbers}
    named = world.description.is_discrete or len(world.kinds) > 1
    place = words.place if named else words.say("unnamed_place")
    return replace(words, features=features, place=place)


def described_clause(feature: str, value: str) -> str:
    """For a feature that the file's `describe` gives, and its `features` do not word."""
    words, name = words_file("gymnasium"), words_of(feature)
    if value in ("true", "false"):
        return words.say("flag", name=name, value=value)
    return words.say("value", subject=words.say("named", name=name), value=words_of(value))


def _minigrid(world: GymWorld, words: WorldWords) -> WorldWords:
    """Its features come from the grid itself, so no wrapper makes them false."""
    failure = words.say("lava") if world.description.has_lava else None
    endings = replace(words.endings, failure=failure)
    return replace(_stock(world, words), features=words.features, endings=endings)


def _logs(world: LoggedWorld, words: WorldWords) -> WorldWords:
    def clause(name: str, value: str) -> str:
        return words.say("value", subject=words_of(name), value=value)

    features: dict[str, Clauses] = {
        name: {value: clause(name, value) for value in values if value}
        for name, values in world.log.categories.items()
    }
    return replace(words, features=features)


def _stock(world: GymWorld, words: WorldWords) -> WorldWords:
    """The words for one of Gymnasium's own environments, less those that a wrapper made false."""
    if not set(words.actions or ()) <= set(world.own_actions):
        words = replace(words, actions=None)
    if world.description.reshaped:
        place = None if "{state}" in (words.place or "") else words.place
        words = replace(words, features={}, states={}, place=place)
    return words


def _lake_place(world: GymWorld, words: WorldWords, state: State) -> str | None:
    if world.description.reshaped or not (rows := world.description.map):
        return None
    y, x = divmod(int(state), len(rows[0]))
    return words.say(rows[y][x], state=state) if rows[y][x] in words.phrases else None


def _taxi_place(world: GymWorld, words: WorldWords, state: State) -> str | None:
    if world.description.reshaped:
        return None
    y, x, passenger, _ = TAXI_STATES[int(state)]
    stand = next((name for name, at in STANDS.items() if at == (x, y)), None)
    place = words.say("stand" if stand else "road", stand=stand, row=y + 1, column=x + 1)
    return words.say("aboard", place=place) if passenger == "aboard" else place


def _blackjack_place(world: GymWorld, words: WorldWords, state: State) -> str | None:
    if world.description.reshaped:
        return None
    total, card, ace = state.split(",")
    if card == "0":  # The space has room for it, but there is no such card.
        return None
    hand = words.say("soft", total=total) if ace == "1" else total
    return words.say("place", hand=hand, card=words.say("ace") if card == "1" else card)


_FITTERS: dict[str, Callable[[Any, WorldWords], WorldWords]] = {
    "grid": _grid,
    "rooms": _rooms,
    "gymnasium": _gymnasium,
    "MiniGridEnv": _minigrid,
    "logs": _logs,
}
_PLACES: dict[str, Callable[[Any, WorldWords, State], str | None]] = {
    "grid": _grid_place,
    "arm": _arm_place,
    "rooms": _room_place,
    "FrozenLakeEnv": _lake_place,
    "TaxiEnv": _taxi_place,
    "BlackjackEnv": _blackjack_place,
}
