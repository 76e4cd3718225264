"""The window with 1,000 players checked in and 500,000 results stored."""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

from console.desk import (
    battles,
    derived,
    games,
    options,
    passes,
    presence,
    proposals,
    results,
    roster,
    snapshot,
    undo,
)
from console.desk.battles import BattlePlan
from console.desk.core import editing
from console.desk.database import open_desk
from console.desk.results import NewResult
from console.lobby import JugglerRules, Liking, State
from tests.benchmarks.bench_start import CONSOLE, first_paint
from tests.benchmarks.measure import Figure, qt_application
from tests.evening import category
from tests.support import case

RESULTS, BATCH = 500_000, 50_000
ROUNDS = 7


def build(path):
    """The people and battles of the large lobby, with ten years of duels behind them."""
    lobby, rng = case("lobbies/large-1000.json"), random.Random(1)
    with closing(open_desk(path, create=True, durable=False)) as desk:
        with editing(desk) as edit:
            players = roster.enrol(edit, [player["name"] for player in lobby["players"]])
            likings = [
                {k: Liking[word.upper()] for k, word in p["preferences"].items()} for p in lobby["players"]
            ]
            roster.set_likings.within(edit, dict(zip(players, likings, strict=True)))
            roster.set_level.within(edit, players, 5)
            presence.check_in.within(edit, players)
            for battle in lobby["battles"]:
                seats = None if battle["category"] == "1v1" else 8
                battles.add.within(
                    edit, BattlePlan(battle["name"], category(desk, battle["category"]), seats)
                )
            options.change.within(edit, JugglerRules, {"strategy": "best"})
        start = desk.clock() - RESULTS * 600 - 60
        for first in range(0, RESULTS, BATCH):
            times = (start + 600 * number for number in range(first, first + BATCH))
            duels = [NewResult([[player] for player in rng.sample(players, 2)], [1, 2], at) for at in times]
            with editing(desk) as edit:
                results.insert(edit, category(desk, "1v1"), duels)
        derived.catch_up(desk.store)
        seen = snapshot.take(desk)
        proposals.carry_out(desk, seen, passes.decide(seen.lobby))


def everyday_actions(window):
    """Each is given the round's number, and finds its own target before the clock starts."""
    session = window.session

    def a_battle(running):
        return next(b for b in session.floor.battles.values() if b.running == running and not b.lacks)

    def a_waiter(number):
        return [session.floor.waiting[-1 - number].id]

    def an_empty_battle():
        return next(b.id for b in session.floor.battles.values() if not b.seated and not b.running)

    return {
        "Check in a walk-in": lambda n: (presence.arrive, [f"Walk-in {window.screen_key} {n}"]),
        "Move a player": lambda n: (presence.move, a_waiter(n), an_empty_battle()),
        "Mark a player away": lambda n: (presence.set_state, a_waiter(n), State.AWAY),
        "Change a preference": lambda n: (roster.set_likings, {a_waiter(n)[0]: {"ffa": Liking(n % 4)}}),
        "Start a battle": lambda n: (games.start, a_battle(False).id),
        "Record a result": lambda n: (games.finish, (b := a_battle(True)).id, games.ranks_for_winner(b, 0)),
        "Undo": lambda n: (undo.undo,),
    }


def held(qt, work):
    """Milliseconds from the start of the work until the window has painted its outcome."""
    start = time.perf_counter()
    work()
    qt.processEvents()
    return (time.perf_counter() - start) * 1000


def figures():
    qt = qt_application()
    from console.ui.application import Application

    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("console.paths.preferences_file", return_value=Path(name, "ini")),
    ):
        path = Path(name, "crowded.juggler")
        build(path)
        beside = f"an empty database: {first_paint(CONSOLE, home=name, repeats=3):.2f} s"
        opening = first_paint(CONSOLE, "--db", path, home=name, repeats=3)
        yield Figure(
            "First window, 1,000 checked in and 500,000 results", opening, "s", at_most=2, beside=beside
        )
        application = Application()
        window = application.open(path)
        window.showNormal()
        window.resize(1366, 768)
        settled = time.monotonic() + 8  # the first backup
        while time.monotonic() < settled:
            qt.processEvents()
            time.sleep(0.02)
        for screen, wanted in (("floor", None), ("players", ["Check in a walk-in", "Change a preference"])):
            window.open_screen(screen)
            for title, choose in everyday_actions(window).items():
                if wanted is None or title in wanted:
                    times = []
                    for number in range(ROUNDS):
                        time.sleep(0.6)  # as a person would, and so that the steward has caught up
                        qt.processEvents()
                        step = choose(number)
                        times.append(held(qt, lambda step=step: window.session.attempt(*step)))
                    slowest = f"slowest of {ROUNDS}: {max(times):.0f} ms"
                    yield Figure(
                        f"{title}, on {screen.title()}", statistics.median(times), "ms", 50, beside=slowest
                    )
        application.close()
