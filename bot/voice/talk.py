"""The `talk` command: questions from recordings, or from a microphone."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from actions.language import vocabulary_of
from actions.settings import Settings
from bot.nlu.stop import is_stop
from bot.shell.progress import showing_progress
from bot.shell.screen import Screen
from bot.shell.stdin import follow_typing
from bot.voice.ears import Ears, load_recogniser
from bot.voice.embodiment import Embodiment, check, embodied
from bot.voice.hands_free import SENDER, HandsFree
from bot.voice.options import EmbodimentOptions
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from robot_bridge.audio import Samples, read_recording
from robot_bridge.hearing.microphone import LocalMicrophone
from robot_bridge.nao.binding import load_qi


def converse(
    settings: Settings,
    options: EmbodimentOptions,
    files: Sequence[Path],
    model: str,
    *,
    as_json: bool,
) -> None:
    if settings.scenario.casefold().endswith(".wav"):
        raise UserError(f"{settings.scenario} is not a scenario. Put --wav before each recording.")
    vocabulary = vocabulary_of(load_scenario(settings.scenario))
    check(options, settings.scenario)
    recordings = [read_recording(path) for path in files]
    if not recordings:
        _require_microphone(options)
    screen = Screen(as_json=as_json)
    screen.open(settings)
    with showing_progress() as progress:
        ears = Ears(load_recogniser(model, progress), vocabulary)
        progress("Loading Rasa", None)
        from bot.host.assistant import Assistant

        assistant = Assistant.load(settings, progress=progress)

    async def run(embodiment: Embodiment) -> None:
        screen.begin(await embodiment.dialogue.look(SENDER))
        if recordings:
            await _answer_recordings(embodiment, ears, recordings, screen)
        else:
            await HandsFree(embodiment, ears, screen).run()

    # Ctrl-C is the usual way to end a live conversation, but an interruption of recordings.
    endings = () if recordings else (KeyboardInterrupt,)
    with suppress(*endings), embodied(assistant, options, screen.notify) as embodiment:
        asyncio.run(run(embodiment))


def _require_microphone(options: EmbodimentOptions) -> None:
    if options.nao is not None:
        load_qi()
        return
    with LocalMicrophone() as microphone:
        microphone.read()


async def _answer_recordings(
    embodiment: Embodiment, ears: Ears, recordings: Sequence[Samples], screen: Screen
) -> None:
    stopped = Event()

    def typed(line: str | None) -> None:
        if embodiment.walking and line and is_stop(line):
            stopped.set()  # The next recording must not set it off again.
            embodiment.walking.halt()

    if embodiment.walking:
        follow_typing(typed)
    for recording in recordings:
        words = ears.words_in(recording)
        if stopped.is_set():
            return
        screen.heard(words or "(no words)")
        screen.show(await embodiment.dialogue.say(SENDER, words, spoken=True), heard=words)
