"""Runs the server in a process of its own, for the window."""

import gc
import socket
import sys
from collections.abc import Callable
from functools import partial

from console.desk.background.face_process import ConsoleLine, FaceProcess
from console.desk.core.action import Desk
from console.store.faults import StorageFault
from console.web import network
from console.web.network import Link
from console.web.watchdog import Watchdog

PHONES_PERIOD = 0.5  # seconds


class ServerProcess:
    def __init__(
        self,
        desk: Desk,
        host: str,
        port: int,
        lost: Callable[[], None],
        failed: Callable[[StorageFault], None],
        health_changed: Callable[[], None] = lambda: None,
    ) -> None:
        """Listens at once, or refuses. `lost` is for a process that ends unasked.

        All three are called on other threads.
        """
        self.host = host
        self.connected: set[int] = set()  # the ids of the phones that have a page open
        self._desk, self._failed = desk, failed
        with network.listen(host, port) as listener:
            self._link = Link(network.reachable_as(host), listener.getsockname()[1]).with_secrets(desk)
            if sys.platform == "win32":
                # A pickled socket would keep the port taken, if the process ended before it had fetched it.
                self._process = FaceProcess(desk, "web server", _serve_shared, self._take, lost)
                self._process.send(listener.share(self._process.pid))
            else:
                self._process = FaceProcess(desk, "web server", partial(_serve, listener), self._take, lost)
        self.watchdog = Watchdog(network.own_end(host), self._link.port, health_changed)

    @property
    def link(self) -> Link:
        return self._link.with_secrets(self._desk)

    def stop(self) -> None:
        """A request that is cut short is rolled back whole, and its phone sends it again."""
        self.watchdog.stop()
        self._process.stop()

    def _take(self, news: set[int] | StorageFault) -> None:
        if isinstance(news, StorageFault):
            self._failed(news)
        else:
            self.connected = news


def _serve(listener: socket.socket, desk: Desk, line: ConsoleLine) -> None:
    from console.web.server import Server

    gc.freeze()  # walking the modules at each full collection would hold up every answer
    server = Server(desk, listener, failed=line.tell)
    while not line.has_ended(within=PHONES_PERIOD):
        line.tell(server.connected)
        desk.store.rescue_if_lost()
    server.stop()


if sys.platform == "win32":

    def _serve_shared(desk: Desk, line: ConsoleLine) -> None:
        _serve(socket.fromshare(line.receive()), desk, line)
