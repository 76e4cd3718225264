"""The Passes screen in the real window: a step or a seek with its repaint, and opening a large pass."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from json import dumps, loads
from pathlib import Path
from unittest import mock

from tests.benchmarks.measure import Figure

FRAME_MS = 16
RETIMED = 40
QUESTIONS = 20


def figures():
    # A process of its own, so that the peak memory is the window's alone.
    command = [sys.executable, "-m", "tests.benchmarks.bench_debugger"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    found = loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)
    for kind in ("step", "seek", "step of Best"):
        first, slowest = found[kind]
        median, rare = statistics.median(first), statistics.quantiles(first, n=100)[-1]
        beside = (
            f"first visits to {len(first):,} steps: median {median:.1f} ms, 99th percentile {rare:.1f} ms"
        )
        yield Figure(f"Slowest {kind} with its repaint, 200 players", slowest, "ms", FRAME_MS, beside=beside)
    waits = found["why not"]
    beside = f"{len(waits)} drags, from the drop to the answer: median {statistics.median(waits):.2f} s"
    yield Figure('Slowest "why not this", 200 players', max(waits), "s", at_most=1, beside=beside)
    yield Figure("Opening a pass of 1,000 players", found["open"], "s", at_most=5)
    beside = f"traced in the window's own process, {found['inline']:.0f} ms"
    yield Figure("Longest pause of the window meanwhile", found["pause"], "ms", at_most=100, beside=beside)
    if found["memory"]:
        yield Figure("Peak memory of the window and its worker", found["memory"], "MB", at_most=500)


def _measure(home):
    from PySide6.QtWidgets import QApplication

    from console.desk.database import open_desk
    from console.ui.session import Session
    from console.ui.shell.application import Application
    from console.ui.shell.window import MainWindow
    from tests.juggler.lobbies import from_case, with_rules
    from tests.stored_passes import store_pass
    from tests.support import case

    qt = QApplication([])
    application = Application()
    desk = open_desk(home / "league.db", create=True)
    large = from_case(case("lobbies/large-1000.json"))
    medium = from_case(case("lobbies/passes.json")[-1]["lobby"])
    assert (len(medium.players), len(large.players)) == (200, 1000)
    large_id, medium_id = store_pass(desk, large), store_pass(desk, medium)
    window = application.window = MainWindow(application, Session(desk), "league")
    window.showNormal()
    window.resize(1366, 768)
    screen = window.open_screen("passes")
    screen.reveal(medium_id)
    numbers = range(screen.playhead.subject.last + 1)
    found = {
        "step": _redraws(qt, screen, numbers),
        "seek": _redraws(qt, screen, random.Random(1).sample(numbers, len(numbers))),
    }
    _opening(qt, screen, store_pass(desk, with_rules(medium, strategy="best")))
    subject = screen.playhead.subject
    found["step of Best"] = _redraws(qt, screen, range(subject.opening, subject.last + 1))
    found["why not"] = _why_nots(qt, screen)
    found |= {**_opening(qt, screen, large_id), "memory": _peak_memory()}
    start = time.perf_counter()
    _trace_inline(desk, large_id)
    found["inline"] = 1000 * (time.perf_counter() - start)
    application.close()
    return found


def _trace_inline(desk, pass_id):
    from console.desk.juggling import passes

    passes.retrace(passes.packed(desk, pass_id))


def _redraws(qt, screen, numbers):
    """The time of each step, and of the slowest once the slow ones are timed twice more to rule out noise."""

    def go(number):
        start = time.thread_time()
        screen.playhead.seek(number)
        qt.processEvents()
        return 1000 * (time.thread_time() - start)

    def again(place):
        go(numbers[place - 1])
        return go(numbers[place])

    first = [go(number) for number in numbers]
    slow = sorted(range(len(first)), key=first.__getitem__)[-RETIMED:]
    return first, max(statistics.median([first[place], again(place), again(place)]) for place in slow)


def _why_nots(qt, screen):
    """Each is a choice that no rule forbids outright, and so needs a search. The first warms the worker."""
    from console.juggler.debug import Question

    trace, view, rng = screen.playhead.subject.trace, screen.debugger.why_not, random.Random(1)
    matrix, seats = trace.matrix_at(trace.last), trace.outcome.seats()
    choices = [
        (p, b) for p in matrix.players for b in matrix.bins if matrix.priority(p, b) and seats.get(p) != b
    ]
    waits = []
    for player, battle in rng.sample(choices, QUESTIONS + 1):
        start = time.perf_counter()
        screen.debugger.ask_why_not(Question(player, battle))
        while view.sentence.text().startswith("Why not"):
            qt.processEvents()
            time.sleep(0.002)
        qt.processEvents()
        waits.append(time.perf_counter() - start)
    view.leave()
    return waits[1:]


def _opening(qt, screen, pass_id):
    before, beats = screen.sources.showing, [time.perf_counter()]
    screen.reveal(pass_id)
    while screen.sources.showing is before:
        beats.append(time.perf_counter())
        qt.processEvents()
        time.sleep(0.002)
    qt.processEvents()
    beats.append(time.perf_counter())
    screen.playhead.seek(screen.playhead.subject.last)
    return {"open": beats[-1] - beats[0], "pause": 1000 * max(b - a for a, b in pairwise(beats))}


def _peak_memory():
    """In MB; 0 where the system does not tell."""
    from multiprocessing import active_children

    statuses = [Path(f"/proc/{pid}/status") for pid in (os.getpid(), *(c.pid for c in active_children()))]
    lines = [line for status in statuses if status.exists() for line in status.read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1000


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("console.paths.window_settings_file", return_value=Path(folder, "window.ini")),
    ):
        print(dumps(_measure(Path(folder))))
