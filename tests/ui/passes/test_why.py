"""Why? and What if?, on the Passes screen and from the Floor."""

import pytest
from PySide6.QtGui import QGuiApplication

from console.desk import undo
from console.desk.core import stored_settings
from console.desk.juggling import passes, proposals
from console.lobby import Battle, JugglerRules
from console.ui.passes.questions.why import WhyDialog, show_why
from tests import evening
from tests.desk.dumps import dump
from tests.desk.queueing import enqueue
from tests.juggler.lobbies import crowd, example, lobby_of
from tests.ui.driving import button, click, dialog, reactivate
from tests.ui.passes.driving import JOB, ask_about, listed, notes, press, said, seated, show_pass


@pytest.fixture
def ask(window, desk, session):
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})

    def about(name):
        session.refresh()
        show_why(window, session, evening.ids(desk, name)[0])
        return dialog(window, WhyDialog)

    return about


def what_if(screen, player=None):
    click(screen, "What if?")
    if player:
        screen.what_if.editor.player.setCurrentIndex(screen.what_if.editor.player.findText(player))
    return screen.what_if


def test_why_from_the_floor_leads_to_the_step_of_the_pass_that_moved_them(window, desk, ask):
    evening.six_players(desk)
    evening.propose(desk)
    proposals.apply(desk)
    why = ask("Bo")
    assert why.sentence.text().startswith("Bo was moved to Duel: ")
    click(why, "Copy")
    assert QGuiApplication.clipboard().text() == why.sentence.text()
    click(why, "Show the deciding step")
    screen = window.screen_for("passes")
    assert (window.screen_key, listed(screen)) == ("passes", ["Applied"])
    assert said(screen).startswith("Duel takes Bo")
    assert screen.debugger.player.box.currentText() == "Bo"


def test_why_from_the_floor_names_a_confirmed_change_for_someone_left_out(window, desk, ask, qtbot):
    evening.arrive(desk, "Ana", "Bo", "Cy")
    evening.add_battle(desk, "Melee", "ffa")
    stored_settings.change(desk, JugglerRules, {"strategy": "best"})
    before = dump(desk)
    why = ask("Cy")
    assert not button(why, "Show the deciding step").isEnabled()
    qtbot.waitUntil(lambda: bool(why.remedy.sentence.text()), timeout=JOB)
    assert why.sentence.text() == "Cy has no game: only 3 could play in Melee, and it needs 4."
    assert why.remedy.sentence.text() == "What would seat Cy in Melee: one more player for FFA."
    click(why, "See that change")
    screen = window.screen_for("passes")
    assert said(screen).startswith("Melee is purged")
    assert screen.what_if.changes.text() == "What if 1 more player had come?"
    qtbot.waitUntil(lambda: "Cy" in seated(screen.what_if.after.board)["Melee"], timeout=JOB)
    assert (passes.listed(desk), dump(desk)) == ([], before)


def test_why_for_someone_who_queues_leads_to_the_queue(window, desk, ask):
    enqueue(desk, "1v1", "Ana")
    why = ask("Ana")
    assert why.sentence.text().startswith("Ana is in the 1v1 queue")
    click(why, "Show the queue")
    assert window.screen_key == "queue"


def test_why_in_a_pass_finds_the_smallest_change(window, qtbot):
    screen = show_pass(window, lobby_of([Battle("Big", "teams")], crowd("P", 5)))
    panel = ask_about(screen, "P2")
    assert panel.sentence.text() == "P2 has no game: only 5 could play in Big, and it needs 6."
    qtbot.waitUntil(lambda: bool(panel.remedy.sentence.text()), timeout=JOB)
    assert panel.remedy.sentence.text().endswith("one more player for Teams.")
    click(screen, "Deciding step")
    assert said(screen).startswith("Big is purged")
    click(screen, "See that change")
    assert len(seated(screen.what_if.after.board)["Big"]) == 6


def test_what_if_a_preference_were_different(window, desk):
    screen = show_pass(window, example())
    before = dump(desk)
    page = what_if(screen, "Bo")
    page.editor.preferences["1v1"].setCurrentText("never")
    assert page.changes.text() == "What if Bo had set 1v1 to never?"
    assert page.verdict.text() == "2 players end up differently: 6 seated, against 6 before."
    assert seated(page.before.board)["Duel"] == ["Ana", "Bo"]
    assert {"Ana", "Bo"} < set(seated(page.after.board)["Melee"])
    assert page.before.parting.text().startswith("Chickens is purged")
    assert page.after.parting.text().startswith("Duel is purged")
    click(screen, "With the changes: go to that step")
    assert said(screen).startswith("Duel is purged")
    assert listed(screen) == ["What if", "Not applied"]
    press(screen, "Ctrl+Down")
    assert what_if(screen).changes.text() == "What if Bo had set 1v1 to never?"
    click(screen, "Undo my changes")
    assert seated(page.after.board) == seated(page.before.board)
    assert dump(desk) == before


