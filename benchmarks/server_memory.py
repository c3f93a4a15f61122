"""The server's resident memory as conversations grow from 1,000 to 10,000."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from benchmarks._serving import serving, verdict
from bot.shell.progress import showing_progress

STEP, MOST = 1000, 10_000
FLAT = 1.02


def megabytes(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) / 1024


def main() -> None:
    sizes = {}
    with serving() as server, ThreadPoolExecutor(4) as pool, showing_progress() as progress:

        def converse(number: int) -> None:
            server.say(f"visitor {number}", "go on", view=True)

        for done in range(STEP, MOST + 1, STEP):
            progress("Holding conversations", (done - STEP) / MOST)
            list(pool.map(converse, range(done - STEP, done)))
            sizes[done] = megabytes(server.process.pid)
    for count, size in sizes.items():
        print(f"{count:6,} conversations: {size:.1f} MB")
    growth = sizes[MOST] / sizes[STEP]
    print(f"Growth: {growth - 1:.1%}")
    verdict(growth <= FLAT, f"flat, taken as growth of at most {FLAT - 1:.0%}")


if __name__ == "__main__":
    main()
