import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from console.demo import queueing
from console.desk import undo
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.league import attributes, roster
from console.desk.queues import settings as queue_settings
from console.desk.setup import categories as category_setup
from console.ui.queue.attributes import edit_attributes
from console.ui.queue.cards import CARD_HEIGHT
from console.ui.queue.menu import fill_queue_menu
from tests.desk.queueing import LEVELS, TASTES, enqueue, queued, set_levels, ticket_rows
from tests.evening import add_battle, arrive, category, ids, like, seating
from tests.ui.driving import PATIENCE, button, cells, click, click_cell, dialog, menu_item
from tests.ui.passes.driving import press, said


@pytest.fixture
def screen(window):
    return window.open_screen("queue")


@pytest.fixture
def shows(screen, qtbot):
    """Waits for the scheduler, until a card says this."""

    def wait(words):
        qtbot.waitUntil(lambda: any(words in card for [card] in cells(screen.cards)), timeout=PATIENCE)

    return wait


def type_in(screen, qtbot, text):
    screen.add_box.setFocus()
    qtbot.keyClicks(screen.add_box, text)
    qtbot.keyClick(screen.add_box, Qt.Key.Key_Return)
    qtbot.wait(10)


def test_a_ticket_says_what_blocks_it_until_an_expansion_lets_it_through(screen, shows, desk, clock, qtbot):
    assert screen.body.empty.title.text() == "Nobody is in the 1v1 queue"
    add_battle(desk, "Duel", "1v1")
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    arrive(desk, "<b>Ana</b>", "Bo")
    set_levels(desk, Bo=16)
    enqueue(desk, "1v1", "<b>Ana</b>", "Bo")
    clock.advance(15)
    shows("Close fails")
    assert cells(screen.cards)[0][0].splitlines() == [
        "<b>Ana</b>",
        "At best, with Bo, Close fails: the spread of level is 15, but must be at most 10.",
        "Now: Close at most 10.  In 0:45: Close at most 20.",
    ]
    assert screen.tabs.tabText(0) == "1v1  (2)"
    assert screen.detail.gauge.isVisible()
    assert screen.detail.facts[1].lines == [("In 0:45", "Close at most 20"), ("In 29:45", "it times out")]
    clock.advance(45)
    qtbot.waitUntil(lambda: len(screen.ended.rows) == 2, timeout=PATIENCE)
    assert cells(screen.ended)[0][2:] == ["1:00", "Matched", "Seated in Duel."]


def test_keys_lead_from_a_blocked_ticket_to_its_rule_and_its_step(screen, shows, desk, window, qtbot):
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    enqueue(desk, "1v1", "Ana")
    arrive(desk, "Bo")
    set_levels(desk, Bo=16)
    enqueue(desk, "1v1", "Bo")
    shows("Close fails")
    screen.setFocus()
    press(screen, "Ctrl+R")
    assert window.screen_for("rules").tabs.page("Rule sets").parts.outline.place == ("rules", 0)
    press(screen, "Ctrl+5", "Down", "Down", "Return")
    passes = window.screen_for("passes")
    qtbot.waitUntil(lambda: passes.playhead.followed == "Bo", timeout=PATIENCE)
    assert said(passes).endswith("Bo is set aside.")


def test_players_are_queued_and_cancelled_by_keyboard(screen, session, desk, qtbot):
    arrive(desk, "Ana", "Anton", "Bo", "Cy + Co")
    roster.add(desk, ["Di"])
    session.refresh()
    qtbot.keyClick(screen, Qt.Key.Key_PageDown, Qt.KeyboardModifier.ControlModifier)
    assert screen.report.category.key == "ffa"
    screen.tabs.setCurrentIndex(3)
    with qtbot.waitSignal(session.refused) as refusal:
        type_in(screen, qtbot, "an")
    assert (refusal.args, screen.add_box.text()) == (["'an' could be Ana or Anton."], "an")
    type_in(screen, qtbot, "ant + di, Cy + Co")
    assert [ticket.title for ticket in screen.report.searching] == ["Anton and Di", "Cy + Co"]
    assert screen.add_box.text() == ""
    click_cell(screen.cards, 0)
    qtbot.keyClick(screen.cards, Qt.Key.Key_Delete)
    assert queued(desk) == ["Cy + Co"]
    click_cell(screen.ended, 0)
    assert screen.detail.why.text() == "The ticket was cancelled."
    click(screen, "Queue again")
    assert queued(desk) == ["Anton", "Cy + Co", "Di"]


def test_a_suggested_name_is_queued_once(screen, session, desk, qtbot):
    arrive(desk, "Ana", "Anton")
    session.refresh()
    click(screen, "Queue a player")
    with qtbot.assertNotEmitted(session.refused, wait=20):
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
            qtbot.keyClick(screen.add_box.completer().popup(), key)
    assert (queued(desk), screen.add_box.text()) == (["Anton"], "")


