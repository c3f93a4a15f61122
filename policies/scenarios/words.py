"""Checks a scenario file's words against its world, and settles the other names of its actions.

Those names are needed here, below `actions.language`, because they may head a Q-table's columns.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from policies.core.episode import Action
from policies.errors import unknown
from policies.files.sections import Section, convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.scenarios.schema import ActionWords, Names, TableAgent, Words
from policies.worlds.base import World, words_of

Synonyms = Mapping[Action, Sequence[str]]


class _SynonymsFile(Section):
    actions: dict[str, Names]
    on_a_grid: dict[str, str]
    worlds: dict[str, dict[str, Names]]


def check_action_names(words: Words) -> None:
    folded = [name.casefold() for name in words.actions or ()]
    for name in words.actions or ():
        if folded.count(name.casefold()) > 1:
            problem = f"The action {name!r} is given twice. Give each its own name."
            raise words.at("actions").error(problem)


def check_words(words: Words, world: World) -> None:
    """Refuse words for an action or a state that the world lacks, and a synonym of two actions."""
    for name in words.actions or ():
        if name not in world.actions:
            hint = (
                " To give the order of a Q-table's columns, put `columns` beside `q_table` instead."
            )
            is_table = isinstance(getattr(words, "agent", None), TableAgent)
            raise words.at("actions").error(
                f"{unknown('action', name, world.actions)}{hint * is_table}"
            )
    meaning = {action.casefold(): action for action in world.actions}
    for name, synonyms in given_synonyms(words).items():
        for synonym in synonyms:
            if (other := meaning.setdefault(synonym.casefold(), name)) != name:
                problem = f"{synonym!r} already means {other!r}. Use it for one action."
                raise words.at("actions").mapping()[name].error(problem)
    if words.states and world.states:
        known = dict.fromkeys(world.states)
        for state, node in words.at("states").mapping().items():
            if state not in known:
                raise node.error(unknown("state", state, known))


def synonyms_of(words: Words, world: World) -> dict[Action, tuple[str, ...]]:
    """Each word goes to one action: its namesake, else the file's choice, else the first."""
    usual, spoken = _usual(), {action: words_of(action).casefold() for action in world.actions}
    compass = usual.on_a_grid if set(usual.on_a_grid) <= set(spoken.values()) else {}
    offers = list(given_synonyms(words).items())
    for action, name in spoken.items():
        like = compass.get(name, name)
        offers.append((action, (name, like, *usual.actions.get(like, ()))))
    for kind in world.kinds:
        offers += [pair for pair in usual.worlds.get(kind, {}).items() if pair[0] in spoken]
    taken = {action.casefold() for action in world.actions}
    synonyms: dict[Action, tuple[str, ...]] = dict.fromkeys(world.actions, ())
    for action, offered in offers:
        for word in offered:
            if word.casefold() not in taken:
                taken.add(word.casefold())
                synonyms[action] += (word,)
    return synonyms


def given_synonyms(words: Words) -> Synonyms:
    entries = words.actions.items() if isinstance(words.actions, dict) else ()
    return {
        name: entry.synonyms if isinstance(entry, ActionWords) else entry
        for name, entry in entries
        if isinstance(entry, ActionWords | tuple)
    }


@cache
def _usual() -> _SynonymsFile:
    return convert(read_yaml(DATA / "vocabulary" / "synonyms.yml"), _SynonymsFile)
