import signal
import socket
import subprocess
import sys

import pytest
import requests

from bot.web.guards import Access
from bot.web.hosting import listen
from policies.errors import UserError

APP = """
from sanic import response
from bot.web.guards import Access, guard
from bot.web.hosting import listen, new_app, run
from policies.errors import UserError

access = Access(token="s3cret", allow_origins=("https://Lab.example:443/",))
listener, app = listen(access, 0), new_app("guarded")
guard(app, access)
app.add_route(lambda request: response.text("ok"), "/health", name="health")
app.add_route(lambda request: response.text("in"), "/", methods=["GET", "POST"], name="page")

@app.get("/fault")
def fault(request):
    raise UserError("/home/operator/robot.yml is damaged.")

run(app, listener, ready=lambda: print(listener.getsockname()[1], flush=True))
"""
TOKEN = {"Authorization": "Bearer s3cret"}


@pytest.fixture(scope="module")
def url():
    with subprocess.Popen([sys.executable, "-c", APP], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(20) == 0


def test_the_token_is_needed_everywhere_but_on_public_paths(url):
    assert requests.get(url).status_code == 401
    assert requests.get(url, params={"token": "sécret"}).status_code == 401
    assert requests.get(f"{url}/nothing").status_code == 401
    assert requests.get(f"{url}/health").text == "ok"
    assert requests.get(url, headers=TOKEN).text == "in"


def test_a_browser_needs_the_token_only_in_its_first_link(url):
    with requests.Session() as visitor:
        visitor.get(url, params={"token": "s3cret"})
        assert visitor.post(url).text == "in"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://lab.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(url, header):
    answer = requests.post(url, headers={**TOKEN, **header})
    assert answer.status_code == 403
    assert "Access-Control-Allow-Origin" not in answer.headers


def test_an_allowed_origin_passes_the_preflight_and_can_read_refusals(url):
    origin = {"Origin": "https://lab.example"}
    preflight, refusal = requests.options(url, headers=origin), requests.post(url, headers=origin)
    assert (preflight.status_code, refusal.status_code) == (204, 401)
    for answer in (preflight, refusal):
        assert answer.headers["Access-Control-Allow-Origin"] == "https://lab.example"
    assert requests.post(url, headers={**TOKEN, "Origin": url}).text == "in"


def test_a_large_body_is_refused_with_the_limit(url):
    assert requests.post(url, headers=TOKEN, data="x" * 32_768).status_code == 200
    answer = requests.post(url, headers=TOKEN, data="x" * 32_769)
    assert (answer.status_code, "32,768 bytes" in answer.text) == (413, True)


def test_a_fault_shows_visitors_no_path(url):
    answer = requests.get(f"{url}/fault", headers=TOKEN)
    assert (answer.status_code, "operator" in answer.text) == (500, False)


@pytest.mark.parametrize(
    ("access", "cure"),
    [
        (Access(host="0.0.0.0"), "--no-token"),
        (Access(host=""), "--no-token"),
        (Access(token=""), "letters"),
        (Access(token="a", no_token=True), "Keep one"),
        (Access(allow_origins=("lab.example",)), "https://lab.example.org"),
        (Access(allow_origins=("*",)), "is no origin"),
        (Access(allow_hosts=("https://lab.example",)), "is no host name"),
    ],
)
def test_unsafe_or_mistyped_options_are_refused(access, cure):
    with pytest.raises(UserError, match=cure):
        access.check()


def test_a_public_server_answers_to_addresses_and_its_own_names_only():
    access = Access(host="0.0.0.0", no_token=True, allow_hosts=("robot.lab.example",))
    access.check()
    for host in ("192.0.2.7:5005", "[::1]:5005", socket.gethostname(), "Robot.Lab.example"):
        assert access.answers_to(host)
    assert not access.answers_to("other.example:5005")
    assert not Access().answers_to("192.0.2.7:5005")


def test_a_reverse_proxy_may_rewrite_the_host():
    access = Access(allow_hosts=("robot.lab.example",))
    assert access.welcomes("https://robot.lab.example", "127.0.0.1:5005")


def test_the_default_is_loopback_and_a_taken_port_names_the_cure():
    with listen(Access(), 0) as first:
        host, port = first.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(UserError, match="Choose another with --port"):
            listen(Access(), port)
