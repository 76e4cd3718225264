"""The timeline of a 12-hour event of 200 players, who play in fours, with a pass every half minute."""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from console.demo.clock import DemoClock
from console.desk.core import rating_backlog
from console.desk.core.action import editing
from console.desk.database import open_desk
from console.desk.events import events
from console.desk.floor import games, presence
from console.desk.juggling import snapshot
from console.store.models.passes import PassRow
from tests.benchmarks.bench_ladder import window_on
from tests.benchmarks.bench_queue import held, rest
from tests.benchmarks.measure import Figure, qt_application
from tests.evening import add_battle, arrive
from tests.stored_passes import store_pass

PLAYERS, TABLES, HOURS, ROUND, PASS_EVERY = 200, 40, 12, 900, 30


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path, clock = Path(folder, "lan.juggler"), DemoClock(time.time() - (HOURS + 1) * 3600)
        with closing(open_desk(path, create=True, clock=clock, durable=False)) as desk:
            play(desk, clock)
        with window_on(path) as window:
            screen = window.open_screen("passes")
            rest(qt_application(), 2)
            taken = painted(screen.views["Timeline"].trigger, 1)
            lanes = screen.timeline.lanes
            assert (len(lanes.lanes), len(lanes.timeline.passes)) == (PLAYERS + TABLES, HOURS * 120 + 1)
            stints = sum(len(lane.stints) for lane in lanes.timeline.players)
            name = f"Timeline of {HOURS} hours at {PLAYERS} players: first opening, until painted"
            yield Figure(name, taken, "ms", at_most=200, beside=f"{stints:,} waits and games")
            yield Figure("The same after a change", painted(window.session.refresh), "ms", at_most=200)
            down = lanes.verticalScrollBar()
            yield Figure("Scroll it by a page", painted(lambda: down.setValue(down.value() + 500)), "ms")


def painted(work, repeats=5):
    """In CPU time of the window's thread."""
    return statistics.median(held(qt_application(), work) for _ in range(repeats))


def play(desk, clock):
    rng = random.Random(1)
    events.start(desk, "LAN")
    players = arrive(desk, *(f"Player {number}" for number in range(PLAYERS)))
    tables = [add_battle(desk, f"Table {number + 1}", "ffa") for number in range(TABLES)]
    first = store_pass(desk, snapshot.take(desk).lobby)
    for _ in range(HOURS * 3600 // ROUND):
        rng.shuffle(players)
        clock.advance(ROUND / 5)
        with editing(desk) as edit:
            for number, table in enumerate(tables):
                presence.move.within(edit, players[4 * number : 4 * number + 4], table)
                edit.label = games.start.within(edit, table)
        clock.advance(ROUND * 4 / 5)
        with editing(desk) as edit:
            for table in tables:
                edit.label = games.finish.within(edit, table, [1, 2, 3, 4])
    with editing(desk):
        row = PassRow.select().where(PassRow.id == first).dicts().get()
        for number in range(1, HOURS * 3600 // PASS_EVERY + 1):
            PassRow.insert(row | {"id": None, "at": row["at"] + number * PASS_EVERY}).execute()
    events.end(desk)
    rating_backlog.catch_up(desk.store)
