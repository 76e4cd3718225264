"""The web server, on a thread of its own."""

import asyncio
import contextlib
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from console.desk.core.action import Desk
from console.store.faults import StorageFault
from console.web import app, network
from console.web.hub import Hub
from console.web.network import Link
from console.web.protocol.limits import Limits

CONNECTIONS_PER_STREAM = 4  # a browser keeps a few more open beside its stream
REST_AFTER_FAILED_ACCEPT = 0.01  # seconds; the cause may last, such as having no file to spare


class Server:
    def __init__(
        self,
        desk: Desk,
        listener: socket.socket,
        name: str = "",
        limits: Limits | None = None,
        failed: Callable[[StorageFault], None] = lambda fault: None,
    ) -> None:
        """Takes the socket over. `name` is what players call this computer, if not by its address.

        `failed` hears, on the server's thread, of each request that the file or the disk stood in the way of.
        """
        limits = limits or Limits()
        host, port, *_ = listener.getsockname()
        self._desk, self._socket = desk, listener
        self._link = Link(name or network.reachable_as(host), port).with_secrets(desk)
        self._hub = Hub(desk, self._link, limits)
        machine = socket.gethostname()
        names = {self._link.host, host, "localhost", network.LOOPBACK, machine, f"{machine}.local"}
        connections = limits.streams * CONNECTIONS_PER_STREAM
        _allow_open_files(connections + 1000)
        config = uvicorn.Config(
            app.build(desk, self._hub, names, limits, failed),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",  # our own faults are reported by the app; the rest is other people's noise
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=connections,
            timeout_keep_alive=20,
        )
        self._uvicorn = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(_log_unless_a_connection_broke)
        self._stopping = asyncio.Event()
        self._greetings: set[asyncio.Task[object]] = set()
        self._thread = threading.Thread(target=self._run, name="web server", daemon=True)
        self._thread.start()

    @property
    def link(self) -> Link:
        return self._link.with_secrets(self._desk)

    @property
    def connected(self) -> set[int]:
        """The ids of the phones that have a page open."""
        return {each.caller.phone.id for each in list(self._hub.subscriptions) if each.caller.phone}

    def stop(self) -> None:
        """Frees the port. Nothing on the floor changes."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._loop.close()
            self._socket.close()
            self._desk.close()

    async def _serve(self) -> None:
        serving = asyncio.create_task(self._uvicorn.serve(sockets=[]))
        publishing = asyncio.create_task(self._hub.run())
        while not (self._uvicorn.started or serving.done()):
            await asyncio.sleep(0.001)
        accepting = asyncio.create_task(self._accept())
        await self._stopping.wait()
        accepting.cancel()
        await asyncio.wait([accepting, *self._greetings])
        publishing.cancel()
        self._hub.close_streams()
        self._uvicorn.should_exit = True
        while not serving.done():
            await asyncio.wait([serving], timeout=0.02)
            # A sleeping phone would never close its connection.
            for connection in list(self._uvicorn.server_state.connections):
                connection.transport.abort()
        await asyncio.gather(serving, publishing, return_exceptions=True)

    async def _accept(self) -> None:
        """On Windows, asyncio's own server stops listening when a phone hangs up while it is being accepted.

        That is CPython's issue 93821. The selector loop is no way out: there it takes only 512 sockets.
        """
        self._socket.setblocking(False)
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(REST_AFTER_FAILED_ACCEPT)
            else:
                greeting = asyncio.create_task(self._loop.connect_accepted_socket(self._protocol, connection))
                self._greetings.add(greeting)
                greeting.add_done_callback(self._greetings.discard)

    def _protocol(self) -> asyncio.Protocol:
        return H11Protocol(self._uvicorn.config, self._uvicorn.server_state, app_state={})


def _log_unless_a_connection_broke(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows reports each phone that drops off the Wi-Fi as an error."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


def _allow_open_files(wanted: int) -> None:
    """Each connection is a file, and macOS allows a program only 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
