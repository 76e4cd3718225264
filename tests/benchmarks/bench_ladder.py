"""Loading, correcting and showing a long history: 49,520 football results, and ten times as many."""

import itertools
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from peewee import fn
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from console.desk.core import rating_backlog
from console.desk.core.action import action, editing
from console.desk.database import open_desk
from console.desk.floor import presence
from console.desk.lab import model_fits
from console.desk.ladder import boards, results, seasons
from console.desk.ladder.results import NewResult
from console.desk.league import roster
from console.desk.setup import categories as category_setup
from console.files.importing import read_history
from console.rating.seasons import Carry
from console.rating.state import DAY
from console.store.models.results import EntryRow, ResultRow
from console.ui.session import Session
from console.ui.shell.application import Application
from console.ui.shell.window import MainWindow
from tests.benchmarks.measure import Figure, qt_application, seconds
from tests.support import outside

DUELS = 1  # the first category of a new database


def figures():
    matches = read_history(outside("results/football_draws.csv")).matches
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "football.juggler"), Path(folder, "tenfold.juggler")
        once, tenfold = load(small, matches, 1), load(large, matches, 10)
        yield Figure(f"Load and rate {len(matches):,} results", once, "s", at_most=3)
        yield Figure("Ten times as many, times as long", tenfold / once, "x", 12, beside=f"{tenfold:.1f} s")
        with window_on(small) as window:
            yield from opening(window)
            yield from correcting(window)
        with window_on(large) as window:
            yield from refreshing(window)
        with closing(open_desk(small)) as desk:
            taken = seconds(lambda: model_fits.fit(desk, DUELS), 1)
            yield Figure("Fit to this league: score both models, then fit to all", taken, "s", at_most=60)


def load(path, matches, copies):
    """Each copy is played by its own set of teams, on the same days. Returns the seconds taken."""
    names = list({name: None for match in matches for team in match.teams for name in team})
    with closing(open_desk(path, create=True)) as desk:
        start = time.perf_counter()
        with editing(desk) as edit:
            edit.label = "Load"
            leagues = [
                dict(zip(names, roster.enrol(edit, [f"{name} {copy or ''}" for name in names]), strict=True))
                for copy in range(copies)
            ]
            new = [
                NewResult(
                    [[ids[name] for name in team] for team in match.teams], match.ranks, match.played_at
                )
                for match in matches
                for ids in leagues
            ]
            results.insert(edit, DUELS, new)
        rating_backlog.catch_up(desk.store)
        return time.perf_counter() - start


@contextmanager
def window_on(path):
    qt_application()
    with mock.patch("console.paths.window_settings_file", return_value=path.with_suffix(".ini")):
        application = Application()
        window = application.window = MainWindow(application, Session(open_desk(path)), "Football")
        window.showNormal()
        window.resize(1366, 768)
        QTest.qWait(500)
        try:
            yield window
        finally:
            application.close()


def painted(work, repeats=5):
    """Milliseconds until the result is on the screen."""
    return 1000 * seconds(lambda: (work(), QApplication.processEvents()), repeats)


def longest_pause(work, wait=300):
    """Milliseconds for which the window is held at a stretch, by the work or by what follows it."""
    beats, pulse = [time.perf_counter()], QTimer(interval=1)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    work()
    loop = QEventLoop()
    QTimer.singleShot(wait, loop.quit)
    loop.exec()
    return 1000 * max(after - before for before, after in itertools.pairwise(beats))


