"""Helpers for tests of every part."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
ROBOWHY = [sys.executable, str(Path(sys.executable).with_name("robowhy"))]


def missing(what):
    """Skip for want of a system program. CI installs them all, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def robowhy(*args, stdin="", env=None, cwd=None, timeout=300):
    """Run the real command to its end."""
    return subprocess.run(
        [*ROBOWHY, *map(str, args)],
        input=stdin,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        cwd=cwd,
        timeout=timeout,
        capture_output=True,
        text=True,
    )
