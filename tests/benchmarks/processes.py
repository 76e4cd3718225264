"""Time and memory of whole processes. Memory is read from /proc, so only Linux reports it."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from tests.support import ROOT


def megabytes(pid="self", field="VmRSS", file="status"):
    path = Path(f"/proc/{pid}/{file}")
    if not path.exists():
        pytest.skip("memory is measured on Linux only")
    line = next(line for line in path.read_text().splitlines() if line.startswith(f"{field}:"))
    return int(line.split()[1]) / 1024


def family(pid):
    """The process and its descendants."""
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    return [pid, *(member for child in children for member in family(child))]


def run(script, *words, home, patience=180):
    """Runs Python code that prints one line when it is done; gives the seconds until then, and the line."""
    private = {f"XDG_{kind}_HOME": str(home) for kind in ("DATA", "CONFIG", "STATE")}
    command = [sys.executable, "-c", script, *map(str, words)]
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | private, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        watchdog = threading.Timer(patience, process.kill)
        watchdog.start()
        line = process.stdout.readline()
        watchdog.cancel()
        seconds = time.perf_counter() - start
        process.kill()
        assert line, process.stderr.read()
    return seconds, line.strip()
