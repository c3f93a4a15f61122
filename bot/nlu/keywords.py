"""Finds a question's topic, and any term it asks to have defined. Neither sets its intent."""

import re
from collections.abc import Mapping, Sequence

from bot.nlu.words import split, word_list

_TERMS = {  # The narrowest first: "what is the learning-based probability?"
    "reinforcement": r"re-?[ie]nf\w+|rl|sarsa|q[ -]?learning|machine learning|trial and error",
    "introspection": r"introspect\w*",
    "memory": r"memory",
    "verified": r"verified",
    "learning": r"learn(?:ing|ed)",
    "estimator": r"estimat\w+",
    "q_value": r"(?:q|cue|queue)[ -]?(?:val\w*|numbers?|scores?)|q",
    "exploring": r"explor\w+|epsilon|random\w*",
    "slip": r"slip\w*",
    "reward": r"rewards?|penalt\w+",
    "policy": r"polic(?:y|ies)",
    "coordinates": r"co-?ord\w*|\d+ ?(?:,|comma) ?\d+|comma|(?:two|pair of) numbers",
    "probability": r"probab\w+|chances?|per ?cent\w*|odds|\d+ ?%|numbers?|figures?",
    "episode": r"episodes?|runs?",
    "state": r"states?",
}
_SLIP = r"sli(?:p|pp?ed|pping|de?)|stumbled?|trip(?:ped)?|skid\w*"
_CAUSE = (
    r"random\w*|purpose|deliberate\w*|intention\w*|accident\w*|luck\w*|fluke|guess\w*|explor\w+"
    r"|own (?:choice|idea|decision)|mean(?:t)? to|told|coin|mistakes?"
)
_FAILURE = (
    r"fall\w*|fell|fail\w*|los(?:e|t|ing)|die[ds]?|dying|drown\w*|crash\w*|risk\w*|danger\w*"
    r"|mess(?:ed)? (?:it )?up|(?:go|goes|going|went) wrong"
)
_CONCERNS = {
    "why": {"slip": _SLIP},
    "why_not": {"other_side": r"(?:other|opposite) (?:side|way|door|direction|table|turn)"},
    "history": {"slip": _SLIP, "cause": _CAUSE, "failure": _FAILURE},
    "why_ended": {"failure": _FAILURE},
    "what_if": {"failure": _FAILURE},
}
_PLAIN = frozenset(
    word_list(
        "did have has was were is you u ya he it robot your ever just really actually already yet "
        "so ok okay hey wait sorry please right go gone went going move moved moving turn turned "
        "head headed walk walked step stepped take took taken try tried to the a an at all any "
        "point there then now that last time moves steps ago on "
        "before earlier anything something one object"
    )
)


def is_plain(text: str, moves: Sequence[tuple[int, int]]) -> bool:
    """Whether it asks only if a move was made. "Did you go south into the sea?" asks more."""
    others = (w for w in split(text) if not any(start <= w.start < end for start, end in moves))
    return all(word.text in _PLAIN for word in others if word.text[0].isalnum())


def term_in(text: str) -> str | None:
    return _first(_TERMS, text)


def concern_in(text: str, intent: str) -> str | None:
    return _first(_CONCERNS.get(intent, {}), text)


def _first(patterns: Mapping[str, str], text: str) -> str | None:
    for name, pattern in patterns.items():
        if re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE):
            return name
    return None
