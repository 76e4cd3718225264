"""The strokes that delegates share."""

import functools

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap, QStaticText, QTransform

from console.ui.kit import theme

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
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
    font, room = font or theme.font(), rect.width()
    line, shown, tall = _line(words, font)
    needed = round(shown) + 1
    if needed > room:
        line, shown, tall = _line(cut(words, font, room), font)
    spare = 0 if align is LEFT else (room - shown) / (1 if align is RIGHT else 2)
    painter.setFont(font)
    painter.setPen(_resolve(colour))
    painter.drawStaticText(QPointF(rect.left() + spare, rect.top() + (rect.height() - tall) / 2), line)
    return min(needed, room)


@functools.lru_cache(maxsize=2000)
def width(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words) + 1


@functools.lru_cache(maxsize=500)
def cut(words: str, font: QFont, room: int, keep: str = "") -> str:
    """Shortened to that width with an ellipsis. If they end in `keep`, such as " won", that stays."""
    start, metrics = words.removesuffix(keep), QFontMetrics(font)
    end = words[len(start) :]
    return metrics.elidedText(start, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(end)) + end


@functools.lru_cache(maxsize=1000)
def _line(words: str, font: QFont) -> tuple[QStaticText, float, float]:
    """The shaped line, its width and its height. Cached: shaping takes four times as long as drawing."""
    line = QStaticText(" ".join(words.splitlines()))
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(QTransform(), font)
    size = line.size()
    return line, size.width(), size.height()


def paragraph(painter: QPainter, rect: QRect, words: str, colour: Colour, font: QFont) -> None:
    """Wrapped, from the top of `rect`."""
    painter.setFont(font)
    painter.setPen(_resolve(colour))
    painter.drawText(rect, _WRAPPED, words)


@functools.lru_cache(maxsize=2000)
def height(words: str, font: QFont, room: int) -> int:
    """The height of the words when wrapped to the width `room`."""
    return QFontMetrics(font).boundingRect(0, 0, room, 0, _WRAPPED, words).height() if words else 0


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


def _resolve(colour: Colour) -> QColor:
    return theme.colour(colour) if isinstance(colour, str) else colour
