"""Reads a user's file as bytes or text, up to a size limit."""

import stat
from contextlib import suppress
from pathlib import Path

import chardet

from policies.errors import UserError

MB = 1_000_000
# What editors and spreadsheets write. With fewer candidates, chardet is right on short files too.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# chardet tells the byte order of unmarked UTF-16 by its letters, so it can err on numbers alone.
_SWAPPED_NEWLINE = "\u0a00"  # No character has this code.


def check_file(path: Path, most_bytes: int) -> None:
    """Refuse a file that is missing, too large or not a regular file, without reading it."""
    try:
        status = path.stat()
    except FileNotFoundError:
        raise UserError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from error
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise UserError(f"{path} is {kind}. Name a file.")
    if status.st_size > most_bytes:
        raise UserError(
            f"{path} is {status.st_size / MB:,.1f} MB, and the limit for this kind of file is "
            f"{most_bytes / MB:g} MB. Is it the right file?"
        )


def read_bytes(path: Path, most_bytes: int) -> bytes:
    check_file(path, most_bytes)
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from error


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, decoded, with every line ending turned into a newline."""
    text = _text(path, read_bytes(path, most_bytes))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_utf8(path: Path, most_bytes: int) -> bytes:
    """A large file's text as UTF-8, with its line endings as they are."""
    raw = read_bytes(path, most_bytes)
    return (
        raw.removesuffix(b"\x1a")
        if raw.isascii() and b"\0" not in raw
        else _text(path, raw).encode()
    )


def _text(path: Path, raw: bytes) -> str:
    text = _decoded(raw)
    if text is None or "\0" in text or _SWAPPED_NEWLINE in text:
        raise UserError(
            f"{path} cannot be read as text. Is it a workbook, or UTF-16 without a byte order "
            "mark? Save it as text or CSV, in UTF-8."
        )
    # Old Windows tools end a file with Ctrl-Z, and a file saved twice may have two BOMs.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decoded(raw: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        if b"\0" not in raw:  # Other encodings are hardly ever valid UTF-8, save UTF-16 and -32.
            return raw.decode()
    found = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) or 1)
    with suppress(UnicodeDecodeError):
        # chardet names no encoding for text that starts like a binary format, as "BMI," does.
        return raw.decode(found["encoding"] or "utf-8")
    return None


def _unreadable(path: Path, error: Exception) -> UserError:
    return UserError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.")
