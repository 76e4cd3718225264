"""Everything around the screens: files, themes, finding, errors and the demo."""

import os
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListView, QMenu, QSplitter

from console import paths
from console.desk import undo
from console.desk.database import open_desk
from console.desk.ladder import boards
from console.desk.league import roster
from console.desk.tournaments import view
from console.desk.tournaments.view import Stage
from console.ui.kit import theme
from console.ui.shell.activity import ActivityLog
from console.ui.shell.crash import CrashReporter
from console.ui.shell.demo import DemoBar
from console.ui.shell.finder import Finder
from console.ui.shell.help import HelpWindow
from console.ui.shell.screens import DESTINATIONS
from tests.evening import arrive, category
from tests.support import ROOT
from tests.ui.driving import cells, choose_in_file_dialog, click, click_cell, dialog, menu_item, reactivate
from tests.ui.floor.driving import pool_names

CTRL = Qt.KeyboardModifier.ControlModifier


def test_new_open_and_recent(application, tmp_path):
    application.start(None)
    assert application.window.session.desk.store.path == paths.default_database()
    arrive(application.window.session.desk, "Ana")
    menu_item(application.window.menus.file, "New").trigger()
    choose_in_file_dialog(application.window, tmp_path / "club.juggler")
    assert application.window.windowTitle() == "club – Juggler Console"
    recent = menu_item(application.window.menus.file, "Open recent").menu()
    menu_item(recent, str(paths.default_database())).trigger()
    assert pool_names(application.window.open_screen("floor")) == ["Ana"]
    assert [path.stem for path in application.recent()] == ["league", "club"]


def test_a_refused_file_leaves_the_open_one_open(application, window, tmp_path):
    notes = tmp_path / "notes.juggler"
    notes.write_text("milk, eggs")
    for item in ("Open…", "New"):
        menu_item(window.menus.file, item).trigger()
        choose_in_file_dialog(window, notes)
        assert "left untouched" in application.refusal.text.text()
        application.refusal.accept()
    assert application.window is window
    assert notes.read_text() == "milk, eggs"


def test_the_window_notices_what_another_program_wrote(window, desk, qtbot):
    with closing(open_desk(desk.store.path)) as other:
        arrive(other, "Ana")
    qtbot.waitUntil(lambda: pool_names(window.open_screen("floor")) == ["Ana"])


def test_the_theme_changes_what_is_painted_and_is_remembered(application, window):
    shades = {}
    for name in ("dark", "light"):
        application.set_theme(name)
        shades[name] = window.grab().toImage().pixelColor(window.width() - 4, 300).lightness()
    assert shades["dark"] < 50 < 200 < shades["light"]
    assert (application.theme, theme.is_dark()) == ("light", False)


def test_menus_and_lists_have_our_typeface_where_the_system_gives_them_its_own(application):
    application.set_theme("light")
    for kind in ("QMenu", "QAbstractItemView"):
        QApplication.setFont(QFont("Segoe UI"), kind)  # as Qt does on Windows when the style is set
    application.set_theme("dark")
    assert {QMenu().font().family(), QListView().font().family()} == {"Inter"}


def find(window, text):
    QTest.keyClick(window, Qt.Key.Key_K, CTRL)
    finder = dialog(window, Finder)
    QTest.keyClicks(finder.box, text)
    QTest.keyClick(finder.box, Qt.Key.Key_Return)


def test_ctrl_k_finds_players_and_actions(window, desk):
    roster.add(desk, ["Marzipan"])
    for text in ("marz", "rules", "marz"):
        find(window, text)
        reactivate(window)
        assert window.screen_key == ("rules" if text == "rules" else "floor")
    assert [attendee.name for attendee in window.screen_for("floor").pool.selected()] == ["Marzipan"]
    find(window, "away")
    assert undo.activity(desk)[0].label == "Mark Marzipan away"


def test_ctrl_k_finds_the_actions_of_screens_that_were_never_opened(window):
    find(window, "add category")
    assert (window.screen_key, dialog(window).windowTitle()) == ("rules", "Add a category")


def test_the_status_bar_reports_and_does_not_order(window, session):
    session.do(roster.add, ["Ana"])
    assert window.status.text() == "Last action: “Add Ana”"


