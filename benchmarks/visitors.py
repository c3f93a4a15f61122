"""Fifty visitors at once, with no pause to read: errors, mixed state and waiting times."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import quantiles

import requests

from benchmarks._serving import serving, verdict
from tests.serving import Server

VISITORS = 50
ROUNDS = 10
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


@dataclass
class Visit:
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    mixed: int = 0


def visit(server: Server, number: int, rounds: int = ROUNDS) -> Visit:
    """Walks the robot about the island, and reckons for itself where it must be."""
    sender, dice, result = f"visitor {number}", random.Random(number), Visit()
    x, y, said = 1, 1, []
    for _ in range(rounds):
        safe = [a for a, (dx, dy) in STEPS.items() if 0 <= x + dx < 3 and 0 <= y + dy < 4]
        action = dice.choice(safe)
        x, y = x + STEPS[action][0], y + STEPS[action][1]
        for message in (f"go {action}", f"why not {dice.choice(list(STEPS))}?"):
            said.append(message)
            start = time.perf_counter()
            try:
                result.mixed += server.say(sender, message, view=True)["state"] != f"{x},{y}"
            except requests.RequestException:
                result.errors += 1
            result.waits.append(time.perf_counter() - start)
    kept = server.post("/conversation", sender=sender).json()["turns"]
    result.mixed += [turn["said"] for turn in kept] != said
    return result


def main() -> None:
    with serving("--start", "1,1") as server, ThreadPoolExecutor(VISITORS) as pool:
        alone = visit(server, VISITORS)
        start = time.perf_counter()
        visits = list(pool.map(lambda number: visit(server, number), range(VISITORS)))
        seconds = time.perf_counter() - start
    waits = [wait for one in visits for wait in one.waits]
    errors, mixed = sum(one.errors for one in visits), sum(one.mixed for one in visits)
    for name, times in (("1 visitor", alone.waits), (f"{VISITORS} visitors", waits)):
        cuts = quantiles(times, n=20)
        print(f"{name}: median wait {1000 * cuts[9]:.0f} ms, 95% within {1000 * cuts[18]:.0f} ms")
    print(f"{len(waits):,} turns, {len(waits) / seconds:.0f} a second")
    print(f"{errors} errors, {mixed} mixed states")
    verdict(errors == mixed == 0, "no error and no mixed state")


if __name__ == "__main__":
    main()
