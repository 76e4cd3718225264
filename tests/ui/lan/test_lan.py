import multiprocessing
import re
import socket

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from console.desk import undo
from console.desk.core import stored_settings
from console.desk.events import events
from console.desk.floor import games, no_shows
from console.desk.floor.state import read_floor
from console.desk.lan import access, ready_check, reported_results
from console.desk.lan.ready_check import ReadySettings
from console.desk.tournaments import matches
from console.paths import resource
from console.ui.kit import theme
from console.ui.lan.fitted_text import fitted
from console.ui.lan.keys import KeyDialog, NewKey
from console.ui.lan.qr import qr_image
from console.ui.shell.lan_menu import LanMenu
from console.web.network import qr_rows
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, duel, ids, seating
from tests.ui.driving import PATIENCE, cells, click, click_cell, dialog, menu_item
from tests.web.client import Client


@pytest.fixture
def lan(window):
    return window.findChild(LanMenu)


def test_opening_to_players_and_closing_again(lan, desk, session, qtbot):
    assert lan.host.server is None
    assert lan.strip.isHidden()
    lan.open.trigger()
    page = lan.dialog.tabs.page("Players")
    page.network.setCurrentIndex(page.network.findData("127.0.0.1"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        page.port.setValue(port)
        click(page, "Open to players")
    assert f"Port {port} is already in use" in page.problem.text()
    for _ in range(2):  # the second closes the dialog, and not the server
        QTest.keyClick(lan.dialog, Qt.Key.Key_Return)
    assert page.qr.text == f"http://127.0.0.1:{port}/#code={page.code.text()}"
    with Client(port, page.code.text()).join("Ana").events():
        qtbot.waitUntil(lambda: "1 phone connected" in lan.strip.text.text(), timeout=PATIENCE)
    assert [attendee.name for attendee in session.floor.pool] == ["Ana"]
    assert undo.activity(desk)[0].at == desk.clock()
    lan.open.trigger()
    click(page, "Close to players")
    socket.create_server(("127.0.0.1", port)).close()
    assert lan.strip.isHidden()
    assert [attendee.name for attendee in session.floor.pool] == ["Ana"]


def test_the_operator_is_told_if_the_server_dies(lan, session, qtbot):
    lan.host.open("127.0.0.1", 0)
    [process] = [child for child in multiprocessing.active_children() if child.name == "web server"]
    with qtbot.waitSignal(session.refused, timeout=PATIENCE) as told:
        process.kill()
    assert "Open to players again" in told.args[0]
    assert lan.host.server is None


def test_a_claim_is_approved_in_the_bar_and_signed_out_in_the_dialog(lan, desk, session):
    first, second = access.new_token(), access.new_token()
    for token in (first, second):
        access.join(desk, "<b>Ana</b>", token)
    session.refresh()
    assert lan.strip.title.text() == f"Phone {access.phone_with(desk, second).number}"
    assert "<b>Ana</b>, who already has a phone" in lan.strip.text.text()
    click(lan.strip, "Approve")
    assert [access.phone_with(desk, token).status for token in (first, second)] == ["replaced", "approved"]
    lan.show("Phones")
    page = lan.dialog.tabs.page("Phones")
    assert cells(page.table) == [["<b>Ana</b>", "Not connected"]]
    click_cell(page.table, 0)
    click(page, "Sign out")
    assert access.phone_with(desk, second).status == "ended"


def test_a_dispute_goes_to_the_operator(lan, desk, session):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    [one], [other] = read_floor(desk).battles[battle].teams
    reported_results.report(desk, one.id, [1, 2])
    session.refresh()
    assert lan.strip.title.text() == "Report from Duel"
    reported_results.dispute(desk, other.id)
    session.refresh()
    click(lan.strip, f"{other.name} won")
    assert undo.next_undo(desk).label == f"Duel: {other.name} beat {one.name}"


def test_the_operator_substitutes_and_answers_in_a_ready_check(lan, desk, session):
    lan.ask.trigger()
    assert stored_settings.load(desk, ReadySettings).enabled
    arrive(desk, "Ana", "Bo", "Cy")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    session.do(ready_check.begin, battle)
    assert lan.strip.text.text() == "Waiting for Ana (no phone) and Bo (no phone), 1:00 left"
    menu_item(menu_item(lan.strip.players.menu(), "Replace Bo").menu(), "Cy").trigger()
    menu_item(lan.strip.players.menu(), "Ana is ready").trigger()
    assert ready_check.checks(desk, session.floor)[battle].answered == set(ids(desk, "Ana"))
    click(lan.strip, "Start now")
    assert session.floor.battles[battle].running
    assert seating(desk) == {"Duel": ["Ana", "Cy"]}


def test_a_key_is_shown_once_and_revoked(lan, desk):
    lan.show("Bots")
    page = lan.dialog.tabs.page("Bots")
    click(page, "Make a key")
    asking = dialog(page, KeyDialog)
    QTest.keyClicks(asking.name, "Lobby")
    click(asking, "Make")
    shown = dialog(page, NewKey)
    click(shown, "Copy")
    click(shown, "Close")
    key = QGuiApplication.clipboard().text()
    assert access.key_with(desk, key).name == "Lobby"
    click_cell(page.table, 0)
    click(page, "Revoke")
    assert access.key_with(desk, key) is None


def test_the_projector_turns_its_pages_and_closes_with_the_window(lan, window, desk, session, qtbot):
    for number in range(14):
        arrive(desk, f"Left {number}", f"Right {number}")
        add_battle(desk, f"Duel {number}", "1v1", f"Left {number}", f"Right {number}")
    session.refresh()
    lan.project.trigger()
    projector = lan.projector
    with qtbot.waitActive(projector):
        projector.activateWindow()
    first = projector.grab().toImage()
    QTest.keyClick(projector, Qt.Key.Key_Space)
    assert projector.grab().toImage() != first
    QTest.keyClick(projector, Qt.Key.Key_Space)
    assert projector.grab().toImage() == first
    window.close()
    assert not projector.isVisible()


def test_the_projector_draws_a_bracket_that_follows_the_results(lan, desk, session):
    cup = Cup(desk, ["Ana", "Bo", "Cy"])
    session.refresh()
    lan.project.trigger()
    projector = lan.projector
    games = projector.grab().toImage()
    projector.actions()[-1].trigger()  # the next page
    bracket = projector.grab().toImage()
    session.do(matches.decide, cup.id, "R1.2", cup.ranks("Cy", "Bo"))
    projector.refresh()
    assert games != bracket != projector.grab().toImage()
    assert [words.text for words in projector.shown.tournaments[0].drawing.words].count("Cy") == 2


def test_the_qr_picture_is_dark_on_light(qapp):
    image, rows = qr_image("http://127.0.0.1/"), qr_rows("http://127.0.0.1/")
    drawn = [
        "".join("01"[image.pixelColor(x, y).black() > 0] for x in range(len(rows))) for y in range(len(rows))
    ]
    assert drawn == rows
    assert (rows[0].count("1"), rows[3][3:10]) == (0, "1111111")


def test_the_pages_use_the_colours_of_the_window():
    light, dark = resource("web", "tokens.css").read_text(encoding="utf-8").split("@media")
    for sheet, tokens in ((light, theme.LIGHT), (dark, theme.DARK)):
        own = vars(tokens) | {f"series_{n}": colour for n, colour in enumerate(tokens.series)}
        used = {name.replace("-", "_"): colour for name, colour in re.findall(r"--([\w-]+): (#\w+);", sheet)}
        assert len(used) > 20
        assert used.items() <= own.items()


def test_the_projector_wraps_a_long_name_and_cuts_one_only_at_its_end(qapp):
    wrapped = fitted("Christopher Johansson", 265, 92, 42)
    assert (wrapped.text(), wrapped.lineCount()) == ("Christopher Johansson", 2)
    hebrew = "אברהם בן יצחק " * 4
    cut = fitted(hebrew, 150, 52, 38)
    assert hebrew.startswith(cut.text().removesuffix("…"))
    last, end = cut.lineAt(cut.lineCount() - 1), len(cut.text())
    assert cut.text().endswith("…")
    assert last.cursorToX(end)[0] < last.cursorToX(last.textStart())[0]  # the ellipsis is on the left


def test_the_bar_says_who_missed_their_game_until_they_are_back(lan, desk, session):
    ana, _ = arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    session.do(no_shows.replace, ana)
    assert lan.strip.text.text() == "Ana missed the call to Duel."
    click(lan.strip, "Is back")
    assert (session.floor.attendees[ana].state, lan.strip.pending) == ("ready", [])


@pytest.mark.parametrize("is_ended", [True, False])
def test_those_left_from_the_last_evening_can_be_checked_out(lan, session, desk, clock, is_ended):
    arrive(desk, "Ana", "Bo")
    events.rename(desk, events.find(desk).id, "Club night")
    duel(desk, "Ana", "Bo")
    session.refresh()
    assert lan.strip.isHidden()
    events.end(desk) if is_ended else clock.advance(7 * 86_400)
    session.refresh()
    assert lan.strip.text.text() == "2 players are still checked in from Club night."
    click(lan.strip, "Check them out")
    assert not session.floor.attendees
    assert lan.strip.isHidden()
