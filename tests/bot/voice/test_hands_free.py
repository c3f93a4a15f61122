"""Listening through the virtual Nao's microphone, with real Whisper and Rasa."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from actions.language import vocabulary_of
from bot.voice.ears import Ears, interrupts, load_recogniser
from bot.voice.embodiment import embodied
from bot.voice.hands_free import HandsFree, Line
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.scenarios.loader import load_scenario
from robot_bridge.hearing.models import DEFAULT_MODEL
from tests.sounds import recording
from tests.virtual_nao import virtual_nao

LISTENING = "#0000ff"


@pytest.fixture(scope="module")
def ears():
    return Ears(load_recogniser(DEFAULT_MODEL), vocabulary_of(load_scenario("nao")))


@pytest.fixture
def room(assistant_for, ears):
    @asynccontextmanager
    async def enter(speed, *, walk=False, **listening):
        turns = asyncio.Queue()

        async def answer(line):
            reply = await body.dialogue.say("room", line.words, spoken=line.spoken)
            turns.put_nowait((line.words, reply))

        with (
            virtual_nao(speed=speed) as nao,
            embodied(
                assistant_for("nao"), EmbodimentOptions(nao=nao.url, walk=walk), print
            ) as body,
        ):
            session = HandsFree(body, ears, ListeningOptions(**listening), answer, print)
            running = asyncio.create_task(session.run())
            until = partial(asyncio.to_thread, nao.until)
            await until("eyes")
            yield SimpleNamespace(nao=nao, body=body, session=session, turns=turns, until=until)
            body.speaker.hush()
            session.end()
            await running

    return enter


def test_while_it_speaks_it_hears_only_a_stop(room, tmp_path):
    order, stop, question = (
        recording(tmp_path, text) for text in ("Go left.", "Please stop.", "Where are you?")
    )

    async def visit():
        async with room(0.1) as it:
            it.body.speaker.say("This takes the virtual Nao most of a minute to get through.")
            await it.until("says")
            it.nao.tell(f"interrupt {order}")
            await asyncio.sleep(1.5)
            it.nao.tell(f"interrupt {stop}")
            await it.until("hushed")
            it.nao.tell(f"hear {question}")
            return (await it.turns.get())[0]

    assert asyncio.run(visit()) == "Where are you?"


def test_a_stop_during_the_announcement_prevents_the_walk(room, tmp_path):
    stop = recording(tmp_path, "No, stop!")

    async def visit():
        async with room(1, walk=True) as it:
            it.session.post(Line("go left", spoken=False))
            await it.until("says")
            it.nao.tell(f"interrupt {stop}")
            assert "you told me to stop" in (await it.turns.get())[1].text
            assert it.nao.happened("walks") == []

    asyncio.run(visit())


def test_with_push_to_talk_it_hears_only_after_a_touch_and_never_while_muted(room, tmp_path):
    aside, question = (recording(tmp_path, text) for text in ("Go on.", "Where are you?"))

    async def visit():
        async with room(100, push_to_talk=True) as it:
            for it.session.muted in (False, True):
                if it.session.muted:
                    it.session.press()
                it.nao.tell(f"interrupt {aside}")
                await asyncio.sleep(2.5)
            assert LISTENING not in [line["colour"] for line in it.nao.happened("eyes")]
            it.session.muted = False
            it.nao.tell("touch")
            it.nao.tell(f"hear {question}")
            return (await it.turns.get())[0]

    assert asyncio.run(visit()) == "Where are you?"


@pytest.mark.parametrize(
    ("heard", "stops"),
    [
        ("you told me to stop", False),
        ("Stop. Put me back", False),
        ("I did not finish, stop, moving", True),
        ("Stop!", True),
        ("That is unstoppable.", False),
    ],
)
def test_the_robots_own_stop_is_told_from_a_visitors(heard, stops):
    assert interrupts(heard, "I did not finish moving: you told me to stop. Put me back.") == stops
