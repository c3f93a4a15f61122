"""What the tense of a question's own sentence says about when it is set."""

import re

_DONE = r"did|didn'?t|why'?d|went|took|could(?:'ve| have)"
_OF_A_DEED = re.compile(rf"(?i)\b(?:{_DONE})\b")
_OF_THE_PAST = re.compile(
    rf"(?i)\b(?:{_DONE}|was|wasn'?t|were|gone|had|have|'ve|chose|meant|\w{{2,}}[^e]ed)\b"
)
_ONLY_INSTEAD = re.compile(
    r"(?i)(?!.*(?:\bhad\b|(?:would|could)\b.*\bhave\b|'d\b|'ve\b)).*\binstead\b.*"
)


def is_past(words: str) -> bool:
    return bool(_OF_THE_PAST.search(words))


def tells_of_a_deed(words: str) -> bool:
    """Narrower than the past tense, which a supposition has too: "if the hall were blocked"."""
    return bool(_OF_A_DEED.search(words))


def is_past_only_by_instead(words: str) -> bool:
    """ "What if you go east instead?" may be instead of a move that is still to be made."""
    return bool(_ONLY_INSTEAD.fullmatch(words))
