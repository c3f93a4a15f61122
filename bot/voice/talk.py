"""The `talk` command: questions from recordings, or from a microphone."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any, Protocol

from actions.dialogue.reply import Reply
from actions.language import vocabulary_of
from actions.question import Question
from actions.robots import robot_for
from actions.settings import Settings
from bot.nlu.stop import is_stop
from bot.shell.progress import showing_progress
from bot.shell.screen import Screen
from bot.shell.stdin import follow_typing
from bot.voice.ears import Ears, load_recogniser
from bot.voice.embodiment import Embodiment, check, embodied, require_microphone
from bot.voice.hands_free import HandsFree, Line
from bot.voice.keyboard import BACK
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from robot_bridge.audio import Samples, read_recording

SENDER = "talk"


class Record(Protocol):
    def __call__(self, said: str, reply: Reply, *, heard: bool, intervention: Any) -> None:
        """Add a turn to the transcripts."""


def converse(
    settings: Settings,
    options: EmbodimentOptions,
    files: Sequence[Path],
    listening: ListeningOptions,
    record: Record | None,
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
        from bot.host.shortfall import warning

        assistant = Assistant.load(settings, progress=progress)
        shortfall = warning(robot_for(settings))
    if shortfall:
        screen.notify(shortfall)

    def keep(said: str, reply: Reply, *, heard: bool, intervention: Any) -> None:
        try:
            if record:
                record(said, reply, heard=heard, intervention=intervention)
        except UserError as error:
            screen.notify(f"{error} That turn is missing from the transcript.")

    async def run(embodiment: Embodiment) -> None:
        screen.begin(await embodiment.dialogue.look(SENDER))
        if recordings:
            await _answer_recordings(embodiment, ears, recordings, screen, keep)
        else:
            await _listen(embodiment, ears, listening, screen, keep)

    # Ctrl-C is the usual way to end a live conversation, but an interruption of recordings.
    endings = () if recordings else (KeyboardInterrupt,)
    with suppress(*endings), embodied(assistant, options, screen.notify) as embodiment:
        asyncio.run(run(embodiment))


async def _listen(
    embodiment: Embodiment, ears: Ears, listening: ListeningOptions, screen: Screen, keep: Record
) -> None:
    dialogue = embodiment.at_keyboard()

    async def answer(line: Line) -> None:
        if line.spoken:
            screen.heard(line.words)
        reply = await dialogue.say(SENDER, line.words, spoken=line.spoken)
        back = embodiment.walking and not line.spoken and line.words.casefold() == BACK
        keep(line.words, reply, heard=line.spoken, intervention="back" if back else None)
        screen.show(reply, heard=line.words)

    async def note(intervention: str) -> None:
        now = await dialogue.look(SENDER)
        silence = Reply(Question("out_of_scope"), "", now.settings, now.episode)
        keep(intervention.capitalize(), silence, heard=False, intervention=intervention)

    session = HandsFree(embodiment, ears, listening, answer, screen.notify)
    loop = asyncio.get_running_loop()

    def typed(words: str | None) -> None:
        order = "quit" if words is None else words.casefold()
        if order in ("quit", "exit"):
            session.end()
        elif order in ("/mute", "/unmute"):
            session.muted = order == "/mute"
            screen.notify("Muted. Type /unmute to listen." if session.muted else "Listening.")
            asyncio.run_coroutine_threadsafe(note(order.removeprefix("/")), loop)
        elif words:
            session.post(Line(words, spoken=False))
        else:
            if session.activity in ("thinking", "speaking", "walking"):
                asyncio.run_coroutine_threadsafe(note("stop"), loop)
            session.press()

    talking = "Press Enter or touch Nao's head to talk. " if listening.push_to_talk else ""
    screen.notify(f"{talking}Enter stops the robot, and /mute its microphone. You can also type.")
    follow_typing(typed, blank=True)
    await session.run()


async def _answer_recordings(
    embodiment: Embodiment, ears: Ears, recordings: Sequence[Samples], screen: Screen, keep: Record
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
        reply = await embodiment.dialogue.say(SENDER, words, spoken=True)
        keep(words, reply, heard=True, intervention=None)
        screen.show(reply, heard=words)
