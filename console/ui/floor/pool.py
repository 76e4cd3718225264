"""The pool: everyone who is not in a battle, longest wait first."""

import functools
import html
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from console.desk.floor.state import Attendee, Floor
from console.desk.juggling import snapshot
from console.desk.ladder import tonight
from console.desk.league.categories import CategoryInfo
from console.lobby import Preference, State, eligibility
from console.ui.floor import dragging, marks
from console.ui.floor.attendee_text import description, is_overdue, whereabouts
from console.ui.kit import paint, theme
from console.ui.kit.table import Column, Index, Role, RowsModel
from console.ui.kit.text import tip
from console.ui.kit.tiles import TiledTable
from console.ui.kit.widgets import styled
from console.ui.session import Session
from console.words import stopwatch

NAME_WIDTH, RATING_WIDTH, GAMES_WIDTH, WAIT_WIDTH = 76, 38, 50, 54
BARS_WIDTH = 46  # at least, for their heading
LEGEND_LENGTH = 8
_FIGURES = "Their rating in the game on offer that they like most, and their games tonight."


class _Model(RowsModel[Attendee]):
    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else super().flags(index)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return super().data(index, Role.DisplayRole if role == Role.AccessibleTextRole else role)


class PoolView(TiledTable[Attendee]):
    dropped = Signal(object)  # player ids

    def __init__(self, session: Session) -> None:
        column = Column[Attendee]("Player", lambda a: a.name, tip=self._describe)
        super().__init__("Pool", [column], lambda attendee: attendee.id, many=True, model=_Model)
        self.session = session
        self.floor = session.floor
        self.categories = _categories_shown(self.floor)
        self.destinations: Mapping[int, str] = {}
        self.games_played: Mapping[int, int] = {}  # tonight, by player
        self.setItemDelegate(_RowPainter(self))
        self.horizontalHeader().hide()
        self.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        styled(self, "bare")
        self.viewport().setAttribute(
            Qt.WidgetAttribute.WA_OpaquePaintEvent
        )  # so nothing behind it is painted

    def show_floor(self, floor: Floor, destinations: Mapping[int, str]) -> None:
        """`destinations` names the battle that the proposal has for a player."""
        self.floor, self.destinations = floor, destinations
        self.games_played = tonight.games_played(self.session.desk)
        self.categories = _categories_shown(floor)
        self.placeholder = (
            "Everybody is in a battle." if floor.attendees else "Nobody is here yet. Press Check in."
        )
        self.set_rows(floor.pool)

    def look(self, row: Attendee) -> object:
        queue = whereabouts(self.floor, row) if row.ticket else ""
        return row, self.categories, self.destinations.get(row.id), self.games_played.get(row.id), queue

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("surface"))
        super().paintEvent(event)

    def paint_clocks(self, painter: QPainter, rect: QRect, row: Attendee) -> None:
        if row.state is State.READY:
            now = self.session.now()
            wait = _wait_column(rect.width(), rect.height(), len(self.categories)).translated(0, rect.top())
            overdue = is_overdue(self.floor, row, now)
            clock, font = stopwatch(now - row.waiting_since), theme.font(12, overdue, figures=True)
            taken = paint.text(painter, wait, clock, "warning" if overdue else "text", font, paint.RIGHT)
            if overdue:
                paint.glyph(painter, wait.right() - taken - 13, rect.center().y() + 1, "alert", "warning", 13)

    def _describe(self, attendee: Attendee) -> str:
        wait = snapshot.waits(self.session.desk, self.floor).get(attendee.id)
        return description(self.floor, attendee, self.session.now(), wait)

    def startDrag(self, actions: Qt.DropAction) -> None:
        dragging.start(self, self.selected())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(bool(dragging.dragged(self, event)) and event.source() is not self)

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        self.dropped.emit(dragging.dragged(self, event))


