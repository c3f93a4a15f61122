"""Loading a log of a million moves, against reading the same file with Python's `csv` module."""

import csv
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from policies.assembly import load_robot

SIZES, ROUNDS, SIDE = (250_000, 1_000_000), 5, 30
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def write_log(path: Path, moves: int) -> None:
    """Walks that drift toward the far corner of an island, with one feature."""
    rng, run, x, y = Random(0), 0, 5, 5
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["episode", "state", "action", "next_state", "ending", "half"])
        for action in rng.choices(list(STEPS), (2, 3, 3, 2), k=moves):
            state, half = f"{x},{y}", "west" if x < SIDE / 2 else "east"
            x, y = x + STEPS[action][0], y + STEPS[action][1]
            ending = "failure" if min(x, y) < 0 else "success" if max(x, y) == SIDE else ""
            rows.writerow([f"run {run}", state, action, f"{x},{y}", ending, half])
            if ending:
                run, x, y = run + 1, 5, 5


def read_only(path: Path) -> None:
    """Each row is dropped as soon as it is read, which is the quickest that `csv` can be."""
    with path.open(newline="") as file:
        deque(csv.reader(file), maxlen=0)


def load_and_ask(path: Path, number: int) -> None:
    scenario = path.with_name(f"{path.stem}-{number}.yml")  # A new name, so nothing is cached.
    scenario.write_text(f"world: {{logs: {path.name}}}")
    robot = load_robot(str(scenario))
    assert robot.chance(robot.begin(0), "east", "memory")


def seconds(work: Callable[[], None]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for moves in SIZES:
            write_log(path := Path(folder, f"{moves}.csv"), moves)
            rounds = [
                (seconds(partial(load_and_ask, path, n)), seconds(partial(read_only, path)))
                for n in range(ROUNDS)
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            tracemalloc.start()
            load_and_ask(path, ROUNDS)
            kept, peak = (size / 1e6 for size in tracemalloc.get_traced_memory())
            tracemalloc.stop()
            print(
                f"{moves:,} moves, {path.stat().st_size / 1e6:.0f} MB: robowhy {ours:.2f} s, csv "
                f"{theirs:.2f} s, {ours / theirs:.2f} times (aim 3). Memory: {peak:.0f} MB at the "
                f"peak, {kept:.0f} MB kept"
            )
    sys.exit(ours > 3 * theirs)


if __name__ == "__main__":
    main()
