"""Where shipped data and stored results live."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from policies.errors import UserError, cannot
from policies.progress import Progress, silently

DATA = Path(__file__).resolve().parents[1] / "data"


def home(*parts: str) -> Path:
    """A folder for stored things, under ROBOWHY_HOME or the user's data folder. Made if missing."""
    root = Path(os.environ.get("ROBOWHY_HOME") or user_data_path("robowhy")).expanduser()
    folder = root.joinpath(*parts).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot make {folder}: {error.strerror}. Set ROBOWHY_HOME to a folder you can write."
        ) from error
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` only if the block ends well, so none is half-written."""
    # It keeps only the end of the name, which may be as long as a name can be.
    partial = path.parent / f".partial-{uuid4().hex}-{path.name[-50:]}"
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    except OSError as error:
        raise UserError(cannot("write", path, error)) from error
    finally:
        with suppress(OSError):  # It was never made, or it has become `path`.
            partial.unlink()


def build_once(
    path: Path,
    build: Callable[[Path], object],
    *,
    waiting: str,
    afresh: bool = False,
    progress: Progress = silently,
) -> Path:
    """Return `path`, after making it if it is missing or wanted `afresh`.

    `build` writes to the temporary path that it is given. Only one process builds. The others
    report `waiting` as their progress, and then use its result.
    """
    if path.exists() and not afresh:
        return path
    lock = FileLock(path.with_suffix(".lock"))
    try:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress(waiting, None)
            lock.acquire()
    except OSError as error:
        raise UserError(
            f"Cannot write in {path.parent}: {error.strerror}. "
            "Set ROBOWHY_HOME to a folder you can write."
        ) from error
    try:
        if afresh or not path.exists():
            with replacing(path) as partial:
                build(partial)
    finally:
        lock.release()
    return path