class PoolHeader(QWidget):
    """Names the columns."""

    def __init__(self, view: PoolView) -> None:
        super().__init__()
        self._view = view
        self._shown: object = None
        self.setFixedHeight(24)

    def refresh(self) -> None:
        titles = ", ".join(category.title for category in self._view.categories)
        preferences = f"Preferences for {titles}: three blocks for best, two for like, one for ok."
        if (shown := (titles, len(self._view.rows), self._view.viewport().width())) != self._shown:
            self._shown = shown
            self.setToolTip(tip(f"{_FIGURES}\n{preferences}\n{marks.LEGEND}"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        floor, shown, font = self._view.floor, self._view.categories, theme.font(11, strong=True)
        name, rating, games, wait, bars = _columns(
            QRect(0, 0, self._view.viewport().width(), self.height()), len(shown)
        )
        with QPainter(self) as painter:
            paint.text(painter, name, f"POOL  {len(floor.pool)}", "muted", font)
            # This heading is wider than its figures, so it borrows room from the names' column.
            paint.text(painter, name.united(rating), "RATING", "muted", font, paint.RIGHT)
            paint.text(painter, games, "GAMES", "muted", font, paint.RIGHT)
            paint.text(painter, wait, "WAIT", "muted", font, paint.RIGHT)
            paint.text(painter, QRect(bars[0].topLeft(), self.rect().bottomRight()), "WANTS", "muted", font)


class PoolLegend(QLabel):
    """Says which game each bar under WANTS stands for."""

    def __init__(self, view: PoolView) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._view = view
        self.setContentsMargins(8, 6, 4, 0)
        styled(self, "hint")

    def refresh(self) -> None:
        shown = self._view.categories
        games = [
            f'<span style="color: {theme.series(game.colour).name()}">■</span>&nbsp;{html.escape(game.title)}'
            for game in shown[:LEGEND_LENGTH]
        ]
        more = f" and {len(shown) - LEGEND_LENGTH} more" if len(shown) > LEGEND_LENGTH else ""
        order = ", from the left" if len(shown) > 1 else ""
        self.setText(f"Wants{order}: {', '.join(games)}{more}. A full bar is best, an empty one never.")
        self.setVisible(bool(self._view.rows))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: PoolView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, rect = self._view, option.rect
        floor, attendee = view.floor, view.rows[index.row()]
        selected, focused = (
            option.state & QStyle.StateFlag.State_Selected,
            option.state & QStyle.StateFlag.State_HasFocus,
        )
        if selected or focused:
            paint.box(
                painter,
                rect.adjusted(0, 1, 0, -1),
                "selection" if selected else None,
                "accent" if focused else None,
            )
        name, rating, games, wait, bars = _columns(rect, len(view.categories))
        if attendee.state is not State.READY:
            marks.name_with_marks(painter, name.united(rating), attendee, "muted")
            paint.text(painter, wait.united(bars[-1]), attendee.state, "muted", theme.font(12), paint.RIGHT)
            return
        destination = view.destinations.get(attendee.id)
        note = f"→ {destination}" if destination else whereabouts(floor, attendee).removeprefix("in the ")
        if destination or attendee.ticket is not None:
            both = name.united(games)
            space = both.adjusted(
                min(both.width() // 2, paint.width(attendee.name, theme.font()) + 8), 0, 0, 0
            )
            taken = paint.text(painter, space, note, "accent", theme.font(12), paint.RIGHT)
            name = both.adjusted(0, 0, -taken - 6, 0)
        else:
            favourite = max(
                view.categories, key=lambda c: (eligibility.may_play(attendee, c), attendee.preference(c.key))
            )
            paint.text(
                painter,
                rating,
                str(attendee.ratings[favourite.key]),
                "muted",
                theme.font(12, figures=True),
                paint.RIGHT,
            )
            played = str(view.games_played.get(attendee.id, 0))
            paint.text(painter, games, played, "muted", theme.font(12, figures=True), paint.RIGHT)
        marks.name_with_marks(painter, name, attendee)
        for category, bar in zip(view.categories, bars, strict=True):
            preference_bar(painter, bar, attendee.preference(category.key), category.colour)


def preference_bar(painter: QPainter, rect: QRect, preference: Preference, colour: int) -> None:
    """Three blocks, filled from the bottom."""
    filled, empty = theme.series(colour), theme.colour("border")
    for block in range(3):
        top = rect.center().y() + 4 - 5 * block
        painter.fillRect(rect.left(), top, rect.width(), 4, filled if block < preference else empty)


def _categories_shown(floor: Floor) -> Sequence[CategoryInfo]:
    """Those that are on offer, once any is."""
    played = {battle.category.id for battle in floor.battles.values()}
    return [category for category in floor.categories if category.id in played] or floor.categories


@functools.lru_cache(maxsize=4)
def _wait_column(width: int, height: int, bars: int) -> QRect:
    return _columns(QRect(0, 0, width, height), bars)[3]


def _columns(row: QRect, number: int) -> tuple[QRect, QRect, QRect, QRect, list[QRect]]:
    """Name, rating, games, wait and that number of bars. The bars grow thin before the name is cut."""
    step = max(
        3, min(14, (row.width() - NAME_WIDTH - RATING_WIDTH - GAMES_WIDTH - WAIT_WIDTH - 25) // number)
    )
    left = row.right() - 3 - max(BARS_WIDTH, step * number)

    def span(x: int, width: int) -> QRect:
        return QRect(x, row.top(), width, row.height())

    wait = span(left - 12 - WAIT_WIDTH, WAIT_WIDTH)
    games = span(wait.left() - GAMES_WIDTH, GAMES_WIDTH)
    rating = span(games.left() - RATING_WIDTH, RATING_WIDTH)
    bars = [span(left + step * place, max(2, step - step // 3 - 1)) for place in range(number)]
    return span(row.left() + 8, rating.left() - row.left() - 10), rating, games, wait, bars
