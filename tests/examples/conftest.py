"""Examples that run in the second interpreter, which `.ci/sb3-python` makes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT, missing


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """Copies an example's folder, and gives it that interpreter as its `.venv`."""
    python = os.environ.get("ROBOWHY_SB3_PYTHON") or missing("ROBOWHY_SB3_PYTHON's interpreter")

    def copy_of(name):
        folder = tmp_path_factory.mktemp(name) / name
        made_by_a_user = shutil.ignore_patterns(".venv", "*.zip", "*.pkl")
        shutil.copytree(ROOT / "examples" / name, folder, ignore=made_by_a_user)
        (folder / ".venv").symlink_to(Path(python).absolute().parents[1])
        return folder

    return copy_of


def output_of(script, folder):
    """The JSON that one of the scripts here prints, when it is run in an example's folder."""
    done = subprocess.run(
        [folder / ".venv/bin/python", Path(__file__).with_name(script)],
        cwd=folder,
        env={**os.environ, "OMP_NUM_THREADS": "1", "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
