"""The `robowhy` command, and the one place that decides how it ends.

Nothing slow is imported at the top: a Ctrl-C that came before `main` would show a traceback.
"""

import io
import os
import signal
import sys
from contextlib import suppress

_INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    interrupts: list[int] = []

    def interrupt(number: int, _: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    def unraisable(swallowed: "sys.UnraisableHookArgs") -> None:
        if swallowed.exc_type is KeyboardInterrupt:  # It came in a finaliser, and would be lost.
            _leave(_INTERRUPTED)
        sys.__unraisablehook__(swallowed)

    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = unraisable
        _run()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        _leave(0)
    except SystemExit as leaving:
        if leaving.code == _INTERRUPTED:
            _leave(_INTERRUPTED)
        raise
    except BaseException as error:
        if interrupts:  # Compiled libraries turn a Ctrl-C in their import into errors of their own.
            _leave(_INTERRUPTED)
        if (message := _message(error)) is None:
            raise
        with suppress(OSError):
            print(f"robowhy: {message}", file=sys.stderr)
        _discard_unwritable_output()
        sys.exit(2)


def _run() -> None:
    from bot.cli.commands import app

    if isinstance(sys.stdout, io.TextIOWrapper):  # An ASCII locale has no arrows or accents.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="robowhy")
    except SystemExit:
        if sys.stdout:
            sys.stdout.flush()  # Only now may a full disk show.
        raise


def _message(error: BaseException) -> str | None:
    """None for a fault of our own, whose traceback is what a report needs."""
    from policies.errors import explanation
    from robot_bridge.errors import BridgeError

    return str(error) if isinstance(error, BridgeError) else explanation(error)


def _discard_unwritable_output() -> None:
    """Python would try again as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _leave(status: int) -> None:
    """Exit without waiting for threads. Every `with` block has been left by now."""
    _discard_unwritable_output()
    os._exit(status)
