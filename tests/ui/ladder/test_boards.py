import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from wcwidth import wcswidth

from console.desk import undo
from console.desk.ladder import results, seasons
from console.desk.ladder.results import NewResult
from console.desk.league import roster
from console.files.export import discord
from console.rating.seasons import Carry
from console.rating.state import DAY, WEEK
from console.ui.kit.date_axis import DateAxis
from console.ui.ladder import history
from console.ui.profile.form import TierPanel
from tests.evening import EVENING, category, duel, ids
from tests.ui.driving import PATIENCE, cells, choose_in_file_dialog, click, click_cell, dialog

MARKUP = "<b>Bo</b> {0}"
Key = Qt.Key


@pytest.fixture
def played(desk):
    """Di, long ago; then Ana's three games."""
    roster.add(desk, ["Ana", MARKUP, "Cy", "Di"])
    duel(desk, "Cy", "Di", EVENING - 200 * DAY)
    games = (("Ana", MARKUP, 40), ("Ana", "Cy", 30), ("Ana", MARKUP, 16))
    return [duel(desk, winner, loser, EVENING - days * DAY, score="2-1") for winner, loser, days in games]


@pytest.fixture
def page(played, window, qapp):
    made = window.open_screen("ladder").boards
    qapp.processEvents()
    return made


def names(page):
    return [row[1] for row in cells(page.table)]


def plotted(page):
    return [curve.name for curve in page.plot.plots.curves]


def test_an_empty_board_says_what_to_do(window):
    page = window.open_screen("ladder").boards
    assert not page.table.isVisible()
    assert not page.copy.isEnabled()
    assert "No 1v1 results yet" in [each.text() for each in page.findChildren(type(page.plot.plots.text))]


def test_the_board_marks_the_provisional_and_plots_the_leader(page):
    assert cells(page.table)[0] == ["1", "Ana", "? 715", "7.96", "3", "0", "0"]
    [curve] = page.plot.plots.curves
    assert (curve.name, list(curve.upper)) == ("Ana", [600, 642, 682, 715])
    assert curve.spread == pytest.approx(20 * curve.lower)
    assert page.plot.plots.bottom.viewRange()[1][0] < 2.5  # the floor is in view


def test_the_inactive_are_hidden_but_never_lost(page):
    assert names(page) == ["Ana", "Cy", MARKUP]
    QTest.keyClicks(page.search, "dI")
    assert cells(page.table)[0][:2] == ["–", "Di"]
    assert plotted(page) == ["Di"]
    page.search.clear()
    page.inactive.click()
    assert [row[0] for row in cells(page.table)] == ["1", "2", "–", "3"]


def test_the_search_overlooks_accents(page, desk, session):
    session.do(roster.rename, *ids(desk, "Cy"), "Łucja Müller")
    page.search.setText("lucja mul")
    assert names(page) == ["Łucja Müller"]


def test_selection_colours_and_zoom_outlast_a_new_result(page, desk, session):
    click_cell(page.table, 2)
    click_cell(page.table, 1, modifier=Qt.KeyboardModifier.ControlModifier)
    plots = page.plot.plots
    colours = {curve.name: curve.number for curve in plots.curves}
    QTest.keyClick(plots, Key.Key_Plus)
    zoomed = plots.top.viewRange()[0]
    assert plots.is_zoomed()
    assert plots.bottom.viewRange()[0] == pytest.approx(zoomed)
    for _ in range(4):
        duel(desk, MARKUP, "Cy")
    session.refresh()
    assert plotted(page) == [MARKUP, "Cy"]
    assert {curve.name: curve.number for curve in plots.curves} == colours
    assert plots.top.viewRange()[0] == pytest.approx(zoomed)


def test_the_points_boards_plot_raw_and_scaled_with_their_decay(page):
    click_cell(page.table, 1)
    page.boards.setCurrentText("Raw points")
    assert plotted(page) == ["Cy"]
    [curve] = page.plot.plots.curves
    assert list(curve.upper) == pytest.approx([40, 41, 40, 39, 40])
    assert curve.x[2] - curve.x[1] == WEEK
    assert curve.lower == pytest.approx(curve.upper / 115)
    page.plot.axis.setCurrentText("By match")
    assert [int(x) for x in page.plot.plots.curves[0].x] == [0, 1, 1, 2, 2]


def test_hovering_names_the_match_and_a_click_opens_it(page, played, window, qtbot):
    plots = page.plot.plots
    at = plots.position_of((0, 3)) + QPoint(-3, 3)
    QTest.mouseMove(plots.canvas.viewport(), at)
    assert plots.heading.text() == "Ana"
    assert plots.text.text().startswith("Match 3")
    assert plots.text.text().partition("\n")[2] == f"Beat {MARKUP}, 2-1\nRating 715 (+33), sigma 7.96"
    QTest.mouseClick(plots.canvas.viewport(), Qt.MouseButton.LeftButton, pos=at)
    tabs = window.screen_for("ladder").tabs
    assert tabs.title == "Results"
    assert tabs.page("Results").table.current().id == played[2]


