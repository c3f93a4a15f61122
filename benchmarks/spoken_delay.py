"""From the end of a spoken question to its answer, with and without transcribing in the pause.

    ./run bench spoken_delay [--development] [--every N] [--voices ljspeech john]

Each question is played in real time, in buffers of a tenth of a second, to the listener that
`talk` uses: once each way, in alternating order. The clock starts at its last sample that is
louder than a hundredth of its peak. Every other question has noise 10 dB below it.
"""

import argparse
import asyncio
import csv
import statistics
import time
from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np

from actions.language import vocabulary_of
from actions.question import Question
from actions.settings import Settings
from benchmarks.spoken.voices import in_a_room
from bot.host.assistant import Assistant
from bot.voice.ears import Ears, load_recogniser
from policies.scenarios.loader import load_scenario
from robot_bridge.audio import RATE, Samples, silence
from robot_bridge.errors import Outage
from robot_bridge.hearing.listener import Listener
from robot_bridge.hearing.microphone import Chunk, Microphone, Microphones
from robot_bridge.hearing.models import DEFAULT_MODEL
from tests.sounds import piper

_BUFFER = RATE // 10
_WAYS = {"after the pause": False, "during the pause": True}


class Playback(Microphone):
    def __init__(self, sound: Samples) -> None:
        self._sound, self._played, self.began = sound, 0, time.monotonic()

    def read(self) -> Chunk:
        start, self._played = self._played, self._played + _BUFFER
        time.sleep(max(0, self.began + self._played / RATE - time.monotonic()))
        part = self._sound[start : self._played]
        return Chunk.just_heard(np.pad(part, (0, _BUFFER - len(part))))

    def close(self) -> None:
        pass


def hear(ears: Ears, speech: Samples, noise: float | None, early: bool) -> tuple[str, float]:
    """The words, and the seconds from the end of the speech until they were known."""
    end = 0.5 + np.flatnonzero(np.abs(speech) > np.abs(speech).max() / 100)[-1] / RATE
    sound = in_a_room(speech, noise, seed=0)
    playback = Playback(
        np.concatenate([sound, in_a_room(speech, noise, seed=1)[:8000], silence(1)])
    )
    heard: SimpleQueue[str] = SimpleQueue()
    with Listener(
        Microphones((playback, Outage(print))),
        attention=lambda _: "questions",
        transcribe=lambda part, attention: ears.words_in(part) if attention == "questions" else "",
        on_question=heard.put,
        interrupts=lambda _: False,
        on_sound=lambda _: None,
        on_crash=print,
        early=early,
    ):
        try:
            words = heard.get(timeout=end + 10)
        except Empty:
            return "", float("nan")
        return words, time.monotonic() - playback.began - end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth question")
    parser.add_argument("--voices", nargs="+", default=["ljspeech", "john"])
    options = parser.parse_args()
    name = "development.tsv" if options.development else "questions.tsv"
    with Path(__file__).with_name("spoken").joinpath(name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[:: options.every]
    recogniser, agent = load_recogniser(DEFAULT_MODEL), Assistant.load(Settings()).agent
    run = asyncio.new_event_loop().run_until_complete
    delays: dict[str, list[float]] = {way: [] for way in _WAYS}
    right = dict.fromkeys(_WAYS, 0)
    for number, row in enumerate(rows):
        assistant = Assistant(agent, Settings(row["scenario"], 0))
        ears = Ears(recogniser, vocabulary_of(load_scenario(row["scenario"])))
        speech = piper(options.voices[number // 2 % len(options.voices)])(row["text"])
        for way in sorted(_WAYS, reverse=number % 3 == 0):
            for kind in ("reset", "step"):
                run(assistant.press(row["scenario"], Question(kind)))
            words, delay = hear(ears, speech, 10 if number % 2 else None, _WAYS[way])
            began = time.monotonic()
            run(assistant.say(row["scenario"], words, spoken=True))
            delays[way] += [delay + time.monotonic() - began] if words else []
            read = run(assistant.parse(words))
            wanted = row["kind"], row["action"] or None, row["foil"] or None
            right[way] += (read.kind, read.action, read.foil) == wanted
    for way, seconds in delays.items():
        print(
            f"{way:<17} mean {statistics.fmean(seconds):.2f} s, "
            f"median {statistics.median(seconds):.2f} s; {right[way]} of {len(rows)} right"
        )
    late, early = map(statistics.fmean, delays.values())
    print(f"ratio of the means {early / late:.2f}")


if __name__ == "__main__":
    main()
