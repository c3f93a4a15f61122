import json
import resource
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest
import requests

from actions.rasa_actions import LOST
from bot.web.app import STATIC
from tests.serving import WEBHOOK
from tests.support import robowhy, until


@pytest.fixture
def sender(server):
    """A new visitor to the navigation scenario."""
    name = uuid4().hex
    server.say(name, press={"scenario": "navigation"})
    return name


def transcript(server, sender):
    return [turn["said"] for turn in server.post("/conversation", sender=sender).json()["turns"]]


def test_a_plain_rasa_client_gets_the_text_and_then_the_facts(server, sender):
    server.post(sender=sender, message="go left")
    text, custom = server.post(sender=sender, message="why not right?").json()
    facts = custom["custom"]
    assert text == {"recipient_id": sender, "text": facts["text"]}
    assert (facts["question"]["foil"], facts["state"]) == ("right", "front_left")
    # With no exploration, either door reaches the table within the moves left.
    assert facts["chances"] == {"left": 1, "right": 1}
    assert "view" not in facts


def test_rasas_other_conventions_hold(server):
    assert requests.get(f"{server.url}/webhooks/rest/").json() == {"status": "ok"}
    body = {"sender": 7, "message": "hello", "metadata": {"id": 1}, "input_channel": "mine"}
    lines = server.post(f"{WEBHOOK}?stream=true", **body).text.splitlines()
    assert [json.loads(line)["recipient_id"] for line in lines] == ["7", "7"]


def test_the_restart_button_of_rasas_clients_starts_again(server, sender):
    assert server.say(sender, "go left")["state"] == "front_left"
    assert server.say(sender, "/restart")["state"] == "start"


def test_rasas_management_api_is_off(server, sender):
    for path in ("/status", "/domain", f"/conversations/{sender}/tracker", "/widget/../app.py"):
        assert requests.get(server.url + path).status_code == 404
    assert requests.put(f"{server.url}/model").status_code == 404


def test_visitors_do_not_share_a_robot(server, sender):
    other = uuid4().hex
    server.say(other, press={"scenario": "navigation"})
    assert server.say(sender, "go left")["state"] == "front_left"
    assert server.say(other, "go right")["state"] == "front_right"
    assert server.say(sender, "where are you?")["state"] == "front_left"
    assert transcript(server, other) == ["Scenario: navigation", "go right"]


def test_retries_move_the_robot_once_even_when_they_overlap_or_come_late(server, sender):
    def retry(_=None):
        return server.say(sender, "go left", request_id="one")

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(retry, range(4)))
    assert server.say(sender, "go right")["state"] == "back_left"
    assert [*answers, retry()] == [answers[0]] * 5
    assert transcript(server, sender)[1:] == ["go left", "go right"]
    reused = server.post(sender=sender, message="go straight", metadata={"request_id": "one"})
    assert reused.status_code == 409


def test_a_visitor_who_hangs_up_is_not_answered_twice(server, sender):
    body = json.dumps({"sender": sender, "message": "go left", "metadata": {"request_id": "a"}})
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        head = f"POST {WEBHOOK} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        line.sendall((head + body).encode())
        requests.get(f"{server.url}/health")
    assert server.say(sender, "go left", request_id="a")["state"] == "front_left"
    assert transcript(server, sender)[1:] == ["go left"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"message": "go on"}',
        b'{"sender": "a"}',
        b'{"sender": "", "message": "go on"}',
        b'{"sender": "a\\n", "message": "go on"}',
        b'{"sender": "a", "message": 5}',
        b'{"sender": "a", "message": "\\ud800"}',
        b'{"sender": "a", "metadata": {"press": {}}}',
        b'{"sender": "a", "metadata": {"press": {"style": "rude"}}}',
        b'{"sender": "a", "x": ' + b"[" * 20_000,
    ],
    ids=lambda body: ascii(body[:60]),
)
def test_a_malformed_request_is_refused_with_an_example(server, body):
    answer = requests.post(server.url + WEBHOOK, data=body)
    assert (answer.status_code, '{"sender": "my-id"' in answer.json()["error"]) == (400, True)


@pytest.mark.parametrize("message", ["", "/step", "go left " * 300], ids=["blank", "slash", "long"])
def test_unusable_text_gets_a_reply_and_moves_nothing(server, sender, message):
    facts = server.say(sender, message)
    assert (facts["question"]["kind"], facts["state"]) == ("out_of_scope", "start")


def test_a_large_body_is_refused(server):
    answer = server.post(sender="a", message="x" * 33_000)
    assert (answer.status_code, "32,768 bytes" in answer.json()["error"]) == (413, True)


