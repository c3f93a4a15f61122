"""Helpers for tests of every part."""

import os
import shutil
import socket
import subprocess
import sys
import time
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


def until(condition, seconds=60):
    """What `condition` returns, as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return found


def is_running(pid):
    """A zombie is not: a container may have no init to collect it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def ladder_scenario(folder, kind):
    """A scenario file for one of the zoo's ladders, whose rollouts may take ten minutes."""
    shutil.copy(ROOT / "tests/policies/gym/zoo.py", folder)
    path = folder / "ladder.yml"
    path.write_text(
        f"world: {{gymnasium: zoo:{kind}}}\nagent: {{callable: zoo:climb}}\n"
        "actions: [rest, climb]\nsuccess: {final_reward_above: 0}\n"
        "rollouts: {count: 2000, seconds: 600}\ntimeout: 600\n"
    )
    return path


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