def opening(window):
    taken = painted(lambda: window.open_screen("ladder"), 1)
    yield Figure("Open the Ladder for the first time, until the board shows", taken, "ms", at_most=200)
    yield Figure(
        "The longest pause while its plot follows", longest_pause(lambda: None, 1500), "ms", at_most=200
    )
    page = window.screen_for("ladder").boards
    busiest = sorted(page.table.rows, key=lambda s: -s.state.games)[:5]
    players = iter(busiest)
    taken = painted(lambda: page.table.select(next(players).player))
    yield Figure(f"Plot a player of about {busiest[2].state.games:,} games", taken, "ms", at_most=200)
    taken = painted(lambda: page.plot.show_players(page.category, [s.player for s in busiest]), 1)
    yield Figure("Plot five such players", taken, "ms", at_most=200)
    page.table.select(page.table.rows[0].player)
    taken = painted(lambda: page.boards.setCurrentIndex((page.boards.currentIndex() + 1) % 3), 3)
    yield Figure("Switch to another board, and its plot", taken, "ms", at_most=200)


@action
def reverse(edit, result):
    entries = list(EntryRow.select().where(EntryRow.result == result))
    ranks = (2, 1) if entries[0].rank == 1 else (1, 2)
    edit.update_each(EntryRow, {entry.id: {"rank": rank} for entry, rank in zip(entries, ranks, strict=True)})
    return "Correct a result"


def correcting(window):
    session = window.session
    with session.desk.reading():
        in_order = ResultRow.select().order_by(ResultRow.played_at, ResultRow.id)
        latest = ResultRow.select(fn.MAX(ResultRow.played_at)).scalar()
        month = in_order.where(ResultRow.played_at > latest - 31 * DAY)
        later, recent, first = month.count(), month.first().id, in_order.first().id
    taken = painted(lambda: session.do(reverse, recent))
    assert not rating_backlog.is_behind(session.desk.store)
    yield Figure(
        "Correct a month-old result, and show it", taken, "ms", 100, beside=f"{later} results follow"
    )

    loop, beats = QEventLoop(), [time.perf_counter()]
    pulse = QTimer(interval=5)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    session.busy.connect(lambda job, _: job.ended.connect(loop.quit))
    session.do(reverse, first)
    loop.exec()
    session.refresh()
    QApplication.processEvents()
    beats.append(time.perf_counter())
    assert not rating_backlog.is_behind(session.desk.store)
    yield Figure("Correct the very first result, and show it", beats[-1] - beats[0], "s", at_most=3)
    pause = max(after - before for before, after in itertools.pairwise(beats))
    yield Figure("The window's longest pause meanwhile", pause * 1000, "ms", at_most=200)


def refreshing(window):
    session, desk = window.session, window.session.desk
    category_setup.change_rating(
        desk, DUELS, {"inactive_days": 0}
    )  # the worst case: everyone is on the board
    page = window.open_screen("ladder").boards
    QTest.qWait(500)
    board = boards.leaderboard(desk, DUELS, everyone=True)
    scale = f"495,200 results, {len(board):,} players, 1,000 here"
    presence.arrive(desk, [standing.name for standing in board[:1000]])
    arriving = iter(board[1000:])

    def refreshed(name, change):
        times = []
        for _ in range(7):
            change()
            times.append(longest_pause(session.refresh))
        return Figure(name, statistics.median(times), "ms", at_most=50)

    def after_a_result(name):
        return refreshed(name, lambda: results.record(desk, DUELS, NewResult([[p] for p in pair], [1, 2])))

    yield refreshed(
        f"Longest pause after a check-in: {scale}", lambda: presence.arrive(desk, [next(arriving).name])
    )
    pair = [line.player for line in page.table.rows[10:12]]
    yield after_a_result("After a new result, on the board")
    page.table.select(pair[0])
    yield after_a_result("The same, with its winner plotted")
    seasons.start(desk, "This decade", Carry.KEEP, session.now() - 3650 * DAY)
    session.refresh()
    yield after_a_result("The same, on a season's board")
    session.go("players", pair[0])
    yield after_a_result("The same, on the winner's profile")
    window.open_screen("ladder").tabs.open("Results").search.setText("brazil argentina")
    QTest.qWait(500)
    yield after_a_result("The same, in the log of two names with 11,000 results each")
