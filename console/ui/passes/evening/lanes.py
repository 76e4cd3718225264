"""Draws an event's timeline. Only the rows and the hours in view are drawn."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from console.desk.events.stints import WAITS, Doing
from console.desk.juggling.passes import PassSummary
from console.desk.lab.timeline import EventTimeline, Lane
from console.files.values.dates import local_time
from console.ui.kit import paint, theme
from console.ui.kit.text import tip
from console.words import count, duration

ROW, HEAD, MARKS = 22, 46, 18  # the heights of a row, of the heading, and of the passes' part of it
NAMES, FIGURE, MARGIN = 230, 70, 14  # the widths left of the bars, of the figure there, and right of them
SHORTEST_VIEW = 600  # seconds
TICKS = (60, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400, 604_800)  # seconds
TICK_ROOM, REACH = 84, 4
_KEYS: Mapping[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_PageUp: (-15, 0),
    Qt.Key.Key_PageDown: (15, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


@cache
def look(doing: Doing, colour: int | None, overdue: bool, dark: bool) -> tuple[int, QBrush]:
    """The room left above and below a stint, and its fill. Each kind has its own shape as well as colour."""
    if doing is Doing.PLAYING:
        return 4, QBrush(theme.colour("muted") if colour is None else theme.series(colour))
    if doing is Doing.AWAY:
        return 5, QBrush(theme.colour("faint"), Qt.BrushStyle.BDiagPattern)
    inset, ink = (8, theme.colour("bad")) if overdue else (10, theme.colour("faint"))
    return (
        (inset - 1, QBrush(ink, Qt.BrushStyle.Dense4Pattern))
        if doing is Doing.QUEUED
        else (inset, QBrush(ink))
    )


class Lanes(QAbstractScrollArea):
    moved = Signal()  # to another stint
    opened = Signal()  # the chosen stint was clicked, or Enter was pressed
    pass_wanted = Signal(int)

    def __init__(self, describe: Callable[[Lane, int], str]) -> None:
        super().__init__()
        self.setAccessibleName("Timeline of the event")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(ROW)
        self.horizontalScrollBar().setSingleStep(40)
        self.timeline = EventTimeline(0, 0, (), (), ())
        self.lanes: Sequence[Lane] = ()
        self.colours: Mapping[str, int] = {}  # by category
        self.is_overdue: Callable[[float], int] = lambda _seconds: 0
        self.chosen: tuple[int, int] | None = None  # a lane, and one of its stints
        self._describe, self._zoom = describe, 1.0

    def show_lanes(self, timeline: EventTimeline, lanes: Sequence[Lane]) -> None:
        was = self.chosen and (self.lanes[self.chosen[0]], self.chosen[1])
        self.timeline, self.lanes, self.chosen = timeline, lanes, None
        for place, lane in enumerate(lanes if was else ()):
            if was and (lane.name, lane.player) == (was[0].name, was[0].player):
                self.chosen = place, min(was[1], len(lane.stints) - 1)
        self.zoom(1)
        self.moved.emit()

    def zoom(self, factor: float, around: int | None = None) -> None:
        """What is at the x of `around` stays there. The default is the chosen stint, or the middle."""
        if around is None:
            middle = self.rect_of(*self.chosen).center().x() if self.chosen else NAMES + self._room // 2
            around = max(NAMES, min(middle, NAMES + self._room))
        moment = self._moment(around)
        self._zoom = max(1.0, min(self._zoom * factor, self._length / SHORTEST_VIEW))
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setRange(0, round(self._room * (self._zoom - 1)))
        across.setPageStep(self._room)
        across.setValue(across.value() + self._x(moment) - around)
        down.setRange(0, max(0, HEAD + ROW * len(self.lanes) - self.viewport().height()))
        down.setPageStep(self.viewport().height() - HEAD)
        self.viewport().update()

    def choose(self, lane: int, number: int) -> None:
        self.chosen = lane, number
        down, across, rect = self.verticalScrollBar(), self.horizontalScrollBar(), self.rect_of(lane, number)
        down.setValue(min(lane * ROW, max(down.value(), HEAD + (lane + 1) * ROW - self.viewport().height())))
        if rect.right() < NAMES or rect.left() > NAMES + self._room:
            across.setValue(across.value() + rect.left() - NAMES - self._room // 3)
        self.viewport().update()
        self.moved.emit()

    def rect_of(self, lane: int, number: int) -> QRect:
        stint = self.lanes[lane].stints[number]
        left = self._x(stint.start)
        return QRect(left, self._top(lane), max(1, self._x(stint.end) - left), ROW)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom(1, NAMES)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(2 ** (event.angleDelta().y() / 240), max(NAMES, round(event.position().x())))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go to the longest wait of a row; Left and Right go along it."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chosen:
            self.opened.emit()
        elif event.key() in _KEYS and self.lanes:
            rows, along = _KEYS[event.key()]
            if self.chosen and along:
                lane, number = self.chosen
                self.choose(lane, max(0, min(number + along, len(self.lanes[lane].stints) - 1)))
                return
            first_player = next((at for at, lane in enumerate(self.lanes) if lane.player is not None), 0)
            place = max(0, min(self.chosen[0] + rows, len(self.lanes) - 1)) if self.chosen else first_player
            longest = self.lanes[place].longest_wait
            self.choose(place, self.lanes[place].stints.index(longest) if longest else 0)
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        found = self._stint_at(point)
        opens = self._pass_at(point) or (found and self.lanes[found[0]].stints[found[1]].doing in WAITS)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if marked := self._pass_at(point):
            self.pass_wanted.emit(marked.id)
        elif found := self._stint_at(point):
            self.choose(*found)
            self.opened.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            found, marked = self._stint_at(event.pos()), self._pass_at(event.pos())
            words = self._describe(self.lanes[found[0]], found[1]) if found else ""
            if marked:
                seated = f"{marked.seated:,} of {marked.pool:,} seated, {count(marked.moves, 'move')}"
                words = f"The pass of {local_time(marked.at):%H:%M:%S}: {seated}"
            QToolTip.showText(event.globalPos(), tip(words))
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport().rect()
        first = self.verticalScrollBar().value() // ROW
        showing = range(first, min(len(self.lanes), first + view.height() // ROW + 1))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, theme.colour("surface"))
            painter.setClipRect(view.adjusted(0, HEAD, 0, 0))
            for place in showing:
                self._draw_name(painter, place)
            painter.setClipRect(view.adjusted(NAMES, HEAD, 0, 0))
            for x, _ in self._ticks():
                painter.fillRect(x, HEAD, 1, view.height(), theme.colour("raised"))
            for place in showing:
                self._draw_stints(painter, place)
            if self.chosen:
                paint.box(
                    painter, self.rect_of(*self.chosen).adjusted(-2, 0, 2, 0), None, "text", 3, weight=1.5
                )
            painter.setClipping(False)
            self._draw_heading(painter)
            paint.box(painter, view, None, "accent_line" if self.hasFocus() else "border", 0)

    @property
    def _room(self) -> int:
        return max(1, self.viewport().width() - NAMES - MARGIN)

    @property
    def _length(self) -> float:
        return max(SHORTEST_VIEW, self.timeline.end - self.timeline.start)

    @property
    def _scale(self) -> float:
        """Pixels to a second."""
        return self._room * self._zoom / self._length

    def _x_of(self) -> Callable[[float], int]:
        """For many moments in a row, without asking Qt for each."""
        start, scale, left = self.timeline.start, self._scale, NAMES - self.horizontalScrollBar().value()
        return lambda moment: left + round((moment - start) * scale)

    def _x(self, moment: float) -> int:
        return self._x_of()(moment)

    def _moment(self, x: int) -> float:
        return self.timeline.start + (x - NAMES + self.horizontalScrollBar().value()) / self._scale

    def _top(self, lane: int) -> int:
        return HEAD + lane * ROW - self.verticalScrollBar().value()

    def _stint_at(self, point: QPoint) -> tuple[int, int] | None:
        lane = (point.y() - self._top(0)) // ROW
        if point.y() < HEAD or point.x() < NAMES or lane >= len(self.lanes):
            return None
        stints, moment = self.lanes[lane].stints, self._moment(point.x())
        number = bisect_right(stints, moment, key=lambda stint: stint.start) - 1
        return (lane, number) if number >= 0 and moment <= stints[number].end else None

    def _pass_at(self, point: QPoint) -> PassSummary | None:
        if not (HEAD - MARKS <= point.y() < HEAD and point.x() >= NAMES - REACH):
            return None
        near = self._passes_between(point.x() - REACH, point.x() + REACH)
        return min(near, key=lambda it: (not it.moves, abs(self._x(it.at) - point.x())), default=None)

    def _passes_between(self, left: int, right: int) -> Sequence[PassSummary]:
        passes = self.timeline.passes
        first, last = (bisect_left(passes, self._moment(x), key=lambda it: it.at) for x in (left, right))
        return passes[first:last]

    def _ticks(self) -> Iterator[tuple[int, str]]:
        step = next((each for each in TICKS if each * self._scale >= TICK_ROOM), None)
        if step is None:
            return
        start, end = self._moment(NAMES), self._moment(self.viewport().width())
        ahead = utc.total_seconds() if (utc := local_time(start).utcoffset()) else 0
        for number in range(math.ceil((start + ahead) / step), math.floor((end + ahead) / step) + 1):
            then = local_time(moment := number * step - ahead)
            yield self._x(moment), f"{then:%H:%M}" if then.hour or then.minute else f"{then.day} {then:%b}"

    def _draw_heading(self, painter: QPainter) -> None:
        width, small = self.viewport().width(), theme.font(11, figures=True)
        painter.fillRect(0, HEAD - 1, width, 1, theme.colour("border"))
        line = QRect(10, HEAD - MARKS - 2, NAMES - 20, MARKS)
        paint.text(painter, line, "Passes", "muted", theme.font(12, strong=True))
        for x, words in self._ticks():
            if x + 20 < width:
                paint.text(painter, QRect(x - 30, 6, 60, 16), words, "muted", small, paint.CENTRE)
        x_of = self._x_of()
        marks = {(bool(each.moves), x_of(each.at)) for each in self._passes_between(NAMES - 1, width)}
        for moving, x in sorted(marks):
            tall = MARKS - 4 if moving else 5
            painter.fillRect(x, HEAD - 3 - tall, 1, tall, theme.colour("accent" if moving else "faint"))

    def _draw_name(self, painter: QPainter, place: int) -> None:
        lane, top = self.lanes[place], self._top(place)
        whole = QRect(0, top, self.viewport().width(), ROW)
        if self.chosen and self.chosen[0] == place:
            painter.fillRect(whole, theme.colour("accent_soft"))
        if place and lane.player is not None and self.lanes[place - 1].player is None:
            painter.fillRect(0, top, whole.width(), 1, theme.colour("handle"))
        line = QRect(10, top, NAMES - 20, ROW)
        paint.text(
            painter, line.adjusted(0, 0, -FIGURE, 0), lane.name, font=theme.font(12, lane.player is None)
        )
        longest = wait.end - wait.start if (wait := lane.longest_wait) else 0
        figure = count(len(lane.stints), "game") if lane.player is None else duration(longest)
        tone = "bad" if self.is_overdue(longest) else "muted"
        paint.text(painter, line, figure, tone, theme.font(11, figures=True), paint.RIGHT)

    def _draw_stints(self, painter: QPainter, place: int) -> None:
        start, end, top = self._moment(NAMES), self._moment(self.viewport().width()), self._top(place)
        x_of, dark = self._x_of(), theme.is_dark()
        for began, ended, doing, _, game in self.lanes[place].stints:
            if ended >= start and began <= end:
                inset, fill = look(doing, self.colours.get(game), bool(self.is_overdue(ended - began)), dark)
                left = x_of(began)
                painter.fillRect(left, top + inset, max(1, x_of(ended) - left), ROW - 2 * inset, fill)
