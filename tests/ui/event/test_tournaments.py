"""The Tournaments tab, by mouse and keyboard."""

import re

import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtTest import QTest

from console.desk.league import aparts
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.view import Phase
from console.tournament.model import Format, Plan
from console.ui.tournaments import printing
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, duel, ids, like
from tests.ui.driving import (
    button,
    cells,
    choose_in_file_dialog,
    click,
    click_cell,
    dialog,
    menu_item,
    reactivate,
)
from tests.ui.floor.driving import card, press

EIGHT = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def page(window, session):
    session.scheduler.pause()
    return window.open_screen("event").tabs.open("Tournaments")


def choose(box, text):
    assert box.findText(text) >= 0
    box.setCurrentText(text)


def pick(page, match):
    page.session.refresh()
    reactivate(page.window())
    page.canvas.fit()
    QTest.mouseClick(page.canvas.viewport(), LEFT, pos=page.canvas.rect_of(match).center())


def from_menu(page, name, item):
    action = menu_item(button(page, name).menu(), item)
    assert action.isEnabled()
    action.trigger()


def names(page):
    return [line[1] for line in cells(page.entrants)]


def titles(page, *ids):
    return [page.canvas.diagram.boxes[each].match.title for each in ids]


def test_those_who_never_play_the_game_can_be_left_out_at_a_stroke(page, desk):
    arrive(desk, "Ana", "Bo", "Cy")
    like(desk, "Bo", **{"1v1": "never"})
    click(page, "New tournament")
    setup = dialog(page)
    choose(setup.game, "1v1")
    menu_item(setup.box.crowds.menu(), "Those here who would play 1v1 (2)").trigger()
    assert setup.box.lines.toPlainText().splitlines() == ["Ana", "Cy"]


def test_from_setting_up_through_dragged_seeds_to_a_champion(page, desk):
    arrive(desk, "Ana", "Bo", "Cy")
    click(page, "New tournament")
    setup = dialog(page)
    choose(setup.game, "1v1")
    menu_item(setup.box.crowds.menu(), "Everybody who is checked in").trigger()
    setup.box.lines.appendPlainText("Di")
    assert setup.box.newcomers.text() == "New to the roster: Di"
    assert list(setup.lengths.boxes) == ["Semi-finals", "Final"]
    choose(setup.lengths.boxes["Final"], "Best of 3")
    setup.battles.setValue(2)
    setup.rest.setValue(5)
    click(setup, "Create")
    chosen = page.shown.setup
    assert (chosen.name, chosen.battles, chosen.rest) == ("1v1 cup", 2, 300)
    assert titles(page, "R1.1", "R1.2") == ["Ana v Di", "Bo v Cy"]

    reactivate(page.window())
    table = page.entrants
    last, first = (table.visualRect(table.model().index(row, 1)).center() for row in (3, 0))
    QTest.mousePress(table.viewport(), LEFT, pos=last)
    QTest.mouseMove(table.viewport(), first)
    QTest.mouseRelease(table.viewport(), LEFT, pos=first)
    assert names(page) == ["Di", "Ana", "Bo", "Cy"]
    QTest.keyClick(table, Key.Key_Down, CONTROL)
    assert titles(page, "R1.1", "R1.2") == ["Ana v Cy", "Di v Bo"]

    click(page, "Begin")
    assert "Di is not checked in" in page.waiting.text()
    from_menu(page, "Entrants", "Check in the entrants")
    assert "there is no 1v1 battle" in page.waiting.text()
    for match, winner in (("R1.1", "Cy"), ("R1.2", "Di"), ("F", "Di")):
        pick(page, match)
        QTest.keyClick(page.canvas, Key.Key_Return)
        result = dialog(page)
        next(each for each in result.picker.buttons if each.text() == f"{winner} won").click()
        if match == "F":
            result.score.setText("1-2")
            click(result, "Record")
            assert result.problem.text().startswith("The score 1-2 reads as a win for Cy")
            result.score.setText("2-1")
        click(result, "Record")
    assert [side.wins for side in page.canvas.match.sides] == [1, 2]
    assert (page.outlook.text(), cells(table)[0]) == ("Di won.", ["2", "Di", "1st"])


