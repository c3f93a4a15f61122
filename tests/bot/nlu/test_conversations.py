"""Whole conversations, through the trained Rasa model."""

import asyncio
from collections import Counter

import pytest

from tests.dialogues import DIALOGUES, SEED, cases_in, play


def test_the_development_cases_stay_above_their_floor(assistant_for):
    async def verdicts():
        for case in cases_in(DIALOGUES / "dev.jsonl"):
            yield (await play(case, assistant_for(case.scenario, seed=SEED, start=case.start)))[1]

    async def tally():
        return Counter([verdict async for verdict in verdicts()])

    counts = asyncio.run(tally())
    assert counts["right"] >= 0.85 * counts.total()
    assert counts["wrong"] <= 0.06 * counts.total()


@pytest.mark.parametrize(
    ("scenario", "start"), [("island", "1,2"), ("navigation", None), ("arm", None)]
)
def test_every_suggestion_is_answered(assistant_for, scenario, start):
    async def wander(seed):
        assistant = assistant_for(scenario, seed=seed, start=start)
        reply = await assistant.look("visitor")
        for turn in range(16):
            said = reply.suggestions[(seed + turn * turn // 3) % len(reply.suggestions)]
            reply = await assistant.say("visitor", said)
            assert reply.status == "answered", (said, reply.text)

    for seed in range(4):
        asyncio.run(wander(seed))
