"""Reads an answer as a listener does: which number does the text give to which move or ending?"""

import re

from actions.wording.phrases import Phrases

_PERCENT = r"(?:(under|over|less than an?|more than an?|about(?: an?)?) )?(\d+(?:\.\d)?)%"
_NUMBER = re.compile(rf"{_PERCENT}|(?<![\w.,])(-?\d+(?:\.\d+)?)(?![\w%]|[.,]\d)")
_MOVE = r"<([^>]+)>"
# A Q-value follows its name, or an earlier Q-value in the same list.
_BEFORE_Q = re.compile(
    r"Q-value(?: of|,| is| was)? $|Q-value, \S+ and $|Q-value (?:is|was) [^;]*>(?:,|,? and) $"
)
_BRACKET = r"(?: \(q-value \S+\)|\))?"


def said_of(reply, words):
    """The text's percentages as (name, hedge, digits), and its Q-values as (name, digits).

    The names are the keys of `chances`. A percentage that is said of nothing known has None.
    """
    text = reply.text
    for figure in sorted(reply.figures, key=lambda figure: -len(figure.actions)):
        if figure.actions:
            doing = re.escape(Phrases(words, reply.settings).doing(figure))
            text = re.sub(doing, f"<{figure.name}>", text, flags=re.IGNORECASE)
    percentages, q_values = [], []
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        names = _named_after(after.lower(), words) or _named_before(before.lower(), after, reply)
        if number[2]:
            percentages += [(name, number[1] or "", number[2]) for name in names or [None]]
        elif _BEFORE_Q.search(before):
            q_values += [(name, number[3]) for name in names or [None]]
    return percentages, q_values


def _named_after(text, words):
    """As in "5% for moving east", "5% by memory" and "5% that I walk off the island"."""
    if found := re.match(rf"{_BRACKET} (?:for {_MOVE}|(?:by|when) (\w+))", text):
        return [found[1] or found[2]]
    if re.match(rf" probability that i {re.escape(words.failure.do)} there and then", text):
        return ["event"]
    endings = {"failure": words.failure.do, "timeout": "run out of moves"}
    for name, do in endings.items():
        if re.match(rf"(?: probability)? that i {re.escape(do)}", text):
            return [name]
    if text.startswith(" of my moves"):
        return ["explore" if text.startswith(" of my moves at random") else "slip"]
    return []


def _named_before(text, after, reply):
    """The subject of the last clause, as in "moving east has", "it has" and "my main risk is"."""
    first, second = (*(figure.name for figure in reply.figures), None, None)[:2]
    text = re.split(r"\. |; ", text)[-1]
    if text.endswith("the likeliest way, at "):
        return ["hazard"]
    if "my main risk is" in text:
        return ["timeout" if "running out of moves" in text else "failure"]
    subjects = list(re.finditer(rf"(?:{_MOVE} and )?{_MOVE},? ha(?:s|ve) |\bit has ", text))
    if not subjects:
        return [first] if first else []
    subject = subjects[-1]
    if subject[1]:  # Two moves have one figure between them, or one each, in their order.
        if " and " in text[subject.end() :].partition(", ")[2]:
            return [subject[2]]
        one_each = re.match(rf"{_BRACKET} and ", after.lower())
        return [subject[1]] if one_each else [subject[1], subject[2]]
    if subject[2]:
        return [subject[2]]
    skipped = re.search(r"i did not [^:]* because (?:i estimate that )?$", text[: subject.start()])
    return [second if skipped else first]