def test_a_start_time_and_drawn_teams(page):
    click(page, "New tournament")
    setup = dialog(page)
    choose(setup.game, "Teams")
    setup.team_size.setValue(2)
    setup.box.lines.setPlainText("\n".join(EIGHT))
    choose(setup.format, "Swiss")
    choose(setup.start, "At a set time")
    later = setup.time.dateTime()
    setup.time.setDateTime(later.addDays(-1))
    click(setup, "Create")
    assert "has passed" in setup.problem.text()
    setup.time.setDateTime(later)
    click(setup, "Create")
    assert page.shown.setup.starts_at == later.toSecsSinceEpoch()
    click(page, "Draw the teams")
    assert [len(team.players) for team in page.entrants.rows] == [2, 2, 2, 2]

    from_menu(page, "More", "Change the tournament")
    choose(dialog(page).start, "Now")
    click(dialog(page), "Change")
    assert (page.shown.phase, len(page.canvas.diagram.boxes)) == (Phase.RUNNING, 2)
    from_menu(page, "More", "Change the tournament")
    choose(dialog(page).lengths.boxes["Round 2"], "Best of 5")
    click(dialog(page), "Change")
    assert [each.round.best_of for each in page.shown.rounds] == [1, 5]


def test_fixed_teams_are_named_on_the_floor_and_take_a_substitute(page, window, desk):
    arrive(desk, *EIGHT[:5])
    add_battle(desk, "Table", "teams")
    cup = Cup(desk, [Entry(["Ana", "Bo"], "Reds")], key="teams", at_once=False)
    page.session.refresh()
    click(page, "Add entrants")
    dialog(page).box.lines.setPlainText("Blues: Cy, Di")
    click(dialog(page), "Enter")
    click(page, "Begin")
    cup.start("Ana")
    page.session.refresh()
    click_cell(page.entrants, 1)
    from_menu(page, "Entrants", "Bring in a substitute")
    QTest.keyClicks(dialog(page).newcomer, "Ed\r")

    floor = window.open_screen("floor")
    table = card(floor, "Table")
    assert (table.billing.title, [each.text for each in table.captions]) == ("Cup, Final", ["Reds", "Blues"])
    assert {chip.attendee.name for chip in table.chips} == {"Ana", "Bo", "Di", "Ed"}
    press(floor, "Table", "Blues won")
    assert cup.places == {"Blues": 1, "Reds": 2}


def test_a_correction_first_shows_what_it_would_undo(page, desk):
    arrive(desk, *EIGHT)
    for name in "ABCD":
        add_battle(desk, name, "1v1")
    cup = Cup(desk, EIGHT)
    cup.win("Ana", "Bo", "Cy", "Di", "Ana", "Bo")
    pick(page, "R1.1")
    click(page, "Correct the result")
    correction = dialog(page)
    assert correction.warning.text() == "No other match is undone."
    correction.picker.buttons[1].click()
    assert [correction.undone.item(0).text(), correction.undone.count()] == [
        "Semi-finals, R2.1: Ana v Di\nAna won.",
        1,
    ]
    cup.start("Ana")
    click(correction, "Correct")
    assert (correction.isVisible(), correction.undone.count()) == (True, 2)
    click(correction, "Correct")
    assert titles(page, "R2.1", "F") == ["Hal v Di", "Winner of R2.1 v Bo"]

    pick(page, "R1.3")
    click(page, "Reopen the match")
    assert dialog(page).undone.item(0).text().startswith("Semi-finals, R2.2: Bo v Cy")
    click(dialog(page), "Reopen")
    assert titles(page, "R2.2") == ["Winner of R1.3 v Cy"]


def test_a_late_entry_no_shows_and_a_withdrawal(page, desk):
    Cup(desk, EIGHT[:7])
    page.session.refresh()
    click(page, "Late entry")
    dialog(page).box.finder.setText("Hal")
    click(dialog(page), "Enter")
    pick(page, "R1.1")
    from_menu(page, "No-show", "Ana did not turn up")
    assert page.detail.text() == "Hal won by a walkover, which is not rated."
    pick(page, "R1.2")
    from_menu(page, "No-show", "Neither turned up")
    assert titles(page, "F") == ["Hal v Winner of R2.2"]
    click_cell(page.entrants, 1)
    assert page.canvas.match.title == "Bo v Gus"
    from_menu(page, "Entrants", "Withdraw")
    assert (titles(page, "R2.2"), cells(page.entrants)[1][2]) == (["Gus v Winner of R1.4"], "Withdrew")
    from_menu(page, "Entrants", "Bring back")
    assert titles(page, "R2.2") == ["Winner of R1.3 v Winner of R1.4"]
    pick(page, "R1.3")
    from_menu(page, "No-show", "Bo has gone home: withdraw them")
    assert cells(page.entrants)[1][2] == "Withdrew"
    click(page, "Pause")
    assert page.waiting.text() == "It is paused."
    from_menu(page, "More", "Remove the tournament")
    assert page.content.empty.isVisible()


