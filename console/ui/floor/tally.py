"""The Floor in one line: how many are here, playing and waiting, and the longest wait."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from console.desk.floor.state import Floor
from console.ui.kit import paint, theme
from console.words import stopwatch

SEPARATOR = "   ·   "


class Tally(QWidget):
    """Where there is no room for all of it, whole figures are left out, from the left."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: list[str] = []
        self.overdue = False

    def show_floor(self, floor: Floor, now: float) -> None:
        before = self.figures
        playing = sum(len(battle.playing) for battle in floor.battles.values())
        self.figures = [
            f"{len(floor.attendees):,} here",
            f"{playing:,} playing",
            f"{len(floor.waiting):,} waiting",
        ]
        self.overdue = False
        if floor.waiting:
            waited = max(0.0, now - floor.waiting[0].waiting_since)
            self.figures.append(f"longest wait {stopwatch(waited)}")
            self.overdue = bool(floor.rules.overdue(waited))
        if self.figures != before:
            self.setAccessibleName(", ".join(self.figures))
            self.setToolTip(self.accessibleName())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, room = theme.font(figures=True), QRect(self.rect())
        with QPainter(self) as painter:
            for place, figure in enumerate(reversed(self.figures)):
                words = figure + SEPARATOR if place else figure
                if paint.width(words, font) > room.width():
                    break
                colour = "warning" if self.overdue and not place else "muted"
                room.setRight(room.right() - paint.text(painter, room, words, colour, font, paint.RIGHT))
