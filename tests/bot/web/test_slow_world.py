"""A real server whose own scenario is a simulator that a file makes slow."""

import json
import signal
import socket
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from bot.web.archive import Exchange, open_archive
from bot.web.pending import GRACE_SECONDS
from policies.core.queues import MOST_QUEUED
from tests.bot.web.browsing import answers, sender_of, type_in
from tests.serving import WEBHOOK, Server
from tests.support import ladder_scenario, until

QUESTION = "what are your chances?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("slow")


@pytest.fixture(scope="module")
def server(model, folder):
    with open_archive(str(folder / "kept.db")) as archive:
        turn = Exchange(
            "old", 1, "2020-01-01T00:00:00+00:00", "island", "hi", False, None, {}, None
        )
        archive.commit("old", 0, turn, json.dumps({"events": [{"timestamp": 1_577_836_800}]}))
    options = ("--store", folder / "kept.db", "--keep-days", 30, "--rate-limit", 0)
    with Server(ladder_scenario(folder, "SlowLadder"), *options) as running:
        yield running.ready()


@pytest.fixture
def slow(folder, server):
    (folder / "slow").touch()
    yield folder / "slow"
    (folder / "slow").unlink(missing_ok=True)


def progress(server, sender):
    return server.post("/progress", sender=sender).json().get("task")


@contextmanager
def asking(server, sender, **metadata):
    """A visitor who waits for an answer, and hangs up at the end of the block."""
    body = json.dumps({"sender": sender, "message": QUESTION, "metadata": metadata})
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        head = f"POST {WEBHOOK} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        line.sendall((head + body).encode())
        until(lambda: progress(server, sender) not in (None, "Thinking"))
        yield line


def test_keep_days_deletes_the_old_and_keeps_the_new(server, folder):
    server.say("new", "hello")
    with open_archive(str(folder / "kept.db")) as archive:
        until(lambda: not archive.length("old"))
        assert "new" in [turn.sender for turn in archive.turns()]


def test_a_full_queue_refuses_delays_no_other_world_and_is_dropped_when_left(server, slow):
    server.say("islander", press={"scenario": "island"})
    senders = [f"waiting {number}" for number in range(MOST_QUEUED)]
    with ExitStack() as visitors:
        for sender in senders:
            visitors.enter_context(asking(server, sender))
        assert progress(server, senders[0]) == "Playing it out"
        assert progress(server, senders[3]) == "Waiting for 3 earlier messages"
        refused = server.post(sender="one more", message=QUESTION)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
        assert server.say("islander", "go on", view=True)["move"]
        assert server.say("islander", "why did you do that?")["chances"]
        assert all(progress(server, sender) for sender in senders)
    until(lambda: not any(progress(server, sender) for sender in senders))
    # Moves share the simulator with rollouts, so this shows that those have ended.
    assert server.say(senders[0], press={"do": "step"})["move"]
    turns = server.post("/conversation", sender=senders[0]).json()["turns"]
    assert [turn["said"] for turn in turns] == ["Step"]


def test_a_retry_takes_over_the_answer_that_is_under_way(server, slow, folder):
    with asking(server, "retrying", request_id="a"):
        pass
    with asking(server, "retrying", request_id="a") as line:
        time.sleep(GRACE_SECONDS + 0.2)
        assert progress(server, "retrying") == "Playing it out"
        slow.unlink()
        assert line.recv(12) == b"HTTP/1.1 200"
    assert len(server.post("/conversation", sender="retrying").json()["turns"]) == 1


def test_the_page_shows_the_progress_and_leaving_drops_the_question(server, slow, browser):
    with browser.new_context() as context:
        page = context.new_page()
        slow.unlink()
        page.goto(server.url)
        expect(answers(page)).to_have_count(1)
        slow.touch()
        with asking(server, "ahead"):
            type_in(page, QUESTION)
            expect(page.locator(".progress")).to_have_text("Waiting for 1 earlier message…")
        expect(page.locator(".progress")).to_contain_text("Playing it out…")
        sender = sender_of(page)
        page.close()
        until(lambda: not progress(server, sender))
    assert server.post("/conversation", sender=sender).json()["turns"] == []


def test_ctrl_c_does_not_wait_for_a_slow_answer(server, slow):
    with asking(server, "last") as line:
        server.process.send_signal(signal.SIGINT)
        assert line.recv(12) == b"HTTP/1.1 503"
        assert server.process.wait(30) == 0
