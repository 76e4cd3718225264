"""The window at a real event's size: 200 checked in, 50,000 results, and a tournament running."""

import statistics
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

from console.desk.database import open_desk
from console.desk.league import roster
from console.tournament.model import Format, Plan
from tests.benchmarks.bench_crowded import ROUNDS, build, holds, longest_hold
from tests.benchmarks.measure import Figure, qt_application
from tests.desk.cups import Cup
from tests.evening import add_battle

ENTRANTS, THEIR_BATTLES, GAMES_AT_ONCE = 32, 4, 3


def build_event(path):
    build(path, every=5, history=50_000)
    with closing(open_desk(path, durable=False)) as desk:
        for number in range(THEIR_BATTLES):
            add_battle(desk, f"Stage {number + 1}", "1v1")
        Cup(
            desk,
            [m.name for m in roster.members(desk)[:ENTRANTS]],
            Plan(Format.DOUBLE),
            battles=THEIR_BATTLES,
        )


def figures():
    qt = qt_application()
    from console.ui.shell.application import Application

    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("console.paths.window_settings_file", return_value=Path(name, "ini")),
    ):
        build_event(path := Path(name, "event.juggler"))
        application = Application()
        window = application.open(path)
        window.showNormal()
        window.resize(1366, 768)
        longest_hold(qt, watched=3)  # the first backup
        for title, times in holds(qt, window, GAMES_AT_ONCE):
            slowest = f"the median of {ROUNDS}; the slowest: {max(times):.0f} ms"
            yield Figure(title, statistics.median(times), "ms", at_most=16, beside=slowest)
        application.close()
