"""qi's Python binding cannot serve TLS or check a login, so a gateway in front of it does both."""

import select
import socket
import ssl
import struct
import subprocess
from contextlib import suppress
from dataclasses import replace
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import pytest

from robot_bridge.errors import BridgeError
from robot_bridge.nao.address import parse_address
from robot_bridge.nao.link import Link
from robot_bridge.nao.voice import NaoVoice
from tests.support import program
from tests.virtual_nao import virtual_nao


def entry(key, value):
    """A text entry of a map of dynamic values, as qi sends it."""
    parts = (key, "m", "s", value)
    return b"".join(struct.pack("<I", len(part)) + part.encode() for part in parts)


def relay(client, port):
    header = client.recv(28)
    login = client.recv(struct.unpack_from("<I", header, 8)[0])
    if entry("auth_user", "nao") in login and entry("auth_token", "sesame") in login:
        forward(client, port, header + login)


def forward(client, port, opening):
    with socket.create_connection(("127.0.0.1", port)) as robot:
        robot.sendall(opening)
        while True:
            source = select.select([client, robot], [], [])[0][0]
            if not (data := source.recv(1 << 16)):
                return
            (robot if source is client else client).sendall(data)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    pem = tmp_path_factory.mktemp("tls") / "nao.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=nao"
    subprocess.run([program("openssl"), *request.split(), "-keyout", pem, "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)

    class Gateway(BaseRequestHandler):
        def handle(self):
            with suppress(OSError), tls.wrap_socket(self.request, server_side=True) as client:
                relay(client, nao.port)

    with virtual_nao() as nao, ThreadingTCPServer(("127.0.0.1", 0), Gateway) as gateway:
        Thread(target=gateway.serve_forever, args=[0.05], daemon=True).start()
        yield nao, gateway.server_address[1]
        gateway.shutdown()


def greet(url, password):
    with Link(replace(parse_address(url), password=password)) as link:
        NaoVoice(link).say("Hello.", Event())


def test_the_right_password_logs_in_over_tls(guarded):
    nao, port = guarded
    greet(f"tcps://127.0.0.1:{port}", "sesame")
    assert nao.said() == ["Hello."]


def test_a_wrong_password_is_named_as_the_likely_cause(guarded):
    with pytest.raises(BridgeError, match="Check the password"):
        greet(f"tcps://127.0.0.1:{guarded[1]}", "barley")


def test_plain_tcp_to_a_robot_that_needs_a_login_suggests_tcps(guarded):
    with pytest.raises(BridgeError, match=r"use tcps://127\.0\.0\.1:9503"):
        greet(f"tcp://127.0.0.1:{guarded[1]}", None)


def test_a_connection_that_drops_at_once_is_tried_again(guarded):
    nao, drops = guarded[0], [True, True]

    class Flaky(BaseRequestHandler):
        def handle(self):
            if drops and drops.pop():
                self.request.recv(1 << 16)
            else:
                forward(self.request, nao.port, b"")

    with ThreadingTCPServer(("127.0.0.1", 0), Flaky) as gateway:
        Thread(target=gateway.serve_forever, args=[0.05], daemon=True).start()
        greet(f"tcp://127.0.0.1:{gateway.server_address[1]}", None)
        gateway.shutdown()
    assert (drops, nao.said()[-1]) == ([], "Hello.")
