"""Finds the states that a visitor's words describe: by number, name, position or features."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from actions.features import states_with
from actions.language import vocabulary_of
from actions.language.matching import content_words, plain_words
from actions.language.numerals import is_numeral, numbers_in
from actions.language.regions import DIRECTIONS, cell_in, region_in
from policies.analysis.geography import Geography, geography
from policies.core.episode import State
from policies.robot import Robot
from policies.worlds.base import words_of

States = tuple[State, ...]

_GOAL = content_words("goal target finish exit end destination flag prize treasure line final")
_HAZARD = content_words("hazard hole pit trap lava cliff danger dangerous deadly bad")
_LOOSE = content_words("end line final exit bad wrong up off")  # In a sentence, these name neither.
_WALL = content_words("wall obstacle shelf blocked barrier rock")
_MOST_WORDED = 4000  # States whose descriptions are searched.
_COUNTED = re.compile(
    r"(?i)\b(?:two|three|four|five|both) (?=(?:\w+ )?\w+s\b)"
)  # "the two back rooms"
_THE_ONE_AT = re.compile(r"(?i)^(?:the|that) one (?:at|on) (?=\(?\d)")
_AROUND_A_CELL = {"x", "y", "row", "column", "col", "comma", "equal"}
_HERE = re.compile(
    r"(?:right |from )?here|(?:where )?(?:you|u|yourself)(?: are| r| stand)?(?: now)?"
    r"|(?:your |the |this )?(?:current|present|this|same) \w+"
)
_BESIDE = re.compile(
    r"(.*?)\b(?:right )?(?:next to|next door to|beside|besides|adjacent to"
    r"|near(?:est)?(?: to)?|close(?:st)? to|by|around|touching|bordering|(?:one \w+ )?(?:away"
    r"|short) (?:from|of)|one (?:step|move) from|before|in front of) (.+)"
)
_AWAY = re.compile(
    r"(.*?)\b(?:right (?=above|below|under"
    rf"|over))?(?:({'|'.join(DIRECTIONS)})(?: hand)?(?: side)? (?:of|from) (.+)"
    r"|(above|below|under|underneath|beneath|over|on top of) (.+)|(?:to|on) (?:your|ur"
    rf"|the) ({'|'.join(DIRECTIONS)})"
    rf"|(?:square|cell|tile|room|step|one|steps|squares|cells) ({'|'.join(DIRECTIONS)}|ahead))$"
)


def states_described(robot: Robot, text: str, here: State) -> States:
    """Empty if the words, all of them, describe no state. "a & b" is where both hold."""
    first, *others = (_places(robot).find(part, here) for part in text.split(" & "))
    return tuple(state for state in first if all(state in other for other in others))


def places_mentioned(robot: Robot, text: str) -> Iterator[tuple[str, int, State]]:
    """The words, their position and the state, for each cell or room that is named outright."""
    places = _places(robot)
    for found in places.outright.finditer(text):
        if len(states := places.find(found[0], "")) == 1:
            yield found[0], found.start(), states[0]


def names_the_goal(robot: Robot, text: str) -> bool:
    return _places(robot).is_among(text, _places(robot).goal_words)


def names_the_danger(robot: Robot, text: str) -> bool:
    text = re.sub(r"(?i)\bbottom of (?=an? |the )", "", text)
    return _places(robot).is_among(text, _places(robot).hazard_words)


def mentions_the_goal(robot: Robot, text: str) -> bool:
    return not content_words(text).isdisjoint(_places(robot).goal_words - _LOOSE)


def mentions_the_danger(robot: Robot, text: str) -> bool:
    return not content_words(text).isdisjoint(_places(robot).hazard_words - _LOOSE)


def names_the_world(robot: Robot, text: str) -> bool:
    """ "the whole island", "all five rooms"."""
    words = content_words(_places(robot).of_the_world.sub("", text))
    return len(words) < 2 and all(is_numeral(word) and word.isalpha() for word in words)


def names_walls(text: str) -> bool:
    return bool(words := content_words(text)) and words <= _WALL


@lru_cache(maxsize=16)
def _places(robot: Robot) -> "_Places":
    return _Places(robot, geography(robot))


@dataclass(frozen=True)
class _Places:
    robot: Robot
    geo: Geography

    def find(self, text: str, here: State) -> States:
        text = _THE_ONE_AT.sub("", self.of_the_world.sub("", text))
        spaced = " ".join(plain_words(text))
        if _HERE.fullmatch(spaced):
            return (here,)
        if spaced in ("", "anywhere", "everywhere"):
            return ()
        return (
            self._numbered(text)
            or self._named(text)
            or self._of_a_sort(text)
            or self._relative(text, here)
            or self._in_region(spaced)
            or self._listed(text, here)
            or self._named_twice(text, here)
            or states_with(self.robot, text)
            or self._worded(text)
            or self._abbreviated(text)
        )

    def is_among(self, text: str, words: frozenset[str]) -> bool:
        return bool(wanted := content_words(text)) and wanted <= words

    @cached_property
    def goal_words(self) -> frozenset[str]:
        words = vocabulary_of(self.robot.scenario)
        named = [words.places.get(state, "") for state in self.geo.goals[:10]]
        return _GOAL | _nouns(words.goal, words.success.do, *named)

    @cached_property
    def hazard_words(self) -> frozenset[str]:
        words = vocabulary_of(self.robot.scenario)
        named = [words.places.get(state, "") for state in self.geo.hazards[:10]]
        return _HAZARD | _nouns(words.failure.do, *named) | {"sea", "outside"}

    @cached_property
    def _names(self) -> list[tuple[frozenset[str], State]]:
        words, world = vocabulary_of(self.robot.scenario), self.robot.scenario.world
        names = [(words.where(state), state) for state in (*world.names, *words.places)]
        names += [(state, state) for state in world.names]
        return [(content_words(name), state) for name, state in names]

    @cached_property
    def of_the_world(self) -> re.Pattern[str]:
        """The world's own name, as in "the corner of the vineyard", unless a room has it too."""
        title = content_words(self.robot.scenario.title)
        own = title.difference(
            self.goal_words, self.hazard_words, *(name for name, _ in self._names)
        )
        names = "|".join(map(re.escape, own)) or "$^"
        return re.compile(
            rf"(?i)(?:\b(?:of|in|on) )?(?:\b(?:the|this|whole|entire) )+(?:{names})\b"
        )

    @cached_property
    def outright(self) -> re.Pattern[str]:
        rooms = sorted(map(words_of, self.robot.scenario.world.names), key=len, reverse=True)
        cells = [r"(?<![\d,.])\d+, ?\d+(?![,.]?\d| ?%| (?:move|step))"] if self.geo.size else []
        names = [*cells, r"(?:square|cell|tile) \d+(?!, ?\d)", *map(re.escape, rooms[:1000])]
        return re.compile(rf"(?i)\b(?:{'|'.join(names)})\b")

    def _numbered(self, text: str) -> States:
        """A cell's coordinates, or a state's own name: "(2, 1)", "row 0, column 3", "square 14"."""
        others = {word for word in content_words(text) if not is_numeral(word)}
        if self.geo.size and others <= _AROUND_A_CELL and (cell := cell_in(text)):
            return tuple(self.geo.at(*cell))
        name = ",".join(f"{number:g}" for number in numbers_in(text.replace(",", " ")))
        ranked = re.search(r"(?i)first|second|third|th\b|\d(?:st|nd|rd)", text)
        return (name,) if name and not others and not ranked and self.geo.has(name) else ()

    def _named(self, text: str) -> States:
        """The rooms whose names hold all the words, perhaps with a typo. A whole name wins."""
        wanted = content_words(_COUNTED.sub("", text))

        def within(name: frozenset[str]) -> bool:
            return all(any(_alike(word, own) for own in name) for word in wanted)

        found = [(name, state) for name, state in self._names if wanted and within(name)]
        whole = [state for name, state in found if len(name) == len(wanted)]
        relative = self.geo.size or "your" in plain_words(text)
        partial = not relative or wanted.isdisjoint(DIRECTIONS)
        return _once(whole or [state for _, state in found if partial])

    def _abbreviated(self, text: str) -> States:
        """The one room whose name begins with the word: "the lab"."""
        word, *others = content_words(text) or [""]
        found = _once(s for name, s in self._names if any(own.startswith(word) for own in name))
        return found if len(found) == 1 and len(word) > 2 and not others else ()

    def _worded(self, text: str) -> States:
        """The states in whose own description the words stand: "the blue stand"."""
        wanted, where = content_words(text), vocabulary_of(self.robot.scenario).where
        if not wanted or any(map(is_numeral, wanted)) or len(self.geo.states) > _MOST_WORDED:
            return ()
        found = tuple(s for s in self.geo.states if wanted <= content_words(where(s)))
        return found if len(found) < len(self.geo.states) / 2 else ()

    def _of_a_sort(self, text: str) -> States:
        if self.is_among(text, frozenset({"start", "first", "home"})):
            return self.geo.starts
        if self.is_among(text, self.goal_words):
            return self.geo.goals
        if self.is_among(text, self.hazard_words):
            return self.geo.hazards
        return self.geo.walls if names_walls(text) else ()

    def _relative(self, text: str, here: State) -> States:
        """ "next to the goal", "two cells north of 2,3", "the room on your left"."""
        spaced = " ".join(re.findall(r"[^\W_]+|(?<=\d) ?,", text.casefold()))
        if found := _AWAY.fullmatch(spaced):
            before, *parts = filter(None, (found[1] or " ", *found.groups()[1:]))
            origins = self.find(parts[1], here) if parts[1:] else (here,)
            steps = [int(n) for n in numbers_in(re.sub(r"(?:the|that) one\b", "", before))] or [1]
            if all(is_numeral(w) or w in ("step", "move") for w in content_words(before)):
                return _once(
                    s for origin in origins for s in self._moved(origin, parts[0], steps[0])
                )
        if (found := _BESIDE.fullmatch(spaced)) and content_words(found[1]) <= {"last", "right"}:
            origins = self.find(found[2], here)
            near = (state for origin in origins[:1000] for state in self.geo.neighbours(origin))
            return _once(filter(self.geo.is_live, near)) or states_with(self.robot, found[2])
        return ()

    def _moved(self, origin: State, direction: str, steps: int) -> States:
        if cell := self.geo.cell(origin):
            across, down = DIRECTIONS.get(direction, (0, 1 if direction[0] in "bu" else -1))
            if direction == "ahead":
                return ()
            return tuple(self.geo.at(cell[0] + steps * across, cell[1] + steps * down))
        synonyms = vocabulary_of(self.robot.scenario).synonyms
        doors = [a for a in self.robot.actions if direction in (a, *synonyms[a]) and steps == 1]
        there = self.geo.leads_to(origin, doors[0]) if doors else None
        return (there,) if there and there != origin else ()

    def _in_region(self, spaced: str) -> States:
        cells = region_in(spaced, *self.geo.size) if self.geo.size else ()
        return tuple(state for cell in cells for state in self.geo.at(*cell))

    def _named_twice(self, text: str, here: State) -> States:
        """ "the pit at 2,1", "the hole in the top row"."""
        found = re.fullmatch(r"(.+?) (?:at|on|in|of|\() ?(.+)", text)
        first, second = (self.find(part, here) for part in found.groups()) if found else ((), ())
        return tuple(state for state in second if state in first)

    def _listed(self, text: str, here: State) -> States:
        """ "1,1 and 2,2". Each part must be understood."""
        parts = re.split(r"(?i),? (?:and|or|vs|versus) |, (?=[a-z(])|(?<=,\d), ", text)
        found = [self.find(part, here) for part in parts] if 1 < len(parts) <= 10 else [()]
        if not all(found):
            return ()
        both = set.intersection(*map(set, found))  # "over the left table and holding a cube"
        return _once(state for states in found for state in states if state in both or not both)


def _nouns(*phrases: str) -> frozenset[str]:
    """The content words after each phrase's verb or preposition."""
    return content_words(" ".join(phrase.partition(" ")[2] or phrase for phrase in phrases))


def _alike(word: str, other: str) -> bool:
    return word == other or (min(len(word), len(other)) > 5 and OSA.distance(word, other) <= 1)


def _once(states: Iterable[State]) -> States:
    return tuple(dict.fromkeys(states))
