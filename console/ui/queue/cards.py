"""The matches and tickets of one queue, each as a card that says why it waits."""

from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from console.desk.queues.notes import Hindrance
from console.desk.queues.report import Matched, QueueReport, Searching
from console.flexmatch.language.wording import describe_member
from console.ui.kit import paint, theme
from console.ui.kit.table import Column, Index, Role, RowsModel, TableView
from console.ui.kit.widgets import styled
from console.ui.queue.card_text import CardText, Entry, card_text
from console.ui.queue.wrapping import WrappingTable
from console.ui.session import Session
from console.words import stopwatch

CARD_HEIGHT, GAP, SIDE = 86, 6, 14
HEAD, LINE_GAP, FOOT = 32, 4, 10  # above the sentence, between it and the outlook, and below that
AGE_WIDTH, VERDICT_WIDTH, FIGURES_WIDTH = 72, 168, 190
FIGURES_FROM = 600  # a narrower card leaves them to the panel beside it


def key_of(entry: Entry) -> tuple[bool, int]:
    return isinstance(entry, Matched), entry.id


class _Model(RowsModel[Entry]):
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return super().data(index, Role.DisplayRole if role == Role.AccessibleTextRole else role)


class Cards(WrappingTable[Entry]):
    def __init__(self, session: Session, report: QueueReport) -> None:
        super().__init__("Matches and tickets", [Column("", self._words)], key_of, many=True, model=_Model)
        self.session, self.report = session, report
        self.setItemDelegate(_CardPainter(self))
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(CARD_HEIGHT)
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        styled(self, "bare")

    def show_report(self, report: QueueReport) -> None:
        self.report = report
        self.set_rows([*report.matched, *report.searching])

    def height_of(self, row: Entry) -> int:
        _, outlook = self.paragraphs(row, QRect(0, 0, self.viewport().width() - 1, 0))
        return max(CARD_HEIGHT, outlook.bottom() + 1 + FOOT + GAP)

    def paragraphs(self, entry: Entry, card: QRect) -> tuple[QRect, QRect]:
        """Where the sentence and the outlook stand, each at its full length."""
        text, left = card_text(self.report, entry, self.session.now()), card.left() + SIDE + AGE_WIDTH
        room = max(1, card.right() - SIDE - left)
        why = QRect(left, card.top() + HEAD, room, paint.height(text.why, theme.font(), room))
        room -= FIGURES_WIDTH if _figures(entry, card) else 0
        return why, QRect(left, why.bottom() + 1 + LINE_GAP, room, paint.height(text.outlook, _small(), room))

    def _words(self, entry: Entry) -> str:
        text = card_text(self.report, entry, self.session.now())
        return f"{entry.title}\n{text.why}\n{text.outlook}"


class _CardPainter(QStyledItemDelegate):
    def __init__(self, view: Cards) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, now = self._view, self._view.session.now()
        entry, card = view.rows[index.row()], option.rect.adjusted(0, 0, -1, -GAP)
        text = card_text(view.report, entry, now)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        edge = "accent" if focused else "accent_line" if selected else "border"
        painter.save()
        painter.fillRect(option.rect, theme.colour("window"))  # over the view's square highlight
        paint.box(painter, card, "accent_soft" if selected else "surface", edge, 10)

        def line(number: int, left: int, right: int) -> QRect:
            return QRect(left, card.top() + 9 + 21 * number, right - left, 20)

        start, end = card.left() + SIDE + AGE_WIDTH, card.right() - SIDE
        age, kind = stopwatch(now - entry.since), "matched" if isinstance(entry, Matched) else "queued"
        paint.text(painter, line(0, start - AGE_WIDTH, start), age, font=theme.font(15, True, figures=True))
        paint.text(painter, line(1, start - AGE_WIDTH, start), kind, "muted", theme.font(12))
        title = line(0, start, end - VERDICT_WIDTH - 12)
        taken = paint.text(painter, title, entry.title, font=theme.font(14, strong=True))
        facts = _facts(view.report, entry)
        paint.text(painter, title.adjusted(taken + 10, 1, 0, 0), facts, "muted", theme.font(12))
        _pill(painter, line(0, end - VERDICT_WIDTH, end), text)
        why, outlook = view.paragraphs(entry, card)
        paint.paragraph(painter, why, text.why, "text", theme.font())
        paint.paragraph(painter, outlook, text.outlook, "muted", _small())
        if hindrance := _figures(entry, card):
            _against(
                painter,
                QRect(end - VERDICT_WIDTH, outlook.top() - 2, VERDICT_WIDTH, 20),
                hindrance,
                text.tone,
            )
        painter.restore()


def _facts(report: QueueReport, entry: Entry) -> str:
    if isinstance(entry, Matched):
        return f"in {entry.region}" if entry.region else ""
    if len(entry.players) > 1:
        return f"party of {len(entry.players)}"
    return describe_member(report.members(entry.id)[0], report.rule_set.attributes) if entry.players else ""


def _pill(painter: QPainter, room: QRect, text: CardText) -> None:
    font = theme.font(12, strong=True)
    pill = room.adjusted(max(0, room.width() - paint.width(text.headline, font) - 36), 0, 0, 0)
    paint.box(painter, pill, theme.tint(theme.colour(text.tone), 0.15), radius=10)
    paint.glyph(painter, pill.left() + 8, pill.center().y() + 1, text.icon, text.tone)
    paint.text(painter, pill.adjusted(26, 0, -8, 0), text.headline, text.tone, font)


def _small() -> QFont:
    return theme.font(12, figures=True)


def _figures(entry: Entry, card: QRect) -> Hindrance | None:
    hindrance = (
        entry.note.hindrance if isinstance(entry, Searching) and card.width() >= FIGURES_FROM else None
    )
    return hindrance if hindrance and hindrance.measured else None


def _against(painter: QPainter, room: QRect, hindrance: Hindrance, tone: str) -> None:
    """The measured value beside its limit."""
    limit = f", must be {hindrance.relation} {hindrance.limit}".rstrip()
    taken = paint.text(painter, room.adjusted(20, 0, 0, 0), limit, "muted", theme.font(12), paint.RIGHT)
    paint.text(
        painter,
        room.adjusted(-20, 0, 1 - taken, 0),
        hindrance.measured,
        tone,
        theme.font(13, True),
        paint.RIGHT,
    )
