"""The timeline, two passes side by side, and edits that outlast one pass."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from console.desk import undo
from console.desk.core import stored_settings
from console.desk.floor import games, presence
from console.desk.juggling import proposals
from console.lobby import JugglerRules
from console.paths import resource
from tests.evening import add_battle, arrive, ids, propose
from tests.ui.driving import cells, click
from tests.ui.passes.driving import JOB, listed, press, said, seated


@pytest.fixture
def screen(window, desk, session, clock):
    """Three passes, ten minutes apart. The first two leave Cy out, and the third seats Cy with Di."""
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    arrive(desk, "Ana", "Bo", "Cy")
    table = add_battle(desk, "Duel", "1v1")
    propose(desk)
    proposals.apply(desk)
    games.start(desk, table)
    clock.advance(600)
    propose(desk)
    clock.advance(600)
    games.finish(desk, table, [1, 2])
    presence.check_out(desk, ids(desk, "Ana", "Bo"))
    arrive(desk, "Di")
    propose(desk)
    session.refresh()
    screen = window.open_screen("passes")
    screen.setFocus()
    return screen


def test_a_click_on_a_long_wait_opens_the_passes_that_left_them_out(screen):
    click(screen, "Timeline")
    lanes = screen.timeline.lanes
    assert [lane.name for lane in lanes.lanes] == ["Duel", "Cy", "Ana", "Bo", "Di"]
    QTest.mouseClick(lanes.viewport(), Qt.MouseButton.LeftButton, pos=lanes.rect_of(1, 0).center())
    assert screen.narrowing.text().startswith("2 passes left Cy out")
    assert listed(screen) == ["No moves", "Applied"]
    press(screen, "Ctrl+Up")
    assert (screen.playhead.followed, screen.playhead.subject.trace.outcome.bins) == ("Cy", {})
    click(screen, "List every pass")
    assert len(listed(screen)) == 3


def test_the_timeline_works_by_keyboard(screen):
    press(screen, "Alt+6", "Down")
    assert screen.timeline.caption.text().startswith("Cy waited for 20 min")
    press(screen, "Up", "Ctrl+=")
    assert re.fullmatch(r"Duel ran for 20 min, \S+ to \S+, with Ana and Bo\.", screen.timeline.caption.text())
    assert screen.timeline.lanes.horizontalScrollBar().maximum() > 0
    press(screen, "Down", "Return")
    assert (screen.debugger.isVisible(), screen.playhead.followed) == (True, "Cy")


def test_any_two_passes_are_compared_card_for_card(screen):
    click(screen, "Compare")
    press(screen, "Ctrl+Down", "Ctrl+Down")
    page = screen.compare
    assert list(seated(page.sides.before.board).items()) == [("Duel", ["Ana", "Bo"]), ("No game", ["Cy"])]
    assert list(seated(page.sides.after.board).items()) == [("Duel", ["Cy", "Di"]), ("No game", [])]
    assert page.handed.text() == "Waiting only in the later: Di. Waiting only in the earlier: Ana and Bo."
    assert (page.verdict.text(), page.differences.text()) == (
        "Of 1 player waiting in both, 1 ends up differently.",
        "Cy: no game → Duel",
    )
    click(screen, "The later pass: go to that step")
    assert said(screen).startswith("Duel takes Cy")


def test_edits_last_from_pass_to_pass_and_are_all_applied(screen, desk, session):
    click(screen, "What if?")
    page = screen.what_if
    page.editor.player.setCurrentIndex(page.editor.player.findText("Di"))
    page.editor.ratings["1v1"].setValue(2000)
    press(screen, "Ctrl+Down", "Ctrl+Down")
    page.editor.limits["rating_gap"].setValue(100)
    press(screen, "Ctrl+Up", "Ctrl+Up")
    assert page.changes.text() == "What if Di had rating 2000 in 1v1 and the rating gap of 1v1 were 100?"
    assert list(seated(page.after.board).items()) == [("Duel", []), ("No game", ["Cy", "Di"])]
    [di] = ids(desk, "Di")
    before = session.floor.attendees[di].ratings["1v1"]
    click(screen, "Apply to the league")
    assert (session.floor.attendees[di].ratings["1v1"], session.floor.categories[0].rating_gap) == (2000, 100)
    undo.undo(desk)
    assert (session.floor.attendees[di].ratings["1v1"], session.floor.categories[0].rating_gap) == (
        before,
        250,
    )


def test_replay_lists_what_would_differ_and_opens_it(screen, qtbot):
    press(screen, "Alt+4")
    page = screen.what_if
    page.editor.preferences["1v1"].setCurrentText("never")
    press(screen, "F5")
    qtbot.waitUntil(lambda: bool(page.replay.table.rows), timeout=JOB)
    assert page.replay.verdict.text().startswith("1 of 3 passes would differ")
    assert [line[1:] for line in cells(page.replay.table)] == [["2", "0", "Cy and Di: Duel → no game"]]
    page.replay.table.opened.emit(page.replay.table.rows[0])
    assert (page.sides.isVisible(), seated(page.after.board)["Duel"]) == (True, [])


@pytest.mark.parametrize("source", ["lobby", "pass"])
def test_a_lobby_and_a_pass_from_juggle_open_at_the_same_step_numbers(
    window, juggler, tmp_path, qtbot, source
):
    lobby, saved = resource("examples", "six-players.json"), tmp_path / "pass.json"
    printed = juggler("juggle", lobby, "--trace", "--save", saved).out
    screen = window.open_screen("passes")
    screen.sources.open_file(lobby if source == "lobby" else saved)
    qtbot.waitUntil(lambda: listed(screen) == ["File"], timeout=JOB)
    number, sentence = re.search(r"(\d+) +(Duel takes Bo.*)", printed).groups()
    screen.playhead.seek(int(number) - 1)
    assert said(screen) == sentence
    assert f"Step {number} of" in screen.debugger.banner.place.text()
