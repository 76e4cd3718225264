"""Best's own story, and "why not this instead?"."""

import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from console.desk.database import open_desk
from console.desk.juggling import passes
from console.juggler.debug import Aim, Question, why_not
from console.lobby import Battle, Category, Lobby, Player, Shape
from console.ui.passes.subjects.juggler_subject import PassSubject
from tests.support import ROOT
from tests.ui.driving import button, cells, menu_item
from tests.ui.passes.driving import (
    JOB,
    cards,
    chip_centre,
    click_branch,
    click_chip,
    notes,
    press,
    said,
    seated,
    show_pass,
)

RATINGS = {"Ana": 900, "Bo": 880, "Cy": 860, "Di": 840, "Ed": 500, "Flo": 490, "Gus": 480, "Hal": 470}


@pytest.fixture
def screen(window):
    players = tuple(Player(name, rating, turns=1) for name, rating in RATINGS.items())
    battles = tuple(Battle(f"Court {number}", "doubles") for number in (1, 2, 3))
    doubles = Category("doubles", "Doubles", 4, 4, shape=Shape.TWO_TEAMS)
    return show_pass(window, Lobby(battles, players, (doubles,)))


def drag(source, player, target, point):
    end = source.viewport().mapFromGlobal(target.viewport().mapToGlobal(point))
    QTest.mousePress(source.viewport(), Qt.MouseButton.LeftButton, pos=chip_centre(source, player))
    QTest.mouseMove(source.viewport(), end)
    QTest.mouseRelease(source.viewport(), Qt.MouseButton.LeftButton, pos=end)


def answer(screen, qtbot):
    sentence = screen.debugger.why_not.sentence
    qtbot.waitUntil(lambda: not sentence.text().startswith("Why not"), timeout=JOB)
    return sentence.text()


def test_it_opens_on_bests_story_with_classic_folded_away(screen):
    outline, board, timeline = screen.outline, screen.debugger.stage.board, screen.debugger.transport.timeline
    assert said(screen).startswith("Best starts from Classic's seating, with 4 of 8 players seated")
    top = [outline.topLevelItem(row) for row in range(outline.topLevelItemCount())]
    assert [item.text(0) for item in top[:3]] == ["Classic's steps", "Best's aims", "Improvements"]
    assert not top[0].isExpanded()
    assert notes(screen)[1].startswith("2. Players seated | 4 → 8")
    assert (
        "players seated: 4 → 8; priorities: 8 → 16; turns: 4 → 8"
        in screen.debugger.aims.accessibleDescription()
    )
    folded = timeline.x_of(screen.playhead.number)
    press(screen, "Left")
    assert top[0].isExpanded()
    assert timeline.x_of(screen.playhead.number) > folded
    press(screen, "End")
    court = cards(board)["Court 1"]
    assert court.quality == ("preference 2.0", "turns 1.0", "repeats 0", "sides 0 apart")
    assert [(chip.side, chip.player) for chip in court.chips] == [
        ("A", "Ana"),
        ("A", "Di"),
        ("B", "Bo"),
        ("B", "Cy"),
    ]
    press(screen, "Home")
    assert said(screen).startswith("Best starts")


def test_the_heat_map_has_the_bins_of_whichever_strategy_is_at_work(screen):
    press(screen, "Alt+2")
    table = screen.debugger.heat_map.table
    assert cells(table)[0] == ["2", "2", "2"]
    assert table.model().explanation(table.model().index(0, 0)).endswith("Ana is seated there.")
    click_branch(screen, "Classic's steps", "Priorities")
    assert cells(table)[0] == ["2"]


def test_dragging_to_a_side_a_battle_and_the_pool(screen, qtbot):
    press(screen, "End")
    board, view = screen.debugger.stage.board, screen.debugger.why_not
    drag(board, "Ana", board, chip_centre(board, "Bo"))
    assert answer(screen, qtbot).startswith(
        "With Ana on Bo's side in Court 1, the best seating loses on game cost"
    )
    assert [chip.player for chip in cards(view.other)["Court 1"].chips if chip.side == "A"] == ["Ana", "Bo"]
    assert cards(view.other)["Court 1"].quality[-1] == "sides 80 apart"
    head = next(grid.frame for grid in view.real.grids if grid.card.name == "Court 2").topLeft() + QPoint(
        60, 20
    )
    drag(view.real, "Ana", view.real, head)
    assert answer(screen, qtbot).startswith("With Ana in Court 2")
    assert ("Ana" in seated(view.real)["Court 1"], "Ana" in seated(view.other)["Court 2"]) == (True, True)
    assert [card.name for card in view.real.cards] == [card.name for card in view.other.cards]
    press(screen, "Esc")
    assert (board.isVisible(), view.isVisible()) == (True, False)
    drag(board, "Hal", screen.debugger.stage.pool, QPoint(20, 60))
    assert (
        answer(screen, qtbot) == "With Hal left out, the best seating loses on players seated: 4 against 8."
    )
    assert view.aims.standings.after[Aim.SEATED] == 4


def test_the_same_from_the_menu(screen, qtbot):
    click_chip(screen.debugger.stage.board, "Ana")
    menu = button(screen, "Why not").menu()
    menu_item(menu_item(menu, "In Court 2").menu(), "On Ed's side").trigger()
    assert answer(screen, qtbot).startswith("With Ana on Ed's side in Court 2")
    press(screen, "Esc")
    assert (screen.debugger.why_not.isVisible(), screen.playhead.followed) == (False, "Ana")
    menu_item(menu, "Left out").trigger()
    click_branch(screen, "Outcome")
    assert not screen.debugger.why_not.isVisible()


def test_passes_stored_in_format_1_open_and_step(qapp, tmp_path):
    path = shutil.copy(ROOT / "tests/store/formats/format-1.juggler", tmp_path / "old.juggler")
    desk = open_desk(path)
    traces = [passes.retrace(passes.packed(desk, summary.id)) for summary in passes.listed(desk)]
    desk.close()
    assert any(trace.outcome.bins for trace in traces)
    for trace in traces:
        subject = PassSubject(trace, {})
        for number in range(subject.last + 1):
            assert subject.sentence(number).endswith(".")
            assert subject.detail(number).heading
            shown = {chip.player: card.name for card in subject.scene(number).cards for chip in card.chips}
        assert shown == trace.outcome.seats()
        for name in list(shown)[:1]:
            assert name in why_not(trace.lobby, trace.outcome, Question(name, None)).sentence
