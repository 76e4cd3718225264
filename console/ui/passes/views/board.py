"""Scrolling fields of chips: the pool, and the cards. Only what is in view is drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from console.ui.kit import paint, theme
from console.ui.kit.text import tip
from console.ui.passes.subjects.subject import Look, StepCard, StepChip
from console.ui.passes.views import painting
from console.ui.passes.views.painting import CHIP_HEIGHT, HEAD, PAD

CHIP_GAP, CARD_GAP = 4, 8
CHIP_WIDTH = 108
ROOMIER_CHIPS = (176, 140)  # tried first, where all the cards then fit without scrolling
WIDEST_CARD = 488
PITCH = CHIP_HEIGHT + CHIP_GAP
MOST_EMPTY_SEATS = 40


@dataclass
class Emphasis:
    """What stands out. One is shared by the fields of a stage."""

    players: frozenset[str] = frozenset()
    bins: tuple[str, ...] = ()
    followed: str | None = None
    stop_players: frozenset[str] = frozenset()
    stop_bins: frozenset[str] = frozenset()
    flying: frozenset[str] = frozenset()


class ChipGrid(NamedTuple):
    """Where a run of chips lies, in the coordinates of the whole field."""

    area: QRect
    chips: Sequence[StepChip]
    card: StepCard | None = None
    frame: QRect | None = None  # the card's
    chip_width: int = CHIP_WIDTH  # at the least

    def seat(self, number: int) -> QRect:
        columns = _columns(self.area.width(), self.chip_width)
        pitch = (self.area.width() + CHIP_GAP) // columns
        line, column = divmod(number, columns)
        left, top = self.area.left() + column * pitch, self.area.top() + line * PITCH
        return QRect(left, top, pitch - CHIP_GAP, CHIP_HEIGHT)

    def seats_in(self, view: QRect) -> range:
        columns = _columns(self.area.width(), self.chip_width)
        first = max(0, (view.top() - self.area.top()) // PITCH) * columns
        seats = max(len(self.chips), _empty_seats(self.card) if self.card else 0)
        return range(first, min(seats, ((view.bottom() - self.area.top()) // PITCH + 1) * columns))


class Seat(NamedTuple):
    field: "ChipField"
    grid: ChipGrid
    number: int

    @property
    def rect(self) -> QRect:
        return self.grid.seat(self.number)

    @property
    def holder(self) -> str | None:
        return self.grid.card.name if self.grid.card else None


def _columns(width: int, chip_width: int) -> int:
    return max(1, (width + CHIP_GAP) // (chip_width + CHIP_GAP))


def _height(chips: int, width: int, chip_width: int = CHIP_WIDTH) -> int:
    return ceil(chips / _columns(width, chip_width)) * PITCH


def _empty_seats(card: StepCard) -> int:
    return 0 if card.struck or card.dormant else min(card.minimum, MOST_EMPTY_SEATS)


class ChipField(QAbstractScrollArea):
    chosen = Signal(str)  # a player was clicked
    menu_wanted = Signal(str, str, QPoint)  # a player and a card, either of which may be ""
    dragged = Signal(str, QPoint)  # a player, and where the pointer is on the screen
    dropped = Signal(str, QPoint)
    ground = "window"  # the colour token of what it lies on

    def __init__(self, name: str, emphasis: Emphasis) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Painting its own ground spares Qt the many layers of panels beneath it, at every step.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(PITCH)
        self.describe: Callable[[str], str] = str
        self.draggable = False
        self._pressed: tuple[str, QPoint] | None = None
        self._dragging = False
        self.grids: list[ChipGrid] = []
        self._seats: dict[str, Seat] = {}
        self._emphasis = emphasis

    def seats(self) -> dict[str, Seat]:
        self._seats = self._seats or {
            chip.player: Seat(self, grid, number)
            for grid in self.grids
            for number, chip in enumerate(grid.chips)
            if chip.look is not Look.GHOST
        }
        return self._seats

    def at(self, point: QPoint) -> tuple[StepChip | None, StepCard | None]:
        """What lies under a point of the viewport."""
        point = point + QPoint(0, self.verticalScrollBar().value())
        for grid in self.grids:
            if (grid.frame or grid.area).contains(point):
                seats = [n for n in grid.seats_in(QRect(point, point)) if n < len(grid.chips)]
                return next((grid.chips[n] for n in seats if grid.seat(n).contains(point)), None), grid.card
        return None, None

    def bring_into_view(self, rect: QRect) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(rect.top(), max(bar.value(), rect.bottom() + 1 - self.viewport().height())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        scrolled = self.verticalScrollBar().value()
        view = event.rect().translated(0, scrolled)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour(self.ground))
            painter.translate(0, -scrolled)
            for grid in self.grids:
                if (grid.frame or grid.area).intersects(view):
                    self._draw(painter, grid, view)
            if self.hasFocus():
                paint.box(painter, self.viewport().rect().translated(0, scrolled), None, "accent_line")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        player, _ = self._at(event.position().toPoint())
        if player and event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragging = (player, event.globalPosition().toPoint()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and self.draggable:
            (player, start), at = self._pressed, event.globalPosition().toPoint()
            self._dragging |= (at - start).manhattanLength() >= QApplication.startDragDistance()
            if self._dragging:
                self.dragged.emit(player, at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.button() == Qt.MouseButton.LeftButton:
            (player, _), self._pressed = self._pressed, None
            if self._dragging:
                self.dropped.emit(player, event.globalPosition().toPoint())
            else:
                self.chosen.emit(player)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        player, card = self._at(event.pos())
        if player or card:
            self.menu_wanted.emit(player, card.name if card else "", event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            player, card = self._at(event.pos())
            text = f"{card.name}: {card.badge}\n{card.facts}" if card else ""
            QToolTip.showText(
                event.globalPos(), tip(f"{player}\n{self.describe(player)}" if player else text)
            )
            return True
        return super().viewportEvent(event)

    def _lay_out(self, width: int) -> Iterable[ChipGrid]:
        raise NotImplementedError

    def _arrange(self) -> None:
        # Room is always left for the scroll bar, so that its coming and going moves nothing.
        self.grids = list(self._lay_out(self.width() - self.verticalScrollBar().sizeHint().width()))
        self._seats = {}
        bottom = max(((grid.frame or grid.area).bottom() + 1 for grid in self.grids), default=0)
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.verticalScrollBar().setRange(0, max(0, bottom - self.viewport().height()))
        self.viewport().update()

    def _at(self, point: QPoint) -> tuple[str, StepCard | None]:
        chip, card = self.at(point)
        return chip.player if chip else "", card

    def _draw(self, painter: QPainter, grid: ChipGrid, view: QRect) -> None:
        emphasis, card = self._emphasis, grid.card
        if card and grid.frame:
            painting.draw_card(painter, grid.frame, card, card.name in emphasis.bins)
            if card.name in emphasis.stop_bins:
                painting.draw_breakpoint(painter, grid.frame.topLeft() + QPoint(5, 5))
        for number in grid.seats_in(view):
            seat, chip = grid.seat(number), grid.chips[number] if number < len(grid.chips) else None
            if chip is None or (chip.player in emphasis.flying and chip.look is not Look.GHOST):
                painting.draw_empty_seat(painter, seat)
                continue
            painting.draw_chip(painter, seat, chip, card.colour if card else None)
            if chip.look is Look.GHOST:
                continue
            if chip.player == emphasis.followed:
                paint.box(painter, seat, None, "text", weight=2)
            elif chip.player in emphasis.players and chip.look is Look.PLAIN:
                paint.box(painter, seat, None, "accent", weight=2)
            if chip.player in emphasis.stop_players:
                painting.draw_breakpoint(painter, seat.topLeft() + QPoint(4, 4))


class PoolField(ChipField):
    ground = "surface"
    chips: Sequence[StepChip] = ()

    def show_chips(self, chips: Sequence[StepChip]) -> None:
        if chips != self.chips:
            self.chips = chips
            self._arrange()
        self.viewport().update()

    def _lay_out(self, width: int) -> Iterable[ChipGrid]:
        yield ChipGrid(QRect(0, 0, width, _height(len(self.chips), width)), self.chips)


class CardField(ChipField):
    cards: Sequence[StepCard] = ()
    _sizes: object = None  # all that the present places depend on

    def show_cards(self, cards: Sequence[StepCard]) -> None:
        self.cards = cards
        self._arrange()

    def _lay_out(self, width: int) -> Iterable[ChipGrid]:
        """The cards of one pass keep their sizes, so a step only fills the same places anew."""
        sizes = (
            width,
            self.viewport().height(),
            [(_seats(card), card.quality is None) for card in self.cards],
        )
        if sizes != self._sizes:
            self._sizes = sizes
            return self._lay_out_anew(width)
        return [
            grid if grid.card is card else grid._replace(chips=card.chips, card=card)
            for grid, card in zip(self.grids, self.cards, strict=True)
        ]

    def _lay_out_anew(self, width: int) -> Iterable[ChipGrid]:
        abreast = min(2, self._abreast(width, CHIP_WIDTH))
        for chip_width in ROOMIER_CHIPS:
            if width >= _card_width(chip_width) and self._abreast(width, chip_width) >= abreast:
                roomy = list(takewhile(self._is_in_reach, self._place(width, chip_width)))
                if len(roomy) == len(self.cards):
                    return roomy
        return self._place(width, CHIP_WIDTH)

    def _is_in_reach(self, grid: ChipGrid) -> bool:
        return (grid.frame or grid.area).bottom() < self.viewport().height()

    def _abreast(self, width: int, chip_width: int) -> int:
        return max(1, min(len(self.cards), (width + CARD_GAP) // (_card_width(chip_width) + CARD_GAP)))

    def _place(self, width: int, chip_width: int) -> Iterator[ChipGrid]:
        """Each card goes under the column that is shortest so far."""
        columns = self._abreast(width, chip_width)
        pitch, tops = min((width + CARD_GAP) // columns, WIDEST_CARD), [0] * columns
        inner = pitch - CARD_GAP - 2 * PAD
        for card in self.cards:
            top = min(tops)
            height, column = _height(_seats(card), inner, chip_width), tops.index(top)
            foot = painting.QUALITY_LINE * painting.quality_lines(card, pitch - CARD_GAP)
            frame = QRect(column * pitch, top, pitch - CARD_GAP, HEAD + height + foot + PAD - CHIP_GAP)
            area = QRect(frame.left() + PAD, top + HEAD, inner, height)
            yield ChipGrid(area, card.chips, card, frame, chip_width)
            tops[column] += frame.height() + CARD_GAP


def _seats(card: StepCard) -> int:
    return max(card.room, len(card.chips), min(card.minimum, MOST_EMPTY_SEATS))


def _card_width(chip_width: int) -> int:
    """The narrowest that holds two chips abreast."""
    return 2 * (chip_width + PAD) + CHIP_GAP + 6