def test_visitors_can_neither_name_nor_see_a_path(server, sender, kept):
    refused = server.post(
        sender=sender, metadata={"press": {"scenario": str(kept.with_name("lake.yml"))}}
    )
    assert refused.status_code == 400
    shown = [
        server.post(sender=sender, metadata={"press": {"scenario": "lake"}, "view": True}),
        server.post(sender=sender, message="where does that number come from?"),
        server.post("/conversation", sender=sender),
        server.post("/map", sender=sender),
    ]
    assert [answer.status_code for answer in shown] == [200] * 4
    assert not [answer for answer in (refused, *shown) if kept.parent.name in answer.text]


def test_the_map_agrees_with_the_moves_left(server, sender):
    server.say(sender, "stay")
    server.say(sender, "stay")
    chances = {s["place"]: s["text"] for s in server.post("/map", sender=sender).json()["states"]}
    # Two moves are left, and from the first room the table is three away.
    assert (chances["in the first room"], chances["in the front left room"]) == ("0%", "100%")


def test_transcripts_can_be_exported_while_it_serves(server, sender, kept):
    answer = server.say(sender, "why <b>not</b>?")
    lines = robowhy("transcripts", "--json", "--store", kept).stdout.splitlines()
    _, last = [turn for turn in map(json.loads, lines) if turn["sender"] == sender]
    assert (last["turn"], last["said"], last["reply"]) == (2, "why <b>not</b>?", answer)


def test_unchanged_files_are_not_sent_again(server):
    first = requests.get(f"{server.url}/widget.js")
    assert first.content == (STATIC / "widget.js").read_bytes()
    again = requests.get(first.url, headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (["iland"], "island"),
        (["--store", "postgres://db"], "redis://"),
        (["--walk"], "--nao"),
        (["--keep-days", "0"], "more than 0"),
    ],
)
def test_bad_options_are_refused_before_rasa_loads(options, cure):
    result = robowhy("serve", "--port", 0, *options)
    assert (result.returncode, cure in result.stderr, "Rasa" in result.stderr) == (2, True, False)


def health(server):
    return requests.get(f"{server.url}/health")


def test_another_programs_lock_on_the_store_holds_up_only_what_needs_it(server, sender, kept):
    with closing(sqlite3.connect(kept)) as db, ThreadPoolExecutor() as pool:
        db.execute("BEGIN EXCLUSIVE")
        turn = pool.submit(server.post, sender=sender, message="go left")
        until(lambda: server.post("/progress", sender=sender).json())
        assert requests.get(server.url).ok
        assert not turn.done()
        assert turn.result().status_code == 503
    assert server.say(sender, "go right")["state"] == "front_right"


def test_a_store_that_cannot_grow_is_not_healthy(server, sender, kept):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        assert server.post(sender=sender, message="go left").status_code == 503
        until(lambda: health(server).status_code == 503)
        assert kept.parent.name not in health(server).text
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    until(lambda: health(server).ok)
    assert server.say(sender, "go right")["state"] == "front_right"


def damage(kept, sender, value, table="trackers", column="tracker"):
    with closing(sqlite3.connect(kept)) as db, db:
        db.execute(f"UPDATE {table} SET {column} = {value} WHERE key LIKE ?", [f"%:{sender}"])


@pytest.mark.parametrize(
    "value",
    [
        "substr(tracker, 1, 200)",
        "''",
        "'[]'",
        "x'80ff00'",
        "replace(tracker, 'episode', 'epizode')",
        "replace(tracker, 'front_left', 'attic')",
    ],
)
def test_a_damaged_conversation_begins_anew_and_says_so_once(server, sender, kept, value):
    server.say(sender, "go left")
    damage(kept, sender, value)
    reply = server.say(sender, press={"do": "reset"}, view=True)
    assert (reply["text"].startswith(LOST), reply["state"], reply["move"]) == (True, "0", None)
    assert LOST not in server.say(sender, "where are you?")["text"]
    assert transcript(server, sender)[1:] == ["go left", "Restart", "where are you?"]


def test_the_page_opens_on_a_damaged_tracker_and_transcript(server, sender, kept):
    damage(kept, sender, "'{'")
    damage(kept, sender, "'{'", "turns", "turn")
    try:
        opened = server.post("/conversation", sender=sender).json()
    finally:
        with closing(sqlite3.connect(kept)) as db, db:  # An export would refuse it.
            db.execute("DELETE FROM turns WHERE turn = '{'")
    assert (opened["greeting"].startswith(LOST), opened["turns"]) == (True, [])