def test_what_if_an_elo_or_a_limit_were_different(window, session, qtbot):
    page = what_if(show_pass(window, example()), "Bo")
    page.editor.ratings["1v1"].setValue(500)
    assert seated(page.after.board)["Duel"] == []
    page.editor.limits["rating_gap"].setValue(400)
    assert page.changes.text() == "What if Bo had rating 500 in 1v1 and the rating gap of 1v1 were 400?"
    assert page.verdict.text() == "The change makes no difference to this pass."
    with qtbot.waitSignal(session.refused) as refusal:
        page.editor.limits["min_players"].setValue(3)
    assert "above the maximum" in refusal.args[0]
    assert page.editor.limits["min_players"].value() == 2


def test_what_if_the_strategy_were_best(window, qtbot):
    page = what_if(
        show_pass(window, lobby_of([Battle("Duel", "1v1"), Battle("Duel 2", "1v1")], crowd("P", 4)))
    )
    page.editor.rules.editors["strategy"].setCurrentText("Best")
    assert page.verdict.text() == "Running the pass again…"
    qtbot.waitUntil(lambda: page.verdict.text().endswith("4 seated, against 2 before."), timeout=JOB)
    assert page.after.parting.text().startswith("Open Duel 2")
    assert seated(page.before.board)["No game"] == ["P3", "P4"]


def test_the_why_box_lists_those_left_out_first_and_goes_to_the_deciding_step(window):
    screen = show_pass(window, lobby_of([Battle("Duel", "1v1")], crowd("P", 3)))
    box = screen.debugger.player.box
    assert [box.itemText(place) for place in range(box.count())] == ["P3", "P1", "P2"]
    ask_about(screen, "P2")
    assert said(screen).startswith("Duel takes P2")
    press(screen, "End")
    assert notes(screen)[0].startswith("P3 | no game")


def test_asking_about_a_stranger_says_that_they_are_not_there(window, session, qtbot):
    screen = show_pass(window, example())
    with qtbot.waitSignal(session.refused) as refusal:
        ask_about(screen, "Zed")
    assert refusal.args[0].startswith("Nobody called 'Zed' is here.")


def test_a_fix_is_proved_and_applied_by_keyboard_and_undone_as_one(window, desk, session, qtbot):
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    evening.six_players(desk)
    [gus] = evening.arrive(desk, "Gus")
    evening.like(desk, "Gus", duel="never", ffa="never", coop="never")
    evening.propose(desk)
    evening.like(desk, "Gus", coop="best")
    before = dump(desk)
    screen = window.open_screen("passes")
    screen.setFocus()
    qtbot.waitUntil(ask_about(screen, "Gus").remedy.see.isEnabled, timeout=JOB)
    reactivate(window)
    screen.setFocus()
    press(screen, "S")
    page = screen.what_if
    assert (page.before.totals.text(), page.after.totals.text()) == ("Gus: no game", "Gus: Melee")
    page.editor.rules.editors["split_battles"].click()
    page.editor.limits["rating_gap"].setFocus()
    press(screen, "Ctrl+A", "3", "0", "0", "Ctrl+Return")
    floor = session.floor
    assert [floor.attendees[gus].preference(key).word for key in ("ffa", "coop")] == ["ok", "best"]
    assert (floor.rules.split_battles, floor.categories[0].rating_gap) == (True, 300)
    undo.undo(desk)
    assert dump(desk) == before


def test_a_what_if_is_applied_only_where_the_league_can_take_it(window, desk, session, qtbot):
    screen = show_pass(window, example())
    before = dump(desk)
    page = what_if(screen, "Bo")
    assert not button(screen, "Apply to the league").isEnabled()
    page.editor.limits["rating_gap"].setValue(400)
    page.editor.preferences["1v1"].setCurrentText("never")
    with qtbot.waitSignal(session.refused) as refusal:
        click(screen, "Apply to the league")
    assert refusal.args[0] == "There is no player 'Bo' in this league, so nothing was applied."
    assert dump(desk) == before
