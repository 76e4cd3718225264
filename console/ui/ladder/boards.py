"""A leaderboard, beside the plots of the players who are selected on it."""

import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from console.desk.ladder import boards, levels, seasons
from console.desk.ladder.boards import Board, Standing
from console.desk.ladder.change_watch import News
from console.desk.ladder.seasons import ALL_TIME, PRESEASON, Season
from console.desk.league import roster
from console.desk.league.categories import CategoryInfo
from console.names import name_key, search_key
from console.ui.category_box import CategoryBox
from console.ui.kit.dialogs import choose_target
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    check_box,
    column,
    combo_box,
    dot,
    holder,
    icon_button,
    label,
    make_action,
    menu_button,
    offer_menu,
    row,
    search_box,
    set_choices,
    splitter,
)
from console.ui.ladder.history import HistoryPlot
from console.ui.ladder.model_hint import ModelHint
from console.ui.ladder.rating_page import RatingPage
from console.ui.ladder.season_dialogs import RenameSeasonDialog, StartSeasonDialog
from console.ui.ladder.tiers_dialog import TiersDialog
from console.ui.session import Session
from console.ui.transfer.actions import import_action
from console.words import count

FORMATS = ("Web page (*.html)", "CSV (*.csv)", "Excel workbook (*.xlsx)", "JSON (*.json)")


