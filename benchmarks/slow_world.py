"""A turn on the island while twelve visitors wait on a slow simulator, and Ctrl-C in its shell."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import pexpect
import requests

from benchmarks._serving import serving, verdict
from tests.serving import Server
from tests.support import ROBOWHY, ladder_scenario, until

WAITING = 12
TURNS = 200
QUESTION = "what are your chances?"


def island_turns(server: Server) -> list[float]:
    waits = []
    for message in ["go on", "why did you do that?", "why not west?", "start again"] * (TURNS // 4):
        began = time.perf_counter()
        server.say("islander", message, view=True)
        waits.append(time.perf_counter() - began)
    return waits


def wait_on(server: Server, sender: str) -> None:
    with suppress(requests.RequestException):
        server.say(sender, QUESTION)


def interrupted_after(scenario: Path) -> float:
    program, *words = [*ROBOWHY, "chat", str(scenario)]
    shell = pexpect.spawn(program, words, env={**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"})
    shell.send(f"{QUESTION}\r")
    shell.expect("Playing it out", timeout=120)
    began = time.perf_counter()
    shell.sendintr()
    shell.expect(pexpect.EOF)
    return time.perf_counter() - began


def main() -> None:
    with TemporaryDirectory() as folder:
        scenario = ladder_scenario(Path(folder), "SlowLadder")
        with serving(scenario) as server:
            server.say("islander", press={"scenario": "island"})
            island_turns(server)
            idle = island_turns(server)
            Path(folder, "slow").touch()
            senders = [f"waiting {number}" for number in range(WAITING)]
            for sender in senders:
                threading.Thread(target=wait_on, args=(server, sender), daemon=True).start()
            until(lambda: all(server.post("/progress", sender=s).json() for s in senders))
            busy = island_turns(server)
            assert all(server.post("/progress", sender=s).json() for s in senders)
            began = time.perf_counter()
        stopping = time.perf_counter() - began
        leaving = interrupted_after(scenario)
    for name, waits in (("Idle", idle), (f"With {WAITING} waiting", busy)):
        slowest = 1000 * quantiles(waits, n=20)[-1]
        print(f"{name}: median {1000 * median(waits):.1f} ms, 95% within {slowest:.1f} ms")
    print(f"The server stopped in {stopping:.2f} s, and the shell in {leaving:.2f} s.")
    met = median(busy) <= 3 * median(idle) and max(stopping, leaving) <= 1
    verdict(met, "at most three times the idle time, and Ctrl-C within a second")


if __name__ == "__main__":
    main()
