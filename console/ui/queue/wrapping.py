"""A table whose rows are as tall as their sentences need. Only those in view are measured."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtGui import QResizeEvent

from console.ui.kit.table import TableView

T = TypeVar("T")


class WrappingTable(TableView[T]):
    def height_of(self, row: T) -> int:
        raise NotImplementedError

    def set_rows(self, rows: Sequence[T]) -> None:
        super().set_rows(rows)
        self.fit_rows()

    def fit_rows(self) -> None:
        place = max(0, self.rowAt(0))
        while place < len(self.rows) and self.rowViewportPosition(place) < self.viewport().height():
            if (height := self.height_of(self.rows[place])) != self.rowHeight(place):
                self.setRowHeight(place, height)
            place += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.fit_rows()
