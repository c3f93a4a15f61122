"""Time and memory from 100,000 states to 1,000,000, on a grid with slip and hazards."""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._serving import verdict
from tests.actions.visitor import Visitor
from tests.policies.grids import scenario_text

SIZES = (250, 400), (1000, 1000)
MOST_GROWTH = 12


def measure(path: str) -> dict[str, float]:
    """Of this process, with the agent already trained. Times are seconds of CPU."""
    began = time.process_time()
    visitor = Visitor(path)
    visitor.ask("step")
    loaded = time.process_time()
    visitor.ask("why")
    answered = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {
        "loading, s": loaded - began,
        "first why, s": answered - loaded,
        "peak memory, MB": peak,
    }


def drawing(width: int, height: int) -> list[str]:
    rows = [
        ["H" if x % 11 == 3 and y % 7 == 2 else "." for x in range(width)] for y in range(height)
    ]
    rows[-20][-20], rows[-1][-1] = "S", "G"
    return ["".join(row) for row in rows]


def main() -> None:
    found = []
    with TemporaryDirectory() as folder:
        os.environ["ROBOWHY_HOME"] = folder
        for width, height in SIZES:
            path = Path(folder, f"{width}.yml")
            path.write_text(scenario_text(drawing(width, height), slip=0.1))
            command = [sys.executable, "-m", "benchmarks.large_worlds", str(path)]
            first, again = (json.loads(subprocess.check_output(command)) for _ in range(2))
            trained = {
                "first loading, with training, s": first["loading, s"],
                "its peak memory, MB": first["peak memory, MB"],
            }
            found.append(trained | again)
    small, large = found
    for name in small:
        print(
            f"{name}: {small[name]:,.2f} -> {large[name]:,.2f} ({large[name] / small[name]:.1f}x)"
        )
    growth = max(large[name] / small[name] for name in small)
    verdict(growth <= MOST_GROWTH, f"ten times the states cost at most {MOST_GROWTH} times as much")


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1]))) if sys.argv[1:] else main()
