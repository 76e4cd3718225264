"""Keeps what was painted as pictures. Most changes touch one row or card, and painting all takes a frame."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from console.ui.kit import theme
from console.ui.kit.table import TableView

T = TypeVar("T")
KEPT_AREA = 1.5  # times the view's own: what shows, and what has just moved out of sight


class Tiles:
    def __init__(self, background: str) -> None:
        """A tile is opaque, in the colour of that token, so that its text is smoothed as all other text."""
        self._background = background
        self._kept: dict[Hashable, tuple[object, QPixmap]] = {}  # the least recently drawn first
        self._pixels = 0

    def draw(
        self, painter: QPainter, key: Hashable, rect: QRect, look: object, paint: Callable[[QPainter], None]
    ) -> None:
        """Calls `paint` only if `look`, which must hold everything that it depends on, has changed."""
        view = painter.device()
        ratio = view.devicePixelRatioF()
        look = (look, rect.width(), rect.height(), ratio, theme.is_dark())
        earlier, picture = self._take(key)
        if picture is None or earlier != look:
            picture = QPixmap(rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.colour(self._background))
            with QPainter(picture) as own:
                own.translate(-rect.topLeft())
                paint(own)
        painter.drawPixmap(rect.topLeft(), picture)
        while self._kept and self._pixels > KEPT_AREA * view.width() * view.height() * ratio * ratio:
            self._take(next(iter(self._kept)))
        self._kept[key] = look, picture
        self._pixels += picture.width() * picture.height()

    def _take(self, key: Hashable) -> tuple[object, QPixmap | None]:
        look, picture = self._kept.pop(key, (None, None))
        self._pixels -= picture.width() * picture.height() if picture else 0
        return look, picture


class TiledTable(TableView[T]):
    """For a table that is painted again after every action. Subclasses say what a row's `look` is."""

    _tiles: Tiles | None = None

    @cached_property
    def _painted(self) -> dict[int, object]:
        """By place, the key and the look of the row that was last painted there."""
        return {}

    def look(self, row: T) -> object:
        """Everything that the painting of that row depends on, apart from its selection."""
        raise NotImplementedError

    def paint_clocks(self, painter: QPainter, rect: QRect, row: T) -> None:
        """What changes by the second, over the row's tile."""

    def doItemsLayout(self) -> None:
        """Qt would paint every row again."""
        bar = self.verticalScrollBar()
        if not (self.rows and self._painted) or 0 < bar.value() == bar.maximum():
            super().doItemsLayout()
            return
        self.updateGeometries()
        first, height = max(0, self.rowAt(0)), self.verticalHeader().defaultSectionSize()
        top, viewport = self.rowViewportPosition(first), self.viewport()
        for place, y in enumerate(range(top, viewport.height(), height), first):
            if self._painted.get(place) != self._due(place):
                viewport.update(0, y, viewport.width(), height)

    def _due(self, place: int) -> object:
        return (
            (self.source.key(self.rows[place]), self.look(self.rows[place]))
            if place < len(self.rows)
            else None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            self._painted.clear()
            super().paintEvent(event)
            return
        self._tiles = self._tiles or Tiles("surface")
        first, last = max(0, self.rowAt(event.rect().top())), self.rowAt(event.rect().bottom())
        columns = [
            (self.columnViewportPosition(number), self.columnWidth(number))
            for number in range(len(self.source.columns))
        ]
        spans = [
            (s.top(), s.bottom(), s.left(), s.right()) for s in self.selectionModel().selection().toList()
        ]
        current = self.currentIndex()
        focused_row, width = current.row() if self.hasFocus() else -1, self.viewport().width()
        is_active = self.isActiveWindow()
        with QPainter(self.viewport()) as painter:
            for place in range(first, len(self.rows) if last < 0 else last + 1):
                row, rect = (
                    self.rows[place],
                    QRect(0, self.rowViewportPosition(place), width, self.rowHeight(place)),
                )
                selected = {
                    n
                    for top, bottom, left, right in spans
                    if top <= place <= bottom
                    for n in range(left, right + 1)
                }
                focused = current.column() if place == focused_row else -1
                self._painted[place] = self._due(place)
                look = self._painted[place], columns, selected, focused, is_active
                paint = partial(self._paint_row, place, selected, focused)
                self._tiles.draw(painter, self.source.key(row), rect, look, paint)
                self.paint_clocks(painter, rect, row)

    def _paint_row(self, place: int, selected: set[int], focused: int, painter: QPainter) -> None:
        option, states = QStyleOptionViewItem(), QStyle.StateFlag
        self.initViewItemOption(option)
        usual = option.state
        for number in range(len(self.source.columns)):
            index = self.source.createIndex(place, number)
            option.rect, option.state = self.visualRect(index), usual
            option.state |= states.State_Selected if number in selected else states.State_None
            option.state |= states.State_HasFocus if number == focused else states.State_None
            if option.rect.right() >= 0 and option.rect.left() < self.viewport().width():
                self.itemDelegate().paint(painter, option, index)
