"""Written replies, worded for the ear."""

import re
import unicodedata

_SIGNS = {
    "≈": "about",
    "~": "about",
    "±": "plus or minus",
    "=": "equals",
    "<": "under",
    ">": "over",
}
_LOOKALIKES = str.maketrans("\u2212\u2018\u2019", "-''")

_REWRITES = (
    (r"(?<=\d)[eE]\+?(-?)0*(\d+)\b", r" times ten to the \1\2"),
    (r"(?<=[\d%])\u2013(?=\d)", " to "),
    (r" ?%", " percent "),
    # "3,1" is a cell, which a voice would read as a decimal. "10,000" is a number.
    (r"(?<=\d),(?=-?\d)(?!\d{3}\b)", ", "),
    (r"(?<![\w-])-(?=\.?\d)", "minus "),
    (r"(?<![\w+])\+(?=\.?\d)", "plus "),
    (r"\bQ-(?=\w)", "Q "),
    (r"[()\u2013\u2014]", ", "),
)
_TIDYING = (
    (r" +([,.;:?!])(?!\d)", r"\1"),
    (r",+(?=[,.;:?!])", ""),
    (r"(?<=[.;:?!]),", ""),
    (r"^[, ]+|[, ]+$", ""),
)


def for_the_ear(text: str) -> str:
    """`text` as it should be said: "65.6 percent", "minus 0.4", and no markup."""
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    text = re.sub(r"([≈~±=<>]) ?(?=-?\d)", lambda sign: f" {_SIGNS[sign[1]]} ", text)
    for pattern, spoken in _REWRITES:
        text = re.sub(pattern, spoken, text)
    text = without_markup(text)
    for pattern, spoken in _TIDYING:
        text = re.sub(pattern, spoken, text)
    return text


def without_markup(text: str) -> str:
    r"""Only letters, digits and a sentence's punctuation.

    Every engine has commands of its own: \vol=0\, ^pCall(...) and $name on NAOqi, [[...]] and
    control characters in espeak-ng and on macOS, XML on Windows. Keeping what is known to be safe
    covers them all.
    """
    kept = (
        char if char in ",.;:?!'-" or unicodedata.category(char)[0] in "LMN" else " "
        for char in text
    )
    return " ".join("".join(kept).split())
