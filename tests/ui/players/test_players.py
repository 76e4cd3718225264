import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRadioButton

from console.desk.league import roster
from console.desk.setup import categories as category_setup
from console.files.documents.rule_set import templates
from console.ui.floor.names_dialog import NamesDialog
from console.ui.players.grid import FIRST_PREFERENCE, HERE, LEVEL, NAME, STRENGTH
from console.ui.players.strength_dialog import StrengthDialog
from tests.evening import category, duel
from tests.ui.driving import cells, click, click_cell, dialog

Key, SHIFT, CTRL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def players(window, desk):
    roster.add(desk, ["Cy", "Ana", "Bo"])
    return window.open_screen("players")


def column(players, number):
    return [line[number] for line in cells(players.grid)]


def type_into_editor(text):
    editor = QApplication.focusWidget()
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Key.Key_Return)
    QApplication.processEvents()


def test_one_key_sets_a_block_of_preferences_and_one_undo_takes_it_back(players):
    click_cell(players.grid, 0, FIRST_PREFERENCE)
    click_cell(players.grid, 1, FIRST_PREFERENCE + 1, SHIFT)
    QTest.keyClicks(players.grid, "n")
    assert [line[FIRST_PREFERENCE:][:3] for line in cells(players.grid)] == [
        ["never", "never", "like"]
    ] * 2 + [["like"] * 3]
    click(players, "Best")
    assert column(players, FIRST_PREFERENCE) == ["best", "best", "like"]
    QTest.keyClick(players.grid, Key.Key_Z, CTRL)
    assert column(players, FIRST_PREFERENCE) == ["never", "never", "like"]


def test_one_key_sets_the_starting_strength_of_every_selected_row(players):
    click_cell(players.grid, 0, STRENGTH)
    click_cell(players.grid, 1, STRENGTH, SHIFT)
    QTest.keyClicks(players.grid, "s")
    assert column(players, STRENGTH) == ["strong", "strong", ""]
    QTest.keyClicks(players.grid, "7")
    asking = dialog(players, StrengthDialog)
    QTest.keyClicks(asking.rating, "25")
    click(asking, "Set")
    assert column(players, STRENGTH) == ["725", "725", ""]


def test_a_strength_is_set_and_cleared_in_the_category_that_is_selected(players):
    click_cell(players.grid, 2, FIRST_PREFERENCE)
    for choice, shown in (("Beginner (400)", "beginner in 1v1"), ("Not known: they start as a newcomer", "")):
        click(players, "Starting strength")
        asking = dialog(players, StrengthDialog)
        next(each for each in asking.findChildren(QRadioButton) if each.text() == choice).click()
        click(asking, "Set")
        assert column(players, STRENGTH) == ["", "", shown]


def test_typing_a_level_sets_it_for_every_selected_row(players):
    click_cell(players.grid, 1, LEVEL)
    click_cell(players.grid, 2, LEVEL, SHIFT)
    QTest.keyClicks(players.grid, "4")
    type_into_editor("2")
    assert column(players, LEVEL) == ["1", "42", "42"]


def test_space_and_the_box_check_in_and_out(players):
    QTest.keyClick(players.grid, Key.Key_A, CTRL)
    QTest.keyClick(players.grid, Key.Key_Space)
    assert column(players, HERE) == ["waiting"] * 3
    box = players.grid.visualRect(players.grid.source.index(1, HERE)).topLeft() + QPoint(14, 14)
    QTest.mouseClick(players.grid.viewport(), Qt.MouseButton.LeftButton, pos=box)
    assert column(players, HERE) == ["waiting", "", "waiting"]


def test_a_name_is_edited_in_place_unless_it_is_taken(players, window):
    click_cell(players.grid, 0, NAME)
    QTest.keyClick(players.grid, Key.Key_F2)
    type_into_editor("bo")
    assert window.toast.message.text() == "There is already a player called Bo."
    QTest.keyClick(players.grid, Key.Key_F2)
    type_into_editor("Zed")
    assert column(players, NAME) == ["Bo", "Cy", "Zed"]
    assert players.grid.current().name == "Zed"


def test_a_duplicate_is_named_and_the_typing_is_kept(players):
    QGuiApplication.clipboard().setText("Di\nANA\n")
    QTest.keyClick(players.grid, Key.Key_V, CTRL)
    adding = dialog(players, NamesDialog)
    click(adding, "Add")
    assert adding.problem.text() == "There is already a player called Ana."
    assert adding.editor.names() == ["Di", "ANA"]
    assert column(players, NAME) == ["Ana", "Bo", "Cy"]


def test_search_and_sorting(players, qtmodeltester):
    qtmodeltester.check(players.grid.source)
    players.grid.sortByColumn(NAME, Qt.SortOrder.DescendingOrder)
    assert column(players, NAME) == ["Cy", "Bo", "Ana"]
    QTest.keyClicks(players.search, "AN")
    assert (column(players, NAME), players.tally.text()) == (["Ana"], "1 of 3 players, 0 here")


def test_only_a_player_without_results_can_be_removed(players, desk, window):
    duel(desk, "Ana", "Bo")
    for line in (0, 2):
        click_cell(players.grid, line, NAME)
        QTest.keyClick(players.grid, Key.Key_Delete)
    assert column(players, NAME) == ["Ana", "Bo"]


def test_a_role_is_typed_for_many_at_once_and_the_dialog_leaves_what_differs(players, session, desk):
    text = next(text for text in templates().values() if "healer" in text)
    session.do(category_setup.publish_rule_set, category(desk, "teams"), text)
    roles = FIRST_PREFERENCE + len(session.floor.categories)
    click_cell(players.grid, 0, roles)
    click_cell(players.grid, 1, roles, SHIFT)
    QTest.keyClicks(players.grid, "H")
    type_into_editor("ealer, sniper")
    assert column(players, roles) == ["healer, sniper", "healer, sniper", ""]
    players.grid.selectAll()
    players.attributes.trigger()
    editor = dialog(players)
    assert (editor.windowTitle(), editor.fields["roles"].text()) == ("Attributes of Ana, Bo and Cy", "")
    click(editor, "Save")
    assert column(players, roles) == ["healer, sniper", "healer, sniper", ""]


def test_a_ban_is_given_shown_and_lifted(players, session, desk):
    click_cell(players.grid, 0, NAME)
    for scope in ("Only FFA", "All games"):
        players.ban.trigger()
        asking = dialog(players)
        asking.scope.setCurrentText(scope)
        QTest.keyClicks(asking.reason, "Rude")
        click(asking, "Ban")
    [ana, *_] = cells(players.grid)
    assert (ana[HERE], ana[FIRST_PREFERENCE:][:2]) == ("banned", ["like", "banned"])
    assert {ban.until for ban in session.floor.bans} == {desk.clock() + 7 * 24 * 3600}
    players.ban.trigger()
    asking = dialog(players)
    assert [line[-1] for line in cells(asking.record)] == ["Rude", "Rude"]
    click(asking, "Lift the selected ban")
    assert [ban.game for ban in session.floor.bans] == ["FFA"]
