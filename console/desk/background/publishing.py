"""Writes the public site again after results, if the operator asked for that."""

import math
import threading
import time
from collections.abc import Callable

from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.ladder.change_watch import ON_THE_LADDER, LadderWatch
from console.desk.publishing import destination
from console.desk.publishing.destination import Destination
from console.errors import Refusal
from console.store.table import ChangeKind
from console.workers import Cancelled, Workers

LOOK_EVERY = 2  # seconds
LEAST_REST = 10
REST_PER_SECOND = 9  # of writing, so that a large site takes a tenth of one core at most


class AutoPublisher:
    """The writing is waited for on a thread of its own, since the evening must go on meanwhile."""

    def __init__(self, desk: Desk, workers: Workers, warn: Callable[[str], None]) -> None:
        self._desk, self._workers, self._warn = desk, workers, warn
        self._watch = LadderWatch(desk, ON_THE_LADDER | ChangeKind.EVENTS | ChangeKind.TOURNAMENTS)
        self._next_look = -math.inf
        self._written_to: Destination | None = None  # None while the site is out of date
        self._complaint = ""
        self._cancel = threading.Event()
        self._thread: threading.Thread | None = None

    def tick(self) -> None:
        if time.monotonic() < self._next_look or (self._thread and self._thread.is_alive()):
            return
        self._next_look = time.monotonic() + LOOK_EVERY
        wanted = destination.of(self._desk.store.path)
        if wanted.automatic and (self._watch.news() or wanted != self._written_to):
            self._written_to, self._cancel = None, threading.Event()
            arguments = (DeskAddress.of(self._desk), wanted)
            self._thread = threading.Thread(target=self._write, args=arguments, name="publisher", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """What is left unwritten is written when the league is next opened."""
        self._cancel.set()
        if self._thread:
            self._thread.join()

    def _write(self, address: DeskAddress, wanted: Destination) -> None:
        from console.desk.publishing import site  # most leagues never need it

        began = time.monotonic()
        try:
            # It is not made again here: it is missing when its disk is unplugged, or was deleted on purpose.
            if wanted.folder is None or not wanted.folder.is_dir():
                raise Refusal(f"The folder {wanted.folder} is not there.")
            self._workers.call(site.publish_file, address, wanted.folder, wanted.title, cancel=self._cancel)
            self._written_to, self._complaint = wanted, ""
        except Cancelled:
            pass
        except Refusal as refusal:
            if self._complaint != str(refusal):
                self._complaint = str(refusal)
                self._warn(f"The published ladder was not updated. {refusal}")
        finally:
            now = time.monotonic()
            self._next_look = now + max(LEAST_REST, REST_PER_SECOND * (now - began))
