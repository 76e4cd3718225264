"""The pool and the bins at one step, with players travelling between them."""

from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPoint, QRect, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from console.ui.kit import paint, theme
from console.ui.kit.widgets import column, holder, label, row
from console.ui.passes.subjects.subject import StepChip, StepScene, Subject
from console.ui.passes.views.board import CardField, ChipField, Emphasis, PoolField, Seat
from console.ui.passes.views.caption import StepCaption
from console.ui.passes.views.painting import draw_chip, forget_pictures

FLIGHT_MS = 380
MOST_FLIGHTS = 40
NARROW_POOL, WIDE_POOL, WIDE_FROM = 158, 290, 1000


class Flight(NamedTuple):
    chip: StepChip
    colour: int | None
    start: QRect
    end: QRect


class StageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.emphasis = Emphasis()
        self.pool = PoolField("Pool", self.emphasis)
        self.board = CardField("Bins", self.emphasis)
        self._title, self._figure = StepCaption(theme.font(11, strong=True), "muted"), label(role="caption")
        self._pool_title = ""
        self.footnote = StepCaption(theme.font(12), "muted")
        head = row((self._title, 1), self._figure, margins=(4, 0, 16, 0))
        self._pool_panel = holder(column(head, self.pool, spacing=6, margins=(8, 10, 1, 8)), "panel")
        self._pool_panel.setFixedWidth(NARROW_POOL)
        self.setLayout(row(self._pool_panel, (column(self.board, self.footnote, spacing=4), 1)))
        self.sky = _Sky(self)

    def open(self, subject: Subject) -> None:
        forget_pictures()
        self._pool_title = subject.pool_title.upper()
        self._figure.setText(subject.pool_figure.upper())
        self.pool.describe = self.board.describe = subject.about
        self.pool.show_chips(())
        self.board.show_cards(())

    def show_scene(self, scene: StepScene, flight_ms: int = FLIGHT_MS) -> None:
        before = self._seats()
        scrolled: dict[ChipField, int] = {f: f.verticalScrollBar().value() for f in (self.pool, self.board)}
        self.emphasis.players, self.emphasis.bins = scene.players, scene.bins
        self._title.setText(f"{self._pool_title}  {len(scene.pool):,}")
        self.footnote.setText(scene.footnote)
        self.footnote.setVisible(bool(scene.footnote))
        self.pool.show_chips(scene.pool)
        self.board.show_cards(scene.cards)
        after = self._seats()
        self._look_at(scene, after)
        moved = [name for name, old in before.items() if name in after and after[name].holder != old.holder]
        starts = {
            name: self._on_stage(before[name].field, before[name].rect, scrolled[before[name].field])
            for name in (moved if flight_ms and len(moved) <= MOST_FLIGHTS else ())
        }
        for grid in self.board.grids if flight_ms and scene.origin else ():
            if grid.card and grid.card.name == scene.origin:
                starts |= dict.fromkeys(
                    scene.players & after.keys(), self._on_stage(self.board, grid.seat(0))
                )
        self.sky.fly([self._flight(start, after[name]) for name, start in starts.items()], flight_ms)

    def look_at_player(self, player: str) -> None:
        if seat := self._seats().get(player):
            seat.field.bring_into_view(seat.rect)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pool_panel.setFixedWidth(WIDE_POOL if self.width() >= WIDE_FROM else NARROW_POOL)
        self.sky.setGeometry(self.rect())
        if self.emphasis.followed:  # the answer about them may just have taken some of the room
            self.look_at_player(self.emphasis.followed)

    def _seats(self) -> dict[str, Seat]:
        return self.pool.seats() | self.board.seats()

    def _look_at(self, scene: StepScene, seats: dict[str, Seat]) -> None:
        for grid in self.board.grids:
            if grid.card and grid.frame and (grid.card.name,) == scene.bins[:1]:
                self.board.bring_into_view(grid.frame)
        if scene.players and (seat := seats.get(min(scene.players))):
            seat.field.bring_into_view(seat.rect)

    def _flight(self, start: QRect, to: Seat) -> Flight:
        colour = to.grid.card.colour if to.grid.card else None
        return Flight(to.grid.chips[to.number], colour, start, self._on_stage(to.field, to.rect))

    def _on_stage(self, field: ChipField, seat: QRect, scrolled: int | None = None) -> QRect:
        """A seat that is scrolled out of view is taken to be at the nearer edge."""
        top = seat.top() - (field.verticalScrollBar().value() if scrolled is None else scrolled)
        corner = QPoint(seat.left(), max(0, min(top, field.viewport().height() - seat.height())))
        return QRect(field.viewport().mapTo(self, corner), seat.size())


class _Sky(QWidget):
    """Lies over the stage, and draws those who are on their way."""

    def __init__(self, stage: StageView) -> None:
        super().__init__(stage)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.flights: list[Flight] = []
        self._emphasis = stage.emphasis
        self.motion = QVariantAnimation(self)
        self.motion.setStartValue(0.0)
        self.motion.setEndValue(1.0)
        self.motion.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.motion.valueChanged.connect(lambda: self._repaint_routes())
        self.motion.finished.connect(lambda: self.fly([], 0))

    def fly(self, flights: list[Flight], milliseconds: int) -> None:
        self._repaint_routes()
        self.motion.stop()
        self.flights = flights
        self._emphasis.flying = frozenset(flight.chip.player for flight in flights)
        if flights:
            self.motion.setDuration(milliseconds)
            self.motion.start()
        self._repaint_routes()

    def _repaint_routes(self) -> None:
        for flight in self.flights:
            self.update(QRect(flight.start.topLeft(), flight.end.size()).united(flight.end))

    def paintEvent(self, event: QPaintEvent) -> None:
        done = self.motion.currentValue()
        with QPainter(self) as painter:
            for chip, colour, start, end in self.flights:
                rect = QRect(start.topLeft() + (end.topLeft() - start.topLeft()) * done, end.size())
                paint.box(painter, rect, "surface")
                draw_chip(painter, rect, chip, colour)
                paint.box(painter, rect, None, "accent", weight=2)
