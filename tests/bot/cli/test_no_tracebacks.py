"""What the machine refuses is told in a line, by every command."""

import os
import signal
import subprocess

import pytest

from tests.support import ROBOWHY, program, robowhy

LONG = "x" * 300


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["train", "~no-such-user/a.yml"], "~no-such-user is nobody's home"),
        (["transcripts", "--store", "~no-such-user/a.db"], "~no-such-user is nobody's home"),
        (["table", f"{LONG}.yml"], "File name too long. Give a shorter name."),
        (["transcripts", "--out", LONG], "File name too long. Give a shorter name."),
    ],
    ids=["scenario's home", "store's home", "long scenario", "long output"],
)
def test_a_path_that_cannot_be_used(args, message):
    result = robowhy(*args)
    [line] = result.stderr.splitlines()
    assert (result.returncode, message in line) == (2, True)


def test_output_to_a_full_disk():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = subprocess.run(
            [*ROBOWHY, "--help"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    [line] = result.stderr.splitlines()
    assert (result.returncode, "Cannot write the output: No space left" in line) == (2, True)


def test_a_data_folder_that_is_closed_to_us(tmp_path):
    (tmp_path / "agents").mkdir(mode=0)
    # Root may write anywhere, unless it gives that up.
    humble = [] if os.geteuid() else [program("setpriv"), "--bounding-set=-all", "--inh-caps=-all"]
    result = subprocess.run(
        [*humble, *ROBOWHY, "table"],
        env={**os.environ, "ROBOWHY_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    (tmp_path / "agents").chmod(0o700)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "Permission denied" in line, "ROBOWHY_HOME" in line) == (2, 1, 1)


@pytest.mark.parametrize("module", ["typer", "numpy"])
def test_ctrl_c_while_a_module_is_imported(module):
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    with subprocess.Popen(
        [*ROBOWHY, "chat"],
        env=environment,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        next(line for line in process.stderr if f" {module}." in line)
        process.send_signal(signal.SIGINT)
        rest = [line for line in process.stderr if not line.startswith(("import time", "Loading"))]
    assert (process.returncode, rest) == (130, [])