def test_the_host_lets_a_pair_who_are_kept_apart_play(page, desk):
    arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    aparts.keep(desk, ids(desk, "Ana", "Bo"), aparts.Apart.GAME)
    cup = Cup(desk, ["Ana", "Bo"])
    pick(page, "F")
    assert "kept apart" in page.detail.text()
    click(page, "Let them play anyway")
    assert cup.start("Ana").running


def test_seeds_come_from_the_ratings(page, desk):
    arrive(desk, "Ana", "Cy")
    duel(desk, "Cy", "Ana")
    click(page, "New tournament")
    choose(dialog(page).game, "1v1")
    dialog(page).box.lines.setPlainText("Ana\nCy")
    click(dialog(page), "Create")
    assert names(page) == ["Cy", "Ana"]
    click_cell(page.entrants, 1)
    from_menu(page, "Entrants", "Seed higher")
    assert names(page) == ["Ana", "Cy"]
    from_menu(page, "Entrants", "Seed by rating")
    assert names(page) == ["Cy", "Ana"]


def test_a_heat_goes_on_without_one_who_is_absent(page, desk):
    cup = Cup(desk, EIGHT[:4], Plan(Format.HEATS, rounds=1), key="ffa")
    pick(page, "R1.1")
    from_menu(page, "No-show", "Ana did not turn up")
    click(page, "Record the result")
    for name in ("Di", "Bo", "Cy"):
        click(dialog(page), name)
    click(dialog(page), "Record")
    assert cup.places == {"Di": 1, "Bo": 2, "Cy": 3, "Ana": 4}
    assert page.tie_breaks.text() == "Places go by Heat points, then Wins, then Last heat."


def test_arrows_follow_the_lines_and_keep_the_match_in_view(page, desk):
    Cup(desk, [f"P{number}" for number in range(32)], Plan(Format.DOUBLE))
    pick(page, "W1.1")
    canvas, visited = page.canvas, []
    assert canvas.verticalScrollBar().maximum() == canvas.horizontalScrollBar().maximum() == 0
    for _ in range(8):
        QTest.keyClick(canvas, Key.Key_Equal, CONTROL)
    assert canvas.verticalScrollBar().maximum() > 0
    for key in (Key.Key_Down, Key.Key_Down, *[Key.Key_Right] * 5, Key.Key_Left):
        QTest.keyClick(canvas, key)
        visited.append(canvas.match.id)
        assert canvas.viewport().rect().contains(canvas.rect_of(canvas.match.id))
    assert visited == ["W1.2", "W1.3", "W2.2", "W3.1", "W4.1", "W5.1", "F", "W5.1"]


@pytest.mark.parametrize(("entrants", "format"), [(64, Format.DOUBLE), (14, Format.ROUND_ROBIN)])
def test_every_match_is_whole_on_some_sheet(desk, entrants, format):
    shown = Cup(desk, [f"P{number}" for number in range(entrants)], Plan(format)).shown
    whole = {
        id
        for sheet in printing.sheets(shown, QSize(1000, 650))
        for id, box in sheet.diagram.boxes.items()
        if sheet.part.contains(QRect(*box.area))
    }
    assert whole == {match.id for match in shown.matches.values() if match.is_real}


def test_a_small_bracket_is_saved_on_one_page(page, desk, tmp_path):
    Cup(desk, EIGHT, Plan(Format.DOUBLE))
    page.session.refresh()
    from_menu(page, "More", "Save as PDF")
    choose_in_file_dialog(page, tmp_path / "cup.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "cup.pdf").read_bytes())) == 1


@pytest.mark.parametrize(
    ("plan", "offered"),
    [(Plan(Format.SINGLE), False), (Plan(Format.SINGLE, best_of=3), True), (Plan(Format.SWISS), True)],
)
def test_a_draw_is_not_offered_where_the_game_must_have_a_winner(window, session, desk, plan, offered):
    arrive(desk, "Ana", "Bo")
    table = add_battle(desk, "Table", "1v1")
    Cup(desk, ["Ana", "Bo"], plan).start("Ana")
    session.refresh()
    floor = window.open_screen("floor")
    floor.board.select(("battle", table))
    on_card = "Draw" in [each.text for each in card(floor, "Table").buttons]
    assert (on_card, floor.battles.draw.isEnabled()) == (offered, offered)
