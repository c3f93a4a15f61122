"""Reads what a request supposes of the world and of the robot's behaviour."""

import re
from collections.abc import Sequence
from typing import Any, Literal, cast

from msgspec.structs import replace

from actions.language.numerals import count_in, numbers_in, share_in
from actions.language.reading.spans import Span, not_read
from actions.language.requests import (
    Becomes,
    Change,
    MovesLeft,
    Place,
    Rate,
    Request,
)

_MORE, _FEWER = (
    r"\b(?:more|extra|additional|another|longer|higher|bigger)\b",
    r"\b(?:less|fewer|lower)\b",
)
_RATES = {"explore": r"(?i)explor|random|epsilon", "slip": r"(?i)slip|skid"}
_OF_RATES = {"explore", "slip", "no_explore", "no_slip", "random", "fails"}
_FORESEEING = ("chance", "plan", "duration", "risk", "record")
_WITHOUT = r"(?i)\b(?:without|with no|with zero)(?: any| the| your)? "
_RULED_OUT: dict[Literal["explore", "slip"], re.Pattern[str]] = {
    "explore": re.compile(f"{_WITHOUT}(?:explor|random)"),
    "slip": re.compile(f"{_WITHOUT}(?:slip|skid)"),
}
NO_LIMIT = re.compile(
    r"(?i)\b(?:no|without (?:a|any|the)|(?:remove|scrap|drop|take away) the) (?:\w+ )?limit\b"
)
_CUT_BY = re.compile(
    r"(?i)\b(?:(?:cut|reduc|shorten|lower|trim|shr[iu]nk)\w* .*by|(?:los[et]|dock(?:ed)?(?: you)?"
    r"|(?:take|took) (?:away|off))) $"
)


def with_changes(request: Request, spans: Sequence[Span], text: str) -> Request:
    changes: list[Change] = []
    amounts = [span for span in spans if span.tag == "amount"]
    if len(amounts) == 2 and not {"slip", "explore"} <= {span.tag for span in spans}:
        # In "double it to 20%", the figure says it all.
        amounts = [each for each in amounts if not _factor(each.words)] or amounts
    if not amounts and any(span.tag == "random" for span in spans):
        spans = [span for span in spans if span.tag != "explore"]  # "Move at random" is no rate.
    tags = {span.tag for span in spans}
    for span in spans:
        change: Change | None = None
        if span.tag in ("no_explore", "no_slip"):
            change = Rate("explore" if span.tag == "no_explore" else "slip", share=0.0)
        elif span.tag in ("explore", "slip") or (
            span.tag == "random" and amounts and not tags & {"explore", "slip"}
        ):
            of: Any = "slip" if span.tag == "slip" else "explore"
            if any(isinstance(other, Rate) and other.of == of for other in changes):
                continue  # "if it were icy and you slipped"
            amount = min(amounts, key=lambda each: abs(each.start - span.start), default=None)
            amounts = [each for each in amounts if each != amount]
            span = amount or span
            words = span.words + " as" * text[span.end :].startswith(" as ")
            change = _rate(of, words) or (None if amount else Rate(of, times=_loose_factor(text)))
        elif span.tag == "timeout" and NO_LIMIT.search(text):
            change = MovesLeft()
        elif span.tag == "limit":
            cut = _CUT_BY.search(text[: span.start] + "by " * span.words.startswith("by "))
            change = _limit(f"{span.words} fewer" if cut else span.words)
        elif span.tag in ("hazard", "wall", "floor"):
            change = Becomes(Place(span.words), cast(Any, span.tag))
        elif span.tag == "random" and "explore" in tags:
            continue  # "half of your moves picked at random" is one rate, not two changes.
        elif span.tag in ("always", "never", "random"):
            counted = span.tag == "always" and "count" in tags  # "keep going east for five moves"
            counted = counted or (span.tag == "always" and "never" in tags)  # "Banned for always."
            request = request if counted else replace(request, manner=cast(Any, span.tag))
            continue
        else:
            continue
        if change is None:
            request = not_read(request, span)
        elif change not in changes:
            changes.append(change)
    named = [of for of, words in _RATES.items() if re.search(words, text)]
    if (
        amounts
        and not changes
        and request.kind == "chance"
        and len(named) == 1
        and (rate := _rate(named[0], amounts[0].words))
    ):
        return replace(request, changes=(rate,))  # "Were your exploration halved, ..."
    if request.kind in _FORESEEING and not (request.manner or amounts or tags & _OF_RATES):
        for of, ruled_out in _RULED_OUT.items():
            changes += [Rate(of, share=0.0)] if ruled_out.search(text) else []
    if amounts and request.kind == "follow_up" and (rate := _rate("explore", amounts[0].words)):
        return replace(request, detail="amount", changes=(*changes, rate))  # "and at 40%?"
    # A figure that the robot gave may be quoted back: "0.2% is one in 500. What if it were dry?"
    loose = amounts if request.kind == "chance" and not changes else ()
    return not_read(replace(request, changes=tuple(changes)), *loose)


def _factor(words: str) -> float | None:
    if re.search(r"half as|halve", words):
        return 0.5
    if found := re.search(r"twice|doubl|tripl", words):
        return 3.0 if found[0] == "tripl" else 2.0
    numbers = numbers_in(words)
    if len(numbers) == 1 and re.search(r"times (?:as|more|the)|\dx\b", words):
        return numbers[0]
    if numbers:
        return None
    if re.search(_FEWER, words):
        return 0.5
    return 2.0 if re.search(rf"{_MORE}|lot|often", words) else None


def _loose_factor(text: str) -> float:
    """For a rate that was given no amount: twice as often, unless the line says otherwise."""
    if re.search(r"(?i)\b(?:halv\w+|half as|less|fewer|lower\w*|reduc\w+|cut|rarer)\b", text):
        return 0.5
    return 3.0 if "tripl" in text.casefold() else 2.0


def _rate(of: Any, words: str) -> Rate | None:
    words = words.casefold()
    if not re.search(r"\b(?:in|out of) \w", words) and (times := _factor(words)) is not None:
        return Rate(of, times=times)
    share = (
        1.0
        if re.search(r"\ball\b|always|every (?:move|step|time)", words) and not numbers_in(words)
        else share_in(words)
    )
    return Rate(of, share) if share is not None and 0 <= share <= 1 else None


def _limit(words: str) -> MovesLeft | None:
    words = words.casefold()
    if re.search(
        r"\bno\b(?! more)|unlimit|infinit|endless|forever|without|as (?:many|long|much).* as"
        r"|^all the|world"
        r"|never|remov|scrap|abolish|lift|rid of|(?:take|took|do) away(?: with)? the",
        words,
    ):
        return MovesLeft()
    if (times := 0.5 if "half" in words else _factor(words)) is not None:
        return MovesLeft(times=times)
    if (count := count_in(re.sub(r"^an? (?=more|extra)|^another$", "one ", words))) is None:
        return None
    if re.search(_FEWER, words) and "than" not in words:
        return MovesLeft(-count, times=1.0)
    adds = re.search(_MORE, words) and not re.search(r"only|just|than", words)
    return MovesLeft(count, times=1.0) if adds else MovesLeft(count)
