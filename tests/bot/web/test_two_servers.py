"""Two real servers on one real Redis."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, pairwise

import pytest
import redis
import requests

from actions.rasa_actions import LOST
from tests.serving import WEBHOOK, Server
from tests.support import robowhy, until

RATE_LIMIT = 30


@pytest.fixture(scope="module")
def servers(model, redis_url):
    options = ("--store", redis_url, "--start", "1,1", "--rate-limit", RATE_LIMIT)
    with Server(*options) as one, Server(*options) as other:
        yield one.ready(), other.ready()


@pytest.fixture
def client(redis_url):
    return redis.from_url(redis_url, decode_responses=True)


def exported(redis_url, sender):
    lines = robowhy("transcripts", "--json", "--store", redis_url).stdout.splitlines()
    return [turn for turn in map(json.loads, lines) if turn["sender"] == sender]


def test_they_take_turns_in_one_conversation(servers):
    one, other = servers
    assert one.say("alternating", "go east")["state"] == "2,1"
    assert other.say("alternating", "go south")["state"] == "2,2"
    assert one.say("alternating", "why not west?")["move"]["from"] == "2,1"
    other.say("alternating", press={"style": "technical"})
    assert "Q-value" in one.say("alternating", "why not west?")["text"]


def test_a_retry_that_reaches_the_other_server_gets_the_first_answer(servers):
    with ThreadPoolExecutor(2) as pool:
        first, twin = pool.map(lambda s: s.say("retrying", "go east", request_id="a"), servers)
    assert first == twin == servers[1].say("retrying", "go east", request_id="a")
    assert servers[0].say("retrying", "where are you?")["state"] == "2,1"


def test_messages_to_both_at_once_make_one_unbroken_episode(servers, redis_url):
    def zigzag(server, there, back):
        for _ in range(6):
            server.say("racing", f"go {there}")
            server.say("racing", f"go {back}")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(zigzag, servers, ("east", "south"), ("west", "north")))
    moves = [turn["reply"]["move"] for turn in exported(redis_url, "racing")]
    assert (len(moves), moves[-1]["to"]) == (24, "1,1")
    assert all(move["to"] == following["from"] for move, following in pairwise(moves))


def test_the_tracker_in_redis_does_not_grow_with_questions(servers, client):
    sizes = []
    for _, server in zip(range(12), cycle(servers), strict=False):
        server.say("curious", "what if you go west?")
        [key] = client.keys("robowhy:tracker:*:curious")
        sizes.append(len(json.loads(client.get(key))["events"]))
    assert set(sizes) == {sizes[0]}
    assert client.keys("robowhy:lock:*") == []


def test_a_dead_servers_ticket_holds_a_conversation_only_until_it_expires(servers, client):
    servers[0].say("orphaned", "go east")
    key = client.keys("robowhy:tracker:*:orphaned")[0].removeprefix("robowhy:tracker:")
    now, micro = client.time()
    expiry = now + micro / 1e6 + 0.5
    ticket = json.dumps({"number": 0, "expires": expiry})
    client.set(f"robowhy:lock:{key}", json.dumps({"conversation_id": key, "tickets": [ticket]}))
    assert servers[1].say("orphaned", "go south")["state"] == "2,2"
    now, micro = client.time()
    assert now + micro / 1e6 > expiry


def test_a_turn_that_cannot_be_saved_is_refused_and_leaves_no_trace(servers, client):
    one, _ = servers
    one.say("unlucky", "go east")
    client.execute_command("ACL", "SETUSER", "default", "-rpush")
    try:
        refused = one.post(sender="unlucky", message="go south", metadata={"request_id": "a"})
    finally:
        client.execute_command("ACL", "SETUSER", "default", "+rpush")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
    assert one.say("unlucky", "go south", request_id="a")["state"] == "2,2"


def test_the_rate_limit_refuses_with_a_time_to_wait(servers):
    body = {"sender": "chatty", "message": "", "metadata": {"request_id": "a"}}
    answers = [requests.post(servers[0].url + WEBHOOK, json=body) for _ in range(RATE_LIMIT + 1)]
    assert [answer.status_code for answer in answers] == [200] * RATE_LIMIT + [429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60


def test_a_paused_redis_holds_up_only_what_needs_it_and_shows_in_the_health(servers, client):
    one, pid = servers[0], client.info()["process_id"]
    one.say("paused", "go east")
    os.kill(pid, signal.SIGSTOP)
    try:
        with ThreadPoolExecutor() as pool:
            turn = pool.submit(one.post, sender="paused", message="go south")
            until(lambda: one.post("/progress", sender="paused").json())
            assert requests.get(one.url).ok
            assert not turn.done()
            until(lambda: requests.get(f"{one.url}/health").status_code == 503)
        assert (turn.result().status_code, "cannot save" in turn.result().text) == (503, True)
    finally:
        os.kill(pid, signal.SIGCONT)
    until(lambda: requests.get(f"{one.url}/health").json()["status"] == "ok")
    assert one.say("paused", "go south")["state"] == "2,2"


def test_a_redis_that_answers_but_is_full_is_not_healthy(servers, client):
    client.config_set("maxmemory", 1)
    try:
        assert requests.get(f"{servers[1].url}/health").json()["status"] == "unavailable"
    finally:
        client.config_set("maxmemory", 0)


def test_a_damaged_tracker_and_lock_in_redis_begin_anew(servers, client):
    servers[0].say("garbled", "go east")
    [key] = client.keys("robowhy:tracker:*:garbled")
    client.mset({key: b"\xff\xfe", key.replace(":tracker:", ":lock:"): "{"})
    reply = servers[1].say("garbled", "go south")
    assert (reply["state"], reply["text"].startswith(LOST)) == ("1,2", True)
