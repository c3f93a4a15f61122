"""The trained Rasa model: made on first use, and again when what it learns from changes."""

import hashlib
import os
import re
import shutil
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from policies.folders import DATA, home, replacing
from policies.progress import Progress, silently
from policies.scenarios import verbs

BOT = Path(__file__).resolve().parents[1]
CONFIG, DOMAIN = BOT / "config.yml", BOT / "domain"
TRAINING_DATA = (DATA / "nlu", DATA / "rules.yml")

_FORMAT = 1
# Training reads the shipped scenarios' words. An edit to a floor plan should not retrain.
_ACTION_WORDS = re.compile(rb"^(?:actions|goal):.*\n(?:[ \t].*\n)*", re.MULTILINE)
_KEPT_DAYS = 30  # Another checkout may still use an older model.
_TASK = "Teaching the robot to understand questions (first use only)"


def trained_model(progress: Progress = silently) -> Path:
    """The model's path. Only a model trained here is ever loaded: an archive can run code."""
    path = home("models") / f"rasa-{_FORMAT}-{_fingerprint()}.tar.gz"
    if path.exists():
        return path
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress("Waiting for another robowhy that is training the same model", None)
        lock.acquire()
    try:
        if not path.exists():
            _train(path, progress)
            _prune(path.parent)
    finally:
        lock.release()
    return path


def _fingerprint() -> str:
    digest = hashlib.sha256((version("rasa") + os.environ.get("ROBOWHY_ENCODER", "")).encode())
    for scenario in sorted((DATA / "scenarios").glob("*.yml")):
        digest.update(b"".join(_ACTION_WORDS.findall(scenario.read_bytes())))
    for source in (CONFIG, DOMAIN, BOT / "nlu", Path(verbs.__file__), *TRAINING_DATA):
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _train(path: Path, progress: Progress) -> None:
    progress(_TASK, None)
    from bot.host.internals import train
    from bot.nlu.encoder import load_encoder
    from bot.nlu.progress import reporting

    token = reporting.set(progress)
    try:
        load_encoder()  # A download that fails should do so before the slow part.
        progress(_TASK, None)
        with tempfile.TemporaryDirectory() as scratch, replacing(path) as partial:
            shutil.move(train(CONFIG, DOMAIN, TRAINING_DATA, Path(scratch)), partial)
    finally:
        reporting.reset(token)


def _prune(folder: Path) -> None:
    for file in folder.glob("*rasa-*"):
        if file.stat().st_mtime < time.time() - _KEPT_DAYS * 24 * 3600:
            file.unlink(missing_ok=True)
