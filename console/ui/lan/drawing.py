"""Paints a tournament's drawing. resources/web/drawing.js does the same for the pages."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPen

from console.ui.kit import paint, theme
from console.ui.lan.fitted_text import paint_fitted
from console.views.drawing import Drawing


def paint_drawing(painter: QPainter, room: QRect, drawing: Drawing) -> None:
    """In the middle of `room`."""
    painter.save()
    painter.translate(room.center() - QPoint(drawing.width // 2, drawing.height // 2))
    painter.setPen(QPen(theme.colour("faint"), 2))
    for points in drawing.lines:
        painter.drawPolyline([QPoint(*point) for point in points])
    for area, fill, outline in drawing.plates:
        paint.box(painter, QRect(*area), fill, outline, 8, weight=2)
    for area, text, size, colour, strong, centred in drawing.words:
        paint_fitted(painter, QRect(*area), text, size, colour, strong, centred)
    painter.restore()
