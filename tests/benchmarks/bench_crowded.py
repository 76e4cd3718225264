"""The window with 1,000 players checked in and 500,000 results stored."""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog

from console.desk import undo
from console.desk.core import rating_backlog, stored_settings
from console.desk.core.action import editing
from console.desk.database import open_desk
from console.desk.floor import games, presence
from console.desk.juggling import passes, proposals, snapshot
from console.desk.ladder import levels, results
from console.desk.ladder.results import NewResult
from console.desk.league import roster
from console.desk.setup import battles
from console.desk.setup.battles import BattlePlan
from console.lobby import JugglerRules, Preference, State
from console.ui.kit.jobs import Job
from tests.benchmarks.bench_start import CONSOLE, first_paint
from tests.benchmarks.measure import Figure, qt_application
from tests.evening import category
from tests.support import case

RESULTS, BATCH = 500_000, 50_000
ROUNDS = 7


def build(path, every=1, history=RESULTS):
    """The people and battles of the large lobby, or `every` nth of them, with years of duels behind them."""
    lobby, rng = case("lobbies/large-1000.json"), random.Random(1)
    lobby = {kind: lobby[kind][::every] for kind in ("players", "battles")}
    with closing(open_desk(path, create=True, durable=False)) as desk:
        with editing(desk) as edit:
            players = roster.enrol(edit, [player["name"] for player in lobby["players"]])
            preferences = [
                {k: Preference[word.upper()] for k, word in p["preferences"].items()}
                for p in lobby["players"]
            ]
            roster.set_preferences.within(edit, dict(zip(players, preferences, strict=True)))
            levels.set_level.within(edit, players, 5)
            presence.check_in.within(edit, players)
            for battle in lobby["battles"]:
                seats = None if battle["category"] == "1v1" else 8
                battles.add.within(
                    edit, BattlePlan(battle["name"], category(desk, battle["category"]), seats)
                )
            stored_settings.change.within(edit, JugglerRules, {"strategy": "best"})
        start = desk.clock() - history * 600 - 60
        for first in range(0, history, BATCH):
            times = (start + 600 * number for number in range(first, first + BATCH))
            duels = [NewResult([[player] for player in rng.sample(players, 2)], [1, 2], at) for at in times]
            with editing(desk) as edit:
                results.insert(edit, category(desk, "1v1"), duels)
        for key in ("teams", "ffa", "planetwars"):  # so that everybody is rated in these too
            sides = [[player] for player in players]
            duels = [NewResult(sides[n : n + 2], [1, 2], start) for n in range(0, len(sides), 2)]
            with editing(desk) as edit:
                results.insert(edit, category(desk, key), duels)
        rating_backlog.catch_up(desk.store)
        seen = snapshot.take(desk)
        proposals.carry_out(desk, seen, passes.decide(seen.lobby))


