"""A QR code, as a picture and as a widget."""

import functools

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from console.ui.kit import paint, theme
from console.web.network import qr_rows


@functools.lru_cache(maxsize=2)
def qr_image(text: str) -> QImage:
    """Black on white in either theme, since not every camera reads it the other way round."""
    rows = qr_rows(text)
    image = QImage(len(rows), len(rows), QImage.Format.Format_RGB32)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            image.setPixelColor(x, y, Qt.GlobalColor.black if dark == "1" else Qt.GlobalColor.white)
    return image


class QrView(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.text = ""
        self.setFixedSize(side, side)
        self.setAccessibleName("QR code for joining")

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.text:
                painter.drawImage(self.rect(), qr_image(self.text))
                return
            paint.box(painter, self.rect(), "surface", "handle", 10, dashed=True)
            emblem = QRect(0, 0, 96, 96)
            emblem.moveCenter(self.rect().center())
            theme.icon("qrcode", "handle").paint(painter, emblem)
