"""Dialogue cases: a few lines of set-up, one line under test, and what its reply must hold."""

import json
from dataclasses import dataclass
from pathlib import Path

from tests.support import ROOT

DIALOGUES = ROOT / "benchmarks" / "dialogues"
SEED = 4  # The set-ups were written for it.


@dataclass(frozen=True)
class Case:
    id: str
    family: str
    scenario: str  # A shipped name, or a file beside the cases.
    start: str | None
    setup: list[str]
    ask: str
    chances: list[float] | None  # Each must be stated, within 0.002. None: none may be.
    words: list[list[str]]  # The text must hold one word of each group,
    not_words: list[str]  # and none of these.
    state: str | None = None  # Where the robot must be afterwards.

    def is_met_by(self, reply):
        text, stated = reply.text.lower(), reply.chances.values()
        missing = [c for c in self.chances or () if all(abs(c - each) > 0.002 for each in stated)]
        return (
            not missing
            and not (self.chances is None and stated)
            and self.state in (None, reply.episode.state)
            and all(any(word.lower() in text for word in group) for group in self.words)
            and not any(word.lower() in text for word in self.not_words)
        )


def cases_in(path: Path):
    for line in path.read_text(encoding="utf-8").splitlines():
        fields = json.loads(line)
        beside = path.with_name(fields["scenario"])
        yield Case(**fields | ({"scenario": str(beside)} if beside.is_file() else {}))


async def play(case, assistant):
    """The reply, and "right", "missed" (it kept still and said so) or "wrong"."""
    before = await assistant.look(case.id)
    for line in case.setup:
        before = await assistant.say(case.id, line)
    reply = await assistant.say(case.id, case.ask)
    if case.is_met_by(reply):
        return reply, "right"
    admitted = reply.status != "answered" and reply.episode == before.episode
    return reply, "missed" if admitted else "wrong"
