"""A store that a release left in mid-conversation is exported whole, and its talk goes on."""

import json

import pytest

from tests.release import workspace as ws
from tests.release.promises import assert_kept

STORES = [(release, kind) for release in ws.RELEASES for kind in ("sqlite", "redis")]


@pytest.fixture(params=STORES, ids=lambda store: f"{store[0].name} {store[1]}")
def stored(request, workspaces, tmp_path):
    """A workspace, the option that names the restored store, and what the release made of it."""
    release, kind = request.param
    workspace, pinned = workspaces[release], ws.load(release / f"conversations-{kind}.json")
    if kind == "sqlite":
        for earlier in workspace.home.glob("conversations.db*"):
            earlier.unlink()
        ws.restore_sqlite(release / "store-sqlite.sql", workspace.home / "conversations.db")
        yield workspace, "", pinned
    else:
        with ws.redis_server(tmp_path) as url:
            ws.restore_redis(release / "store-redis.json", url)
            yield workspace, f"--store {url}", pinned


def test_the_transcripts_come_out_whole(stored):
    workspace, store, pinned = stored
    assert_kept(pinned["json"], workspace.output(f"transcripts --json {store}"))
    sheet = workspace.output(f"transcripts {store}")
    assert_kept(pinned["csv"], sheet)
    columns = list(pinned["csv"][0])
    assert list(sheet[0])[: len(columns)] == columns


def test_offers_are_taken_up_and_follow_ups_get_the_same_figures(stored):
    workspace, store, pinned = stored
    for command, senders in pinned["servers"].items():
        with workspace.serving(f"{command} {store}") as url:
            for sender, turns in senders.items():
                # The widget's own route may change its shape, but must still hold the history.
                shown = ws.request(url, "POST", "/conversation", {"sender": sender})
                for turn in turns_of(sender, pinned["json"]):
                    assert json.dumps(turn["reply"]["text"]) in json.dumps(shown)
                today = [[said, ws.say(url, sender, said)[1]["custom"]] for said, _ in turns]
                assert_kept({sender: turns}, {sender: today})

    transcripts = workspace.output(f"transcripts --json {store}")
    for senders in pinned["servers"].values():
        for sender, turns in senders.items():
            old, today = turns_of(sender, pinned["json"]), turns_of(sender, transcripts)
            new = [{"reply": reply} for said, reply in turns if "request_id" not in str(said)]
            assert_kept({sender: old + new}, {sender: today})
            assert [turn["turn"] for turn in today] == list(range(1, len(today) + 1))


def turns_of(sender, transcripts):
    return [turn for turn in transcripts if turn["sender"] == sender]
