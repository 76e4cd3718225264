"""What a host in a hurry does must not land somewhere else, or do nothing without a word."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from console.desk.floor import games, presence
from console.ui.floor.names_dialog import NamesDialog
from console.ui.identity.name_edit import KnownNames, NameEdit
from tests.evening import add_battle, arrive, ids, propose
from tests.ui.driving import dialog, reactivate
from tests.ui.floor.driving import card, pick


def test_check_in_opens_from_any_screen(window):
    for screen in ("players", "event", "queue"):
        window.open_screen(screen)
        reactivate(window)
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
        dialog(window, NamesDialog).reject()


def test_enter_after_each_name_builds_a_team(window, desk, session):
    arrive(desk, "Hugo Lind", "Anna Berg")
    field = NameEdit("Side", KnownNames(session), many=True)
    field.setParent(window)
    field.show()
    QTest.keyClicks(field, "hu\ran\r")
    assert field.names() == ["Hugo Lind", "Anna Berg"]


def test_checking_out_somebody_in_a_game_says_why_not(window, desk, session):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo")
    session.do(games.start, add_battle(desk, "Table", "1v1", "Ana", "Bo"))
    refusals = []
    session.refused.connect(refusals.append)
    QTest.keyClick(pick(floor, "Ana"), Qt.Key.Key_Delete)
    assert refusals == ["Ana is playing in Table. Record its result, or stop it, first."]


def test_cards_do_not_move_up_under_the_pointer(window, desk, session):
    floor = window.open_screen("floor")
    names = [f"Player {number}" for number in range(8)]
    arrive(desk, *names)
    melee = add_battle(desk, "Melee", "ffa", *names)
    for number in range(3):
        add_battle(desk, f"Room {number}", "ffa")
    session.do(games.start, melee)
    before = card(floor, "Room 2").rect.top()
    floor.board.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    session.do(games.finish, melee, list(range(1, 9)))
    assert card(floor, "Room 2").rect.top() == before
    floor.board.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    QApplication.sendEvent(floor.board, QEvent(QEvent.Type.Leave))
    assert card(floor, "Room 2").rect.top() < before


def test_a_proposal_that_the_floor_has_overtaken_says_what_to_do(window, desk, session):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo")
    add_battle(desk, "Table", "1v1")
    propose(desk)
    session.do(presence.check_out, ids(desk, "Ana"))
    assert floor.proposal.summary.text().endswith("so juggle again to seat the rest")
