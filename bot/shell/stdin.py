"""Lines from standard input, read in turn or in the background."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread


def input_lines() -> Iterator[str]:
    """Standard input, line by line. Bytes that are not UTF-8 are replaced, not fatal."""
    # Not `sys.stdin` itself: Python aborts at exit if a thread is still reading that.
    with open(
        sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", newline="\n", closefd=False
    ) as stream:
        for line in stream:
            yield line.rstrip("\r\n")


def follow_typing(deliver: Callable[[str | None], None], *, blank: bool = False) -> None:
    """Deliver each line from a thread of its own, and None if Ctrl-D is typed at a terminal."""
    if sys.stdin is None:
        return
    if hasattr(signal, "SIGTTIN"):  # Or reading would suspend a program started with `&`.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def follow() -> None:
        with suppress(OSError):
            for line in map(str.strip, input_lines()):
                if line or blank:
                    deliver(line)
            if sys.stdin.isatty():
                deliver(None)

    Thread(target=follow, name="typing", daemon=True).start()
