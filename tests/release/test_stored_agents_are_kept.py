"""An agent that a release trained is found and used, and its seed still gives the same agent."""

import shutil

import pytest

from tests.release.promises import assert_kept
from tests.release.workspace import Workspace, cases

pytestmark = pytest.mark.parametrize(("release", "train", "pinned"), cases("agents"))


def agents_in(folder):
    return {path.name: path.read_bytes() for path in (folder / "agents").glob("*.npz")}


def test_a_stored_agent_is_used_and_not_trained_again(tmp_path, release, train, pinned):
    workspace = Workspace(release, tmp_path)
    shutil.copytree(release / "agents", workspace.home / "agents")
    assert_kept(pinned["shown"], workspace.output(pinned["show"]))
    assert agents_in(workspace.home) == agents_in(release)


def test_the_same_seed_trains_the_same_agent(tmp_path, release, train, pinned):
    workspace = Workspace(release, tmp_path)
    assert_kept(pinned["trained"], workspace.output(train))
    assert_kept(pinned["shown"], workspace.output(pinned["show"]))
