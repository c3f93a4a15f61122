"""Errors that are the user's to mend."""

import errno
import traceback
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz import fuzz, process

_MOST_LISTED = 12
_LONGEST_PATH_SHOWN = 120
_CURES = {
    errno.ENOSPC: "Free some space, or write to another disk.",
    errno.EDQUOT: "Free some space, or write to another disk.",
    errno.ENAMETOOLONG: "Give a shorter name.",
    errno.EMFILE: "Raise the limit with `ulimit -n`.",
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS),
        "Change its permissions, or choose another place. ROBOWHY_HOME moves the data folder.",
    ),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ELOOP), "Check the path."),
}


class UserError(Exception):
    """Bad input. The message names the place, the cause and the cure; no traceback is shown."""


def explanation(error: BaseException) -> str | None:
    """The message for an error that is the user's or the machine's. None for a fault of ours."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or use a smaller world."
    if isinstance(error, OSError) and error.errno:
        if error.filename is not None:
            return cannot("use", error.filename, error)
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return cannot(*(("write", "the output") if full else ("go", "on")), error)
    if isinstance(error, RuntimeError):  # Pathlib's error for `~name` does not name the path.
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code is Path.expanduser.__code__:
                path = frame.f_locals["self"]
                return f"Cannot use {path}: {path.parts[0]} is nobody's home. Give the full path."
    return None


def cannot(verb: str, place: object, error: OSError) -> str:
    """The place, the system's cause, and the cure if one is known."""
    shown = str(place)
    if error.errno == errno.ENAMETOOLONG and len(shown) > _LONGEST_PATH_SHOWN:
        shown = shown[:_LONGEST_PATH_SHOWN] + "..."
    cure = _CURES.get(error.errno or 0, "")
    return f"Cannot {verb} {shown}: {error.strerror or error}. {cure}".strip()


def unknown(what: str, name: str, known: Iterable[str]) -> UserError:
    """The error for a name that is not among `known`, with the nearest as a suggestion."""
    names = list(known)
    message = f"There is no {what} called {name!r}."
    nearest = process.extractOne(
        name, names, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=50
    )
    if nearest:
        message += f" Did you mean {nearest[0]!r}?"
    listed = ", ".join(map(repr, names[:_MOST_LISTED]))
    more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
    return UserError(f"{message} Choose from {listed}{more}." if names else message)
