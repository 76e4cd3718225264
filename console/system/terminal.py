"""The terminal that the program was started from: its encoding, and its ways of asking for an end."""

import ctypes
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CONSOLE_CLOSED = 2  # Windows' CTRL_CLOSE_EVENT


def pipe_as_utf8() -> None:
    """Windows would write to a pipe or a file in the local code page, which cannot hold every name."""
    if os.environ.get("PYTHONIOENCODING"):
        return
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def stop_requests(stop: Callable[[], object]) -> Iterator[None]:
    """Calls `stop` on the main thread at Ctrl+C, at a kill, and when the terminal is closed.

    Tidy up inside the block: once it is left, Windows may end the process at any moment.
    """
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as nohup has it
        signals.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: stop()) for number in signals}
    tidied = threading.Event()
    if sys.platform == "win32":
        _hear_of_closing(tidied)
    try:
        yield
    finally:
        tidied.set()
        for number, handler in before.items():
            signal.signal(number, handler)


if sys.platform == "win32":
    _handlers = []  # Windows keeps only their addresses

    def _hear_of_closing(tidied: threading.Event) -> None:
        """Windows ends the process when the handler returns, or after five seconds, so the handler waits."""

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handle(event: int) -> bool:
            if event != _CONSOLE_CLOSED or tidied.is_set():
                return False
            signal.raise_signal(signal.SIGTERM)
            return tidied.wait()

        _handlers.append(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handle, True)
