"""The strokes that delegates share."""

import functools

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap

from console.ui.kit import theme

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter
Colour = QColor | str  # or the name of a token


def box(
    painter: QPainter,
    rect: QRect | QRectF,
    fill: Colour | None,
    line: Colour | None = None,
    radius: float = 6,
    dashed: bool = False,
    weight: float = 1,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(_resolve(fill))
    shape = QRectF(rect)
    if line is None:
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        painter.setPen(
            QPen(_resolve(line), weight, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        )
        shape.adjust(weight / 2, weight / 2, -weight / 2, -weight / 2)
    painter.drawRoundedRect(shape, radius, radius)


def text(
    painter: QPainter,
    rect: QRect,
    words: str,
    colour: Colour = "text",
    font: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """One line, cut short with an ellipsis if it must be. Returns its width."""
    font = font or theme.font()
    needed = width(words, font)
    if needed > rect.width():
        words = QFontMetrics(font).elidedText(words, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(_resolve(colour))
    painter.drawText(rect, _flags(align), words)
    return min(needed, rect.width())


@functools.lru_cache(maxsize=20_000)
def width(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words) + 1


def glyph(painter: QPainter, x: int, middle: int, name: str, token: str = "muted", size: int = 14) -> None:
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(x, middle - size // 2, _glyph(name, token, size, ratio, theme.is_dark()))


@functools.cache
def _glyph(name: str, token: str, size: int, ratio: float, dark: bool) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        theme.icon(name, token).paint(painter, pixmap.rect())
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


@functools.cache
def _flags(align: Qt.AlignmentFlag) -> int:
    return int(align | Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextSingleLine)


def _resolve(colour: Colour) -> QColor:
    return theme.colour(colour) if isinstance(colour, str) else colour
