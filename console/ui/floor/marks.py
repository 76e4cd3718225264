"""The small signs beside a player's name, in the pool and on cards."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from console.desk.floor import Attendee
from console.ui.kit import paint, theme

LEGEND = (
    "Beside a name: a pin, a link with the party's number, and how often the juggler has moved them tonight."
)


def name_with_marks(
    painter: QPainter, rect: QRect, attendee: Attendee, colour: paint.Colour = "text"
) -> None:
    """Signs give way before the name does."""
    marks = [("pin", "")] if attendee.pinned else []
    if attendee.party is not None:
        marks.append(("link-variant", str(attendee.party)))
    if attendee.moves:
        marks.append(("swap-horizontal", str(attendee.moves)))
    small = theme.font(10)
    widths = [15 + (paint.width(number, small) if number else 0) for _, number in marks]
    room = max(min(rect.width(), 56), rect.width() - sum(widths))
    x = rect.left() + paint.text(
        painter, QRect(rect.left(), rect.top(), room, rect.height()), attendee.name, colour
    )
    for (name, number), width in zip(marks, widths, strict=True):
        if x + width > rect.right() + 1:
            break
        token = "faint" if name == "swap-horizontal" else "accent"
        paint.glyph(painter, x + 3, rect.center().y() + 1, name, token, 12)
        paint.text(painter, QRect(x + 15, rect.top(), width, rect.height()), number, token, small)
        x += width
