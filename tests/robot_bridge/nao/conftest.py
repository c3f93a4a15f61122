from contextlib import ExitStack

import pytest

from robot_bridge.nao.address import parse_address
from robot_bridge.nao.link import Link
from tests.virtual_nao import virtual_nao


@pytest.fixture
def linked():
    """Starts a virtual Nao, and returns it with a link to it."""
    with ExitStack() as started:

        def start(*options, patience=10, **settings):
            nao = started.enter_context(virtual_nao(*options, **settings))
            return nao, started.enter_context(Link(parse_address(nao.url), patience))

        yield start
