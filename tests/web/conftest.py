from contextlib import ExitStack

import pytest

from console.web import network
from console.web.server import Server
from tests.web.client import Client, bot_key


@pytest.fixture
def serve(desk):
    """Starts a server on loopback, on the `desk` fixture. A fault in its thread fails the test."""
    with ExitStack() as running:

        def start(port=0, **more):
            server = Server(desk, network.listen("127.0.0.1", port), **more)
            running.callback(server.stop)
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def guest(server):
    """Somebody who has scanned the QR code."""
    return Client(server.link.port, server.link.code)


@pytest.fixture
def bot(desk, guest):
    return guest.using(bot_key(desk))
