"""Turn 1,000 of a conversation against turn 10, over HTTP and SQLite.

With --stock, also the same assistant keeping every event as Rasa does, which takes many minutes.
"""

import argparse
import asyncio
import time
from collections.abc import Callable
from statistics import median
from unittest.mock import patch

from benchmarks._serving import serving, verdict
from bot.shell.progress import showing_progress

ROUND = (
    "start again", "go on", "why?", "what if you go west?", "go on",
    "why not north?", "what are your chances?", "start again", "go on", "why not east?",
)  # fmt: skip
TURNS = 1000
TARGET = 1.5


def compare(say: Callable[[str, str], object], samples: int) -> tuple[float, float]:
    """The median seconds of turn 10, and of turn 1,000 and each tenth after it.

    They are the same question, and are timed in alternation, so that a busy machine slows both.
    """

    def last_of_round(sender: str) -> float:
        for message in ROUND:
            start = time.perf_counter()
            say(sender, message)
        return time.perf_counter() - start

    with showing_progress() as progress:
        for turn in range(len(ROUND), TURNS, len(ROUND)):
            progress("Talking", turn / TURNS)
            last_of_round("long")
    pairs = [(last_of_round(f"short {n}"), last_of_round("long")) for n in range(samples)]
    early, late = map(median, zip(*pairs, strict=True))
    return early, late


def stock() -> tuple[float, float]:
    from actions.settings import Settings
    from bot.host.assistant import Assistant

    assistant = Assistant.load(Settings())
    with patch("bot.host.internals.compact", lambda tracker: tracker):
        return compare(lambda sender, text: asyncio.run(assistant.say(sender, text)), samples=3)


def report(name: str, early: float, late: float) -> None:
    times = f"turn 10 takes {1000 * early:.1f} ms, turn {TURNS:,} takes {1000 * late:.1f} ms"
    print(f"{name}: {times}, {late / early:.2f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", action="store_true")
    with_stock = parser.parse_args().stock
    with serving() as server:
        early, late = compare(server.say, samples=25)
    report("robowhy", early, late)
    if with_stock:
        report("Keeping every event", *stock())
    verdict(late / early <= TARGET, f"at most {TARGET} times")


if __name__ == "__main__":
    main()
