"""Runs long work in another process, where it cannot stall the window and can be cancelled by a kill."""

import contextlib
import multiprocessing
import signal
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from console.errors import Refusal

R = TypeVar("R")
_POLL = 0.05  # seconds between looks at the cancel flag
_progress_pipe: Any = None  # set in a worker process


class Cancelled(Exception):
    pass


class WorkerLost(Refusal):
    """The process was killed, or overran its time."""


class WorkerBug(Exception):
    """Carries the traceback of an unexpected error in a worker."""


def report(fraction: float) -> None:
    """Tells the caller how far the work has come. Does nothing outside a worker."""
    if _progress_pipe is not None:
        _progress_pipe.send(("progress", fraction))


class Workers:
    """Processes are started as they are needed, and one is kept warm."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: _Worker | None = None
        self._closed = threading.Event()

    def call(
        self,
        function: Callable[..., R],
        *arguments: Any,
        progress: Callable[[float], None] = lambda fraction: None,
        cancel: threading.Event | None = None,
        timeout: float = float("inf"),
    ) -> R:
        """Blocks until the function, which must be importable, returns or raises. Safe on any thread."""
        with self._lock:
            worker, self._idle = self._idle, None
        if worker is None or not worker.process.is_alive():
            if worker:
                worker.stop()
            worker = _Worker()
        flags = [self._closed] if cancel is None else [self._closed, cancel]
        try:
            kind, value = worker.run((function, arguments), progress, flags, time.monotonic() + timeout)
        except BaseException:
            worker.stop()
            raise
        self._retire(worker)
        if kind == "raised":
            raise value
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            worker, self._idle = self._idle, None
        if worker:
            worker.stop()

    def _retire(self, worker: "_Worker") -> None:
        with self._lock:
            if self._idle is None and not self._closed.is_set():
                self._idle = worker
                return
        worker.stop()


class _Worker:
    def __init__(self) -> None:
        # Never fork: the child would inherit Qt's threads and SQLite's locks.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def run(
        self, task: object, progress: Callable[[float], None], flags: list[threading.Event], deadline: float
    ) -> tuple[str, Any]:
        try:
            self.pipe.send(task)
            while not any(flag.is_set() for flag in flags):
                if time.monotonic() > deadline:
                    raise WorkerLost("The background work took too long and was stopped.")
                if self.pipe.poll(_POLL):
                    kind, value = self.pipe.recv()
                    if kind != "progress":
                        return kind, value
                    progress(value)
                elif not self.process.is_alive() and not self.pipe.poll():
                    raise EOFError  # on Windows, the pipe stays open if it ends before it has taken its end
        except (EOFError, OSError) as error:
            raise WorkerLost("The background process ended before its work was done.") from error
        raise Cancelled

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()


def _serve(pipe: Any) -> None:
    global _progress_pipe
    _progress_pipe = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    with contextlib.suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send(("returned", function(*arguments)))
            except Refusal as refusal:
                pipe.send(("raised", refusal))
            except Exception:
                pipe.send(("raised", WorkerBug(traceback.format_exc())))
            del function, arguments
