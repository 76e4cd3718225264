from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea

from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.floor import games, presence
from console.desk.ladder import boards, result_log
from console.desk.lan.ready_check import ReadySettings
from console.desk.league import roster
from console.desk.setup import battles
from console.lobby import JugglerRules, State
from console.store.models.floor import StationsRow
from console.ui.floor import card_painter
from console.ui.floor.battle_dialog import BattleDialog
from console.ui.floor.cards import Card, CardLayout, lay_out
from console.ui.floor.names_dialog import NamesDialog
from console.ui.floor.places_dialog import PlacesDialog
from tests import evening
from tests.evening import add_battle, arrive, category, ids, seating, six_players
from tests.ui.driving import cells, click, click_cell, dialog, menu_item, reactivate
from tests.ui.floor.driving import LEFT, PLAIN, card, chip, drag, names_on, pick, pool_names, press, spot

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SIX = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def floor(window):
    return window.open_screen("floor")


def test_players_are_dragged_between_pool_and_battles(floor, desk, session):
    arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    add_battle(desk, "Melee", "ffa")
    session.refresh()
    drag(floor, "Ana", card(floor, "Duel"))
    assert (pool_names(floor), names_on(floor, "Duel")) == (["Bo"], ["Ana"])
    drag(floor, "Ana", card(floor, "Melee"))
    assert seating(desk) == {"Melee": ["Ana"]}
    drag(floor, "Ana", None)
    assert pool_names(floor) == ["Ana", "Bo"]


def test_a_drop_on_a_full_battle_says_why_not(floor, desk, session, window):
    arrive(desk, "Ana", "Bo", "Cy")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    session.refresh()
    drag(floor, "Cy", card(floor, "Duel"))
    assert window.toast.isVisible()
    assert window.toast.message.text() == "Duel is full, with 2 players."


def test_a_whole_game_by_keyboard(floor, desk, session, window):
    arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    session.refresh()
    floor.pool.setFocus()
    QTest.keyClick(floor.pool, Key.Key_A, CTRL)
    QTest.keyClick(floor.pool, Key.Key_M)
    menu = QApplication.activePopupWidget()
    QTest.keyClick(menu, Key.Key_Down)
    QTest.keyClick(menu, Key.Key_Return)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}
    reactivate(window)
    QTest.keyClick(floor.pool, Key.Key_Tab)
    for key in (Key.Key_Home, Key.Key_Space, Key.Key_2):
        QTest.keyClick(floor.board, key)
    assert boards.leaderboard(desk, category(desk, "1v1"))[0].name == "Bo"


def test_keys_mark_the_selected_players(floor, desk, session):
    ana, bo, cy = arrive(desk, "Ana", "Bo", "Cy")
    session.refresh()
    QTest.keyClick(pick(floor, "Ana"), Key.Key_A)
    QTest.keyClick(pick(floor, "Bo"), Key.Key_S)
    QTest.keyClick(pick(floor, "Cy"), Key.Key_P)
    here = session.floor.attendees
    assert (here[ana].state, here[bo].state, here[cy].pinned) == (State.AWAY, State.SPECTATING, True)
    assert pool_names(floor) == ["Cy", "Ana", "Bo"]
    QTest.keyClick(floor.pool, Key.Key_Delete)
    assert pool_names(floor) == ["Ana", "Bo"]


def test_the_selection_follows_its_player_while_the_pool_changes(floor, desk, session):
    arrive(desk, *SIX)
    session.refresh()
    pick(floor, "Di")
    presence.check_out(desk, ids(desk, "Ana", "Bo", "Cy"))
    session.refresh()
    assert [attendee.name for attendee in floor.pool.selected()] == ["Di"]
    presence.check_out(desk, ids(desk, "Di"))
    session.refresh()
    assert floor.pool.selected() == []


def test_the_models_keep_qts_contract(floor, desk, session, qtmodeltester):
    for model in (floor.pool.source, floor.board.source):
        qtmodeltester.check(model)
    six_players(desk)
    arrive(desk, "Gus", "Hal")
    session.refresh()
    pick(floor, "Flo")
    session.do(presence.check_out, ids(desk, "Ana", "Gus"))
    assert [attendee.name for attendee in floor.board.selected()] == ["Flo"]


