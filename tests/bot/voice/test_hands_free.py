import asyncio

from actions.language import vocabulary_of
from bot.shell.screen import Screen
from bot.voice import hands_free
from bot.voice.ears import Ears, load_recogniser
from bot.voice.embodiment import embodied
from bot.voice.options import EmbodimentOptions
from policies.scenarios.loader import load_scenario
from robot_bridge.hearing.models import DEFAULT_MODEL
from tests.sounds import recording
from tests.virtual_nao import virtual_nao


def test_it_does_not_listen_while_it_speaks(assistant_for, tmp_path, monkeypatch):
    monkeypatch.setattr(hands_free, "follow_typing", lambda deliver: None)
    ears = Ears(load_recogniser(DEFAULT_MODEL), vocabulary_of(load_scenario("island")))
    echo, question = (recording(tmp_path, text) for text in ("Go south.", "Where are you?"))

    async def first_heard(body):
        heard = asyncio.Queue()
        screen = Screen()
        screen.heard = heard.put_nowait
        loop = hands_free.HandsFree(body, ears, screen)
        running = asyncio.create_task(loop.run())
        await asyncio.to_thread(nao.until, "eyes", colour="#0000ff")
        body.speaker.say("This takes the virtual Nao a good four seconds to get through.")
        await asyncio.to_thread(nao.until, "says")
        nao.tell(f"interrupt {echo}")
        nao.tell(f"hear {question}")
        words = await heard.get()
        running.cancel()
        return words

    with (
        virtual_nao(speed=1) as nao,
        embodied(assistant_for(), EmbodimentOptions(nao=nao.url), print) as body,
    ):
        assert asyncio.run(first_heard(body)) == "Where are you?"
        body.speaker.hush()
        assert len(nao.happened("hears")) == 2
