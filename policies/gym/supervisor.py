"""Runs the worker, and kills it with all that it started as soon as it or the host has ended.

The worker cannot do this for itself: it may crash, or be stuck in C code that holds the GIL. Run as
`supervisor.py LIFELINE COMMAND...`, where LIFELINE is a pipe whose other end only the host holds.
It imports nothing of ours, so that it starts at once.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

CANNOT_RUN = 125  # The exit code. The reason is on standard error.
_PR_SET_CHILD_SUBREAPER = 36


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):  # It has ended meanwhile.
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


def main(lifeline: int, command: list[str]) -> int:
    if sys.platform == "linux":  # Adopt even a simulator that leaves the worker's process group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        worker = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        print(error.strerror, file=sys.stderr)
        return CANNOT_RUN

    def kill_group(*_: object) -> None:
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)

    signal.signal(signal.SIGTERM, kill_group)
    threading.Thread(target=lambda: kill_group(os.read(lifeline, 1)), daemon=True).start()
    while (ended := os.wait())[0] != worker.pid:
        pass
    kill_group()
    while children := _children():  # Their own children become ours as they die.
        for child in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    code = os.waitstatus_to_exitcode(ended[1])
    return 128 - code if code < 0 else code  # A signal is told as a shell tells it.


if __name__ == "__main__":
    os._exit(main(int(sys.argv[1]), sys.argv[2:]))
