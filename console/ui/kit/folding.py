"""Panes side by side, some of which take turns where there is no room for all."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from console.ui.kit.widgets import column, named

NARROWEST = 600


class Folding(QWidget):
    def __init__(self, panes: QWidget, turns: Mapping[str, QWidget], below: int) -> None:
        """`turns` names those of the `panes` that get a tab when the width is under `below`."""
        super().__init__()
        self._turns, self._below = list(turns.values()), below
        self.bar = named(QTabBar(), "Part to show")
        self.bar.setExpanding(False)
        for title in turns:
            self.bar.addTab(title)
        layout = column(self.bar, (panes, 1))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.bar.hide()
        self.bar.currentChanged.connect(self._arrange)

    def turn_to(self, pane: QWidget) -> None:
        self.bar.setCurrentIndex(self._turns.index(pane))

    def minimumSizeHint(self) -> QSize:
        return QSize(NARROWEST, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        folded = self.width() < self._below
        self.bar.setVisible(folded)
        for number, pane in enumerate(self._turns):
            shown = not folded or number == self.bar.currentIndex()
            if not shown and pane.isAncestorOf(self.window().focusWidget()):
                self.bar.setFocus()
            pane.setVisible(shown)
