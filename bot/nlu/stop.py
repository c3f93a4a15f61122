"""Recognises an order to stop without the classifier, so that a walking robot halts at once."""

import re

_STOP = re.compile(
    r"(?:(?:please|no|oh|ok|okay|hey|nao|robot|wait) )*"
    r"(?:(?:stop|halt|freeze) )+"
    r"(?:(?:it|that|right|there|now|walking|moving|please|nao|robot|stop) )*"
)


def is_stop(text: str) -> bool:
    """Whether `text` is plainly an order to stop, which must not wait its turn."""
    return len(text) < 80 and bool(
        _STOP.fullmatch("".join(f"{word} " for word in re.findall(r"\w+", text.casefold())))
    )
