"""Removes control characters, by which a user's text could command a terminal."""

import re

_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str, keep: str = "") -> str:
    """`text` with a space for each unprintable character, except those in `keep`."""
    return "".join(c if c.isprintable() or c in keep else " " for c in text)


def without_codes(output: str) -> str:
    """A program's output without its colour codes and control characters. Lines are kept."""
    return _CODES.sub("", output)