def test_a_card_says_what_it_lacks_and_how_long_it_has_run(floor, desk, session, clock):
    _, melee, _ = six_players(desk)
    session.refresh()
    assert card_painter.status(card(floor, "Melee"), clock())[0] == "Needs 1"
    assert card_painter.facts(card(floor, "Melee")) == "3 of 4  ·  mean rating 600"
    press(floor, "Melee", "Start")
    assert not session.floor.battles[melee].running
    drag(floor, "Ed", card(floor, "Melee"))
    press(floor, "Melee", "Start")
    clock.advance(492)
    assert card_painter.status(card(floor, "Melee"), clock())[0] == "Playing 8:12"


def test_a_double_click_on_start_records_no_result(floor, desk, session):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    session.refresh()
    point = spot(floor, card(floor, "Duel").buttons[-1].rect)
    QTest.mouseDClick(
        floor.window().windowHandle(), LEFT, PLAIN, floor.board.viewport().mapTo(floor.window(), point)
    )
    assert session.floor.battles[battle].running


def test_the_proposal_shows_in_place_and_a_move_can_be_dropped(floor, desk, session):
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    six_players(desk)
    session.refresh()
    click(floor, "Juggle")
    assert names_on(floor, "Melee") == ["+Ed", "+Flo", "Bo", "Cy", "Di"]
    assert chip(floor, "Bo").leaving == "Duel"
    assert [line[:2] for line in cells(floor.proposal.table)] == [
        ["Bo", "→ Duel"],
        ["Ed", "→ Melee"],
        ["Flo", "→ Melee"],
    ]
    click_cell(floor.proposal.table, 0, 3)
    assert names_on(floor, "Duel") == ["Ana"]
    click(floor, "Dismiss")
    assert not floor.proposal.isVisible()
    assert names_on(floor, "Melee") == ["Bo", "Cy", "Di"]


def test_automatic_mode_seats_and_starts_by_itself(floor, desk, session, qtbot):
    stored_settings.change(desk, FloorSettings, {"start_ready": True, "start_after": 0})
    six_players(desk)
    session.refresh()
    click(floor, "Automatic: off")
    qtbot.waitUntil(
        lambda: card(floor, "Duel").battle.running and card(floor, "Melee").battle.running, timeout=30_000
    )
    assert names_on(floor, "Duel") == ["Ana", "Bo"]


def test_a_free_for_all_is_won_with_one_click_or_placed_in_full(floor, desk, session):
    arrive(desk, *SIX[:4])
    melee = add_battle(desk, "Melee", "ffa", *SIX[:4])
    session.do(games.start, melee)
    press(floor, "Melee", "Cy won")
    assert [s.name for s in boards.leaderboard(desk, category(desk, "ffa")) if s.state.wins] == ["Cy"]
    session.do(presence.move, ids(desk, *SIX[:4]), melee)
    session.do(games.start, melee)
    press(floor, "Melee", "Record places…")
    places = dialog(floor, PlacesDialog)
    for text in ("Cy", "Di", "Bo", "Record"):
        click(places, text)
    assert [s.name for s in boards.leaderboard(desk, category(desk, "ffa"))] == ["Cy", "Di", "Bo", "Ana"]


