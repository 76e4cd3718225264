import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from console.desk.events import events
from console.desk.ladder import adjustments
from console.desk.league import roster
from console.lobby import Preference
from console.ui.floor.names_dialog import NamesDialog
from console.ui.shell.finder import Finder
from console.ui.transfer.import_dialog import ImportDialog
from console.ui.wizard.dialog import SetUpDialog
from console.ui.wizard.welcome import Welcome
from tests.ui.driving import PATIENCE, button, cells, choose_in_file_dialog, click, dialog, reactivate
from tests.ui.floor.driving import LEFT, PLAIN, press
from tests.ui.wizard.sign_ups import GAMES, write_form


@pytest.fixture
def floor(window):
    return window.open_screen("floor")


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPointF(50, 50), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def retype(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)


def test_from_a_form_to_running_games_in_six_steps_and_on_to_a_recap_and_a_second_event(
    window, floor, session, desk, clock, qtbot, tmp_path
):
    ticks = write_form(tmp_path / "form.csv")
    drop(floor.findChild(Welcome), tmp_path / "form.csv")  # 1
    wizard = dialog(floor, SetUpDialog)
    qtbot.waitUntil(wizard.confirm.isEnabled, timeout=PATIENCE)
    click(wizard, "Next")  # 2
    click(wizard, "Next")  # 3
    click(wizard, "Finish and check everybody in")  # 4
    qtbot.waitUntil(floor.proposal.apply.isEnabled, timeout=PATIENCE)
    click(floor, "Apply")  # 5
    click(floor, "Start all")  # 6

    assert {c.title: c.max_players for c in session.floor.categories} == dict(
        zip(GAMES, (10, 4, 4, 2), strict=True)
    )
    running = [battle for battle in session.floor.battles.values() if battle.running]
    seats = [(player.name, battle.category.title) for battle in running for player in battle.playing]
    assert len(seats) >= 48
    assert [(name, game) for name, game in seats if game not in ticks[name]] == []

    clock.advance(600)
    duel = next(battle for battle in running if len(battle.playing) == 2)
    winner = duel.teams[0][0].name
    press(floor, duel.name, f"{winner} won")
    screen = window.open_screen("event")
    first = events.current(desk)
    assert winner in screen.tabs.open("Recap").paper.toPlainText()

    floor = window.open_screen("floor")
    for battle in running:
        if battle is not duel:
            floor.board.select(("player", battle.playing[0].id))
            (floor.battles.first_won if len(battle.teams) == 2 else floor.battles.player_won).trigger()
    clock.advance(60)
    click(window.open_screen("event"), "Start the next one")
    assert (events.current(desk).id != first.id, session.floor.attendees) == (True, {})
    assert len(screen.tabs.open("Sign-ups").table.rows) == 60


def test_a_preset_is_changed_in_a_hosts_words_and_a_fault_is_shown_in_its_step(floor, session):
    QApplication.processEvents()
    assert all(
        line.height() >= line.heightForWidth(line.width())
        for line in button(floor, "LAN party").findChildren(QLabel)
    )
    click(floor, "LAN party")
    wizard = dialog(floor, SetUpDialog)
    shooter, football, *_ = wizard.games.lines.all
    retype(shooter.name, "Counter-Strike 2")
    retype(shooter.played_as.lineEdit(), "lots")
    click(football, "Remove this game")
    click(wizard, "Next")
    assert wizard.problem.text().startswith("Counter-Strike 2: Say how it is played")
    retype(shooter.played_as.lineEdit(), "2 v 2 or 3 v 3")
    click(wizard, "Next")
    click(wizard, "Add shared equipment")
    computers, servers = wizard.places.equipment.all[-1], wizard.places.places.all[0]
    retype(computers.name, "PCs")
    computers.use.setCurrentText("One player")
    servers.uses.setCurrentText("PCs")
    click(wizard, "Next")
    assert "could never start on the 2 PCs" in wizard.problem.text()
    computers.number.setValue(12)
    click(wizard, "Next")
    wizard.people.names.setPlainText("Ana\nBo")
    click(wizard, "Finish")
    made = session.floor
    assert [(c.key, c.min_players, c.max_players, c.draws) for c in made.categories] == [
        ("counter-strike-2", 4, 6, True),
        ("racer", 3, 4, True),
        ("fighter", 2, 2, False),
    ]
    assert [(b.name, b.stations.name, b.stations.used_whole) for b in made.battles.values()][1:3] == [
        ("Server 2", "PCs", False),
        ("Race 1", "Consoles", True),
    ]
    assert [(member.name, member.here) for member in roster.members(session.desk)] == [
        ("Ana", False),
        ("Bo", False),
    ]


