"""Matches a visitor's words to the features of states: "holding a blue cube"."""

import re
from collections.abc import Iterable

import numpy as np

from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.robots import feature_index
from policies.core.episode import Action, State
from policies.robot import Robot

_NEGATED = re.compile(r"\b(?:not|no longer|no)\b|n't", re.IGNORECASE)


def states_with(robot: Robot, text: str) -> tuple[State, ...]:
    """The states of which every one of the words is true. Empty if some word matches no feature."""
    wanted = content_words(_NEGATED.sub("", text))
    if robot.world.states is None:  # They have no names, and hardly ever recur.
        return ()
    index, clause = feature_index(robot), vocabulary_of(robot.scenario).clause
    if index is None or not wanted:
        return ()
    told = {c: clause(*c[0]) or "" for c in index.conditions}
    said = {c: content_words(each) for c, each in told.items() if _may_mean(wanted, each)}
    holds = np.ones(index.size, bool)
    while wanted:
        # The clauses that explain most of what is left. "Holding a cube" is true of either colour.
        most = max((len(wanted & words) for words in said.values()), default=0)
        if not most:
            return ()
        best = [condition for condition, words in said.items() if len(wanted & words) == most]
        explained = wanted & said[best[0]]
        alike = [index.conditions[each] for each in best if wanted & said[each] == explained]
        holds &= np.any(alike, axis=0)
        wanted -= explained
    return index.states_where(~holds if _NEGATED.search(text) else holds)


def _may_mean(wanted: frozenset[str], clause: str) -> bool:
    """ "The yellow stand" does not mean "the passenger is waiting at the yellow stand"."""
    other = re.match(r"the (.+?) (?:is|are) ", clause)
    subject = content_words(other[1]) if other else None
    return not subject or not wanted.isdisjoint(subject)


def features_named(robot: Robot, text: str) -> list[str]:
    """The features that the words are about, the most nearly named first."""
    wanted = content_words(text)

    def fit(name: str, clauses: Iterable[str]) -> int:
        overlaps = [len(wanted & content_words(clause)) for clause in clauses]
        return 2 * max(overlaps, default=0) + bool(wanted & content_words(name))

    features = vocabulary_of(robot.scenario).features
    fits = {name: fit(name, clauses.values()) for name, clauses in features.items()}
    top = max(fits.values(), default=0)
    return [name for name in fits if fits[name] == top > 0]


def action_named(robot: Robot, text: str) -> Action | None:
    """The one action of whose making the words speak: "you have picked them up"."""
    words = vocabulary_of(robot.scenario)
    wanted = content_words(text, paraphrased=False)
    named = [
        action
        for action, verb in words.actions.items()
        if wanted
        and wanted <= content_words(" ".join([verb.do, *words.synonyms[action]]), paraphrased=False)
    ]
    return named[0] if len(named) == 1 else None
