"""From the chances of each word's tags to the typed spans of a request."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from actions.language.numerals import is_numeral
from bot.nlu.sentence import Token
from bot.nlu.tags import PLACES, ROLES, TAGS, Span

ROLE_COLUMNS = [TAGS.index(role) for role in ROLES]
# Runs of words that are one thing, whatever their tag: 2,1 and 0.25 and "one time in four".
# "Four moves from 2,1" is two things.
_UNIT = re.compile(
    r"N [,.] N|N (?:%|percent)|N (?:\w+ )?(?:in|out of|from|of every|in every) N(?! ,? ?N)"
)
_WHOLES = [TAGS.index(tag) for tag in (*PLACES, "thing", "unknown")]


def _switching_costs() -> np.ndarray:
    """In log chance, for the tag to change between two words. A phrase seldom changes midway."""
    costs = np.ones((len(TAGS), len(TAGS)))
    costs[0] = costs[:, 0] = 0.4
    costs[np.ix_(_WHOLES, _WHOLES)] = 5.0
    np.fill_diagonal(costs, 0)
    return costs


_SWITCH = _switching_costs()


def spans_of(tokens: Sequence[Token], tags: np.ndarray) -> Iterator[Span]:
    """The likeliest run of tags, by Viterbi. The roles of the lexicon's moves are settled later."""
    scores = np.log(tags + 1e-9)
    for row, token in enumerate(tokens):
        if token.meaning:
            scores[row, 0] = np.log(tags[row, [0, *ROLE_COLUMNS]].sum() + 1e-9)
            scores[row, ROLE_COLUMNS] = -np.inf
    joined = _within_units(tokens)
    best, came_from = -_SWITCH[0], []
    for row, score in enumerate(scores):
        options = best[:, None] - _SWITCH * (100 if row in joined else 1)
        came_from.append(options.argmax(axis=0))
        best = options.max(axis=0) + score
    path = [int((best - _SWITCH[0]).argmax())]
    for earlier in came_from[:0:-1]:
        path.insert(0, int(earlier[path[0]]))
    for tag, run in groupby(range(len(path)), path.__getitem__):
        rows = list(run)
        if tag and any(tokens[row].text[0].isalnum() and not tokens[row].in_move for row in rows):
            confidence = float(tags[rows, tag].mean())
            yield Span(TAGS[tag], tokens[rows[0]].start, tokens[rows[-1]].end, confidence)


def _within_units(tokens: Sequence[Token]) -> set[int]:
    """The tokens that must have the same tag as the one before."""
    shapes = ["N" if is_numeral(t.text) else t.text.replace(" ", "") for t in tokens]
    joined = {n for n in range(1, len(tokens)) if tokens[n].in_place and tokens[n - 1].in_place}
    text = " ".join(shapes)
    for unit in _UNIT.finditer(text):
        first, last = text.count(" ", 0, unit.start()), text.count(" ", 0, unit.end())
        # "at 2, 3 moves ago" is no cell.
        apart = shapes[first + 1] in ",." and tokens[last].start - tokens[first].end > 1
        if not (
            apart
            and (
                shapes[first + 1] == "."
                or not tokens[last].text.isdecimal()
                or shapes[last + 1 :][:1] in (["moves"], ["steps"])
            )
        ):
            joined |= set(range(first + 1, last + 1))
    return joined
