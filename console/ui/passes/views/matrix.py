"""The priorities of a pass, players by bins, as a heat map."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from console.juggler.debug import Cell, Matrix
from console.juggler.debug.phrases import figure
from console.ui.kit import paint, theme
from console.ui.kit.table import ROOT, Index, Role
from console.ui.kit.text import tip
from console.ui.kit.widgets import column, named
from console.ui.passes.playhead import Playhead
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.views.caption import StepCaption

CELL_WIDTH, CELL_HEIGHT = 84, 28
REASON_FROM = 170  # in a map less high than this, the reason is left to the cells' tooltips
HOTTEST = 3.5  # only the overdue have more
ADVICE = "Ok is 1, like 2, best 3, plus 0.5 where they chose to sit. A tick is a seat. Select a cell for why."
Lit = tuple[frozenset[str], tuple[str, ...]]  # players and bins


class _Model(QAbstractTableModel):
    def __init__(self, subject: PassSubject, matrix: Matrix, parent: QWidget) -> None:
        super().__init__(parent)
        self.matrix = matrix
        self.seats: Mapping[str, str] = {}
        keys = {battle.name: battle.category for battle in subject.trace.lobby.battles}
        self.colours = [subject.colours[keys[name]] for name in self.matrix.bins]
        self.lit: Lit = (frozenset(), ())
        self.followed: str | None = None

    def cell(self, index: Index) -> Cell:
        return self.matrix.cell(self.matrix.players[index.row()], self.matrix.bins[index.column()])

    def explanation(self, index: Index) -> str:
        cell, player, bin = (
            self.cell(index),
            self.matrix.players[index.row()],
            self.matrix.bins[index.column()],
        )
        priority = "no priority" if cell.priority is None else f"priority {figure(cell.priority)}"
        seat = f" {player} is seated there." if self.seats.get(player) == bin else ""
        return f"{player} has {priority} for {bin}: {cell.reason}.{seat}"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.matrix.players)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.matrix.bins)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        names = self.matrix.bins if orientation == Qt.Orientation.Horizontal else self.matrix.players
        if not 0 <= section < len(names):
            return None
        return names[section] if role == Role.DisplayRole else tip(names[section])

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            place = self.matrix.players[index.row()], self.matrix.bins[index.column()]
            priority = self.matrix.priority(*place)
            return self.matrix.obstacle(*place) if priority is None else figure(priority)
        return tip(self.explanation(index)) if role == Role.ToolTipRole else None


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, rect = index.model(), option.rect.adjusted(1, 1, -1, -1)
        assert isinstance(model, _Model)
        player, bin = model.matrix.players[index.row()], model.matrix.bins[index.column()]
        if player == model.followed:
            painter.fillRect(option.rect, theme.colour("selection"))
        if (priority := model.matrix.priority(player, bin)) is None:
            paint.text(
                painter, rect, model.matrix.obstacle(player, bin), "muted", theme.font(11), paint.CENTRE
            )
        else:
            heat = 0.06 + 0.45 * (min(priority, HOTTEST + 0.5) / HOTTEST) ** 2
            paint.box(painter, rect, theme.tint(theme.series(model.colours[index.column()]), heat), radius=4)
            paint.text(
                painter, rect, figure(priority), "text", theme.font(strong=priority >= 3), paint.CENTRE
            )
            if model.seats.get(player) == bin:
                paint.glyph(painter, rect.right() - 20, rect.center().y() + 1, "check-bold", "text")
            if model.matrix.is_overdue(player):
                paint.glyph(painter, rect.left() + 6, rect.center().y() + 1, "clock-alert-outline", "text")
        if option.state & QStyle.StateFlag.State_Selected:
            paint.box(painter, rect, None, "text", radius=4, weight=2)
        elif player in model.lit[0] and bin in model.lit[1]:
            paint.box(painter, rect, None, "accent", radius=4, weight=2)


class _Table(QTableView):
    def event(self, event: QEvent) -> bool:
        """While it has the focus, the arrows move from cell to cell and not from step to step."""
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.accept()
            return True
        return super().event(event)


class HeatMap(QWidget):
    def __init__(self, playhead: Playhead) -> None:
        super().__init__()
        self._playhead = playhead
        self._model: _Model | None = None
        self._lit: Lit = (frozenset(), ())
        self.table = named(_Table(), "Priorities")
        self.table.setItemDelegate(_Delegate(self))
        self.table.setShowGrid(False)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setCornerButtonEnabled(False)
        players, bins = self.table.verticalHeader(), self.table.horizontalHeader()
        players.setDefaultSectionSize(CELL_HEIGHT)
        players.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        players.setFixedWidth(120)
        players.sectionClicked.connect(self._follow_player)
        bins.setMinimumSectionSize(CELL_WIDTH)
        bins.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for header in (players, bins):
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setHighlightSections(False)
        self.reason = StepCaption(theme.font(12), "muted", lines=2)
        self.setLayout(column((self.table, 1), self.reason, spacing=4))
        playhead.marked.connect(lambda: self.light(*self._lit))

    def light(self, players: frozenset[str], bins: tuple[str, ...]) -> None:
        """Rings the cells that the present step is about."""
        self._lit = (players, bins[:1])
        if self.isVisible():
            self._catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reason.setVisible(self.height() >= REASON_FROM)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        """The table is filled only when it is looked at."""
        subject, number = getattr(self._playhead, "subject", None), self._playhead.number
        if isinstance(subject, PassSubject):
            model = self._model_of(subject, subject.trace.matrix_at(number))
            model.seats = subject.trace.stage(number).where
            model.lit = players, bins = self._lit
            matrix, followed = model.matrix, self._playhead.followed
            if followed != model.followed and followed in matrix.players:
                self.table.scrollTo(model.index(matrix.players.index(followed), 0))
            elif players and bins and min(players) in matrix.players and bins[0] in matrix.bins:
                self.table.scrollTo(
                    model.index(matrix.players.index(min(players)), matrix.bins.index(bins[0]))
                )
            model.followed = followed
            self.table.viewport().update()

    def _model_of(self, subject: PassSubject, matrix: Matrix) -> _Model:
        if self._model and self._model.matrix is matrix:
            return self._model
        old = (self._model, self.table.selectionModel())
        self._model = _Model(subject, matrix, self)
        self.table.setModel(self._model)
        self.table.selectionModel().currentChanged.connect(self._explain)
        self.reason.setText(ADVICE)
        for each in filter(None, old):
            each.deleteLater()
        return self._model

    def _explain(self, index: QModelIndex) -> None:
        if self._model and index.isValid():
            self.reason.setText(self._model.explanation(index))

    def _follow_player(self, row: int) -> None:
        if self._model:
            self._playhead.follow(self._model.matrix.players[row])
