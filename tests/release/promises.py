"""Compares today's output with a release's: all that was there must be, and more may come.

A pinned value is plain JSON, in which these stand for what is free to change:

    "<str>", "<float>", "<list>"    any value of that type
    "<any>"                         any value at all
    {"<says>": ["7.5%", "uphill"]}  any text that has these figures and words
"""

import math
import re

_TYPES = {"<str>": str, "<float>": float, "<list>": list, "<any>": object}
_GROWING = (".figures", ".checks", ".arguments")  # Lists that may gain items at their end.


def assert_kept(pinned, today):
    broken = list(_broken(pinned, today, ""))
    assert not broken, "\n".join([f"{len(broken)} differences from the release:", *broken[:20]])


def _broken(pinned, today, place):
    if isinstance(pinned, dict) and "<says>" in pinned:
        for words in pinned["<says>"]:
            if not re.search(rf"(?<![\w.-]){re.escape(words)}(?!\w|\.\d)", today):
                yield f"{place} no longer says {words!r}: {today!r}"
    elif isinstance(pinned, dict) and isinstance(today, dict):
        for key, value in pinned.items():
            if key in today:
                yield from _broken(value, today[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(pinned, list) and isinstance(today, list):
        if len(today) < len(pinned) or (len(today) > len(pinned) and not place.endswith(_GROWING)):
            yield f"{place} had {len(pinned)} items, and has {len(today)}"
        for index, pair in enumerate(zip(pinned, today, strict=False)):
            yield from _broken(*pair, f"{place}[{index}]")
    elif not _same(pinned, today):
        yield f"{place} was {pinned!r}, and is {today!r}"


def _same(pinned, today):
    if isinstance(pinned, str) and pinned in _TYPES:
        return isinstance(today, _TYPES[pinned]) and (pinned != "<str>" or today != "")
    if type(pinned) is float and type(today) in (int, float):
        return math.isclose(pinned, today, rel_tol=1e-9, abs_tol=1e-12)
    return type(pinned) is type(today) and pinned == today
