"""A server that has a token, and walks the virtual Nao."""

import signal

import pytest
from playwright.sync_api import expect

from tests.serving import WEBHOOK, Server
from tests.virtual_nao import virtual_nao

PATIENCE = 60_000


@pytest.fixture(scope="module")
def nao():
    with virtual_nao() as robot:
        robot.tell("pace 0.5")
        yield robot


def test_stop_overtakes_the_walk_and_what_waits_behind_it(model, nao, browser, tmp_path):
    options = ("--nao", nao.url, "--walk", "--token", "s3cret", "--store", tmp_path / "kept.db")
    with Server("nao", *options, "--rate-limit", 5) as server, browser.new_page() as page:
        server.ready()
        assert server.post(sender="a", message="go on").status_code == 401
        page.goto(server.url)
        expect(page.get_by_text("needs its token")).to_be_visible()

        page.goto(f"{server.url}/?token=s3cret")
        expect(page.locator(".status")).to_have_text("4 moves left", timeout=PATIENCE)
        page.get_by_role("button", name="Step").click()
        nao.until("walks")
        page.get_by_label("Your message").fill("go on")
        with page.expect_request("**/webhook"):
            page.keyboard.press("Enter")
        page.wait_for_timeout(300)  # For the server to put it in line; it gives no sign of that.
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("log")).to_contain_text("told me to stop", timeout=PATIENCE)
        expect(page.get_by_role("alert")).to_contain_text("stopped while", timeout=PATIENCE)
        expect(page.locator(".thinking")).to_have_count(0, timeout=PATIENCE)
        expect(page.locator(".status")).to_have_text("4 moves left")
        assert len(nao.happened("walks")) == 1

        def chatter(message):
            return server.post(f"{WEBHOOK}?token=s3cret", sender="chatty", message=message)

        assert [chatter("").status_code for _ in range(6)][-1] == 429
        page.get_by_role("button", name="Step").click()
        nao.until("walks")
        assert chatter("stop").status_code == 429
        nao.until("stops")
        expect(page.locator(".thinking")).to_have_count(0, timeout=PATIENCE)

        page.get_by_role("button", name="Step").click()
        nao.until("walks")
        server.process.send_signal(signal.SIGINT)
        nao.until("stops")
        assert server.process.wait(60) == 0
