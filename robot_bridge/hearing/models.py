"""Finding a speech model: in a folder, or on the model hub the first time and offline after it."""

import hashlib
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from robot_bridge.errors import BridgeError

DEFAULT_MODEL = "openai/whisper-base"
_REVISIONS = {DEFAULT_MODEL: "e37978b90ca9030d5170a5c07aadb050351a65bb"}  # Others follow `main`.
_FORMAT = 1  # Of converted models. It is part of their folders' names.
_READY_MADE = ("model.bin", "vocabulary.json", "vocabulary.txt")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def prepare(name: str, store: Path, progress: Callable[[str, float | None], None]) -> Path:
    """A folder that faster-whisper can load. Published weights are converted once, into `store`."""
    source = _source(name, progress)
    if (source / "model.bin").is_file():
        _require(name, source, ("config.json", "tokenizer.json"))
        return source
    from filelock import FileLock

    from robot_bridge.hearing.conversion import NEEDED, convert

    _require(name, source, NEEDED)
    target = _converted(source, store)
    with FileLock(f"{target}.lock"):
        if not target.is_dir():
            progress("Converting the speech model", None)
            try:
                with tempfile.TemporaryDirectory(dir=store, prefix=".partial-") as scratch:
                    made = Path(scratch, "model")
                    made.mkdir()
                    convert(source, made)
                    made.rename(target)
            except OSError as error:
                raise BridgeError(f"Cannot convert the speech model {name}: {error}.") from error
            except Exception as error:  # safetensors and tokenizers raise nothing narrower.
                raise BridgeError(
                    f"{name} is not a Whisper model, or is damaged ({error}). "
                    f"Name another, such as {DEFAULT_MODEL}."
                ) from error
    return target


def _source(name: str, progress: Callable[[str, float | None], None]) -> Path:
    folder = Path(name).expanduser()
    if name and folder.is_dir():
        return folder
    if not _HUB_NAME.fullmatch(name):
        raise BridgeError(
            f"The speech model {name!r} is neither a folder nor a name on the model hub, "
            f"such as {DEFAULT_MODEL}."
        )
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.utils import disable_progress_bars, logging

    from robot_bridge.hearing.conversion import NEEDED

    revision = _REVISIONS.get(name)
    for files in (NEEDED, ("model.bin", "config.json", "tokenizer.json")):
        found = [try_to_load_from_cache(name, file, revision=revision) for file in files]
        if all(isinstance(path, str) for path in found):
            return Path(str(found[0])).parent
    progress(f"Downloading the speech model {name}", None)
    disable_progress_bars()
    logging.set_verbosity_error()
    try:
        wanted = [*NEEDED, *_READY_MADE]
        return Path(snapshot_download(name, revision=revision, allow_patterns=wanted))
    except Exception as error:  # The hub's errors and its HTTP library's share no narrower base.
        raise BridgeError(
            f"Cannot download the speech model {name} ({type(error).__name__}). Check the name "
            "and the network, or give --speech-model a folder that holds a Whisper model."
        ) from error


def _require(name: str, source: Path, files: tuple[str, ...]) -> None:
    if lacking := [file for file in files if not (source / file).is_file()]:
        raise BridgeError(
            f"The speech model {name} lacks {', '.join(lacking)}. "
            f"Name a Whisper model with the same files as {DEFAULT_MODEL}."
        )


def _converted(source: Path, store: Path) -> Path:
    weights = (source / "model.safetensors").resolve()
    status = weights.stat()
    key = hashlib.sha256(f"{weights} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()
    return store / f"whisper-{_FORMAT}-{key[:16]}"
