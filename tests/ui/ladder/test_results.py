from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from console.desk import challenges
from console.desk.core import rating_backlog
from console.desk.core.action import editing
from console.desk.identity import merging
from console.desk.ladder import result_entry, result_log, results
from console.desk.ladder.result_log import PAGE, ResultFilter
from console.desk.ladder.results import NewResult
from console.desk.league import roster
from console.ui.identity.erase_dialog import EraseDialog
from console.ui.identity.menu import identity_button, merge_dialog
from console.ui.kit.dialogs import FormDialog, Message
from console.ui.kit.tabs import Tabs
from console.ui.ladder.results.editor import enter_result
from tests.evening import EVENING, arrive, category, duel, ids
from tests.ui.driving import cells, click, click_cell, dialog, menu_item

KEYS = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab, "↓": Qt.Key.Key_Down}


@pytest.fixture(autouse=True)
def players(desk):
    roster.add(desk, ["Ana", "Bo", "Cyril", "Smith, Di"])
    merging.add_alias(desk, ids(desk, "Cyril")[0], "Xerxes")


@pytest.fixture(autouse=True)
def no_dialog_left(window):
    """Their popups are windows of their own, which must not be left to the garbage collector."""
    yield
    for form in window.findChildren(FormDialog):
        form.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def editor(window, session, desk):
    def open_for(key):
        enter_result(window, session, category(desk, key), partial(session.attempt, result_entry.save))
        return dialog(window, FormDialog)

    return open_for


def press(form, keys):
    """As a keyboard would: to the list of suggestions while there is one."""
    for key in keys:
        QApplication.processEvents()
        QTest.keyClick(QApplication.activePopupWidget() or form.focusWidget(), KEYS.get(key, key))


def logged(desk):
    return result_log.page(desk, ResultFilter()).results


def tab(window, title):
    return window.open_screen("ladder").findChild(Tabs).open(title)


def shown(form):
    return [label.text() for label in form.findChildren(type(form.problem)) if label.isVisible()]


def test_a_duel_takes_a_few_keys_and_shows_its_stakes_first(editor, desk):
    form = editor("1v1")
    press(form, "a\nxe\n")
    assert {"600  ·  50% to win", "642  (+42)", "558  (−42)", "+1.00 / −1.00"} <= set(shown(form))
    press(form, "\n")
    assert [result.headline for result in logged(desk)] == ["Ana beat Cyril"]
    assert not form.isVisible()


def test_a_name_is_offered_though_it_is_typed_without_its_accents(editor, desk):
    roster.add(desk, ["Łucja"])
    press(editor("1v1"), "luc\nxe\n\n")
    assert [result.headline for result in logged(desk)] == ["Łucja beat Cyril"]


def test_several_in_a_row_with_a_newcomer_whose_name_starts_like_another(editor, desk):
    form = editor("1v1")
    form.keep_open.setChecked(True)
    press(form, "An↓\nb\n")
    assert form.remark.text() == "New to the roster: An"
    click(form, "Bo won")
    form.lineup.forfeit.setChecked(True)
    click(form, "Record")
    press(form, "An\nsm\n\n")
    assert [r.headline for r in logged(desk)] == ["An beat Smith, Di", "Bo beat An by forfeit"]
    assert form.remark.text() == "Recorded: An beat Smith, Di"


@pytest.mark.parametrize(
    ("keys", "when", "cause"),
    [
        ("Bo\nBo", "", "both sides"),
        ("Bo", "", "empty"),
        ("a\nb\n", "soon", "cannot be read"),
        ("a\nb\n", "2999-01-01", "future"),
    ],
)
def test_a_refusal_is_shown_in_the_editor(editor, desk, keys, when, cause):
    form = editor("1v1")
    press(form, keys)
    form.when.setText(when)
    click(form, "Record")
    assert cause in form.problem.text()
    assert logged(desk) == []


def test_teams_free_for_all_and_coop(editor, desk):
    press(form := editor("teams"), "sm\n,a\n\nb\n,c\n")
    click(form, "Draw")
    click(form, "Record")
    press(form := editor("ffa"), "a\nb\nc\nEd\nFlo\n")
    form.lineup.lines[2].place.setValue(2)
    press(form, "\n")
    press(form := editor("coop"), "Ana, Bo")
    click(form, "They lost")
    click(form, "Record")
    assert [[(part.name, part.rank) for part in result.parts] for result in logged(desk)] == [
        [("Ana", 2), ("Bo", 2)],
        [("Ana", 1), ("Bo", 2), ("Cyril", 2), ("Ed", 4), ("Flo", 5)],
        [("Smith, Di", 1), ("Ana", 1), ("Bo", 1), ("Cyril", 1)],
    ]


