import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
import redis

from bot.web.archive import Exchange, Overtaken, Unavailable, open_archive
from bot.web.retention import expire
from policies.errors import UserError
from tests.support import robowhy


def turn(number, said="why?", sender="a"):
    reply = {"question": {"kind": "why"}, "text": "Because.", "state": "-1,2"}
    return Exchange(
        sender, number, "2025-01-01T00:00:00", "island", said, False, f"id {number}", reply, None
    )


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "kept.db")
    url = request.getfixturevalue("redis_url")
    redis.from_url(url).flushdb()
    return url


@pytest.fixture
def archive(store):
    with open_archive(store) as opened:
        yield opened


def test_what_was_committed_is_found_by_another_server(archive, store):
    for number in (1, 2, 3):
        archive.commit("a", number - 1, turn(number), f"tracker {number}")
    with open_archive(store) as other:
        assert (other.length("a"), other.tracker("a")) == (3, "tracker 3")
        assert other.latest("a", 2) == [turn(2), turn(3)]
        assert other.answered("a", "id 1") == turn(1)
        assert (other.length("b"), other.tracker("b"), other.answered("b", "id 1")) == (
            0,
            None,
            None,
        )


def test_the_second_of_two_rival_turns_writes_nothing(archive):
    archive.commit("a", 0, turn(1, "first"), "first")
    with pytest.raises(Overtaken):
        archive.commit("a", 0, turn(1, "second"), "second")
    assert (archive.tracker("a"), archive.latest("a", 9)) == ("first", [turn(1, "first")])


def test_a_failure_between_the_tracker_and_the_transcript_keeps_neither(tmp_path):
    path = tmp_path / "kept.db"
    with open_archive(str(path)) as archive, closing(sqlite3.connect(path)) as db:
        archive.commit("a", 0, turn(1), "before")
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON turns BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
        with pytest.raises(Unavailable, match="full"):
            archive.commit("a", 1, turn(2), "after")
        assert (archive.tracker("a"), archive.length("a")) == ("before", 1)


def test_an_export_holds_every_turn_of_a_long_conversation_in_order(archive):
    for number in range(1, 503):
        archive.commit("a", number - 1, turn(number), None)
    archive.commit("b", 0, turn(1, sender="b"), None)
    expected = [*(("a", number) for number in range(1, 503)), ("b", 1)]
    assert [(each.sender, each.number) for each in archive.turns()] == expected


def test_a_newer_format_is_refused(archive, store):
    if store.startswith("redis"):
        archive.client.set("robowhy:format", 2)
    else:
        with closing(sqlite3.connect(store)) as db:
            db.execute("PRAGMA user_version = 2")
    with pytest.raises(UserError, match=r"format 2.*Upgrade"):
        open_archive(store)


def test_a_damaged_file_or_a_foreign_database_is_refused_and_left_alone(tmp_path):
    damaged, foreign = tmp_path / "damaged.db", tmp_path / "foreign.db"
    damaged.write_text("These are my notes. " * 50)
    with closing(sqlite3.connect(foreign)) as db:
        db.execute("CREATE TABLE recipes (name)")
    for path in (damaged, foreign):
        content = path.read_bytes()
        with pytest.raises(UserError, match="--store"):
            open_archive(str(path))
        assert path.read_bytes() == content


def test_a_redis_fault_names_the_place_but_not_the_password(redis_url):
    with pytest.raises(UserError, match=redis_url) as refusal:
        open_archive(redis_url.replace("//", "//:hunter2@"))
    assert "hunter2" not in str(refusal.value)


def test_exports_keep_text_as_text(tmp_path):
    store, sheet = tmp_path / "kept.db", tmp_path / "turns.csv"
    typed = ["=1+1", " @SUM(A1)", "red\x1b[31m\nline", 'qué, "tal";=2']
    with open_archive(str(store)) as archive:
        for length, said in enumerate(typed):
            archive.commit("a", length, turn(length + 1, said), None)

    lines = robowhy("transcripts", "--store", store, "--json").stdout
    assert "\x1b" not in lines
    assert [json.loads(line)["said"] for line in lines.splitlines()] == typed

    assert robowhy("transcripts", "--store", store, "--out", sheet).returncode == 0
    rows = list(csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig"))))
    assert [row["said"] for row in rows] == ["'=1+1", "' @SUM(A1)", r"red\x1b[31m\nline", typed[3]]
    assert (rows[0]["answer"], rows[0]["state"]) == ("Because.", "'-1,2")

    again = robowhy("transcripts", "--store", store, "--out", store)
    assert (again.returncode, "exists already" in again.stderr) == (2, True)


def test_exporting_from_a_mistyped_store_makes_no_file(tmp_path):
    result = robowhy("transcripts", "--store", tmp_path / "typo.db")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


def stamped(time):
    return json.dumps({"events": [{"event": "action", "timestamp": time}]})


def test_only_conversations_that_were_last_used_too_long_ago_expire(archive, store, tmp_path):
    new_year = 1_735_689_600  # The time of each turn here.
    archive.commit("old", 0, turn(1, "my secret", "old"), stamped(new_year))
    archive.commit("only opened", 0, None, stamped(new_year))
    archive.commit("damaged", 0, turn(1, sender="damaged"), "{")
    archive.commit("reopened", 0, turn(1, sender="reopened"), stamped(new_year + 200_000))
    expire(archive, before=new_year + 100_000)
    assert [key for key, _ in archive.trackers()] == ["reopened"]
    assert [each.sender for each in archive.turns()] == ["reopened"]
    assert archive.answered("old", "id 1") is None
    assert not any(b"my secret" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_conversation_that_is_used_while_it_expires_is_kept(archive):
    archive.commit("a", 0, turn(1), stamped(0))
    found = list(archive.trackers())
    archive.commit("a", 1, turn(2), stamped(1))
    archive.forget(found)
    assert archive.length("a") == 2
