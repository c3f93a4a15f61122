"""A study that a release began can be finished, exported and analysed."""

import pytest

from tests.release import workspace as ws
from tests.release.promises import assert_kept


@pytest.mark.parametrize(("release", "name", "pinned"), ws.cases("studies"))
def test_an_unfinished_participant_finishes_and_all_are_analysed(tmp_path, release, name, pinned):
    workspace = ws.Workspace(release, tmp_path)
    ws.restore_sqlite(release / f"study-{name}.sql", workspace.home / "studies" / f"{name}.sqlite")
    assert_kept(pinned["before"], ws.results(workspace, name))

    # The server refuses to go on unless the protocol file still means what it meant then.
    with workspace.serving(pinned["command"]) as url:
        assert_kept(pinned["pages"], ws.take_part(url, pinned["link"], pinned["unfinished"]))
        newcomer = pinned["unfinished"] + 1  # Their conditions follow from the stored seed.
        ws.consent(url, "/", f"{newcomer:032x}")
        ws.take_part(url, f"/p/{newcomer:032x}", newcomer)
    assert_kept(pinned["after"], ws.results(workspace, name))
