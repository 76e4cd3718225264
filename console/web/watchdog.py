"""Asks the server for an answer every few seconds, as a phone would."""

import errno
import http.client
import threading
from collections.abc import Callable
from contextlib import closing
from enum import Enum, auto

PERIOD, PATIENCE = 2.0, 6.0  # seconds between two questions, and for each answer
MISSES = 3  # in a row, so that waking from sleep or a long write raises no alarm


class Health(Enum):
    ANSWERING = auto()
    SILENT = auto()
    ADDRESS_GONE = auto()  # the cable is out, the Wi-Fi has dropped, or the router gave another address


class Watchdog:
    def __init__(self, host: str, port: int, changed: Callable[[], None] = lambda: None) -> None:
        """`host` is an address of this computer. `changed` is called on another thread."""
        self.health = Health.ANSWERING
        self.has_answered = False
        self._host, self._port, self._changed = host, port, changed
        self._stopping = threading.Event()
        threading.Thread(target=self._watch, name="web watchdog", daemon=True).start()

    @property
    def complaint(self) -> str:
        """Empty while all is well."""
        return {
            Health.ANSWERING: "",
            Health.SILENT: "The web server does not answer.",
            Health.ADDRESS_GONE: f"This computer is no longer on the network as {self._host}.",
        }[self.health]

    def stop(self) -> None:
        self._stopping.set()

    def _watch(self) -> None:
        misses = 0
        while not self._stopping.wait(PERIOD):
            found = self._ask()
            misses = 0 if found is Health.ANSWERING else misses + 1
            self.has_answered |= found is Health.ANSWERING
            is_certain = not 0 < misses < MISSES
            if is_certain and found is not self.health and not self._stopping.is_set():
                self.health = found
                self._changed()

    def _ask(self) -> Health:
        # Asked from the same address, so that nothing is sent to whoever may have been given it since.
        connection = http.client.HTTPConnection(self._host, self._port, PATIENCE, (self._host, 0))
        try:
            with closing(connection):
                connection.request("HEAD", "/", headers={"Connection": "close"})
                connection.getresponse().close()
        except (OSError, http.client.HTTPException) as error:
            is_gone = isinstance(error, OSError) and error.errno == errno.EADDRNOTAVAIL
            return Health.ADDRESS_GONE if is_gone else Health.SILENT
        return Health.ANSWERING
