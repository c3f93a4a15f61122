"""What goes wrong in a user's code, said in one line."""

from __future__ import annotations

import sys
import sysconfig
import traceback
from pathlib import Path

_OURS = str(Path(__file__).parent)


class Fault(Exception):
    """The user's to mend. The host shows the message as it is."""


class Impossible(Exception):
    """A move was named that the action mask rules out when its turn comes."""


def explain(error: BaseException) -> str:
    if isinstance(error, Fault):
        return str(error)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OURS, "<"))
    ]
    libraries = tuple(sysconfig.get_paths()[name] for name in ("stdlib", "purelib"))
    theirs = [frame for frame in frames if not frame.filename.startswith(libraries)]
    message = f"{type(error).__name__}: {str(error).strip()[:600].rstrip('.')}"
    if theirs:
        message += f" (in {theirs[-1].filename}, line {theirs[-1].lineno})"
    if isinstance(error, ImportError):
        return (
            f"{message}. Install it for {sys.executable}, or name the interpreter that has it "
            "with `python: PATH` in the scenario file."
        )
    return f"The environment or the agent raised {message}."