def test_the_keyboard_walks_the_plot(page, played, session, qtbot):
    plots = page.plot.plots
    plots.setFocus(Qt.FocusReason.TabFocusReason)
    assert plots.spot == (0, 3)
    QTest.keyClick(plots, Key.Key_Left)
    assert "Beat Cy" in plots.accessibleDescription()
    with qtbot.waitSignal(session.navigated) as went:
        QTest.keyClick(plots, Key.Key_Return)
    assert went.args == ["ladder", [played[1]]]


def test_a_plot_is_saved_as_png_or_svg(page, tmp_path, session, qtbot):
    def save(path):
        click(page, "Save the plot")
        choose_in_file_dialog(page, path)

    click_cell(page.table, 2)
    save(tmp_path / "plot.png")
    assert QImage(str(tmp_path / "plot.png")).size() == page.plot.plots.canvas.size()
    save(tmp_path / "plot.svg")
    words = {text.strip() for text in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()}
    assert {MARKUP, "Floor 2.5", "Sigma"} <= words
    with qtbot.waitSignal(session.refused) as refusal:
        save(tmp_path / "nowhere" / "plot.png")
    assert "the folder does not exist" in refusal.args[0]


def test_seasons_are_started_renamed_and_removed(page, desk, session):
    page.start_season.trigger()
    start = dialog(page)
    start.carries[Carry.RESET].click()
    click(start, "Start the season")
    assert (page.seasons.currentText(), page.table.isVisible()) == ("Season 1", False)
    duel(desk, "Cy", "Ana")
    page.rename_season.trigger()
    QTest.keyClicks(dialog(page).name, "Winter\r")
    assert page.seasons.currentText() == "Winter"
    assert cells(page.table)[0] == ["1", "Cy", "? 642", "8.20", "1", "0", "0"]
    page.seasons.setCurrentText("Before Winter")
    assert cells(page.table)[0][:3] == ["1", "Ana", "? 715"]
    assert not page.remove_season.isEnabled()
    page.seasons.setCurrentText("Winter")
    page.remove_season.trigger()
    assert not page.seasons.isVisible()
    session.do(undo.undo)
    assert page.seasons.currentText() == "Winter"


def test_an_unrated_category_shows_only_records(page, desk, session):
    results.record(desk, category(desk, "coop"), NewResult([ids(desk, "Ana", "Cy")], [1]))
    page.categories.setCurrentText("Co-op")
    assert cells(page.table) == [["1", "Ana", "1", "0", "0"], ["1", "Cy", "1", "0", "0"]]
    assert not page.plot.plots.isVisible()


def test_copying_for_discord(page):
    QTest.keySequence(page.table, "Ctrl+Shift+C")
    assert QGuiApplication.clipboard().text().splitlines()[:5] == [
        "```",
        "1v1 · Skill rating",
        "",
        "#  Player         Rating  W  L  D",
        "1  Ana             ? 715  3  0  0",
    ]


def test_a_discord_message_is_aligned_closed_and_short_enough():
    awkward = ["山田太郎", "```\u202e@everyone", "Zoe\u0308", "👩‍👩‍👧🎮", "長" * 60, "דנה"]
    rows = [[str(place), awkward[place % 6], "600"] for place in range(1, 500)]
    text, shown = discord.message("a ``` b", ["#", "Player", "Rating"], rows)
    assert 1950 < len(text.encode("utf-16-le")) / 2 <= 2000
    assert text.count("`") == 6
    assert "\u202e" not in text
    *table, rest, _ = text.splitlines()[3:]
    assert {wcswidth(line) for line in table} == {wcswidth(table[0])}
    assert (len(table) - 1, rest) == (shown, f"… and {499 - shown} more")


@pytest.mark.parametrize("span", [1, 3600, 3 * DAY, 50 * DAY, 900 * DAY, 60_000 * DAY])
def test_dates_get_a_few_distinct_labels_at_any_span(qapp, span):
    axis = DateAxis()
    start = -3e9 // 3600 * 3600
    [(spacing, ticks)] = axis.tickValues(start, start + span, 600)
    assert 1 <= len(set(axis.tickStrings(ticks, 1, spacing))) == len(ticks) <= 8


def test_games_of_one_moment_are_plotted_by_match(desk, window):
    roster.add(desk, ["Ana", "Bo"])
    for _ in range(3):
        duel(desk, "Ana", "Bo")
    plot = window.open_screen("ladder").boards.plot
    assert list(plot.plots.curves[0].x) == [0, 1, 2, 3]
    assert not plot.axis.isEnabled()


def test_entering_a_result_starts_on_the_board_s_category(page, desk, window):
    page.categories.setCurrentText("Teams")
    QTest.keySequence(window, "Ctrl+R")
    assert "Teams" in [box.currentText() for box in dialog(window).findChildren(QComboBox)]


