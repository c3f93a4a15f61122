"""The trained Rasa model: made on first use, and again when what it learns from changes."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from bot.host import internals
from bot.nlu import inputs
from bot.nlu.encoder import load_encoder
from bot.nlu.progress import reporting
from policies.folders import build_once, home
from policies.progress import Progress, silently

_FORMAT = 1
_KEPT_DAYS = 30  # Another checkout may still use an older model.
_TASK = "Teaching the robot to understand questions (first use only)"


def trained_model(progress: Progress = silently) -> Path:
    """The model's path. Only a model trained here is ever loaded: an archive can run code."""
    path = home("models") / f"rasa-{_FORMAT}-{inputs.fingerprint()}.tar.gz"
    waiting = "Waiting for another robowhy that is training the same model"
    return build_once(path, partial(_train, progress), waiting=waiting, progress=progress)


def _train(progress: Progress, target: Path) -> None:
    progress(_TASK, None)
    token = reporting.set(progress)
    try:
        load_encoder()  # A download that fails should do so before the slow part.
        progress(_TASK, None)
        with tempfile.TemporaryDirectory() as scratch:
            sources = inputs.CONFIG, inputs.DOMAIN, inputs.TRAINING_DATA
            shutil.move(internals.train(*sources, Path(scratch)), target)
    finally:
        reporting.reset(token)
    for file in target.parent.glob("*rasa-*"):
        if file.stat().st_mtime < time.time() - _KEPT_DAYS * 24 * 3600:
            file.unlink(missing_ok=True)
