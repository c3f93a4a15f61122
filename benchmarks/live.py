"""A turn's time while a live robot reports 100 moves a second and ten visitors ask and watch."""

import http.client
import json
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median, quantiles
from typing import Any

from benchmarks._serving import serving, verdict
from policies.assembly import load_robot

RATE = 100
VISITORS = 10
SECONDS = 20
READING_SECONDS = 2  # The mean pause between one visitor's questions. People take far longer.
POLL_SECONDS = 0.25  # As the page's.
QUESTIONS = [
    "why did you do that?",
    "why not west?",
    "what are your chances?",
    "what is your plan?",
]


class Line:
    """One kept connection. It takes less of the shared processor than `requests` would."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._used = time.monotonic()

    def send(self, route: str, body: object = None) -> Any:
        if time.monotonic() - self._used > 4:  # The server closes an idle one.
            self._connection.close()
        self._connection.request("POST" if body else "GET", route, body and json.dumps(body))  # type: ignore[arg-type]
        answer = self._connection.getresponse()
        content, self._used = json.load(answer), time.monotonic()
        if answer.status != 200:
            raise RuntimeError(f"{route} gave {answer.status}: {content}")
        return content


def reports() -> Iterator[dict[str, object]]:
    robot = load_robot("island")
    for run in count():
        episode = robot.begin(run)
        while not episode.ending:
            episode = episode.then(move := robot.move(episode))
            names = {"from": move.before, "action": move.action, "to": move.after}
            yield {"episode": f"run {run}", "move": len(episode.moves), **names}


def report(port: int, moves: list[dict[str, object]]) -> list[float]:
    """One request for each move, which is the dearest way to send them."""
    line, began, waits = Line(port), time.perf_counter(), []
    for number, move in enumerate(moves):
        time.sleep(max(0, began + number / RATE - time.perf_counter()))
        sent = time.perf_counter()
        line.send("/live/moves", move)
        waits.append(time.perf_counter() - sent)
    return [*waits, time.perf_counter() - began]


def ask(port: int, sender: str, pause: float, seconds: float) -> list[float]:
    line, rng, waits = Line(port), random.Random(sender), []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        time.sleep(rng.uniform(0, 2 * pause))
        body = {"sender": sender, "message": rng.choice(QUESTIONS), "metadata": {"view": True}}
        began = time.perf_counter()
        line.send("/webhooks/rest/webhook", body)
        waits.append(time.perf_counter() - began)
    return waits


def watch(port: int, done: threading.Event) -> None:
    line, seen = Line(port), ""
    while not done.wait(POLL_SECONDS):
        seen = line.send(f"/live/view?seen={seen}")["version"]


def main() -> None:
    made, done = reports(), threading.Event()
    first, moves = next(made), [next(made) for _ in range(RATE * SECONDS)]
    with serving("--live") as server, ThreadPoolExecutor(2 * VISITORS + 1) as pool:
        port, pause = server.port, READING_SECONDS / VISITORS
        Line(port).send("/live/moves", first)
        ask(port, "warming up", 0, 2)
        idle = ask(port, "before", pause, SECONDS / 2)
        watching = [pool.submit(watch, port, done) for _ in range(VISITORS)]
        robot = pool.submit(report, port, moves)
        senders = [f"visitor {number}" for number in range(VISITORS)]
        asking = [pool.submit(ask, port, s, READING_SECONDS, SECONDS - 2) for s in senders]
        try:
            *acknowledged, seconds = robot.result()
            busy = [wait for visitor in asking for wait in visitor.result()]
        finally:
            done.set()
        for page in watching:
            page.result()
        idle += ask(port, "after", pause, SECONDS / 2)
    for name, waits in (("Idle turn", idle), ("Busy turn", busy), ("Report", acknowledged)):
        slowest = 1000 * quantiles(waits, n=20)[-1]
        print(f"{name}: median {1000 * median(waits):.1f} ms, 95% within {slowest:.1f} ms")
    rate, ratio = len(moves) / seconds, median(busy) / median(idle)
    print(f"{rate:.1f} reports a second. A busy turn takes {ratio:.2f} times an idle one.")
    verdict(rate >= 0.99 * RATE and ratio <= 2, f"{RATE} reports a second, at most twice the time")


if __name__ == "__main__":
    main()
