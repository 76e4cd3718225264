"""Stepping through a pass."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from console.juggler import juggle
from console.lobby import Battle, State
from console.ui.passes.subjects.subject import Look
from tests.juggler.lobbies import crowd, example, lobby_of, player, random_lobby, with_rules
from tests.ui.driving import cells, click, click_cell, menu_item
from tests.ui.passes.driving import (
    ask_about,
    cards,
    chip_centre,
    click_branch,
    click_chip,
    notes,
    pool,
    press,
    said,
    seated,
    show_pass,
)


@pytest.fixture
def screen(window):
    return show_pass(window, example())


def borrowing():
    battles = [Battle("Melee", "ffa"), Battle("Side", "ffa"), Battle("Spare", "ffa")]
    return lobby_of(battles, [*crowd("M", 7, "Melee"), *crowd("S", 2, "Side"), player("Z", battle="Spare")])


def test_the_example_step_by_step(screen):
    board = screen.debugger.stage.board
    assert said(screen) == "The pool has 6 players."
    press(screen, "Right", "Right", "Right")
    assert said(screen).startswith("Chickens is purged: only 3 could play")
    assert (cards(board)["Chickens"].struck, cards(board)["Chickens"].badge) == (True, "Purged")
    press(screen, "Right")
    held = [(chip.player, chip.figure, chip.look) for chip in cards(board)["Melee"].chips]
    assert held == [(name, "held", Look.GHOST) for name in ("Bo", "Cy", "Di")]
    click(screen, "Run to the end")
    assert seated(board) == {"Duel": ["Ana", "Bo"], "Melee": ["Cy", "Di", "Ed", "Flo"], "Chickens": []}
    assert cards(board)["Duel"].facts.endswith("min 2, max 2  ·  mean 890")
    assert pool(screen) == []
    press(screen, "Home")
    assert pool(screen) == ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


def test_a_player_travels_from_the_pool_to_the_bin_and_back(screen, qtbot):
    stage = screen.debugger.stage
    click_branch(screen, "Attempt 1", "Priority 3.5")
    press(screen, "Right")
    [out] = stage.sky.flights
    assert out.chip.player == "Ana"
    assert out.start.right() < stage.board.mapTo(stage, QPoint()).x() < out.end.left()
    press(screen, "Left")
    [back] = stage.sky.flights
    assert (back.start, back.end) == (out.end, out.start)
    qtbot.waitUntil(lambda: not stage.sky.flights and not stage.emphasis.flying)


def test_the_outline_jumps_and_follows(screen):
    click_branch(screen, "Attempt 1", "Priority 3", "Cycle 1", "Duel: Bo")
    assert said(screen) == "Duel takes Bo (rating 880) at priority 3."
    assert screen.debugger.banner.place.text().endswith("Attempt 1  ›  Priority 3  ›  Cycle 1")
    press(screen, "End", "Left")
    assert screen.outline.currentItem().text(0) == "Flo to Melee"


def test_stepping_over_a_cycle_a_level_and_an_attempt(screen):
    click_branch(screen, "Attempt 1", "Priority 2.5")
    press(screen, "C")
    assert said(screen).startswith("Melee keeps Cy")
    click(screen, "Step over a level")
    assert seated(screen.debugger.stage.board)["Melee"] == ["Cy", "Di"]
    press(screen, "A")
    assert said(screen).startswith("No bin is short")
    press(screen, "Shift+A")
    assert said(screen).startswith("Chickens is purged")


def test_scrubbing_the_timeline(screen):
    timeline = screen.debugger.transport.timeline
    QTest.mousePress(timeline, Qt.MouseButton.LeftButton, pos=QPoint(timeline.x_of(3), 20))
    assert said(screen).startswith("Chickens is purged")
    QTest.mouseMove(timeline, QPoint(timeline.width() - 1, 20))
    assert said(screen).startswith("The pass seats 6 of 6")
    QTest.mouseRelease(timeline, Qt.MouseButton.LeftButton)


def test_playing_stops_at_a_breakpoint_and_at_the_end(screen, qtbot):
    click_chip(screen.debugger.stage.pool, "Cy")
    press(screen, "F9", "]", "]", "]", "Space")
    assert screen.playhead.playing
    assert screen.playhead.timer.interval() == 50
    qtbot.waitUntil(lambda: not screen.playhead.playing)
    assert said(screen).startswith("Melee keeps Cy")
    assert screen.debugger.banner.place.text().endswith("At a breakpoint")
    click(screen, "Play")
    qtbot.waitUntil(lambda: not screen.playhead.playing)
    assert said(screen).startswith("The pass seats")


def test_breakpoints_on_a_borrow_a_destroy_and_a_bin(window):
    screen = show_pass(window, borrowing())
    menu = screen.debugger.transport.breakpoints.menu()
    menu_item(menu, "On a destroy").trigger()
    click(screen, "Continue")
    assert said(screen).startswith("Side is destroyed")
    assert cards(screen.debugger.stage.board)["Side"].struck
    menu_item(menu, "On a borrow").trigger()
    press(screen, "Shift+F5")
    assert "borrows" in said(screen)
    menu_item(menu, "Remove all").trigger()
    menu_item(menu_item(menu, "On a bin").menu(), "Spare").trigger()
    click_branch(screen, "Attempt 1")
    press(screen, "A")  # stepping over stops short, too
    assert said(screen).startswith("Spare keeps Z")
    menu_item(menu, "On Spare").trigger()
    press(screen, "F5")
    assert said(screen).startswith("The pass seats")


def test_a_right_click_sets_a_breakpoint_on_a_player(screen):
    field = screen.debugger.stage.pool
    at = chip_centre(field, "Di")
    QApplication.sendEvent(field.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    [menu] = [menu for menu in screen.findChildren(QMenu) if menu.isVisible()]
    menu_item(menu, "Breakpoint on Di").trigger()
    menu.close()
    click(screen, "Continue")
    assert said(screen).startswith("Melee keeps Di")


def test_following_a_player(screen):
    panel = ask_about(screen, "e")
    assert panel.sentence.text().startswith("Ed moves from Chickens to Melee")
    story = []
    press(screen, "Home")
    for _ in range(3):
        press(screen, "N")
        story.append(" ".join(said(screen).split()[:3]))
    assert story == ["Chickens is purged:", "Melee takes Ed", "Ed moves from"]
    press(screen, "D")
    assert said(screen).startswith("Melee takes Ed")
    press(screen, "Esc")
    assert not panel.isVisible()


def test_a_pick_lists_its_candidates_in_order_with_the_numbers(window):
    players = [player("Ana", 900), player("Far", 588), player("Near", 680), player("Late", 1160)]
    screen = show_pass(window, lobby_of([Battle("Duel", "1v1")], players))
    click_branch(screen, "Attempt 1", "Priority 2", "Cycle 2", "Duel: Near")
    assert [note.split(" | ")[:2] for note in notes(screen)] == [
        ["Near", "Rating 680  ·  220 away"],
        ["Late", "Rating 1160  ·  260 away"],
        ["Far", "Rating 588  ·  312 away"],
    ]
    screen = show_pass(window, lobby_of([Battle("Duel", "1v1")], players[:2]))
    click_branch(screen, "Attempt 1", "Priority 2", "Cycle 2", "Duel: nobody")
    assert notes(screen)[0].endswith("Passed over: clashes with Ana: gap 312, limit 250")


def test_the_heat_map_says_why_a_cell_is_empty(screen, qtmodeltester):
    click(screen, "Priorities")
    heat_map = screen.debugger.heat_map
    assert cells(heat_map.table)[:4] == [
        ["3.5", "1", "never"],
        ["3", "2.5", "never"],
        ["never", "2.5", "never"],
        ["never", "2.5", "1"],
    ]
    click_cell(heat_map.table, 2, 0)
    assert heat_map.reason.text() == "Cy has no priority for Duel: Cy has set 1v1 to never."
    press(screen, "Right")
    assert heat_map.reason.text().startswith("Cy has priority 2.5 for Melee: 2 for like, plus 0.5")
    assert screen.playhead.number == 0
    qtmodeltester.check(heat_map.table.model())
    screen = show_pass(screen.window(), borrowing())
    click(screen, "Priorities")
    assert cells(heat_map.table)[0] == ["2.5", "2", "2"]
    qtmodeltester.check(screen.debugger.notes.model())


def test_fairness_is_visible(window):
    players = [
        player("Old", waited=1000),
        player("Pin", battle="Melee", movable=False),
        *crowd("Mate", 2, party="friends", rivals=True),
        player("Gone", state=State.AWAY),
    ]
    screen = show_pass(window, lobby_of([Battle("Melee", "ffa", stations="PCs")], players, {"PCs": 6}))
    stage = screen.debugger.stage
    signs = {chip.player: [icon for icon, _ in chip.signs] for chip in stage.pool.chips}
    assert signs == {
        "Old": ["clock-alert-outline"],
        "Pin": ["pin"],
        "Mate1": ["link-variant"],
        "Mate2": ["link-variant"],
    }
    assert notes(screen)[0] == "Old | 16:40 | Waiting; overdue after 16:40; rating gap widened by 166"
    assert notes(screen)[-1] == "Gone | Gone is away"
    press(screen, "End")
    assert stage.footnote.text() == "PCs: 2 stations left for Melee"


def test_bests_improvements_follow_classics_steps(window):
    battles = [Battle("Duel", "1v1"), Battle("Duel 2", "1v1")]
    screen = show_pass(window, lobby_of(battles, crowd("P", 4), strategy="best"))
    board = screen.debugger.stage.board
    menu_item(screen.debugger.transport.breakpoints.menu(), "On an improvement").trigger()
    press(screen, "F5")
    assert said(screen) == "Open Duel 2: P3 and P4, who had no game."
    assert seated(board) == {"Duel": ["P1", "P2"], "Duel 2": ["P3", "P4"]}
    assert notes(screen)[0] == "P3 | → Duel 2 | Had no game"
    press(screen, "Left")
    assert (pool(screen), cards(board)["Duel 2"].dormant) == (["P3", "P4"], True)
    assert not screen.warning.isVisible()


@pytest.mark.parametrize("seed", range(2))
def test_every_step_draws_and_looks_the_same_however_it_is_reached(window, seed):
    lobby = with_rules(random_lobby(seed, fairness=True, size=16), strategy=("classic", "best")[seed % 2])
    outcome = juggle(lobby)
    screen = show_pass(window, lobby, outcome)
    screen.playhead.seek(0)
    board, everyone = screen.debugger.stage.board, sorted(pool(screen))

    def look(number):
        screen.playhead.seek(number)
        QApplication.processEvents()
        assert sorted(pool(screen) + [name for names in seated(board).values() for name in names]) == everyone
        return (
            said(screen),
            pool(screen),
            board.cards,
            notes(screen),
            [g.frame.getRect() for g in board.grids],
        )

    forward = [look(number) for number in range(screen.playhead.subject.last + 1)]
    assert {name: battle for battle, names in seated(board).items() for name in names} == outcome.seats()
    assert len({tuple(frames) for *_, frames in forward}) == 1  # no card ever changes its size
    for number in random.Random(seed).sample(range(len(forward)), 6):
        assert look(number) == forward[number]


def test_the_screen_fits_a_small_laptop_with_long_names(window):
    names = [player(f"<b>{n}</b> & " + "Wolfeschlegelsteinhausen" * 3, battle="T" * 60) for n in range(5)]
    screen = show_pass(window, lobby_of([Battle("T" * 60, "ffa")], names))
    click_chip(screen.debugger.stage.pool, names[0].name)
    for view in ("Stage", "Priorities", "What if?"):
        click(screen, view)
        QApplication.processEvents()
        assert window.size().toTuple() == (1366, 768)


def test_tab_reaches_every_pane(screen):
    reached = set()
    for _ in range(60):
        press(screen, "Tab")
        reached.add(screen.window().focusWidget())
    assert {
        screen.sources.pass_list,
        screen.outline,
        screen.debugger.notes,
        screen.debugger.player.box,
    } <= reached