def test_a_form_replaces_a_presets_games_and_its_people_are_found_by_name_real_name_or_seat(
    window, floor, session, desk, qtbot, tmp_path
):
    write_form(tmp_path / "form.csv")
    click(floor, "Board-game night")
    wizard = dialog(floor, SetUpDialog)
    click(wizard, "Choose a sheet")
    choose_in_file_dialog(wizard, tmp_path / "form.csv")
    qtbot.waitUntil(wizard.confirm.isEnabled, timeout=PATIENCE)
    for step in ("Next", "Next", "Finish"):
        click(wizard, step)
    assert {category.title for category in session.floor.categories} == set(GAMES)
    reactivate(window)

    click(floor, "Check in")
    names = dialog(floor, NamesDialog)
    for typed in ("chloe3", "mateo ok", "c3", "aik"):
        QTest.keyClicks(names.editor, typed)
        QTest.keyClick(names.editor.completer.popup(), Qt.Key.Key_Return)
    names.editor.insertPlainText("Jonas Rossi\n")
    click(names, "Check in")
    assert names.problem.text().startswith("Is “Jonas Rossi” jonas46?")
    assert len(roster.members(desk)) == 60
    click(names, "Check in")
    assert sorted(each.name for each in session.floor.pool) == [
        "Jonas Rossi",
        "aiko17",
        "chloé3",
        "mateo14",
        "priya25",
    ]

    window.menus.finder.trigger()
    finder = dialog(window, Finder)
    QTest.keyClicks(finder.box, "f10")
    assert cells(finder.table)[0][0] == "Check in oskar62 (Oskar Haddad, seat F10)"


def test_pasted_columns_of_preferences_become_the_games(floor, session, qtbot):
    click(floor, "Duel ladder")
    wizard = dialog(floor, SetUpDialog)
    for _ in range(2):
        click(wizard, "Next")
    wizard.people.names.setPlainText("Name\tChess\tGo\nAna\tbest\tnever\nBo\tlike\tok")
    qtbot.waitUntil(wizard.confirm.isEnabled, timeout=PATIENCE)
    assert [line.note.text() for line in wizard.games.lines.all] == [
        "2 ticked it; check the size",
        "1 ticked it; check the size",
    ]
    for step in ("Next", "Next", "Finish"):
        click(wizard, step)
    assert roster.members(session.desk)[0].preferences == {"chess": Preference.BEST, "go": Preference.NEVER}


def test_a_roster_without_games_plays_any_and_is_told_what_its_ratings_become(floor, session, qtbot):
    click(floor, "Duel ladder")
    wizard = dialog(floor, SetUpDialog)
    for _ in range(2):
        click(wizard, "Next")
    wizard.people.names.setPlainText("Name\tElo\nAna\t1700\nBo\t1300")
    qtbot.waitUntil(wizard.confirm.isEnabled, timeout=PATIENCE)
    assert [row[-1] for row in cells(wizard.people.table)] == ["Any game"] * 2
    told = wizard.people.remarks.text()
    click(wizard, "Finish")
    [[ana], [bo]] = (starts.values() for starts in adjustments.starting_ratings(session.desk).values())
    assert f"1700 becomes {ana} and 1300 becomes {bo}." in told


def test_results_that_are_dropped_on_a_new_league_go_to_the_import(window, floor, qtbot, tmp_path):
    (tmp_path / "results.csv").write_text("winner,loser\nAna,Bo\n")
    drop(floor.findChild(Welcome), tmp_path / "results.csv")
    qtbot.waitUntil(lambda: window.findChild(ImportDialog) is not None, timeout=PATIENCE)
    assert dialog(window).windowTitle() == "Import results.csv"


def test_the_welcome_page_is_out_of_sight_during_the_steps(floor):
    choice = button(floor.findChild(Welcome), "Open a venue file")
    floor.set_up_from()
    assert not choice.isVisible()
    click(dialog(floor, SetUpDialog), "Cancel")
    assert choice.isVisible()
