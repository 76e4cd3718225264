"""Twelve hours with 200 players, in the real window, on a clock that is pushed forward."""

import random
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

from console.demo import league
from console.demo.clock import DemoClock
from console.demo.crowd import DemoCrowd
from console.desk.database import open_desk
from console.desk.ladder import levels
from console.desk.league import roster
from console.desk.setup import battles
from console.desk.setup.battles import BattlePlan
from console.store.models.results import ResultRow
from tests.benchmarks.measure import Figure, qt_application
from tests.benchmarks.processes import megabytes
from tests.desk.invariants import assert_lawful, assert_ratings_equal_a_replay
from tests.evening import category

PLAYERS, HOURS, STEP = 200, 12, 60


def large_crowd(desk, rng):
    players = league.found(desk, rng)
    for copy in range(1, 4):
        for character in list(players.values())[:56]:
            twin = replace(character, name=f"{character.name} {copy}")
            [player] = roster.add(desk, [twin.name]).patch[0].ids
            roster.set_preferences(desk, {player: twin.preferences})
            levels.set_level(desk, [player], twin.level)
            players[player] = twin
        for name, key, seats in league.BATTLES:
            battles.add(desk, BattlePlan(f"{name}-{copy}", category(desk, key), seats))
    return DemoCrowd(desk, players, rng, size=PLAYERS)


def figures():
    qt = qt_application()
    from PySide6.QtCore import QEvent

    from console.ui.session import Session
    from console.ui.shell.application import Application
    from console.ui.shell.screens import DESTINATIONS
    from console.ui.shell.window import MainWindow

    errors = []
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("console.paths.window_settings_file", return_value=Path(name, "ini")),
        mock.patch.object(sys, "excepthook", lambda *error: errors.append(error)),
        mock.patch.object(threading, "excepthook", errors.append),
    ):
        clock = DemoClock(time.time())
        desk = open_desk(Path(name, "event.juggler"), create=True, clock=clock, durable=False)
        crowd = large_crowd(desk, random.Random(1))
        application = Application()
        window = application.window = MainWindow(application, Session(desk), "event")
        window.show()
        session = window.session
        session.refused.connect(errors.append)
        session.scheduler.pause()  # its rounds are made below, in step with the clock
        crowd.arrive(session.floor, PLAYERS)
        memory = []
        for minute in range(HOURS * 3600 // STEP):
            clock.advance(STEP)
            crowd.live(session.floor)
            session.scheduler.make_round()
            if minute % 5 == 0:
                window.open_screen(DESTINATIONS[minute // 5 % len(DESTINATIONS)].key)
            session.refresh()
            qt.processEvents()
            qt.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if (minute + 1) * STEP % 3600 == 0:
                memory.append(megabytes())
        assert_lawful(desk)
        assert_ratings_equal_a_replay(desk)
        with desk.reading():
            games = ResultRow.select().where(ResultRow.battle != "").count()
        application.close()
    yield Figure(
        "Errors in 12 hours with 200 players",
        len(errors),
        "",
        at_most=0,
        beside=f"{games:,} games; {errors[:1] or ''}",
    )
    hourly = " ".join(f"{value:.0f}" for value in memory)
    yield Figure(
        "Memory growth after the first hour",
        memory[-1] - memory[0],
        "MB",
        0.05 * memory[0],
        beside=f"by hour: {hourly}",
    )
