"""Lines from standard input, for programs that have other things to wait for."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread


def follow_typing(deliver: Callable[[str | None], None]) -> None:
    """Deliver each line from a thread of its own, and None if Ctrl-D is typed at a terminal."""
    if sys.stdin is None:
        return
    if hasattr(signal, "SIGTTIN"):  # Or reading would suspend a program started with `&`.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def follow() -> None:
        # Unbuffered, because Python aborts at exit if a thread holds the lock of sys.stdin.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as keyboard:
            for line in keyboard:
                if text := line.decode(errors="replace").strip():
                    deliver(text)
            if os.isatty(keyboard.fileno()):
                deliver(None)

    Thread(target=follow, name="typing", daemon=True).start()