def test_a_correction_shows_its_history_and_whose_ratings_changed(window, desk):
    first = duel(desk, "Ana", "Bo", EVENING - 100.5)
    duel(desk, "Bo", "Cyril")
    page = tab(window, "Results")
    assert cells(page.table)[1][4] == "Ana +42,  Bo −42"
    page.reveal(first)
    click(page, "Correct")
    form = dialog(page, FormDialog)
    click(form, "Bo won")
    click(form, "Save")
    assert result_log.get(desk, first).played_at == EVENING - 100.5
    assert page.impact.title.text() == "3 ratings changed"
    assert cells(page.impact.shifts)[0] == ["Ana", "1v1", "642", "558", "−84", "−2.00"]
    assert "Ana: 1st → 2nd" in page.detail.history.toPlainText()
    click(page, "Void")
    assert cells(page.table)[1][2:5:2] == ["Void: Bo beat Ana", "not rated"]
    click(page, "Restore")
    assert not result_log.get(desk, first).voided


@pytest.mark.parametrize(("when", "shown_tab"), [("2001-02-03", "Results"), ("", "Boards")])
def test_a_back_dated_result_shows_whose_ratings_changed(window, desk, when, shown_tab):
    duel(desk, "Bo", "Cyril")
    screen = window.open_screen("ladder")
    screen.enter.trigger()
    form = dialog(screen, FormDialog)
    for field, name in zip(form.lineup.fields, ["Ana", "Bo"], strict=True):
        field.setText(name)
    form.when.setText(when)
    click(form, "Ana won")
    click(form, "Record")
    assert (len(logged(desk)), screen.tabs.title) == (2, shown_tab)
    changed = {row[0] for row in cells(screen.tabs.open("Results").impact.shifts)}
    assert changed == ({"Ana", "Bo", "Cyril"} if when else set())


def test_an_old_result_is_revealed_and_its_long_replay_is_awaited(window, desk, qtbot, monkeypatch):
    first = duel(desk, "Cyril", "Bo", EVENING - 100)
    with editing(desk) as edit:
        later = NewResult([[player] for player in ids(desk, "Ana", "Bo")], [1, 2])
        results.insert(edit, category(desk, "1v1"), [later] * PAGE)
    page = tab(window, "Results")
    page.search.setText("ana")
    page.reveal(first)
    assert (page.table.current().id, page.newer.isEnabled()) == (first, True)
    monkeypatch.setattr(rating_backlog, "SLICE_IN_ACTION", 2)
    click(page, "Void")
    assert page.impact.title.text().startswith("Working out")
    qtbot.waitUntil(lambda: page.impact.title.text().endswith("changed"), timeout=20_000)
    assert cells(page.impact.shifts)[0][:4] == ["Cyril", "1v1", "642", "none"]
    QTest.keyClicks(page.search, "xerx")
    qtbot.waitUntil(lambda: not page.newer.isEnabled())
    assert [result.id for result in page.table.rows] == [first]


def test_rename_merge_split_and_erase_from_the_identity_menu(window, session, desk, qtbot):
    duel(desk, "Ana", "Bo")
    ana, bo = ids(desk, "Ana", "Bo")
    button = identity_button(window, session, lambda: ana)
    menu_item(button.menu(), "Rename").trigger()
    press(dialog(window, FormDialog), "Anna\n")
    menu_item(button.menu(), "Aliases").trigger()
    press(form := dialog(window, FormDialog), "Annie\n")
    click_cell(form.aliases, 0)
    click(form, "Remove")
    click(form, "Close")
    merge_dialog(window, session, [ana, bo])
    assert "1 duel between them will be voided" in dialog(window, FormDialog).effect.text()
    click(dialog(window, FormDialog), "Merge")
    assert merging.describe(desk, ana)[:3] == ("Anna", True, ["Annie", "Bo"])
    menu_item(button.menu(), "Split off Bo").trigger()
    menu_item(button.menu(), "Erase").trigger()
    form = dialog(window, EraseDialog)
    assert not form.confirm.isEnabled()
    press(form, "anna\n")
    qtbot.waitUntil(lambda: bool(window.findChildren(Message)), timeout=20_000)
    assert "is erased" in dialog(window, Message).text.text()
    assert logged(desk)[0].headline == f"Former player {ana} beat Bo"


def test_a_challenge_is_issued_accepted_and_forfeited(window, desk):
    duel(desk, "Ana", "Bo")
    arrive(desk, "Ana", "Bo")
    page = tab(window, "Challenges")
    click(page, "New challenge")
    press(dialog(page, FormDialog), "b\n\n")
    click_cell(page.open, 0)
    click(page, "Accept")
    assert cells(page.open) == [
        ["Bo", "Ana", "1v1", "Accepted, waiting for a free battle", "Ana forfeits", "7 days"]
    ]
    click(page, "Decline and forfeit")
    assert (challenges.pending(desk), cells(page.past)[0][3]) == ([], "Bo beat Ana by forfeit")