def everyday_actions(window, games_at_once=10):
    """By screen. Each is given the round's number, gets ready, and returns the work that is timed."""
    session, floor = window.session, window.screen_for("floor")

    def doing(action, *arguments):
        return lambda: session.attempt(action, *arguments)

    def a_battle(running):
        return next(b for b in session.floor.battles.values() if b.running == running and not b.lacks)

    def a_waiter(number):
        return [session.floor.waiting[-1 - number].id]

    def a_free_seat():
        return next(
            b.id for b in session.floor.battles.values() if len(b.seated) < b.capacity and not b.reserved
        )

    def a_result():
        battle = a_battle(running=True)
        return doing(games.finish, battle.id, games.ranks_for_winner(battle, 0))

    def after_some_games(work):
        floor.proposal.apply.trigger()  # what an earlier round left
        floor.start_all.trigger()
        for _ in range(games_at_once):
            a_result()()
        return work

    def with_a_proposal(work):
        seen = snapshot.take(session.desk)
        session.attempt(proposals.propose, seen, passes.decide(seen.lobby))
        return work

    def with_ready_battles(work):
        with_a_proposal(after_some_games(floor.proposal.apply.trigger))()
        return work

    def elsewhere(work):
        window.open_screen("rules")
        session.refresh()
        return work

    def without_dialogs(work):
        for dialog in window.findChildren(QDialog):
            dialog.close()
        return work

    anywhere = {
        "Check in a walk-in": lambda n: doing(presence.arrive, [f"Walk-in {window.screen_key} {n}"]),
        "Change a preference": lambda n: doing(
            roster.set_preferences, {a_waiter(n)[0]: {"ffa": Preference(n % 4)}}
        ),
    }
    on_the_floor = {
        "Move a player": lambda n: doing(presence.move, a_waiter(n), a_free_seat()),
        "Mark a player away": lambda n: doing(presence.set_state, a_waiter(n), State.AWAY),
        "Start a battle": lambda n: doing(games.start, a_battle(running=False).id),
        "Record a result": lambda n: a_result(),
        "Undo": lambda n: doing(undo.undo),
        f"Start all, after {games_at_once} games": lambda n: with_ready_battles(floor.start_all.trigger),
        f"Juggle after {games_at_once} games": lambda n: after_some_games(floor.juggle.trigger),
        "Apply its proposal": lambda n: with_a_proposal(after_some_games(floor.proposal.apply.trigger)),
        "Come back from another screen": lambda n: elsewhere(window.destinations["floor"].trigger),
        "Open Check in": lambda n: without_dialogs(floor.check_in.trigger),
        "Open Find": lambda n: without_dialogs(window.menus.finder.trigger),
    }
    return {"floor": anywhere | on_the_floor, "players": anywhere}


def longest_hold(qt, work=lambda: None, busy=lambda: False, watched=0.6):
    """In milliseconds: the work with its repaint, or whatever it leaves the window to do soon after."""
    longest, until = 0, time.monotonic() + watched
    while time.monotonic() < until or busy():
        start = time.perf_counter()
        work()
        qt.processEvents()
        qt.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        longest, work = max(longest, time.perf_counter() - start), lambda: None
        time.sleep(0.005)
    return longest * 1000


def holds(qt, window, games_at_once=10):
    for screen, actions in everyday_actions(window, games_at_once).items():
        window.open_screen(screen)
        for title, prepare in actions.items():
            times = []
            for number in range(ROUNDS):
                work = prepare(number)
                longest_hold(qt, watched=0.4)
                times.append(longest_hold(qt, work, lambda: window.findChild(Job)))
            yield f"{title}, on {screen.title()}", times


def opening_the_evening(qt, window):
    """Once an evening, everybody is seated at a stroke."""
    session, floor = window.session, window.open_screen("floor")
    for battle in session.floor.battles.values():
        if battle.running:
            games.finish(session.desk, battle.id, games.ranks_for_winner(battle, 0))
    seen = snapshot.take(session.desk)
    session.attempt(proposals.propose, seen, passes.decide(seen.lobby))
    for title, command in (("Apply", floor.proposal.apply), ("Start all", floor.start_all)):
        longest_hold(qt, watched=2)
        taken = longest_hold(qt, command.trigger)
        yield Figure(f"{title}, for the whole crowd", taken, "ms", beside=window.status.text())


def figures():
    qt = qt_application()
    from console.ui.shell.application import Application

    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("console.paths.window_settings_file", return_value=Path(name, "ini")),
    ):
        path = Path(name, "crowded.juggler")
        build(path)
        beside = f"an empty database: {first_paint(CONSOLE, home=name):.2f} s"
        opening = first_paint(CONSOLE, "--db", path, home=name)
        yield Figure(
            "First window, 1,000 checked in and 500,000 results", opening, "s", at_most=2, beside=beside
        )
        application = Application()
        window = application.open(path)
        window.showNormal()
        window.resize(1366, 768)
        longest_hold(qt, watched=8)  # the first backup
        for title, times in holds(qt, window):
            median = f"the slowest of {ROUNDS}; their median: {statistics.median(times):.0f} ms"
            yield Figure(title, max(times), "ms", at_most=50, beside=median)
        yield from opening_the_evening(qt, window)
        application.close()
