"""Whole evenings' work, through the real widgets, as each kind of user does it."""

import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from console.desk.core import stored_settings
from console.desk.database import open_desk
from console.desk.floor import presence
from console.desk.floor.state import read_floor
from console.desk.juggling import proposals
from console.desk.ladder import boards
from console.desk.league import roster
from console.lobby import JugglerRules, State
from console.rating.seasons import Carry
from console.rating.state import DAY
from console.ui.floor.battle_dialog import BattleDialog
from console.ui.floor.names_dialog import NamesDialog
from console.ui.kit.dialogs import FormDialog
from console.ui.lab.evenings_rules import RulesDialog
from console.ui.players.grid import FIRST_PREFERENCE, LEVEL, NAME
from console.ui.rules.dialogs import StationsDialog
from console.ui.transfer.import_dialog import ImportDialog
from tests import evening
from tests.desk.dumps import dump
from tests.desk.invariants import assert_lawful, assert_ratings_equal_a_replay
from tests.support import outside
from tests.ui.driving import (
    PATIENCE,
    cells,
    choose_in_file_dialog,
    click,
    click_cell,
    dialog,
    menu_item,
    reactivate,
)
from tests.ui.floor.driving import card, drag, names_on, pick, pool_names, press
from tests.ui.passes import driving as debugger

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
ENTER = Key.Key_Return


def go(window, number):
    reactivate(window)
    QTest.keyClick(window, str(number), CTRL)
    return window.screen_for(window.screen_key)


def add_battle(floor, name, category, seats=0, stations=None):
    click(floor, "Add battle")
    adding = dialog(floor, BattleDialog)
    adding.category.setCurrentText(category)
    adding.name.setText(name)
    adding.seats.setValue(seats)
    if stations:
        adding.stations.setCurrentText(stations)
    click(adding, "Add")
    reactivate(floor.window())


def juggle(floor, qtbot):
    click(floor, "Juggle")
    qtbot.waitUntil(floor.proposal.isVisible, timeout=PATIENCE)


def import_file(window, path, qtbot):
    menu_item(window.menus.file, "Import").trigger()
    choose_in_file_dialog(window, path)
    preview = dialog(window, ImportDialog)
    qtbot.waitUntil(preview.confirm.isEnabled, timeout=PATIENCE)
    with qtbot.waitSignal(preview.accepted, timeout=PATIENCE):
        click(preview, "Import")


def after_a_crash(application, window, folder):
    """Opens the files as they are on the disk right now, which is what a killed process leaves."""
    path = window.session.desk.store.path
    folder.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{path}{suffix}", folder)
    before = dump(window.session.desk)
    # Compared before a window has it, whose scheduler moves the waits and turns on to the real date.
    with closing(open_desk(folder / path.name)) as copy:
        assert dump(copy) == before
    reopened = application.open(folder / path.name)
    reactivate(reopened)
    return reopened


