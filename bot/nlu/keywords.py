"""Finds a question's topic, and any term it asks to have defined. Neither sets its intent."""

import re
from collections.abc import Mapping, Sequence

from bot.nlu.words import spaced, split, word_list

_TERMS = {  # The narrowest first: "what is the learning-based probability?"
    "sarsa": r"sarsa",
    "q_learning": r"q[ -]?learning",
    "discount": r"discount\w*|gamma",
    "learning_rate": r"learning[ -]rate|alpha|step size",
    "temperature": r"temperature|soft ?max",
    "reinforcement": r"re-?[ie]nf\w+|rl|machine learning|trial and error",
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
    "average": r"average|whole number|decimals?|fractions?|\d\.\d(?!\d| ?%| ?per)"
    r"|(?:half|point \w+)(?: of)?(?: an?)? (?:move|step)s?",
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
_LOW = r"lowest|least|min|minim\w+|argmin|arg min|smallest|slimmest|rarely|rarest|seldom"
_LOW += r"|most (?:small|low)"
_HIGH = r"(?:high|great|bigg|larg)est|most(?! rarely| seldom| small| low)|max|maxim\w+|arg ?max"
_GOOD = r"(?<!failure )(?<!fail )(?<!loss )"
_GOOD += r"\b(?:succe\w+|win\w*|safe\w*|odds|chances?|probab\w+|likely)\b"
_GOOD += r"(?! to (?:fa|lo|d))(?! of (?:fa|lo|d))"
_WORST = r"worst|riskiest|deadliest|hardest|toughest|lousiest|poorest|weakest|scariest|unsafe"
_BEST = r"safest|easiest|smartest|wisest|strongest"
_CONCERNS = {
    "why": {"slip": _SLIP},
    "history": {"slip": _SLIP, "cause": _CAUSE, "failure": _FAILURE},
    "why_ended": {"failure": _FAILURE},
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

_PAST_SUPPOSITION = re.compile(
    r"\b(?:had (?:you|u|it)|(?:you|u|it) had(?:n'?t)?(?: \w+)? (?:\w+ed|gone|went|been|taken"
    r"|chosen|stood|kept|let|put|done|made|not)|(?:would|could|might)(?:'?ve|a)"
    r"|(?:would|could|might) (?:\w+ ){0,2}have (?:\w+ed|hurt|cost|been|gone|made|fallen|won"
    r"|lost|got|had|given|done)"
    r"|(?:you'?d|i'd|we'd) (?:\w+ed|gone|taken|chosen|stood|stuck|kept|told|have \w+(?:en|ed))"
    r"|instead(?! of)|were (?:you?r|ur|the) (?:chances|odds)"
    r"|(?:when|while) (?:you|u) (?:were|was|stood)(?! to)|at the time"
    r"|was your (?:chance|probability))\b"
)
_BARE_WHY = frozenset(
    word_list("why y how come is that that's why's so but and ok okay oh though tho then exactly")
)


def is_bare_why(text: str) -> bool:
    """Whether a "why" names nothing, and so may ask about the last answer, not the last move."""
    return all(word.text in _BARE_WHY for word in split(text) if word.text[0].isalnum())


def is_past_supposition(text: str) -> bool:
    """Whether its tense puts it in the past: "what if you had gone east?"."""
    return bool(_PAST_SUPPOSITION.search(spaced(text)))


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


def is_for_both_ends(text: str) -> bool:
    """ "Which is the highest, and which the lowest?"."""
    good, bad = f"highest|best|{_BEST}", f"lowest|{_WORST}"
    pairs = (rf"\b(?:{a})\b[^.?]*\band\b[^.?]*\b(?:{b})\b" for a, b in ((good, bad), (bad, good)))
    return any(re.search(pair, spaced(text)) for pair in pairs)


def is_for_the_worst(text: str) -> bool | None:
    """Whether a superlative asks for the worst, where the words settle it. An encoder hardly tells
    "lowest" from "highest", and "the lowest risk" is the best."""
    words = re.sub(r"(?:left|right|top|bottom) ?most|(?:highest|lowest) row", "", spaced(text))
    worst, best = (re.search(rf"\b(?:{pattern})\b", words) for pattern in (_WORST, _BEST))
    if bool(worst) != bool(best) and not re.search(r"\b(?:not|least|from \w+ to)\b", words):
        return bool(worst)
    # Only the superlative's own clause counts: "which gives you the most grief, chance wise?"
    own = (part for part in words.split(",") if re.search(rf"\b(?:{_LOW}|{_HIGH})\b", part))
    words = ",".join(own)
    low, high = (re.search(rf"\b(?:{pattern})\b", words) for pattern in (_LOW, _HIGH))
    bad = re.search(rf"\b(?:{_FAILURE}|hazard\w*|peril\w*|trouble|difficult)", words)
    good = re.search(_GOOD, words)
    return None if bool(low) == bool(high) or bool(bad) == bool(good) else bool(low) != bool(bad)