def test_the_activity_log_reverts_what_others_did(window, desk, session):
    arrive(desk.acting_as("phone"), "Ana")
    session.refresh()
    assert not window.menus.undo.isEnabled()
    click(window, "Activity log")
    log = dialog(window, ActivityLog)
    click_cell(log.table, 0)
    click(log, "Revert")
    assert (cells(log.table)[0][1:], roster.members(desk)) == (["phone", "Undone: Check in Ana"], [])
    click(log, "Restore")
    assert len(roster.members(desk)) == 1


def test_an_uncaught_error_is_shown_and_logged_and_loses_nothing(window, desk, qtbot, qapp, monkeypatch):
    reporter = CrashReporter(window)
    monkeypatch.setattr(sys, "excepthook", reporter.report)
    floor = window.open_screen("floor")
    window.session.do(roster.add, ["Ana"])
    monkeypatch.setattr("console.desk.core.rating_backlog.follow", lambda patch: 1 / 0)
    floor.add_usual.trigger()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    click(reporter.dialog, "Copy details")
    assert "ZeroDivisionError" in qapp.clipboard().text()
    assert "ZeroDivisionError" in paths.log_file().read_text()
    assert [entry.label for entry in undo.activity(desk)] == ["Add Ana"]
    assert not window.session.floor.battles


def test_the_demo_lives_pauses_and_leaves_no_trace(application, qtbot):
    window = application.open_demo()
    desk, [bar] = window.session.desk, window.findChildren(DemoBar)
    assert any(battle.running for battle in window.session.floor.battles.values())
    assert len(boards.leaderboard(desk, category(desk, "1v1"))) > 20
    [cup] = view.current(desk)
    assert {Stage.DONE, Stage.WAITING} <= {match.stage for match in cup.matches.values()}
    seen = undo.activity(desk)[0].id
    bar.speed.setCurrentIndex(bar.speed.count() - 1)
    qtbot.waitUntil(
        lambda: any(" beat " in e.label for e in undo.activity(desk) if e.id > seen), timeout=30_000
    )
    click(bar, "Pause")
    assert bar.clock() == bar.clock()
    click(bar, "Leave the demo")
    assert not desk.store.path.parent.exists()
    assert not paths.default_database().parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "not a display"}])
def test_without_a_display_the_program_says_so(display):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    ran = subprocess.run(
        [sys.executable, "-m", "console"], cwd=ROOT, env=bare | display, capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "no display" in ran.stderr


def test_f1_opens_each_screens_page(window):
    titles = []
    for place in DESTINATIONS:
        window.open_screen(place.key)
        reactivate(window)
        QTest.keyClick(window, Qt.Key.Key_F1)
        manual = dialog(window, HelpWindow)
        titles.append(manual.browser.document().firstBlock().text())
        manual.close()
    assert all(place.key in title.lower() for place, title in zip(DESTINATIONS, titles, strict=True)), titles
    manual.browser.anchorClicked.emit(QUrl("players.md"))
    assert manual.contents.currentItem().text() == "Players"


def test_the_layout_is_remembered(application, desk):
    def open_floor():
        window = application.open(desk.store.path)
        window.showNormal()
        window.resize(1366, 768)  # on the small offscreen display, the panes' minimums would decide
        reactivate(window)
        return window, window.screen_for("floor").findChild(QSplitter)

    arrive(desk, "Ana")
    window, split = open_floor()
    usual = share(split)
    split.moveSplitter(split.sizes()[0] + 60, 1)
    moved = share(split)
    window.close()
    assert share(open_floor()[1]) == pytest.approx(moved, abs=0.01) != usual


def share(split):
    return split.sizes()[0] / sum(split.sizes())


@pytest.mark.qt_no_exception_capture
def test_an_error_in_opening_a_screen_is_reported_and_the_window_goes_on(window, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    window.screen_for("players")
    with monkeypatch.context() as broken:
        broken.setattr(roster, "members", lambda desk: 1 / 0)
        window.open_screen("players")
    assert reported == [ZeroDivisionError]
    assert window.open_screen("floor").isVisible()


def test_starting_does_not_wait_for_numpy():
    code = "import sys, console.__main__, console.ui.shell.application; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
