"""After the best place, option or past move, "and the worst?", and the other way round."""

import re

from msgspec.structs import replace

from actions.language.requests import OTHER, Request

_AN_END = re.compile(
    r"(?i)\b(?:(?P<other>opposite|contrary|reverse|other (?:end|extreme))"
    r"|(?<!second )(?<!next )(?:"
    r"(?P<worst>(?:wor|riskie|dumbe|stupide|sillie|poore|weake|lowe)st|most dangerous|to avoid)"
    r"|(?:be|safe|fine|smarte|wise|clevere|stronge|highe)st))\b"
)
# With nothing else in its sentence, it is a follow-up whatever it was taken for.
_ALONE = re.compile(
    r"(?i)(?:.*[.!] )?(?:\w+,? )?(?:and|what about|how about|what'?s|which is)"
    r"(?: what'?s| which is)? the (?P<end>\w+st|most dangerous)(?: one)?\W*"
)


def at_the_other_end(request: Request, focus: Request | None) -> Request:
    if not (focus and (focus.kind in ("places", "options") or focus.detail in ("best", "worst"))):
        return request
    alone = _ALONE.fullmatch(request.words) if focus.kind != "review" else None
    follows = request.kind == "follow_up" and request.moves in ((), (OTHER,))
    if not (alone or (follows and set(request.arguments()) <= {"moves"})):
        return request
    end = _AN_END.search(alone["end"] if alone else request.words)
    if not end or (end["other"] and focus.detail == "ranking"):
        return request
    worst = focus.detail != "worst" if end["other"] else bool(end["worst"])
    best = "best" if focus.kind == "review" else None
    when = None if focus.kind == "review" else focus.when
    return replace(focus, detail="worst" if worst else best, when=when, words=request.words)
