import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from console.desk.ladder import boards
from console.desk.league import categories
from console.desk.setup import categories as category_setup
from console.lobby import Shape
from console.ui.rules.dialogs import CategoryDialog, StationsDialog
from tests.evening import arrive, category, duel
from tests.ui.driving import cells, click, click_cell, dialog


@pytest.fixture
def rules(window):
    return window.open_screen("rules")


def enter(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Tab)


def test_a_category_is_added_reordered_and_removed(rules):
    page = rules.tabs.open("Categories")
    click(page, "Add category")
    adding = dialog(page, CategoryDialog)
    QTest.keyClicks(adding.name, "Chess")
    enter(adding.played_as.lineEdit(), "duel")
    enter(adding.gap, "400")
    click(adding, "Add")
    click_cell(page.table, 5)
    click(page, "Fill earlier")
    assert cells(page.table)[4][:5] == ["Chess", "chess", "1 v 1", "–", "400"]
    click(page, "Remove category")
    assert len(cells(page.table)) == 5


def test_a_game_is_described_in_words_and_may_forbid_draws(rules, desk):
    page = rules.tabs.open("Categories")
    click(page, "Add category")
    adding = dialog(page, CategoryDialog)
    QTest.keyClicks(adding.name, "Football")
    enter(adding.played_as.lineEdit(), "2 v 2 or 3 v 3")
    adding.draws.setChecked(False)
    click(adding, "Add")
    made = categories.find(desk, "football")
    assert (made.min_players, made.max_players, made.equal_teams, made.draws) == (4, 6, True, False)


def test_words_that_give_no_size_are_refused_in_place(rules):
    page = rules.tabs.open("Categories")
    click_cell(page.table, 1)
    QTest.keyClick(page.table, Qt.Key.Key_Return)
    editing = dialog(page, CategoryDialog)
    enter(editing.played_as.lineEdit(), "lots")
    click(editing, "Save")
    assert editing.problem.text().startswith("Say how it is played, such as 5 v 5")
    assert cells(page.table)[1][2] == "4 to 32 each for themselves"


def test_renaming_a_category_keeps_limits_that_its_words_round_off(rules, desk):
    category_setup.add(desk, "Odd", Shape.TWO_TEAMS, min_players=3, max_players=7, equal_teams=True)
    editing = CategoryDialog(rules, rules.session, categories.find(desk, "odd"))
    editing.open()
    editing.name.setText("Uneven")
    click(editing, "Save")
    kept = categories.find(desk, "odd")
    assert (kept.title, kept.min_players, kept.max_players) == ("Uneven", 3, 7)


def test_stations_are_added(rules):
    page = rules.tabs.open("Categories")
    click(page, "Add stations")
    adding = dialog(page, StationsDialog)
    QTest.keyClicks(adding.name, "PCs")
    click(adding, "Add")
    assert cells(page.stations) == [["PCs", "8", "One player", "no battle yet"]]


def test_a_setting_is_stored_at_once_and_undo_shows_in_the_form(rules, session, window):
    box = rules.tabs.open("Juggler").seating.editors["donor_surplus"]
    enter(box, "1")
    assert session.floor.rules.donor_surplus == 1
    window.menus.undo.trigger()
    assert box.value() == session.floor.rules.donor_surplus == 2


def test_a_rating_setting_rates_the_history_again(rules, desk):
    arrive(desk, "Ana", "Bo")
    duel(desk, "Ana", "Bo")
    enter(rules.tabs.open("Ratings").rating.editors["offset"], "1100")
    assert boards.leaderboard(desk, category(desk, "1v1"))[0].skill == 1642