class BoardsPage(RatingPage):
    def __init__(self, session: Session, enter: QAction) -> None:
        super().__init__(session)
        self._seasons: list[Season] = []
        self._lines: list[Standing] = []
        self._listed: list[Standing] = []
        self._laid_out: object = None
        self._awaits_results = True

        self.categories = CategoryBox(session)
        self.seasons = combo_box("Season")
        self.seasons.setMinimumWidth(90)
        self.boards = combo_box("Board", [(board.value, board.caption) for board in Board])
        self.search = search_box("Find a player")
        self.inactive = check_box("Show inactive")
        self.summary = ElidedLabel(role="hint")
        self.negatives = label(role="hint", wrap=True)
        self.table = TableView[Standing]("Board", [], lambda line: line.player, sortable=True, many=True)
        self.table.placeholder = "Nobody on this board has that name."
        self.table.setMinimumWidth(474)
        self.plot = HistoryPlot(session)
        self.hint = ModelHint(session)
        self.copy = make_action(self, "Copy for Discord", self._copy, "content-copy", "Ctrl+Shift+C")
        self.export = make_action(
            self,
            "Save the board…",
            self._ask_to_save,
            "file-export-outline",
            "Ctrl+Shift+S",
            "As a web page or a sheet",
        )
        self.merge = make_action(self, "Merge…", self._merge, "call-merge", "Ctrl+M")
        self.profile = make_action(self, "Open the profile", self._open_profile, "account-outline")
        self.start_season = make_action(self, "Start a season…", self._start_season, "flag-outline")
        self.rename_season = make_action(self, "Rename this season…", self._rename_season, "pencil-outline")
        self.remove_season = make_action(self, "Remove this season", self._remove_season, "delete-outline")
        self.tiers = make_action(self, "Tiers…", self._name_tiers, "medal-outline", help="Name the tiers")
        make_action(self, "Find a player", self.search.setFocus, keys="Ctrl+F")

        earn = make_action(self.table, "Let levels be earned", lambda: session.do(levels.let_be_earned))
        advice = "Everybody is at level 1, which keeps scaled points near zero."
        self.unlevelled = holder(row((label(advice, "hint", wrap=True), 1), ActionButton(earn)))
        notes = (self.negatives, self.unlevelled, self.summary)
        board = holder(column(row((self.search, 1), self.inactive), (self.table, 1), *notes))
        advice = "Enter a result, finish a game on the Floor, or import your history."
        self._empty = EmptyState("trophy-outline", "", advice, enter, import_action(self.table, session))
        self._body = OrEmpty(splitter("boards", (board, 5), (self.plot, 7)), self._empty)
        choices = (self.categories, self.boards, self.seasons)
        tools = (
            menu_button("Seasons", self._fill_seasons, "flag-outline"),
            icon_button(self.tiers, role=""),
            *map(ActionButton, (self.copy, self.export)),
        )
        self.setLayout(column(row(*choices, None, *tools), self.hint, (self._body, 1), spacing=12))
        self.setFocusProxy(self.table)

        self.categories.currentIndexChanged.connect(self._show_other_board)
        self.seasons.currentIndexChanged.connect(self.reload)
        self.boards.currentIndexChanged.connect(self._change_board)
        self.inactive.toggled.connect(self.reload)
        self.search.textChanged.connect(self.reload)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.picked.connect(self._plot)
        self.table.opened.connect(self._open_profile)
        for_rows = [self.profile, self.merge, self.copy, self.export]
        self.table.addActions(for_rows)
        offer_menu(self.table, lambda: for_rows)

    @property
    def category(self) -> CategoryInfo:
        return self.categories.chosen

    @property
    def season(self) -> Season:
        return next((each for each in self._seasons if each.id == self.seasons.currentData()), ALL_TIME)

    @property
    def board(self) -> Board:
        return Board(self.boards.currentData()) if self.category.rating.rated else Board.SKILL

    def commands(self) -> list[QAction | None]:
        season = [self.start_season, self.rename_season, self.remove_season]
        return [
            self.profile,
            self.merge,
            None,
            self.copy,
            self.export,
            self.plot.save,
            None,
            *season,
            self.tiers,
        ]

    def forget(self, news: News) -> None:
        self.plot.forget(news)

    def reload(self) -> None:
        self.categories.refresh()
        self._follow_first_results()
        self._offer_seasons()
        everyone = self.inactive.isChecked() or bool(name_key(self.search.text()))
        self._lines = boards.leaderboard(
            self.session.desk, self.category.id, self.board, everyone, self.season
        )
        self._body.show_content(bool(self._lines))
        within = "" if self.season == ALL_TIME else f" in {self.season.name}"
        self._empty.title.setText(
            f"No {self.category.title} results{within}{'' if self.season.is_over else ' yet'}"
        )
        self.boards.setEnabled(self.category.rating.rated)
        self.tiers.setEnabled(self.category.rating.rated)
        self.hint.follow(self.category)
        if self._laid_out != (layout := (self.board, self.category.rating.rated, self.category.tiers)):
            self._laid_out = layout
            self._lay_out()
        self._list()

    def _follow_first_results(self) -> None:
        """A new league's first import may be of another category than the one on show."""
        if self._awaits_results and (first := boards.first_played_category(self.session.desk)):
            self._awaits_results = False
            with QSignalBlocker(self.categories):
                self.categories.setCurrentIndex(self.categories.findData(first))

    def _offer_seasons(self) -> None:
        earlier, self._seasons = self._seasons, seasons.listed(self.session.desk, self.category.id)
        is_new = self._seasons and all(self._seasons[0].id != season.id for season in earlier)
        choices = [(season.id, season.name) for season in (*self._seasons, ALL_TIME)]
        set_choices(self.seasons, choices, self._seasons[0].id if is_new else None)
        self.seasons.setVisible(bool(self._seasons))
        for action in (self.rename_season, self.remove_season):
            action.setEnabled(self.season.id not in (ALL_TIME.id, PRESEASON))

    def _lay_out(self) -> None:
        chosen = self.table.selected()
        with QSignalBlocker(self.table):
            self.table.source.set_columns(_columns(self.board, self.category))
            self.table.horizontalHeader().setSortIndicator(
                -1, self.table.horizontalHeader().sortIndicatorOrder()
            )
            flags = self.table.selectionModel().SelectionFlag
            for line in chosen:
                index = self.table.source.index(self.table.source.place_of(line.player) or 0, 0)
                self.table.selectionModel().select(index, flags.Select | flags.Rows)

    def _list(self) -> None:
        """A search also finds the inactive, and a player by a former name."""
        if wanted := search_key(typed := self.search.text()):
            known = roster.find(self.session.desk, [typed]).get(name_key(typed))
            lines = [line for line in self._lines if wanted in search_key(line.name) or line.player == known]
        else:
            lines = self._lines
        with QSignalBlocker(self.table):
            if lines != self._listed:  # most changes of an evening leave a board as it is
                self._listed = lines
                self.table.set_rows(lines)
            if lines and not self.table.selected():
                self.table.select(self.table.rows[0].player)
        self.copy.setEnabled(bool(lines))
        self.export.setEnabled(bool(self._lines))
        self.summary.setText(self._summary())
        self.negatives.setText(boards.note_on_negatives(lines))
        self.negatives.setVisible(bool(self.negatives.text()))
        self.unlevelled.setVisible(self.board is Board.SCALED and levels.out_of_reach(self.session.desk, 2))
        self._plot()

    def _summary(self) -> str:
        hidden = sum(line.place is None for line in self._lines)
        parts = [count(len(self._lines) - hidden, "player")]
        if hidden:
            parts.append(f"{hidden:,} inactive")
        if any(line.provisional for line in self.table.rows):
            parts.append(f"? provisional: under {count(self.category.rating.provisional_games, 'game')}")
        if self.season.beginning:
            parts.append(f"ratings {self.season.beginning} at the start")
        if self.season.is_over:
            parts.append(f"final, {when(self.season.ends_at, self.session.now())}")
        if self.category.rating.rated:
            parts.append("Ctrl+click to compare")
        return "  ·  ".join(parts)

    def _plot(self) -> None:
        players = [line.player for line in self.table.selected()]
        for action in (self.profile, self.merge):
            action.setEnabled(bool(players))
        self.plot.show_players(self.category, players, self.season)

    def _show_other_board(self) -> None:
        with QSignalBlocker(self.table):
            self.table.clearSelection()
        self.reload()

    def _change_board(self) -> None:
        with QSignalBlocker(self.plot.measure):
            measure = "rating" if self.board is Board.SKILL else "points"
            self.plot.measure.setCurrentIndex(self.plot.measure.findData(measure))
        self.reload()

    def _open_profile(self, line: Standing | None = None) -> None:
        if line := line or self.table.current():
            self.session.go("players", line.player)

    def _copy(self) -> None:
        from console.files.export import discord  # its table of letter widths is slow to import

        rated, lines = self.category.rating.rated, self.table.rows
        columns = [c for c in self.table.source.columns if c.title not in ("Sigma", "Level")]
        title = [self.category.title]
        if rated:
            title.append(self.board.caption)
        if self._seasons:
            title.append(self.season.name)
        rows = [[str(c.text(line)) for c in columns] for line in lines]
        note = "\n".join(boards.footnotes(lines))
        text, shown = discord.message(" · ".join(title), [c.title for c in columns], rows, note)
        QGuiApplication.clipboard().setText(text)
        fitting = "" if shown == len(rows) else f" of {len(rows):,}, as many as fit in one message"
        self.session.told.emit(f"Copied {count(shown, 'player')}{fitting}")

    def _ask_to_save(self) -> None:
        from console.desk import database
        from console.desk.transfer import jobs as transfer_jobs
        from console.desk.transfer.exports import ExportSubject

        def save(path: Path) -> None:
            choices = (ExportSubject.BOARD, self.category.key, self.board, self.season)
            job = self.session.run(
                transfer_jobs.run_export, database.DeskAddress.of(self.session.desk), path, *choices
            )
            job.succeeded.connect(lambda summary: self.session.told.emit(summary))

        season = "" if self.season == ALL_TIME else f" {self.season.name}"
        name = f"{self.category.title}{season} board"
        choose_target(self, "Save the board", FORMATS, name, save)

    def _merge(self) -> None:
        from console.ui.identity.menu import merge_dialog  # slow to load, and the first visit would wait

        merge_dialog(self, self.session, [line.player for line in self.table.selected()])

    def _fill_seasons(self, menu: QMenu) -> None:
        menu.addActions([self.start_season, self.rename_season, self.remove_season])

    def _name_tiers(self) -> None:
        TiersDialog(self, self.session, self.category).open()

    def _start_season(self) -> None:
        StartSeasonDialog(self, self.session, self.category).open()

    def _rename_season(self) -> None:
        RenameSeasonDialog(self, self.session, self.season).open()

    def _remove_season(self) -> None:
        self.session.do(seasons.remove, self.season.id)


