"""Gives a tag to a number that the network left with none, where the words around it settle it."""

import re
from collections.abc import Sequence

from actions.language.numerals import is_numeral
from actions.language.reading.spans import Span

_MOVES = r"(?:moves?|steps?|turns?|goes)"
# A tag, and the words before and after a number that has it.
_FRAMES = (
    ("limit", "", rf" (?:more )?{_MOVES} (?:left|remaining|to go)\b"),
    ("limit", r"\b(?:with|have|had|got)(?: just| only)? ", r" (?:left|remaining|to go)(?:[,?]|$)"),
    ("exactly", r"\b(?:exactly|precisely) ", ""),
    ("within", r"\b(?:in|within|inside)(?: just| only)? ", rf"(?: {_MOVES}\b|[,?]| ?$)"),
)
_INSTEAD = re.compile(rf"(?i)(\w+?)(?: {_MOVES})?,? (?:instead of|rather than|not) (?:just )?$")
_IS_IT_EXACTLY = re.compile(
    r"(?i)\b(?:probability|chances?|rate|odds)(?: of \w+)?(?: should| must)?(?: be| is)? exactly"
)
_A_RATE = re.compile(r"(?<![\d.])0\.\d+\b")
_FORESEEING = ("chance", "compare", "options")


def with_loose_numbers(kind: str, spans: Sequence[Span], text: str) -> list[Span]:
    spans = tuple(dict.fromkeys(_the_one_meant(span, spans, text) for span in spans))
    found = list(spans)
    last_sentence = max((m.end() for m in re.finditer(r"[.!] (?=\w)", text)), default=0)
    for word in re.finditer(r"(?<![\w.,])\w+(?![.,]?\d| ?%)\b", text):
        start, end = word.span()
        if not is_numeral(word[0].casefold()) or any(s.start <= start < s.end for s in spans):
            continue
        tag = None
        if kind == "command" and word[0].isdecimal():
            moves = (s for s in spans if s.tag in ("action", "then"))
            tag = "count" if any(start - 1 == s.end or end + 1 == s.start for s in moves) else None
        elif kind == "step" and start >= last_sentence and all(s.tag != "count" for s in found):
            tag = "count" if re.match(r"(?i) (?:more )?(?:moves|steps)\b", text[end:]) else None
        elif kind in _FORESEEING and start >= last_sentence:
            fitting = (
                name
                for name, before, after in _FRAMES
                if re.search(f"(?i){before}$", text[:start])
                and re.match(f"(?i){after}", text[end:])
            )
            tag = next(fitting, None)
        if tag and (tag == "count" or all(span.tag != tag for span in spans)):
            found.append(Span(tag, word[0], start, end, True))
    tags = {span.tag for span in spans}
    rates = list(_A_RATE.finditer(text, last_sentence)) if tags & {"explore", "slip"} else []
    untagged = [r for r in rates if not any(s.start <= r.start() < s.end for s in spans)]
    if len(rates) == 1 and untagged and "amount" not in tags:  # "A higher epsilon, say 0.3."
        found.append(Span("amount", rates[0][0], *rates[0].span(), True))
    found = [s._replace(tag="figure") if _is_a_probability(s, text) else s for s in found]
    return sorted(found, key=lambda span: span.start)


def _is_a_probability(span: Span, text: str) -> bool:
    """The number in "is your probability of success exactly 1?" counts no moves."""
    ends = re.fullmatch(r"\W*", text[span.end :])
    return bool(span.tag == "exactly" and ends and _IS_IT_EXACTLY.search(text[: span.start + 8]))


def _the_one_meant(span: Span, spans: Sequence[Span], text: str) -> Span:
    """The tag of "ten moves instead of four" belongs to the ten."""
    meant = _INSTEAD.search(text[: span.start]) if span.tag in ("limit", "within") else None
    if not (meant and is_numeral(meant[1].casefold())):
        return span
    start, end = meant.span(1)
    tagged = (each for each in spans if each.start <= start < each.end)
    return next(tagged, span._replace(words=meant[1], start=start, end=end))
