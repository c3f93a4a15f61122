import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urljoin

import msgspec
import pytest
import redis
from playwright.sync_api import expect

from bot.web.archive import Exchange
from bot.web.cards import card
from bot.web.catalog import ScenarioCatalog
from bot.web.maps import chance_map
from bot.web.views import view
from tests.bot.web.browsing import world
from tests.serving import Server
from tests.support import ROOT, free_port, program


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A second origin, which serves the files that a test puts in its folder."""
    folder = tmp_path_factory.mktemp("site")
    with _serving(folder) as port:
        yield SimpleNamespace(folder=folder, port=port)


@contextmanager
def _serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield files.server_port
        files.shutdown()


@pytest.fixture(scope="session")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("private") / "kept.db"


@pytest.fixture(scope="session")
def server(model, site, kept):
    """Serves a user's own scenario, whose robot never explores."""
    scenario = kept.with_name("lake.yml")
    scenario.write_text(LAKE)
    origin = f"http://localhost:{site.port}"
    options = ("--store", kept, "--explore", 0, "--seed", 1, "--allow-origin", origin)
    with Server(scenario, *options) as running:
        yield running.ready()


@pytest.fixture
def engine(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "browser"))


@pytest.fixture(scope="session")
def static():
    """The address of the page's files, with no robot behind them."""
    with _serving(ROOT / "bot/web/static") as port:
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture
def show(engine, static):
    """Opens the real widget on a `Visitor`'s next answer, which spares each world a Rasa server."""
    contexts, faults = [], []

    def open_page(visitor, kind, viewport=None, says=None, **named):
        reply = visitor.says(kind, says) if says else visitor.ask(kind, **named)
        turn = Exchange("", 1, "", "", kind, False, None, reply.to_json(), card(reply))
        turn = msgspec.json.decode(msgspec.json.encode(turn), type=Exchange)  # As after a reload.
        catalog = ScenarioCatalog(reply.settings.scenario, print)
        conversation = {
            "scenarios": catalog.listing,
            "turns": [{"number": 1, "said": kind, "text": reply.text, "card": turn.card}],
            "view": view(reply, turn, catalog),
        }
        contexts.append(engine.new_context(reduced_motion="reduce", viewport=viewport))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.route("**/conversation", lambda route: route.fulfill(json=conversation))
        page.route("**/map", lambda route: route.fulfill(json=chance_map(reply)))
        page.route("**/health", lambda route: route.fulfill(json={}))
        page.goto(static)
        expect(world(page)).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(engine, server):
    """Opens pages, and fails on any script error or any request to another machine."""
    contexts, faults = [], []

    def open_page(url=server.url, *, script=None, ready=True, **options):
        contexts.append(engine.new_context(**{"reduced_motion": "reduce", **options}))
        page, own = contexts[-1].new_page(), (server.url, urljoin(url, "/"), "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.on(
            "request",
            lambda sent: sent.url.startswith(own) or faults.append(sent.url),
        )
        if script:
            page.add_init_script(script)
        page.goto(url)
        if ready:
            expect(world(page)).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


LAKE = """
title: A <i>lake</i>
goal: reaching the present
world: {gymnasium: FrozenLake-v1, options: {map_name: 4x4}}
agent: {train: {episodes: 2000}}
actions: [left, down, right, up]
success: {final_reward_above: 0}
"""


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    folder = tmp_path_factory.mktemp("redis")
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            while not _answers(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


def _answers(port):
    try:
        return redis.Redis("127.0.0.1", port).ping()
    except redis.ConnectionError:
        return False