def _columns(board: Board, category: CategoryInfo) -> list[Column[Standing]]:
    def ink(line: Standing) -> str | None:
        return None if line.place else "muted"

    def quiet(line: Standing) -> str:
        return "muted"

    def score(line: Standing) -> str:
        return ("? " if line.provisional else "") + board.figure(line.score)

    def about(line: Standing) -> str:
        marks = {"provisional": line.provisional, "inactive": line.hidden}
        return ", ".join([line.name, *(mark for mark, applies in marks.items() if applies)])

    title = {Board.SKILL: "Rating", Board.RAW: "Raw", Board.SCALED: "Scaled"}[board]
    sigma = Column[Standing](
        "Sigma",
        lambda line: f"{line.state.sigma:.2f}",
        62,
        True,
        lambda line: line.state.sigma,
        quiet,
        help="How unsure the rating is",
    )
    figures = [
        Column[Standing](title, score, 76, True, lambda line: line.score, ink, tip=about),
        sigma if board is Board.SKILL else Column("Level", lambda line: line.level, 62, True, colour=quiet),
    ]
    tier = Column[Standing](
        "Tier",
        lambda line: line.tier.name if line.tier else "",
        102,
        order=lambda line: -line.skill if line.tier else math.inf,
        icon=lambda line: dot(line.tier.colour) if line.tier else None,
        tip=lambda line: f"{line.tier.name}: {category.tiers.rule(line.tier)}" if line.tier else "No tier",
    )
    tally = 52
    if category.tiers and board is Board.SKILL:  # the plot shows sigma too, and names need the room
        figures, tally = [tier, replace(figures[0], width=68)], 46
    return [
        Column("#", lambda line: line.place or "–", 52, True, lambda line: line.place or 10**9, quiet),
        Column("Player", lambda line: line.name, colour=ink, tip=about),
        *(figures if category.rating.rated else ()),
        Column("W", lambda line: line.state.wins, tally, True, colour=ink, help="Wins"),
        Column("L", lambda line: line.state.losses, tally, True, colour=ink, help="Losses"),
        Column("D", lambda line: line.state.draws, tally, True, colour=ink, help="Draws"),
    ]
