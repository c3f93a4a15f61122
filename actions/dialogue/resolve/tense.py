"""What the tense of a question's own sentence says about when it is set."""

import re

_OF_THE_PAST = re.compile(
    r"(?i)\b(?:did|didn'?t|why'?d|was|wasn'?t|were|went|gone|had|have|'ve|took|chose|meant"
    r"|\w{2,}[^e]ed)\b"
)
_ONLY_INSTEAD = re.compile(
    r"(?i)(?!.*(?:\bhad\b|(?:would|could)\b.*\bhave\b|'d\b|'ve\b)).*\binstead\b.*"
)


def is_past(words: str) -> bool:
    return bool(_OF_THE_PAST.search(words))


def is_past_only_by_instead(words: str) -> bool:
    """ "What if you go east instead?" may be instead of a move that is still to be made."""
    return bool(_ONLY_INSTEAD.fullmatch(words))
