"""No worker, and no simulator that it started, outlives its host."""

import os
import signal
import subprocess
import sys

import pytest

from policies.assembly import load_robot
from policies.errors import UserError
from tests.support import ROOT, is_running, ladder_scenario, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets us adopt orphans.")

HOST = """
import sys, pathlib
from policies.assembly import load_robot
robot = load_robot(sys.argv[1])
episode = robot.begin(0)
pathlib.Path(sys.argv[1]).with_name("stuck").touch()
print(flush=True)
robot.move(episode)
"""


def started_in(folder):
    """The worker's id, then its simulators'."""
    pids = [int(pid) for pid in (folder / "pids").read_text().split()]
    assert [is_running(pid) for pid in pids] == [True] * 3
    return pids


def test_a_killed_host_takes_a_worker_that_is_stuck_in_c_code_and_its_simulators(tmp_path):
    command = [sys.executable, "-c", HOST, ladder_scenario(tmp_path, "SpawningLadder")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as host:
        try:
            host.stdout.readline()
            until(lambda: not (tmp_path / "stuck").exists())
            pids = started_in(tmp_path)
        finally:
            host.kill()
    until(lambda: not any(map(is_running, pids)))


def test_a_crashed_worker_takes_its_simulators(tmp_path):
    robot = load_robot(str(ladder_scenario(tmp_path, "SpawningLadder")))
    pids = started_in(tmp_path)
    os.kill(pids[0], signal.SIGKILL)
    until(lambda: not any(map(is_running, pids)))
    with pytest.raises(UserError, match="Killed"):
        robot.begin(1)
