"""Scripts that were written for a release keep working, and so do its scenario files."""

import pytest

from tests.release.promises import assert_kept
from tests.release.workspace import RELEASES, cases, flags, load, request


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_command_keeps_its_flags_and_their_defaults(workspaces, release):
    pinned, today = load(release / "flags.json"), flags(workspaces[release])
    assert_kept(pinned, today)
    for command, old in pinned.items():
        new = today[command]
        added = [flag for name, flag in new["options"].items() if name not in old["options"]]
        added += new["arguments"][len(old["arguments"]) :]
        assert not any(flag["required"] for flag in added), f"{command} needs more than it did."


@pytest.mark.parametrize(("release", "command", "pinned"), cases("commands"))
def test_a_command_prints_the_same_keys_and_figures(workspaces, release, command, pinned):
    assert_kept(pinned["output"], workspaces[release].output(command, **pinned["given"]))


@pytest.mark.parametrize(("release", "command", "exchanges"), cases("routes"))
def test_the_routes_give_the_same_statuses_and_json(
    workspaces, tmp_path, release, command, exchanges
):
    with workspaces[release].serving(f"{command} --store {tmp_path / 'new.db'}") as url:
        assert_kept(exchanges, [[sent, request(url, *sent)] for sent, _ in exchanges])
