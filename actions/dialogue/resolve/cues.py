"""Words that outright name another kind of question than the one that a bare line was read as."""

import re
from typing import NamedTuple

from actions.language.requests import Kind, Request


class Cue(NamedTuple):
    """A request with no arguments that was read as one of `mistaken` is `meant`, by these words."""

    mistaken: str  # Kinds, each perhaps with its detail.
    words: str
    meant: str
    example: str


CUES = (
    Cue("chance", r"(?:compared (?:to|with)|than|versus) before", "review/effect",
        "what is it now, compared to before?"),
    Cue("review/summary", r"step by step|move by move|recap (?:your|the) (?:journey|route|way)",
        "review/path", "sum it up step by step"),
    Cue("review/effect", r"random (?:moves|ones|steps)", "review/randoms",
        "did those random moves hurt?"),
    Cue("review/effect", r"(?:that|the|my) detour", "review/orders", "did that detour hurt?"),
    Cue("review/shortest", r"why (?:was|is) your (?:plan|route|way)", "detour",
        "why was your plan longer?"),
    Cue("plan", r"(?:which|what) (?:rooms?|squares?|cells?)", "itinerary/places",
        "which room is next?"),
    Cue("record review/reward", r"wins and losses|since I sat|(?:games|runs) (?:have )?we",
        "aside/earlier_run", "what is the score in wins and losses?"),
    Cue("why_not", r"what(?:\W?s| is) (?:stopping|blocking) you", "exits",
        "what's stopping you going further?"),
    Cue("risk", r"any way to fall|anything dangerous (?:in|here)", "dangers/nearest",
        "is there any way to fall from here?"),
    Cue("aside/earlier_run", r"previous (?:one|square|position|room|cell)", "review/effect",
        "is this room safer than the previous one?"),
    Cue("culprits", r"failure mode|kind of failure", "shortfall",
        "which failure mode is the commonest?"),
    Cue("training/learning", r"more (?:practice|training)", "training/untold",
        "would you do better with more practice?"),
    Cue("training/learning", r"lesson|(?:pupils|students|kids|class) (?:learn|take)", "training",
        "what lesson could my class take from you?"),
)  # fmt: skip


def by_its_cue(request: Request) -> Request:
    names = {request.kind, f"{request.kind}/{request.detail}"}
    for cue in CUES if not (request.to or any(request.arguments())) else ():
        if names & {*cue.mistaken.split()} and re.search(
            rf"(?i)\b(?:{cue.words})\b", request.words
        ):
            kind: Kind
            kind, _, detail = cue.meant.partition("/")  # type: ignore[assignment]
            return Request(kind, detail or None, words=request.words)
    return request
