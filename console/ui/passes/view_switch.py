"""The buttons that choose a view. Where their words do not fit, only the chosen one keeps its own."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from console.ui.kit.widgets import icon_button, row

_WORDS, _ICON = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly
_GAP, _NARROWEST = 2, 310


class ViewSwitch(QWidget):
    def __init__(self, actions: Iterable[QAction]) -> None:
        super().__init__()
        self._buttons = [icon_button(action) for action in actions]
        for button in self._buttons:
            button.toggled.connect(self._fit)
        self.setLayout(row(*self._buttons, None, spacing=_GAP))

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        for button in self._buttons:
            button.setToolButtonStyle(_WORDS)
        if sum(button.sizeHint().width() + _GAP for button in self._buttons) > self.width():
            for button in self._buttons:
                button.setToolButtonStyle(_WORDS if button.isChecked() else _ICON)