def test_an_empty_ladder_turns_to_its_first_results(window, session, desk):
    page = window.open_screen("ladder").boards
    roster.add(desk, ["Ana", "Bo"])
    duel(desk, "Ana", "Bo", key="teams")
    session.refresh()
    assert (page.category.key, names(page)) == ("teams", ["Ana", "Bo"])
    levels = page.plot.plots.bottom.getAxis("bottom").tickValues(0, 1, 600)
    assert [tick for _, ticks in levels for tick in ticks] == [0, 1]  # no fractions of a match


def test_the_board_shows_before_the_plot_is_imported(played, window, qtbot, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    monkeypatch.setattr(history, "PLOTS_MODULE", "colorsys")
    page = window.open_screen("ladder").boards
    assert (names(page)[0], plotted(page)) == ("Ana", [])
    qtbot.waitUntil(lambda: plotted(page) == ["Ana"], timeout=PATIENCE)


def test_the_season_on_show_is_saved_as_a_page(page, desk, session, tmp_path, qtbot):
    seasons.start(desk, "Spring", Carry.KEEP, EVENING - 20 * DAY)
    session.refresh()
    click(page, "Save the board")
    with qtbot.waitSignal(session.told, timeout=PATIENCE) as told:
        choose_in_file_dialog(page, tmp_path / "board.html")
    assert told.args[0].startswith("Wrote 3 players")
    assert "<h1>1v1 ladder: Spring</h1>" in (tmp_path / "board.html").read_text(encoding="utf-8")


def test_two_names_are_merged_from_the_board(page, window):
    click_cell(page.table, 1)
    click_cell(page.table, 2, modifier=Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(page.table, Key.Key_M, Qt.KeyboardModifier.ControlModifier)
    click(dialog(page), "Merge")
    assert (window.screen_key, len(names(page))) == ("ladder", 2)


def test_the_tab_and_a_dragged_column_are_remembered(page, window, session):
    header = page.table.horizontalHeader()
    edge = QPoint(header.sectionSize(0) - 1, 8)
    for act, x in ((QTest.mousePress, 0), (QTest.mouseMove, 30), (QTest.mouseRelease, 30)):
        button = () if act is QTest.mouseMove else (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        act(header.viewport(), *button, edge + QPoint(x, 0))
    QTest.keyClick(page.table, Key.Key_2, Qt.KeyboardModifier.AltModifier)
    assert window.focusWidget().accessibleName() == "Search players and notes"
    again = type(window.screen_for("ladder"))(session)
    again.setParent(window)
    assert again.tabs.title == "Results"
    again.boards.reload()
    assert again.boards.table.columnWidth(0) == page.table.columnWidth(0) == 82


def test_a_plot_follows_a_back_dated_game_of_a_rival(page, desk, session, qtbot):
    before = page.plot.plots.curves[0].upper[-1]
    duel(desk, "Cy", "Di", EVENING - 100 * DAY)
    session.refresh()
    rating = next(line.skill for line in page.table.rows if line.name == "Ana")
    assert rating != before
    qtbot.waitUntil(lambda: page.plot.plots.curves[0].upper[-1] == rating, timeout=PATIENCE)


def test_tiers_are_named_in_a_dialog_and_shown_on_the_board_and_the_profile(page, window, desk):
    page.tiers.trigger()
    form = dialog(page)
    assert [line.players.text() for line in form.lines[:2]] == ["1 player", "0 players"]
    form.basis.setCurrentIndex(form.basis.findData("rating"))
    assert [line.tier.limit for line in form.lines] == [870, 740, 620, 490, None]
    form.lines[0].remove.trigger()
    form.lines[0].name.setText("<i>Ace</i>")
    form.lines[0].limit.setValue(600)
    form.confirm.click()
    assert form.problem.text() == "Gold is below <i>Ace</i>, so it must start under 600."
    form.lines[0].limit.setValue(700)
    form.confirm.click()
    assert cells(page.table)[0][:4] == ["1", "Ana", "<i>Ace</i>", "? 715"]
    page.profile.trigger()
    [panel] = window.findChildren(TierPanel)
    assert (panel.isVisible(), panel.name.text(), panel.rule.text()) == (True, "<i>Ace</i>", "from 700")


def test_a_softening_takes_its_strength_from_the_dialog(page):
    page.start_season.trigger()
    form = dialog(page)
    form.carries[Carry.SOFTEN].setChecked(True)
    form.strength.setValue(80)
    assert form.example.text() == "900 becomes 660"
    form.confirm.click()
    assert cells(page.table)[0] == ["1", "Ana", "? 623", "8.26", "0", "0", "0"]
    assert "softened by 80%" in page.summary.text()


def test_the_scaled_board_of_a_new_league_offers_earned_levels(window, session, desk):
    roster.add(desk, ["Ana", "Bo"])
    for _ in range(3):
        duel(desk, "Ana", "Bo")
    page = window.open_screen("ladder").boards
    assert not page.unlevelled.isVisible()
    page.boards.setCurrentText("Scaled points")
    click(page, "Let levels be earned")
    assert ([member.level for member in roster.members(desk)], page.unlevelled.isVisible()) == ([2, 2], False)
