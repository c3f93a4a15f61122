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
from bot.voice.embodiment import Embodiment, check, embodied, require_microphone
from bot.voice.hands_free import HandsFree, Line
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from robot_bridge.audio import Samples, read_recording

SENDER = "talk"


def converse(
    settings: Settings,
    options: EmbodimentOptions,
    files: Sequence[Path],
    listening: ListeningOptions,
    *,
    as_json: bool,
) -> None:
    if settings.scenario.casefold().endswith(".wav"):
        raise UserError(f"{settings.scenario} is not a scenario. Put --wav before each recording.")
    vocabulary = vocabulary_of(load_scenario(settings.scenario))
    check(options, settings.scenario)
    recordings = [read_recording(path) for path in files]
    if not recordings:
        require_microphone(options, listening)
    screen = Screen(as_json=as_json)
    screen.open(settings)
    with showing_progress() as progress:
        ears = Ears(load_recogniser(listening.speech_model, progress), vocabulary)
        progress("Loading Rasa", None)
        from bot.host.assistant import Assistant

        assistant = Assistant.load(settings, progress=progress)

    async def run(embodiment: Embodiment) -> None:
        screen.begin(await embodiment.dialogue.look(SENDER))
        if recordings:
            await _answer_recordings(embodiment, ears, recordings, screen)
        else:
            await _listen(embodiment, ears, listening, screen)

    # Ctrl-C is the usual way to end a live conversation, but an interruption of recordings.
    endings = () if recordings else (KeyboardInterrupt,)
    with suppress(*endings), embodied(assistant, options, screen.notify) as embodiment:
        asyncio.run(run(embodiment))


async def _listen(
    embodiment: Embodiment, ears: Ears, listening: ListeningOptions, screen: Screen
) -> None:
    dialogue = embodiment.at_keyboard()

    async def answer(line: Line) -> None:
        if line.spoken:
            screen.heard(line.words)
        screen.show(await dialogue.say(SENDER, line.words, spoken=line.spoken), heard=line.words)

    session = HandsFree(embodiment, ears, listening, answer, screen.notify)

    def typed(words: str | None) -> None:
        order = "quit" if words is None else words.casefold()
        if order in ("quit", "exit"):
            session.end()
        elif order in ("/mute", "/unmute"):
            session.muted = order == "/mute"
            screen.notify("Muted. Type /unmute to listen." if session.muted else "Listening.")
        elif words:
            session.post(Line(words, spoken=False))
        else:
            session.press()

    talking = "Press Enter or touch Nao's head to talk. " if listening.push_to_talk else ""
    screen.notify(f"{talking}Enter stops the robot, and /mute its microphone. You can also type.")
    follow_typing(typed, blank=True)
    await session.run()


async def _answer_recordings(
    embodiment: Embodiment, ears: Ears, recordings: Sequence[Samples], screen: Screen
) -> None:
    stopped = Event()

    def typed(line: str | None) -> None:
        if line and is_stop(line):
            stopped.set()  # The next recording must not set it off again.
            embodiment.stop()

    if embodiment.walking:
        follow_typing(typed)
        embodiment.sensors.on("touched", stopped.set)
    for recording in recordings:
        words = ears.words_in(recording)
        if stopped.is_set():
            return
        screen.heard(words or "(no words)")
        screen.show(await embodiment.dialogue.say(SENDER, words, spoken=True), heard=words)
