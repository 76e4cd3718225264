"""Runs a face, such as the web server, in a process of its own.

On a thread, it would take turns with the window at one interpreter: a full room stalls the window, and each
repaint delays the answers. To the rest of the program it still looks like a thread, since its changes are
announced on the desk.
"""

import contextlib
import importlib
import multiprocessing
import signal
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from console.desk.core.action import Desk, DeskChange
from console.desk.database import open_desk
from console.errors import Refusal
from console.store.faults import StorageFault
from console.workers import WorkerBug

CLOCK_PERIOD, NEWS_PERIOD = 0.05, 0.5  # seconds


def report_bug(error: BaseException) -> None:
    """Has the console show and log the error as if it were uncaught. The face goes on."""
    thread = threading.current_thread()
    threading.excepthook(threading.ExceptHookArgs((type(error), error, error.__traceback__, thread)))


class ConsoleLine:
    """The face's end of the pipe to its console."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def tell(self, news: object) -> None:
        with self._lock, contextlib.suppress(OSError):
            self._pipe.send(news)

    def receive(self) -> Any:
        return self._pipe.recv()

    def has_ended(self, within: float = 0) -> bool:
        """Whether the console has asked the face to stop, or is gone."""
        try:
            return bool(self._pipe.poll(within))
        except OSError:
            return True


class FaceProcess:
    def __init__(
        self,
        desk: Desk,
        name: str,
        serve: Callable[[Desk, ConsoleLine], None],
        heard: Callable[[Any], None],
        lost: Callable[[], None],
    ) -> None:
        """`serve` is pickled, and runs until the line ends.

        `heard` is given what the face tells, and `lost` is called if it ends unasked; both on another thread.
        """
        self._desk, self._heard, self._lost = desk, heard, lost
        self._stopping = False
        self._changes: list[DeskChange] = []
        context = multiprocessing.get_context("spawn")
        # The demo has a clock of its own, which the face then reads from shared memory.
        self._now = None if desk.clock is time.time else context.RawValue("d", desk.clock())
        self._pipe, far_end = context.Pipe()
        arguments = (serve, desk.store.path, desk.store.durable, desk.automatic, self._now, far_end)
        self._process = context.Process(target=_run, args=arguments, name=name, daemon=True)
        self._process.start()
        far_end.close()
        self._relay = threading.Thread(target=self._relay_news, name=f"{name} relay", daemon=True)
        self._relay.start()

    @property
    def pid(self) -> int:
        assert self._process.pid is not None
        return self._process.pid

    def send(self, message: object) -> None:
        """The face must `receive` it before it asks whether the line has ended."""
        self._pipe.send(message)

    def stop(self, grace: float = 0) -> None:
        """Kills it, unless it ends within `grace` seconds. An action that is cut short is rolled back."""
        self._stopping = True
        if grace:
            with contextlib.suppress(OSError):
                self._pipe.send(None)
            self._process.join(grace)
        self._process.kill()
        self._process.join()
        self._relay.join()
        self._process.close()
        self._pipe.close()

    def _relay_news(self) -> None:
        # This import stalls the window for a moment, which matters less now than when the first game starts.
        importlib.import_module("console.referee.rule_sets")
        due = 0.0
        with contextlib.suppress(EOFError, OSError):
            while True:
                if self._now is not None:
                    self._now.value = self._desk.clock()
                if self._pipe.poll(CLOCK_PERIOD):
                    self._take(self._pipe.recv())
                elif wait([self._process.sentinel], 0) and not self._pipe.poll():
                    break  # on Windows, the pipe stays open if the process ends before it has taken its end
                if self._changes and time.monotonic() >= due:
                    due = time.monotonic() + NEWS_PERIOD
                    self._announce()
        self._announce()
        self._desk.close()
        if not self._stopping:
            self._lost()

    def _take(self, news: object) -> None:
        if isinstance(news, DeskChange):
            self._changes.append(news)
        elif isinstance(news, Exception) and not isinstance(news, StorageFault):
            report_bug(news)
        else:
            if isinstance(news, StorageFault):
                self._announce()  # or an earlier change would pass for a sign that the trouble is over
            self._heard(news)

    def _announce(self) -> None:
        """Several at a time, so that a busy room does not keep the window repainting."""
        changes, self._changes = self._changes, []
        for change in changes:
            self._desk.announce(change)


def _run(
    serve: Callable[[Desk, ConsoleLine], None],
    path: Path,
    durable: bool,
    automatic: bool | None,
    now: Any,
    pipe: Any,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the console's to handle
    line = ConsoleLine(pipe)
    threading.excepthook = lambda found: line.tell(
        WorkerBug("".join(traceback.format_exception(found.exc_value)))
    )
    try:
        desk = open_desk(path, durable=durable, clock=time.time if now is None else lambda: now.value)
    except Refusal as refusal:
        return line.tell(refusal)
    desk.listeners.append(line.tell)
    return serve(replace(desk, automatic=automatic), line)
