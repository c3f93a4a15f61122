"""From Rasa's parse of a line to its requests. A span that cannot be read is kept as `unknown`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

from msgspec.structs import replace

from actions.language.numerals import numbers_in
from actions.language.reading.changes import with_changes
from actions.language.reading.events import with_event
from actions.language.reading.figures import with_figures
from actions.language.reading.moves import with_moves
from actions.language.reading.numbers import with_loose_numbers
from actions.language.reading.others import with_others
from actions.language.reading.retagging import retagged
from actions.language.reading.spans import SUPPOSED, Span
from actions.language.requests import (
    ORDERS,
    Earlier,
    Kind,
    Request,
)
from actions.question import Preferences

# By intent, or by intent and detail. Any other intent has the name of its kind.
_KINDS: Mapping[str, tuple[Kind, str | None]] = {
    "what_if": ("chance", None),
    "chance/options": ("options", None),
    "chance/worst_option": ("options", "worst"),
    "chance/ranking": ("options", "ranking"),
    "chance/outcomes": ("outcomes", None),
    "chance/choice": ("choice", None),
    "chance/value": ("value", None),
    "optimal/safer": ("safer", None),
    "optimal/route": ("safer", None),
    "optimal/differ": ("differences", None),
    "risk/likeliest": ("culprits", None),
    "plan/dwell": ("dwelling", None),
    **{f"plan/{about}": ("itinerary", about) for about in ("near", "places", "other")},
    "duration/spare": ("slack", None),
    "confidence/differ": ("quoted", None),
    "confidence/included": ("counted_in", None),
    "history/tie": ("tie", None),
    "chance/worst_case": ("worst_case", None),
    "plan/critical": ("critical", None),
    "confidence/samples": ("tries", None),
    "abilities/use": ("use", None),
    "abilities/limits": ("aside", "limits"),
    "abilities/pick": ("aside", "pick"),
    "when/map": ("policy_map", None),
    "locate/brink": ("dangers", "brink"),
    "locate/walls": ("layout", "where_walls"),
    "where/progress": ("progress", None),
    "where/stuck": ("progress", "stuck"),
    "locate/dangers": ("dangers", None),
    "locate/nearest": ("dangers", "nearest"),
    **{f"goal/{about}": ("layout", about) for about in ("layout", "limit", "start", "walls")},
    **{f"duration/{about}": ("lengths", about) for about in ("needed", "spread", "failing")},
    **{f"out_of_scope/{about}": ("training", about) for about in ("untold", "form", "transfer")},
    "abilities/here": ("exits", None),
    "history/own": ("own_choice", None),
    "duration/why": ("detour", None),
    "confidence/estimators": ("training", "estimators"),
    "confidence/values": ("training", "values"),
    "out_of_scope/method": ("training", "method"),
    "out_of_scope/learning": ("training", "learning"),
    "duration/shortest": ("shortest", None),
    "duration/average": ("record", "moves"),
    "out_of_scope/settings": ("training", "settings"),
    "why/outcome": ("outcome", None),
    "why_ended": ("ending", None),
    "when": ("habit", None),
    "goal/whereabouts": ("whereabouts", None),
    "confidence": ("source", None),
    "more/repeat": ("repeat", None),
    "more/simpler": ("simpler", None),
    "out_of_scope/training": ("training", None),
    "affirm": ("yes", None),
    "choose": ("yes", None),
    "deny": ("no", None),
    "greet": ("aside", "greeting"),
    "thanks": ("aside", "thanks"),
    "goodbye": ("aside", "goodbye"),
    "switch": ("aside", "switch"),
    "out_of_scope": ("aside", None),
    **{kind: (kind, None) for kind in get_args(Kind)},
}
# They take no arguments, so whatever else their words name is beside the point.
_PLAIN = (
    "aside", "define", "yes", "no", "repeat", "simpler", "layout", "progress", "quoted",
    "counted_in", "tie", "policy_map",
)  # fmt: skip
_PLAIN_LABELS = (
    "out_of_scope/untold", "out_of_scope/form", "out_of_scope/transfer", "exploring/off",
    "review/steady", "review/near", "review/reward", "record/ever", "locate/brink", "step/fail",
    "review/odds", "review/failed", "review/places", "slipping/off",
)  # fmt: skip
# A move that these name only describes a way: "why not walk straight there?", "round the left?"
_OF_WAYS = ("detour", "itinerary")
_VERY_LIKELY = 0.6
_SETTINGS = {
    "style": ("technical", "human"),
    "audience": ("expert", "lay"),
    "estimator": ("memory", "learning", "introspection", "verified"),
    "reasons": ("goal", "state", "mixed"),
}
# A question that names its own measure is answered in it, and the setting stays as it is.
_Q_VALUES = re.compile(r"(?i)\bq[ -]?val")
_ESTIMATOR = re.compile(r"(?i)\b(memory|introspection|learning(?=[ -](?:based|estimat)))")
_CARRYING_ON = re.compile(
    r"(?i)\b(?:carr\w+ on|(?:go|goes|going|went) (?:on|ahead)|continu\w+|ke[ep]+t? (?:on"
    r"|going|moving)"
    r"|as (?:you|planned|usual)|own|next|plan|again)\b"
)
_OF_THE_ROBOT = re.compile(r"(?i)(?:that )?(?:you|u|we|i|it|the robot|things|everything|all)\b")
_OF_THE_GROUND = re.compile(r"(?i)(?:the|that|those|there) \w+.*\b(?:was|were|wasn|weren|no)\b")
_WITH_A_THING = re.compile(
    r"(?i)\bwith an? (?!.*\b(?:luck|number|percent\w*|figure|probability|chance|guess|yes|win))"
    r"[a-z ]+[?.! ]*$"
)
_PROVISO = re.compile(r"(?i)\b(?:only if|provided that|on condition that) [^,.?!]+")
_SOMETIME = re.compile(r"(?i)\b(?:at (?:some|any) (?:point|stage|time)|sometime|along the way)\b")
# A number is seldom small talk in these kinds, unless it is a percentage or is set aside.
_EXACTING = ("chance", "compare", "command", "step", "plan")
# A remark before the question may quote a figure: "Only 2 moves! What if ...", "97, not bad. ...".
_ECHO = re.compile(
    r"(?:(?:[\w.,%]+ ){0,3}[\w%]+[!?]+ "
    r"|(?:(?!\d (?:more )?(?:move|step)|\b(?:[Ss]ay|[Ss]uppose|[Ii]magine|[Ii]f)\b).)*[.!?] )"
    r"(?=\w+,? \w+,? \w)"
)
_BEFORE_AN_ORDER = re.compile(
    r"(?i).*\b(?:is|was|said|told)\b.*[,.!?] (?=(?:so |just )?(?:go|take|move|finish|carry)\b)"
)
_LOOSE_NUMBER = re.compile(
    r"(?<!instead of )(?<!than )(?<!not )(?<![\w.,])(?!100 (?:times|tries|runs|goes))"
    r"\d+(?:,\d+)?(?![\w.,]*\d| ?%| ?per|\w|[.)] [a-z]|(?: moves)? (?:down |up )?to \d+(?!,\d))"
)


def requests_from(parse_data: Mapping[str, Any]) -> tuple[Request, ...]:
    """Needs only `intent` and `entities`, which is all that Rasa gives for `/why` or in a story."""
    return tuple(map(_request, parse_data.get("clauses") or [parse_data]))


def _request(parsed: Mapping[str, Any]) -> Request:
    intent, detail = (parsed.get("intent") or {}).get("name") or "", parsed.get("detail")
    if (label := f"{intent}/{detail}") in _KINDS:
        kind, detail = _KINDS[label]
    else:
        kind, usual = _KINDS.get(intent, ("aside", "unclear"))
        detail = detail or usual
    request = Request(
        "define" if parsed.get("term") else kind,
        detail,
        concern=parsed.get("concern"),
        term=parsed.get("term"),
        words=parsed.get("words", ""),
        alternatives=tuple(map(_request, parsed.get("alternatives") or ())),
        one_is_meant=_one_is_meant(parsed),
    )
    if kind == "style":
        chosen: dict[str, Any] = {name: detail for name, all in _SETTINGS.items() if detail in all}
        return replace(request, detail=None, preferences=Preferences(**chosen))
    if request.kind in _PLAIN or label in _PLAIN_LABELS:
        return request
    offset = parsed.get("offset", 0)
    spans = [
        Span(
            e["entity"],
            e["value"],
            e.get("start", 0) - offset,
            e.get("end", 0) - offset,
            e.get("known", True),
            e.get("confidence_entity", 1.0),
        )
        for e in parsed.get("entities") or ()
        if not (kind in _OF_WAYS and e["entity"] in ("action", "foil", "then", "same", "other"))
    ]
    text = parsed.get("words", "")
    spans = with_loose_numbers(request.kind, retagged(request.kind, spans, text), text)
    request, spans = with_figures(request, spans, text)
    for read in (with_moves, with_changes, with_event, with_others):
        request = read(request, spans, text)
    if request.kind in ("chance", "options", "compare", "why", "why_not") and _Q_VALUES.search(
        text
    ):
        request = replace(request, preferences=Preferences(style="technical"))
    elif request.kind in ("chance", "options", "compare") and (named := _ESTIMATOR.search(text)):
        request = replace(
            request, preferences=Preferences(estimator=cast(Any, named[1].casefold()))
        )
    if request.lacking and len(request.lacking) == 1 and not request.moves:  # A stray key.
        return Request("aside", "unclear")
    request = replace(request, unknown=request.unknown + _left_over(intent, request, spans, text))
    supposes = kind in ("chance", "compare", "options", "follow_up", "would_change", "plan")
    if supposes and parsed.get("past") and request.when is None:
        return replace(request, when=Earlier())
    return request


def _one_is_meant(parsed: Mapping[str, Any]) -> bool:
    others = (parsed.get("alternatives") or [])[:1]
    chances = [(each.get("intent") or {}).get("confidence", 0) for each in (parsed, *others)]
    return bool(others) and sum(chances) >= _VERY_LIKELY


def _left_over(intent: str, request: Request, spans: Sequence[Span], text: str) -> tuple[str, ...]:
    """Words that must be part of the question, although the network gave them no tag."""
    if request.unknown or request.lacking:
        return ()
    if request.kind in ORDERS and (proviso := _PROVISO.search(text)):
        return (proviso[0],)
    if intent in ("what_if", "follow_up") and text and not (request.to or any(request.arguments())):
        supposed = SUPPOSED.search(text)
        of_another = supposed and not _OF_THE_ROBOT.match(supposed[1])
        as_it_is = _CARRYING_ON.search(text) and not (of_another or numbers_in(text))
        return () if as_it_is else (supposed[1] if supposed else text,)
    condition = SUPPOSED.search(text) if request.kind in ("shortest", "duration") else None
    if condition and _OF_THE_GROUND.match(condition[1]) and not spans:
        return (condition[1],)
    sometime = _SOMETIME.search(text) if request.kind == "chance" and not request.event else None
    if sometime and request.moves and not (request.manner or SUPPOSED.search(text)):
        return (sometime[0],)  # The chance of ever making a move is not that move's chance.
    equipped = _WITH_A_THING.search(text) if request.kind in ("chance", "plan") else None
    if equipped and all(span.end <= equipped.start() for span in spans):
        return (equipped[0].strip("?.! "),)
    echo = (request.kind in ORDERS and _BEFORE_AN_ORDER.match(text)) or _ECHO.match(text)
    numbers = _LOOSE_NUMBER.finditer(text, echo.end() if echo else 0)
    if request.kind not in _EXACTING or request.runs:
        return ()
    return tuple(n[0] for n in numbers if not any(s.start <= n.start() < s.end for s in spans))
