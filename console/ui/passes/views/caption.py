"""Text that changes at every step."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from console.ui.kit import paint
from console.ui.kit.text import tip


class StepCaption(QWidget):
    """Unlike a label, it never asks for a new layout: the stage keeps still, and a step stays quick."""

    def __init__(self, font: QFont, token: str = "text", lines: int = 1, larger: QFont | None = None) -> None:
        """`larger` is used for any text that fits in it on one line."""
        super().__init__()
        self._font, self._larger, self._token, self._lines = font, larger or font, token, lines
        self.setFixedHeight(lines * QFontMetrics(font).lineSpacing() + 2)

    def text(self) -> str:
        return self.accessibleName()

    def setText(self, text: str) -> None:
        if text != self.text():
            self.setAccessibleName(text)
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self.text()))
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        with QPainter(self) as painter:
            if self._lines == 1 or paint.width(text, self._larger) <= self.width():
                paint.text(painter, self.rect(), text, self._token, self._larger)
                return
            room = self._lines * (self.width() - 40)  # wrapping wastes the end of each line
            text = paint.cut(text, self._font, room)
            spare = max(0, self.height() - paint.height(text, self._font, self.width()))
            paint.paragraph(painter, self.rect().adjusted(0, spare // 2, 0, 0), text, self._token, self._font)
