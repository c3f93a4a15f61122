"""One server that listens through the virtual Nao, with its big screen and its operator's page."""

import csv
import io
import re
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from robot_bridge.audio import RATE, silence, to_pcm
from tests.bot.web.browsing import answers, button, world
from tests.serving import WEBHOOK, Server
from tests.sounds import recording
from tests.support import program, robowhy
from tests.virtual_nao import virtual_nao

VISITOR = "?token=visitor"


@pytest.fixture(scope="module")
def room(model, tmp_path_factory):
    store = tmp_path_factory.mktemp("room") / "kept.db"
    options = ("--walk", "--listen", "--explore", 0, "--store", store, "--token", "visitor")
    with virtual_nao() as nao, Server("nao", "--nao", nao.url, *options) as server:
        server.ready()
        screen, operator = (server.process.stdout.readline().split()[-1] for _ in range(2))
        yield SimpleNamespace(nao=nao, server=server, store=store, screen=screen, operator=operator)


def act(room, link, **order):
    headers = {"Authorization": f"Bearer {link.partition('token=')[2]}"}
    return requests.post(f"{room.server.url}/room/act", json=order, headers=headers, timeout=60)


def test_a_participant_is_heard_shown_helped_and_recorded(room, browser, tmp_path):
    def send(label, text):
        desk.get_by_label(label).fill(text)
        desk.keyboard.press("Enter")

    with browser.new_page() as screen, browser.new_page() as desk:
        screen.goto(room.screen)
        desk.goto(room.operator)
        expect(world(screen)).to_be_visible()
        send("The next participant's id", "P1")
        expect(desk.locator("#participant")).to_have_text("P1")

        room.nao.tell(f"hear {recording(tmp_path, 'Go left.')}")
        expect(screen.locator("#asked")).to_have_text("Go left.")
        expect(desk.locator("#lines")).to_contain_text("Read as: command, left")
        assert room.nao.happened("walks") == []
        button(desk, "Mute").click()
        expect(screen.locator("#activity")).to_have_text("Muted")

        send("What the visitor said", "go right")
        expect(screen.locator("#answer")).to_contain_text("front right room")
        assert room.nao.pose() == (0, -0.6, -90)
        send("A line for the robot", "<b>Thanks</b> ^run(x)")
        room.nao.until("says", text="b Thanks b run, x")
        expect(screen.locator("#answer")).to_have_text("<b>Thanks</b> ^run(x)")

        send("The next participant's id", "P2")
        expect(desk.locator("#participant")).to_have_text("P2")
        button(screen, "Step").click()
        expect(screen.locator("#answer")).to_contain_text("not felt anyone carry me back")
        button(desk, "Nao is back in the first room").click()
        expect(desk.locator("#lines")).to_contain_text("Operator: Nao is back")
        room.nao.tell("pace 0.1")
        button(screen, "Step").click()
        room.nao.until("walks")
        desk.keyboard.press("Escape")
        room.nao.until("stops")
        expect(desk.locator("#lines")).to_contain_text("Operator: Stop")

    sheet = robowhy("transcripts", "--store", room.store).stdout
    rows = sorted(csv.DictReader(io.StringIO(sheet)), key=lambda row: row["participant"])
    assert [
        (row["participant"], row["intervention"] or row["said"], row["heard"] == "True")
        for row in rows
        if row["participant"]
    ] == [
        ("P1", "next", False),
        ("P1", "Go left.", True),
        *(("P1", done, False) for done in ("mute", "correct", "say")),
        *(("P2", done, False) for done in ("next", "Step", "back", "Step", "stop")),
    ]


def test_only_the_operators_token_opens_the_operators_routes(room):
    assert requests.get(f"{room.server.url}/room/state{VISITOR}", timeout=60).status_code == 401
    assert act(room, VISITOR, do="back").status_code == 401
    assert act(room, room.screen, do="back").status_code == 403
    assert act(room, room.operator, do="say", text=" ").status_code == 400


def test_a_move_is_halted_when_its_client_gives_up(room):
    for order in ("next", "back"):
        act(room, room.operator, do=order).raise_for_status()
    room.nao.tell("pace 0.1")
    connection = HTTPConnection("127.0.0.1", room.server.port)
    connection.request("POST", WEBHOOK + VISITOR, '{"sender": "hasty", "message": "go left"}')
    room.nao.until("walks")
    connection.close()
    room.nao.until("stops")
    assert "request for this move has failed" in room.nao.until("says")["text"]


def test_sound_is_limited_in_form_length_and_rate(room):
    def hear(sender, sound, kind=f"audio/pcm;rate={RATE}"):
        address = f"{room.server.url}/hear{VISITOR}&sender={sender}"
        return requests.post(address, to_pcm(sound), headers={"Content-Type": kind}, timeout=60)

    assert hear("a", silence(15)).json() == {"text": ""}
    assert hear("a", silence(15.1)).status_code == 413
    assert hear("a", silence(1), "audio/webm").status_code == 415
    assert [hear("b", silence(0.1)).status_code for _ in range(13)] == [200] * 12 + [429]


def test_the_talk_button_sends_the_browsers_microphone_only_to_this_server(room, browser, tmp_path):
    act(room, room.operator, do="next").raise_for_status()
    fake = f"--use-file-for-fake-audio-capture={recording(tmp_path, 'Go left.')}%noloop"
    with browser.browser_type.launch(
        executable_path=program("chromium", "chromium-browser", "google-chrome"),
        args=[
            *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", fake),
            *("--disable-background-networking", "--disable-component-update"),
        ],
    ) as chromium:
        page, sent = chromium.new_page(), []
        page.on("request", lambda request: sent.append(request.url))
        page.goto(f"{room.server.url}/{VISITOR}")
        talk = button(page, "Press to talk")
        talk.dispatch_event("click")
        expect(talk).to_have_attribute("aria-pressed", "true")
        page.wait_for_timeout(2500)
        talk.click()
        expect(page.locator(".visitor .words")).to_have_text(re.compile("go left", re.I))
        expect(answers(page).last).to_contain_text("?")  # It was heard, so it is confirmed first.
    assert all(url.startswith((room.server.url, "data:")) for url in sent)