def test_the_operator_answers_for_the_players(screen, shows, session, desk, qtbot):
    click(screen, "Settings")
    settings = dialog(screen)
    settings.form.editors["acceptance_required"].click()
    click(settings, "Save")
    asking = [c.key for c in session.floor.categories if queue_settings.of(desk, c.id).acceptance_required]
    assert asking == ["1v1"]
    enqueue(desk, "1v1", "Ana", "Bo")
    shows("Ana and Bo have yet to accept.")
    menu_item(button(screen, "Answer for").menu(), "Ana accepts").trigger()
    shows("Bo has yet to accept.")
    click(screen, "Accept for all")
    shows("There is no 1v1 battle.")
    click(screen, "Call off")
    assert [row[3] for row in cells(screen.ended)] == ["Called off"] * 2
    session.do(undo.undo)
    add_battle(desk, "Duel", "1v1")
    qtbot.waitUntil(lambda: seating(desk) == {"Duel": ["Ana", "Bo"]}, timeout=PATIENCE)


def test_both_kinds_of_search_open_in_the_debugger(screen, shows, session, desk):
    enqueue(desk, "1v1", "Ana", "Bo", "Cy")
    shows("A match needs 1 more player")
    opened = []
    session.navigated.disconnect()
    session.navigated.connect(lambda key, target: opened.append((key, [t.label for t in target[0].tickets])))
    click(screen, "Step through")
    click_cell(screen.cards, 0)
    click(screen, "How it was matched")
    assert opened == [("passes", ["Cy"]), ("passes", ["Ana", "Bo", "Cy"])]


def test_backfill_is_asked_for_a_running_battle(screen, shows, desk, qtbot):
    coop = category(desk, "coop")
    category_setup.change(desk, coop, min_players=1)
    arrive(desk, "Ana")
    games.start(desk, add_battle(desk, "Chickens", "coop", "Ana"))
    screen.tabs.setCurrentIndex(4)
    menu_item(button(screen, "Backfill").menu(), "Chickens").trigger()
    shows("Backfill for Chickens\nA match needs 1 more player")
    enqueue(desk, "coop", "Bo")
    qtbot.waitUntil(lambda: seating(desk) == {"Chickens": ["Ana", "Bo"]}, timeout=PATIENCE)


def test_attributes_are_edited_as_text_and_a_refusal_keeps_what_was_typed(screen, shows, session, desk):
    category_setup.publish_rule_set(desk, category(desk, "1v1"), TASTES)
    [ana] = enqueue(desk, "1v1", "Ana")
    shows("Ana has no mode, and it has no default.")
    click(screen, "Attributes")
    editor = dialog(screen)
    for name, text in {"mode": "ctf", "age": "old", "blocked": "Bo, Cy", "taste": "dune: 80"}.items():
        editor.fields[name].setText(text)
    editor.latencies.setText("eu: 35")
    click(editor, "Save")
    assert editor.problem.text().startswith("age: Expected")
    editor.fields["age"].clear()
    click(editor, "Save")
    sheet = attributes.sheet(desk, ana)
    assert sheet.attributes == {"mode": "ctf", "blocked": ["Bo", "Cy"], "taste": {"dune": 80}}
    assert sheet.latencies == {"eu": 35}
    shows("A match needs 1 more player")
    edit_attributes(screen, session, ana)
    assert dialog(screen).fields["taste"].text() == "dune: 80"


def test_the_menu_offers_only_what_the_whole_party_plays(window, session, desk):
    presence.form_party(desk, arrive(desk, "Ana", "Bo"))
    like(desk, "Bo", coop="never")
    session.refresh()
    menu = QMenu(window)
    fill_queue_menu(menu, session, ids(desk, "Ana"))
    assert not menu_item(menu, "Co-op\tnever").isEnabled()
    menu_item(menu, "Teams").trigger()
    menu.clear()
    fill_queue_menu(menu, session, ids(desk, "Ana"))
    menu_item(menu, "Show their ticket").trigger()
    assert window.screen_for("queue").cards.current().title == "Ana and Bo"
    menu_item(menu, "Leave the queue").trigger()
    assert queued(desk) == []


def test_the_demo_queues_a_few_of_its_own_players(desk):
    players = arrive(desk, *"ABCDEFGHIJKL")
    rng = random.Random(1)
    for _ in players:
        queueing.queue_somebody(desk, read_floor(desk), players[1:], rng)
    assert len(ticket_rows(desk)) == queueing.MOST_QUEUED
    assert "A" not in queued(desk)


def test_a_long_sentence_gets_the_lines_that_it_needs(screen, shows, window, desk):
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    names = [f"{name} {'of the very long name ' * 2}".strip() for name in ("Ana", "Bo")]
    arrive(desk, *names)
    set_levels(desk, **{names[1]: 90})
    enqueue(desk, "1v1", *names)
    shows("Close fails")
    window.resize(960, 600)
    QApplication.processEvents()
    cards = screen.cards
    lines = [QLabel(words, wordWrap=True) for words in cells(cards)[0][0].splitlines()]
    needed = [line.heightForWidth(cards.viewport().width()) for line in lines]
    assert needed[1] > needed[0]
    assert cards.rowHeight(0) > max(CARD_HEIGHT, sum(needed))