def test_a_first_evening_from_an_empty_database_to_a_rating_plot(application, window, qtbot, tmp_path):
    floor = window.screen_for("floor")
    click(floor, "Add players")
    QGuiApplication.clipboard().setText("Ana\nBo\nCy\nDi\nEd\nFlo\nGus\n")
    adding = dialog(floor, NamesDialog)
    QTest.keyClick(adding.editor, Key.Key_V, CTRL)
    QTest.keyClick(adding.editor, ENTER)

    grid = go(window, 3).grid
    click_cell(grid, 2, FIRST_PREFERENCE)
    click_cell(grid, 6, FIRST_PREFERENCE, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClicks(grid, "n")
    click_cell(grid, 0, FIRST_PREFERENCE)
    click_cell(grid, 1, FIRST_PREFERENCE, CTRL)
    QTest.keyClicks(grid, "b")
    click_cell(grid, 0, LEVEL)
    QTest.keyClicks(grid, "9")
    QTest.keyClick(window.focusWidget(), ENTER)
    qtbot.waitUntil(lambda: cells(grid)[0][2:5] == ["9", "", "best"])

    go(window, 7).tabs.open("Juggler").seating.editors["strategy"].setCurrentText("Classic")
    go(window, 1)
    add_battle(floor, "Duel", "1v1")
    add_battle(floor, "Melee", "FFA", seats=6)
    drag(floor, "Ana", card(floor, "Duel"))
    drag(floor, "Bo", card(floor, "Melee"))
    QTest.keyClick(pick(floor, "Gus"), Key.Key_A)

    juggle(floor, qtbot)
    assert cells(floor.proposal.table)[0][:2] == ["Bo", "→ Duel"]
    assert cells(floor.proposal.table)[0][2] == "Bo likes 1v1 better than FFA"
    click(floor, "Step through")
    passes = window.screen_for("passes")
    debugger.press(passes, "End")
    assert debugger.seated(passes.debugger.stage.board) == {
        "Duel": ["Ana", "Bo"],
        "Melee": ["Cy", "Di", "Ed", "Flo"],
    }
    debugger.press(passes, "Home")
    assert len(debugger.pool(passes)) == 6

    go(window, 1)
    click(floor, "Apply")
    press(floor, "Duel", "Start")
    press(floor, "Melee", "Start")
    press(floor, "Duel", "Bo won")
    assert pool_names(floor) == ["Ana", "Bo", "Gus"]

    ladder = go(window, 4).boards
    assert [line[1:4] for line in cells(ladder.table)] == [["Bo", "? 642", "8.20"], ["Ana", "? 558", "8.20"]]
    [curve] = ladder.plot.plots.curves
    assert (list(curve.upper), list(curve.lower)) == ([600, 642], pytest.approx([8.333, 8.202], abs=1e-3))

    go(window, 1)
    QTest.keyClick(window, Key.Key_Z, CTRL)
    assert card(floor, "Duel").battle.running
    QTest.keyClick(window, Key.Key_Y, CTRL)
    window = after_a_crash(application, window, tmp_path / "crashed")
    floor = window.screen_for("floor")
    assert (pool_names(floor), names_on(floor, "Melee")) == (["Ana", "Bo", "Gus"], ["Cy", "Di", "Ed", "Flo"])
    QTest.keyClick(window, Key.Key_Z, CTRL)
    assert card(floor, "Duel").battle.running


def test_the_lan_host(application, window, desk, qtbot, tmp_path):
    """140 sign-ups, stations for three games, a walk-in, a no-show, a wrong result and a crash."""
    rng, sheet = random.Random(1), tmp_path / "sign-ups.csv"
    answers = [
        f"Guest {n},guest{n}@example.org,{','.join(rng.choices(['Never', 'OK', 'Like', 'Best'], k=3))}"
        for n in range(140)
    ]
    sheet.write_text("\n".join(["Nickname,Email address,Play? [1v1],Play? [FFA],Play? [Teams]", *answers]))
    import_file(window, sheet, qtbot)
    players = go(window, 3)
    QTest.keyClick(players.grid, Key.Key_A, CTRL)
    click(players, "Check in")

    page = go(window, 7).tabs.open("Categories")
    for name, number in (("PCs", 8), ("Consoles", 2), ("Karts", 4)):
        click(page, "Add stations")
        adding = dialog(page, StationsDialog)
        adding.name.setText(name)
        adding.number.setValue(number)
        click(adding, "Add")
    floor = go(window, 1)
    for plan in (
        ("4v4", "Teams", 8, "PCs (8)"),
        ("PC duel", "1v1", 0, "PCs (8)"),
        ("Couch", "1v1", 0, "Consoles (2)"),
        ("Race", "FFA", 0, "Karts (4)"),
    ):
        add_battle(floor, *plan)
    QTest.keyClick(window, Key.Key_I, CTRL)
    editor = dialog(floor, NamesDialog).editor
    QTest.keyClicks(editor, "Walk-in")
    QTest.keyClick(editor, ENTER, CTRL)
    reactivate(window)

    juggle(floor, qtbot)
    click(floor, "Apply")
    assert sum(len(battle.seated) for battle in window.session.floor.battles.values()) == 8 + 2 + 4
    no_show, rival = names_on(floor, "Couch")
    QTest.keyClick(pick(floor, no_show), Key.Key_A)
    juggle(floor, qtbot)
    click(floor, "Apply")
    [substitute] = set(names_on(floor, "Couch")) - {rival}
    click(floor, "Start all")
    press(floor, "Couch", f"{rival} won")
    QTest.keyClick(window, Key.Key_Z, CTRL)
    press(floor, "Couch", f"{substitute} won")

    desk = after_a_crash(application, window, tmp_path / "crashed").session.desk
    assert [s.name for s in boards.leaderboard(desk, evening.category(desk, "1v1"))] == [substitute, rival]
    states = [attendee.state for attendee in read_floor(desk).attendees.values()]
    assert (len(states), states.count(State.PLAYING), states.count(State.AWAY)) == (141, 8 + 4, 1)
    assert b"example.org" not in b"".join(
        path.read_bytes() for path in Path(tmp_path, "crashed").glob("league.juggler*") if path.is_file()
    )
    assert_lawful(desk)


def test_a_host_without_a_mouse(window, desk, qtbot):
    def keys(*strokes):
        """A stroke in quotes is typed."""
        for stroke in strokes:
            top = QApplication.activeModalWidget() or window
            reactivate(top)
            if stroke.startswith("'"):
                QTest.keyClicks(top.focusWidget(), stroke.strip("'"))
            else:
                QTest.keySequence(top.focusWidget(), QKeySequence(stroke))

    keys("Ctrl+B", "Tab", "Tab", "Space", "'Chess'", "Tab", "'1 v 1'", "Return")  # a new category
    keys("Tab", "'2'", "Tab", "Tab", "Tab", "Space", "'Clocks'", "Tab", "'2'", "Return", "Return")
    keys("Ctrl+I", "'Ana'", "Return", "'Bo'", "Return", "'Cy'", "Return", "Return", "Ctrl+J")
    floor = window.screen_for("floor")
    qtbot.waitUntil(floor.proposal.isVisible, timeout=PATIENCE)
    keys("Ctrl+Return")
    assert evening.seating(desk) == {"Chess 1": ["Ana", "Bo"]}
    keys("Ctrl+K", "'Ana'", "Return", "N")
    assert evening.seating(desk) == {"Chess 1": ["Bo", "Cy"]}
    keys("Home", "Space")
    first, second = (team[0].name for team in card(floor, "Chess 1").battle.teams)
    keys("1", "Ctrl+Z", "2")
    assert [s.name for s in boards.leaderboard(desk, evening.category(desk, "Chess"))] == [second, first]


def test_the_admin(window, desk, qtbot, tmp_path):
    """Imports a history, merges two names, fixes a result, starts a season, tries a rule, posts the board."""
    rng, sheet = random.Random(2), tmp_path / "ladder.csv"
    names = ["Ana", "Bo", "Cy", "Di", "Marzipan"]
    games = [
        (f"{2021 + n // 48}-{1 + n // 4 % 12:02}-{13 + n % 4}", *rng.sample(names, 2)) for n in range(212)
    ]
    games += [("2025-05-20", "Marzipam", "Bo"), ("2025-05-21", "Cy", "Di"), ("2025-06-01", "Ana", "Cy")]
    sheet.write_text("Date;Winner;Loser\n" + "\n".join(map(";".join, games)))
    import_file(window, sheet, qtbot)

    players = go(window, 3)
    click_cell(players.grid, 4, NAME)
    click_cell(players.grid, 5, NAME, CTRL)
    players.merge.trigger()
    click(dialog(window, FormDialog), "Merge")
    assert [member.name for member in roster.members(desk)] == names

    ladder = go(window, 4)
    log = ladder.tabs.open("Results")
    click_cell(log.table, 1)
    click(log, "Correct")
    for text in ("Di won", "Save"):
        click(dialog(log, FormDialog), text)
    assert {line[0] for line in cells(log.impact.shifts)} == {"Ana", "Cy", "Di"}
    assert_ratings_equal_a_replay(desk)

    page = ladder.tabs.open("Boards")
    leader = cells(page.table)[0][1]
    page.start_season.trigger()
    dialog(page).carries[Carry.RESET].click()
    click(dialog(page), "Start the season")

    lab = go(window, 8).tabs.open("Evenings")
    for name, value in {"players": 12, "hours": 1, "evenings": 2}.items():
        lab.form.editors[name].setValue(value)
    click(lab, "Edit the rules")
    dialog(lab, RulesDialog).forms[1].editors["overdue_minutes"].setValue(5)
    click(dialog(lab, RulesDialog), "Use in the Lab")
    click(lab, "Simulate")
    qtbot.waitUntil(lab.results.isVisible, timeout=PATIENCE)
    click(lab, "Adopt")
    assert window.session.floor.rules.overdue_minutes == 5

    go(window, 4)
    page.seasons.setCurrentText("Before Season 1")
    click(page, "Copy for Discord")
    assert QGuiApplication.clipboard().text().splitlines()[4].split()[:2] == ["1", leader]


def test_the_debugger(window, desk, clock, qtbot):
    """Opens a pass weeks later, finds why one player was left out, and proves a fix."""
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    evening.six_players(desk)
    evening.arrive(desk, "Gus")
    evening.like(desk, "Gus", duel="never", ffa="never", coop="never")
    evening.propose(desk)
    proposals.apply(desk)
    clock.advance(21 * DAY)
    presence.check_out(desk, list(read_floor(desk).attendees))
    evening.like(desk, "Gus", ffa="best")
    stored_settings.change(desk, JugglerRules, {"strategy": "best"})
    before = dump(desk)

    passes = go(window, 6)
    why = debugger.ask_about(passes, "Gus")
    assert why.sentence.text().startswith("Gus has no game")
    qtbot.waitUntil(lambda: bool(why.remedy.sentence.text()), timeout=PATIENCE)
    assert "FFA to ok" in why.remedy.sentence.text()
    click(passes, "See that change")
    assert "Gus" in debugger.seated(passes.what_if.after.board)["Melee"]
    assert "Gus" not in debugger.seated(passes.what_if.before.board)["Melee"]
    assert dump(desk) == before


def test_two_hundred_players_of_a_real_ladder_are_juggled_by_their_ratings(window, desk, juggler, qtbot):
    assert (
        juggler("import", outside("results/halo2_duel.csv"), "--db", desk.store.path, "--json").json[
            "matches"
        ]
        == 6028
    )
    board = boards.leaderboard(desk, evening.category(desk, "1v1"), everyone=True)
    regulars = {s.player: s.skill for s in sorted(board, key=lambda s: -s.state.games)[:200]}
    presence.check_in(desk, list(regulars))
    stored_settings.change(
        desk, JugglerRules, {"time_limit": 40}
    )  # the test must not depend on the machine's speed
    for number in range(100):
        evening.add_battle(desk, f"Duel {number + 1}", "1v1")
    window.session.refresh()
    floor = window.screen_for("floor")
    assert {attendee.id: attendee.ratings["1v1"] for attendee in floor.pool.rows} == regulars
    assert max(regulars.values()) - min(regulars.values()) > 500
    juggle(floor, qtbot)
    click(floor, "Apply")
    pairs = [[regulars[p.id] for p in battle.seated] for battle in window.session.floor.battles.values()]
    gaps = [abs(one - other) for one, other in filter(None, pairs)]
    assert max(gaps) <= 250
    assert len(gaps) == most_pairs(sorted(regulars.values()), 250) > 90


def most_pairs(ratings, gap):
    """Pairing neighbours from the bottom up is optimal."""
    if len(ratings) < 2:
        return 0
    fits = ratings[1] - ratings[0] <= gap
    return fits + most_pairs(ratings[1 + fits :], gap)
