"""Synthesised questions, through the path that `talk --wav` takes.

    ./run bench spoken [--development] [--voices ljspeech john espeak] [--speech-model NAME]

Tune only on --development. A question is wholly right if its kind, action and foil all are. The
recogniser's own time is that of Whisper alone on the same speech, measured within the same call.
"""

import argparse
import asyncio
import csv
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from actions.language import vocabulary_of
from actions.question import Question
from actions.settings import Settings
from benchmarks.spoken.voices import espeak, in_a_room
from bot.host.assistant import Assistant
from bot.shell.progress import showing_progress
from bot.voice.ears import Ears, load_recogniser
from policies.scenarios.loader import load_scenario
from robot_bridge.audio import Samples
from robot_bridge.hearing.models import DEFAULT_MODEL
from robot_bridge.hearing.whisper import Recogniser
from tests.sounds import piper

ROOMS = {"clean": None, "10 dB": 10}


@dataclass(frozen=True)
class Result:
    heard: str
    right: bool
    moved_unasked: bool
    recognising: float
    answering: float  # From the sound to the reply, recognition included.


class Timed(Recogniser):
    def __init__(self, recogniser: Recogniser) -> None:
        self.model, self.seconds = recogniser.model, 0.0

    def transcribe(self, speech: Samples, prompt: str = "") -> str:
        began = time.perf_counter()
        words = super().transcribe(speech, prompt)
        self.seconds = time.perf_counter() - began
        return words


def is_right(question: Question, row: dict[str, str]) -> bool:
    wanted = row["kind"], row["action"] or None, row["foil"] or None
    return (question.kind, question.action, question.foil) == wanted


async def ask(assistant: Assistant, timed: Timed, row: dict[str, str], sound: Samples) -> Result:
    ears = Ears(timed, vocabulary_of(load_scenario(row["scenario"])))
    await assistant.press(row["scenario"], Question("reset"))
    await assistant.press(row["scenario"], Question("step"))  # So that there is a move to explain.
    began = time.perf_counter()
    heard = ears.words_in(sound)
    reply = await assistant.say(row["scenario"], heard, spoken=True)
    answering = time.perf_counter() - began
    right = is_right(await assistant.parse(heard), row)
    return Result(heard, right, reply.moved and not right, timed.seconds, answering)


def summary(name: str, results: list[Result]) -> str:
    right = sum(result.right for result in results)
    recognising = statistics.fmean(result.recognising for result in results)
    answering = statistics.fmean(result.answering for result in results)
    return (
        f"{name:<17}{right:>4}/{len(results):<4}{right / len(results):>7.1%} right, "
        f"{sum(result.moved_unasked for result in results)} wrong moves; "
        f"Whisper {recognising:.2f} s, answer {answering:.2f} s ({answering / recognising:.2f}x)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="and list the mistakes")
    parser.add_argument("--voices", nargs="+", default=["ljspeech", "john"])
    parser.add_argument("--speech-model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    name = "development.tsv" if options.development else "questions.tsv"
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    with showing_progress() as progress:
        timed = Timed(load_recogniser(options.speech_model, progress))
        agent = Assistant.load(Settings(), progress=progress).agent
    assistants = {row["scenario"]: Assistant(agent, Settings(row["scenario"], 0)) for row in rows}
    run = asyncio.new_event_loop().run_until_complete
    typed = sum(is_right(run(assistants[row["scenario"]].parse(row["text"])), row) for row in rows)
    print(f"{'typed':<17}{typed:>4}/{len(rows):<4}{typed / len(rows):>7.1%} right", flush=True)
    everything = []
    for voice in options.voices:
        speeches = [(espeak if voice == "espeak" else piper(voice))(row["text"]) for row in rows]
        for room, decibels in ROOMS.items():
            results = []
            with showing_progress() as progress:
                for seed, (row, speech) in enumerate(zip(rows, speeches, strict=True)):
                    progress(f"Hearing {voice}, {room}", seed / len(rows))
                    sound = in_a_room(speech, decibels, seed)
                    results.append(run(ask(assistants[row["scenario"]], timed, row, sound)))
            print(summary(f"{voice}, {room}", results), flush=True)
            for row, result in zip(rows, results, strict=True):
                if options.development and not result.right:
                    print(f"    {row['text']} -> {result.heard}")
            everything += results
    print(summary("all spoken", everything))


main()
