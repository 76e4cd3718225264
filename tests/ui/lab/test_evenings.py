import pytest
from PySide6.QtGui import QGuiApplication

from console.desk.core import stored_settings
from console.desk.floor import games
from console.desk.lab import venue as league_venue
from console.lobby import JugglerRules, Preference
from console.ui.lab.evenings import EveningsPage
from console.ui.lab.evenings_rules import RulesDialog
from tests.evening import add_battle, arrive, duel, six_players
from tests.ui.driving import cells, click, dialog


@pytest.fixture
def page(window):
    page = window.open_screen("lab").findChild(EveningsPage)
    for name, value in {"players": 12, "hours": 1, "evenings": 2}.items():
        page.form.editors[name].setValue(value)
    return page


def simulate(page, qtbot):
    click(page, "Simulate")
    with qtbot.waitSignal(page.progress.job.ended, timeout=60_000):
        pass


def try_rule(page, name, value):
    click(page, "Edit the rules")
    editor = dialog(page, RulesDialog)
    editor.forms[1].editors[name].setValue(value)
    click(editor, "Use in the Lab")


def titles(page):
    return [column.title for column in page.results.table.source.columns]


def test_it_compares_the_strategies_and_edited_rules(page, qtbot):
    results = page.results
    assert page.body.empty.isVisible()
    try_rule(page, "overdue_minutes", 5)
    simulate(page, qtbot)
    assert titles(page) == ["Measure", "No juggler", "Classic", "Best", "Edited rules"]
    assert results.verdicts[0][0].text() == "Edited rules against Best"
    without_a_figure = [(row[0], cell) for row in cells(results.table) for cell in row[1:] if "±" not in cell]
    assert ("Error of the wait told (min)", "–") in without_a_figure  # with no juggler, nobody is told
    assert {measure for measure, _ in without_a_figure} == {"Error of the wait told (min)"}
    assert len(results.plots.tail.listDataItems()) == 4

    results.table.select("moves_per_player")
    results.baseline.setCurrentText("Change from No juggler")
    assert results.plots.bars.titleLabel.text == "Moves per player"
    moves = cells(results.table)[results.table.source.place_of("moves_per_player")]
    assert moves[1] == "0.00 ± 0.00"
    assert "+" in moves[2]
    click(page, "Copy the table")
    assert "\t".join(moves) in QGuiApplication.clipboard().text()

    assert not page.outdated.isVisible()
    page.form.editors["seed"].setValue(2)
    assert page.outdated.isVisible()


def test_edited_rules_are_stored_only_when_adopted(page, desk):
    try_rule(page, "cooldown_minutes", 0)
    assert page.edited.summary.text() == "Cooldown after a move: 2 min → off"
    assert stored_settings.load(desk, JugglerRules) == JugglerRules()
    click(page, "Discard the edits")
    try_rule(page, "overdue_minutes", 5)
    click(page, "Adopt")
    assert stored_settings.load(desk, JugglerRules) == JugglerRules(overdue_minutes=5)
    assert "→" not in page.edited.summary.text()


def test_a_run_can_be_cancelled(page, qtbot):
    page.form.editors["evenings"].setValue(200)
    click(page, "Simulate")
    job = page.progress.job
    with qtbot.waitSignal(job.progressed, timeout=60_000):
        pass
    with qtbot.waitSignal(job.ended):
        click(page, "Cancel")
    assert page.body.empty.isVisible()
    assert not page.progress.isVisible()


def test_the_databases_own_crowd(page, desk, session, qtbot):
    page.crowd.setCurrentIndex(1)
    with qtbot.waitSignal(session.refused, timeout=60_000) as refused:
        click(page, "Simulate")
    assert "no battles" in refused.args[0]
    six_players(desk)
    simulate(page, qtbot)
    assert titles(page) == ["Measure", "No juggler", "Classic", "Best"]
    assert page.results.caption.text().startswith("2 evenings of 6 players of this league")


def test_a_real_event_is_played_again(page, desk, session, clock, qtbot):
    arrive(desk, "Ana", "Bo")
    games.start(desk, table := add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    clock.advance(600)
    games.finish(desk, table, [1, 2])
    session.refresh()
    page.crowd.setCurrentIndex(2)
    assert (page.form.isVisible(), page.event_form.editors["evenings"].value()) == (False, 2)
    simulate(page, qtbot)
    assert page.really.text().startswith("As it happened: 1 game")
    assert page.results.caption.text().startswith(f"2 evenings of 2 players of {page.crowd.currentText()}")
    by_themselves = page.event_form.editors["seat_themselves"]
    assert not by_themselves.isChecked()
    by_themselves.click()
    assert (by_themselves.isChecked(), page.outdated.isVisible()) == (True, True)
    by_themselves.click()
    page.crowd.setCurrentIndex(0)
    assert page.form.editors["seat_themselves"].isChecked()


def test_a_venue_has_the_databases_players_battles_and_game_lengths(desk):
    six_players(desk)
    for seconds in (400, None, 3, 800):
        duel(desk, "Ana", "Bo", seconds=seconds)
    venue = league_venue.read_venue(desk)
    ana, bo = venue.roster[:2]
    assert [battle.name for battle in venue.battles] == ["Duel", "Melee", "Chickens"]
    assert (sorted(venue.game_seconds["1v1"]), venue.typical_seconds("1v1")) == ([400, 800], 600)
    assert ana.rating_in("1v1") > bo.rating_in("1v1")
    assert ana.preference("coop") == Preference.NEVER
