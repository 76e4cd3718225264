"""Carrying a player's chip from one field to a card, to a side or to the pool."""

from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from console.juggler.debug import Question
from console.ui.kit import paint, theme
from console.ui.passes.views.board import PITCH, ChipField, PoolField

HEIGHT, BESIDE_POINTER = 26, QPoint(12, 10)


class ChipDrag(QObject):
    """Nothing is moved by it: a drop only asks a question."""

    asked = Signal(object)  # a Question

    def __init__(self, owner: QWidget, *fields: ChipField) -> None:
        super().__init__(owner)
        self._fields, self._tag = fields, _Tag(owner)
        for field in fields:
            field.dragged.connect(self._move)
            field.dropped.connect(self._drop)

    def allow(self, allowed: bool) -> None:
        for field in self._fields:
            field.draggable = allowed

    def _move(self, player: str, at: QPoint) -> None:
        question = self._question(player, at)
        self._tag.follow(f"Why not {question}?" if question else player, at)
        for field in self._fields:
            view, point = field.viewport(), field.viewport().mapFromGlobal(at)
            if 0 <= point.x() < view.width() and not PITCH // 2 <= point.y() < view.height() - PITCH // 2:
                bar = field.verticalScrollBar()
                bar.setValue(bar.value() + (PITCH if point.y() > PITCH else -PITCH) // 2)

    def _drop(self, player: str, at: QPoint) -> None:
        self._tag.hide()
        if question := self._question(player, at):
            self.asked.emit(question)

    def _question(self, player: str, at: QPoint) -> Question | None:
        for field in self._fields:
            point = field.viewport().mapFromGlobal(at)
            if not field.viewport().rect().contains(point):
                continue
            chip, card = field.at(point)
            if chip and chip.player == player:
                return None
            if isinstance(field, PoolField) or (card and card.is_pool):
                return Question(player, None)
            if card:
                return Question(player, card.name, chip.player if chip and chip.side else None)
        return None


class _Tag(QWidget):
    """Goes with the pointer, and says what a drop would ask."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._owner, self._words = owner, ""
        self.hide()

    def follow(self, words: str, at: QPoint) -> None:
        self._words, room = words, self._owner.width()
        width = min(room, paint.width(words, theme.font(strong=True)) + 20)
        corner = self._owner.mapFromGlobal(at) + BESIDE_POINTER
        self.setGeometry(QRect(min(corner.x(), room - width), corner.y(), width, HEIGHT))
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), "surface", "accent", weight=2)
            paint.text(
                painter, self.rect().adjusted(10, 0, -10, 0), self._words, "text", theme.font(strong=True)
            )