def test_a_score_that_contradicts_the_winner_is_recorded_only_at_the_second_press(floor, desk, session):
    arrive(desk, "Ana", "Bo")
    session.do(games.start, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    battle = card(floor, "Duel").battle
    places = PlacesDialog(floor, session, battle)
    places.picker.places[0].setValue(1)
    places.score.setText("0:2")
    places.accept()
    assert "reads as a win for" in places.problem.text()
    assert card(floor, "Duel").battle.running
    places.accept()
    assert games.last_result(desk, battle) is not None


def test_players_swap_teams_by_drag_and_by_menu(floor, desk, session):
    arrive(desk, *SIX)
    session.do(games.start, add_battle(desk, "Big table", "teams", *SIX))
    (one, *_), (other, *_) = card(floor, "Big table").battle.teams
    drag(floor, one.name, chip(floor, other.name))
    assert (chip(floor, one.name).attendee.team, chip(floor, other.name).attendee.team) == (1, 0)
    menu_item(floor.players.swap_menu, other.name).trigger()
    assert chip(floor, one.name).attendee.team == 0


def test_check_in_completes_known_names_and_adds_new_ones(floor, desk, session):
    presence.check_out(desk, arrive(desk, "Marzipan"))
    session.refresh()
    QTest.keyClick(floor, Key.Key_I, CTRL)
    editor = dialog(floor, NamesDialog).editor
    QTest.keyClicks(editor, "mar")
    QTest.keyClick(editor.completer.popup(), Key.Key_Return)
    QTest.keyClicks(editor, "Walk-in")
    QTest.keyClick(editor, Key.Key_Return)
    QTest.keyClick(editor, Key.Key_Return)
    assert pool_names(floor) == ["Marzipan", "Walk-in"]


def test_names_stay_text(floor, desk, session, window):
    name = "<b>A&B</b>"
    arrive(desk, name, "Bo")
    session.do(games.start, add_battle(desk, "<i>Duel", "1v1", name, "Bo"))
    pick(floor, name)
    assert "&lt;b&gt;A&amp;B" in floor.board.currentIndex().data(Qt.ItemDataRole.ToolTipRole)
    assert floor.battles.first_won.text() == "<b>A&&B</b> won"
    assert "&lt;i&gt;Duel" in window.menus.undo.toolTip()
    assert window.status.textFormat() == Qt.TextFormat.PlainText


def test_several_battles_and_their_stations_are_added_in_one_dialog(floor, desk, session):
    add_battle(desk, "Table 3", "1v1")
    session.refresh()
    floor.add_battle.trigger()
    adding = dialog(floor)
    adding.name.setText("Table 2")
    adding.number.setValue(3)
    click(adding, "New")
    stations = dialog(adding)
    stations.name.setText("PCs")
    stations.accept()
    adding.accept()
    shared = {
        battle.name: battle.stations and battle.stations.name for battle in session.floor.battles.values()
    }
    assert shared == {"Table 2": "PCs", "Table 3": None, "Table 4": "PCs", "Table 5": "PCs"}


def test_a_no_show_is_replaced_in_a_game_that_has_started(floor, desk, session):
    arrive(desk, "Ana", "Bo", "Cy")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    session.refresh()
    QTest.keyClick(pick(floor, "Bo"), Key.Key_N)
    assert (names_on(floor, "Duel"), card(floor, "Duel").battle.running) == (["Ana", "Cy"], True)
    assert [(each.name, each.state) for each in floor.pool.rows] == [("Bo", State.AWAY)]
    QTest.keyClick(pick(floor, "Cy"), Key.Key_N)
    assert (names_on(floor, "Duel"), card(floor, "Duel").battle.running) == (["Ana"], False)


def test_a_wrong_result_is_corrected_from_its_card(floor, desk, session, window):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    session.refresh()
    floor.board.select(("battle", battle))
    floor.battles.correct.trigger()
    assert "no recent result" in window.toast.message.text()
    press(floor, "Duel", "Ana won")
    floor.battles.correct.trigger()
    editor = dialog(floor)
    editor.score.setText("2:1")
    editor.accept()
    [result] = result_log.page(desk, result_log.ResultFilter()).results
    assert (result.battle, result.score, result.amended) == ("Duel", "2:1", True)


def test_a_duel_beside_a_crowd_keeps_its_buttons_in_sight(floor, desk, session):
    crowd = [f"Player {number}" for number in range(32)]
    arrive(desk, *crowd)
    add_battle(desk, "Duel", "1v1")
    add_battle(desk, "Melee", "ffa", *crowd)
    session.refresh()
    duel, melee = card(floor, "Duel").rect, card(floor, "Melee").rect
    assert duel.top() == melee.top()
    assert duel.height() < melee.height() / 2


def test_the_keyboard_stays_on_a_card_whose_selected_player_has_left(floor, desk, session):
    arrive(desk, "Ana", "Bo", "Cy")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    session.refresh()
    QTest.keyClick(pick(floor, "Bo"), Key.Key_N)
    QTest.keyClick(floor.board, Key.Key_Space)
    assert (names_on(floor, "Duel"), card(floor, "Duel").battle.running) == (["Ana", "Cy"], True)


def test_the_pool_shows_the_games_on_offer_and_how_many_each_has_played_tonight(floor, desk, session, clock):
    add_battle(desk, "Melee", "ffa")
    ana, bo, cy = arrive(desk, "Ana", "Bo", "Cy")
    for loser, hours_ago in (("Bo", 0), ("Cy", 0), ("Bo", 12)):
        evening.duel(desk, "Ana", loser, clock() - 3600 * hours_ago)
    session.refresh()
    assert [shown.key for shown in floor.pool.categories] == ["ffa"]
    assert floor.pool.games_played == {ana: 2, bo: 1, cy: 1}


def test_a_card_redraws_its_teams_and_says_whom_it_would_start_without(floor, desk, session, qtbot):
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    arrive(desk, *names)
    add_battle(desk, "Big", "teams", *names)
    qtbot.waitUntil(lambda: bool(floor.board.scene.notices))
    assert card(floor, "Big").notice.sentence.startswith("It starts without Gus: Teams has equal teams")
    press(floor, "Big", "Start")
    before = card(floor, "Big").battle.teams
    assert list(map(len, before)) == [3, 3]
    press(floor, "Big", "Redraw teams")
    assert [{p.name for p in team} for team in card(floor, "Big").battle.teams] != [
        {p.name for p in team} for team in before
    ]


def test_automatic_starts_are_turned_on_from_the_floor(floor, desk):
    floor.auto_start.trigger()
    assert stored_settings.load(desk, FloorSettings).start_ready


def test_the_menu_fits_a_small_screen(floor, window):
    menu = QMenu(window)
    menu.addActions([action for action in floor.commands() if action])
    assert menu.sizeHint().height() < 600
    assert floor.players.no_show in menu_item(menu, "Selected players").menu().actions()


@pytest.mark.parametrize("asking", [False, True])
def test_start_all_passes_over_a_battle_whose_stations_were_just_taken(floor, desk, session, asking):
    stored_settings.change(desk, ReadySettings, {"enabled": asking})
    players = iter(arrive(desk, *SIX, "Gus", "Hal"))
    [pcs] = battles.save_stations(desk, "PCs", 6).created(StationsRow)
    for name, shared in (("A", pcs), ("B", None), ("C", pcs), ("D", pcs)):
        battle = add_battle(desk, name, "1v1", stations=shared)
        presence.move(desk, [next(players), next(players)], battle)
    session.do(battles.save_stations, "PCs", 5, pcs)
    click(floor, "Start all")
    begun = [name for name in "ABCD" if card(floor, name).battle.running or card(floor, name).check]
    assert begun == list("ABCD" if asking else "ABC")


def test_cards_that_are_kept_lie_where_a_fresh_layout_puts_them(floor, desk, session):
    def rectangles(cards):
        parts = [part for each in cards for part in (each, *each.chips, *each.captions, *each.buttons)]
        return [part.rect for part in parts + [p.button for p in parts if getattr(p, "button", None)]]

    crowd = arrive(desk, *(f"Player {number}" for number in range(16)))
    first, *_, last = [add_battle(desk, f"Melee {number}", "ffa") for number in range(7)]
    presence.move(desk, crowd[:4], last)
    session.do(games.start, last)
    kept, top = card(floor, "Melee 6"), card(floor, "Melee 6").rect.top()
    session.do(presence.move, crowd[4:], first)
    assert card(floor, "Melee 6") is kept
    assert kept.rect.top() > top
    width = floor.board.width() - floor.board.verticalScrollBar().sizeHint().width() - 1
    shown = [item for item in floor.board.source.rows if isinstance(item, Card)]
    assert rectangles(shown) == rectangles(lay_out(floor.board.scene, width, CardLayout()).cards)


def test_the_whole_roster_is_checked_in_with_a_walk_in(floor, desk, session):
    roster.add(desk, ["Ana", "Bo", "Cy"])
    session.do(presence.arrive, ["Cy"])
    click(floor, "Check in")
    asking = dialog(floor, NamesDialog)
    asking.editor.setPlainText("Walk-in\nbo")
    click(asking, "&List all 2")
    assert asking.editor.names() == ["Walk-in", "bo", "Ana"]
    QTest.keyClick(asking.editor, Key.Key_Return)
    assert sorted(pool_names(floor)) == ["Ana", "Bo", "Cy", "Walk-in"]


def test_a_battle_is_added_with_a_category_that_is_new(floor):
    click(floor, "Add battle")
    adding = dialog(floor, BattleDialog)
    click(adding, "New category")
    inner = dialog(adding)
    inner.name.setText("Chess")
    click(inner, "Add")
    click(adding, "Add")
    assert card(floor, "Chess 1").battle.category.title == "Chess"


def test_a_card_says_when_its_shared_stations_are_taken(floor, desk, session, clock):
    arrive(desk, *SIX)
    [pcs] = battles.save_stations(desk, "PCs", 5).created(StationsRow)
    add_battle(desk, "Duel", "1v1", stations=pcs)

    def duel_says():
        return card_painter.status(card(floor, "Duel"), clock())[0], card_painter.facts(card(floor, "Duel"))

    session.refresh()
    assert duel_says() == ("Empty", "0 of 2  ·  PCs: 5 free")
    melee = add_battle(desk, "Melee", "ffa", *SIX[:4], stations=pcs)
    session.refresh()
    assert duel_says() == ("No stations", "0 of 2  ·  PCs: 1 free")  # its players are on their way to them
    session.do(games.start, melee)
    assert duel_says() == ("No stations", "0 of 2  ·  PCs: 1 free")
    assert floor.tally.figures == ["6 here", "4 playing", "2 waiting", "longest wait 0:00"]


def test_four_courts_lie_two_by_two_and_a_card_counts_who_is_proposed(floor, desk, session):
    for number in range(4):
        add_battle(desk, f"Court {number}", "1v1")
    arrive(desk, "Ana", "Bo")
    evening.propose(desk)
    session.refresh()
    courts = [card(floor, f"Court {number}") for number in range(4)]
    assert sorted(Counter(court.rect.top() for court in courts).values()) == [2, 2]
    assert (card_painter.status(courts[0], 0)[0], card_painter.facts(courts[0])) == ("Proposed", "2 proposed")


def test_add_battle_grows_to_show_an_error(floor):
    click(floor, "Add battle")
    adding = dialog(floor, BattleDialog)
    before = adding.name.height(), adding.seats.geometry()
    adding.complain("A long cause that has to be wrapped over several lines. " * 4)
    QApplication.processEvents()
    assert (adding.name.height(), adding.seats.geometry()) == before


def test_the_proposal_shows_a_long_battles_name_whole(floor, desk, session):
    add_battle(desk, "Street Fighter 6 on the big screen", "1v1")
    arrive(desk, "Ana", "Bo")
    evening.propose(desk)
    session.refresh()
    table = floor.proposal.table
    assert table.columnWidth(1) >= table.sizeHintForColumn(1) > 200


def test_an_error_takes_no_room_from_a_dialogs_rows(floor, desk, session):
    arrive(desk, *SIX[:4])
    games.start(desk, add_battle(desk, "Race", "ffa", *SIX[:4]))
    session.refresh()
    press(floor, "Race", "Record places…")
    places, heights = dialog(floor, PlacesDialog), set()
    for _ in range(2):
        click(places, "Record")
        QApplication.processEvents()
        assert places.problem.isVisible()
        assert places.findChild(QScrollArea).verticalScrollBar().maximum() == 0
        heights.add(places.height())
    assert len(heights) == 1


def test_a_card_says_that_its_sides_are_still_to_be_drawn(floor, desk, session):
    arrive(desk, *SIX, "Gus", "Hal")
    add_battle(desk, "Court", "teams", *SIX)
    add_battle(desk, "Duel", "1v1", "Gus", "Hal")
    session.refresh()
    assert [each.text for each in card(floor, "Court").captions] == ["Sides are drawn at the start"]
    assert len({each.rect.left() for each in card(floor, "Court").chips}) > 2
    assert not card(floor, "Duel").captions
    press(floor, "Court", "Redraw teams")
    assert [each.text for each in card(floor, "Court").captions] == ["Team 1", "Team 2"]


def test_suggestions_at_check_in_are_shown_whole(window, desk, session):
    arrive(desk, *(f"Chloe WWWWWWWWWWWWWWWWWWWWWWW {number}" for number in range(6)))
    check_in = NamesDialog(window, session, adding=False)
    check_in.open()
    QTest.keyClicks(check_in.editor, "chl")
    popup = check_in.editor.completer.popup()
    assert popup.viewport().width() >= popup.sizeHintForColumn(0) > 340
    assert popup.verticalScrollBar().maximum() == 0
    popup.hide()
