"""The time slider: the sections of the outline as bands, with events and breakpoints marked."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from console.juggler.debug import Breakpoints
from console.ui.kit import paint, theme
from console.ui.kit.text import tip
from console.ui.passes.playhead import Playhead
from console.ui.passes.views.painting import blank, draw_breakpoint

MARGIN, BAND_TOP, BAND_HEIGHT, HEIGHT = 6, 11, 22, 44
FOLDED_WIDTH = 96  # for the steps before the subject's opening, until the playhead is among them
Marks = tuple[float, float]


class Timeline(QAbstractSlider):
    def __init__(self, playhead: Playhead) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(HEIGHT)
        self._playhead = playhead
        self._events: dict[str, list[int]] = {}  # by colour token
        self._folded = 0  # how many steps are folded away
        self._backdrop: QPixmap | None = None
        self._titles: list[tuple[QRect, str]] = []  # of the bands that have room for one
        self.valueChanged.connect(playhead.seek)
        playhead.opened.connect(self._open)
        playhead.moved.connect(self._follow)
        playhead.marked.connect(self._redraw)
        theme.events.changed.connect(self._redraw)

    def x_of(self, number: float) -> int:
        """The middle of a step."""
        return MARGIN + round(_through(number + 0.5, *self._scale()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.setValue(self._step_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self._step_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)
        self._fold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number = self._step_at(event.x())
            QToolTip.showText(
                event.globalPos(), tip(f"{number + 1:,}. {self._playhead.subject.sentence(number)}")
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._backdrop = self._backdrop or self._draw_backdrop()
        x = self.x_of(self.value())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            done = QRect(MARGIN, BAND_TOP, x - MARGIN, BAND_HEIGHT)
            paint.box(painter, done, theme.tint(theme.colour("accent"), 0.2), radius=4)
            for band, title in self._titles:
                paint.text(painter, _clear_of(x, band, title), title, "muted", theme.font(11), paint.CENTRE)
            handle = QRect(x - 3, BAND_TOP - 3, 7, BAND_HEIGHT + 6)
            paint.box(painter, handle, "accent", "text" if self.hasFocus() else "surface", radius=3)

    def _step_at(self, x: float) -> int:
        steps, pixels = self._scale()
        return max(0, min(int(_through(x - MARGIN, pixels, steps)), self.maximum()))

    def _scale(self) -> tuple[Marks, Marks]:
        """Where the folded part ends and where the whole does, in steps and in pixels."""
        steps, width = self.maximum() + 1, max(1, self.width() - 2 * MARGIN)
        return (self._folded, steps), (min(FOLDED_WIDTH, width * self._folded / steps), width)

    def _fold(self) -> None:
        """Not under the pointer, from which the steps would slide away."""
        opening = self._playhead.subject.opening
        folded = opening if self._playhead.number >= opening else 0
        if folded != self._folded and not self.isSliderDown():
            self._folded = folded
            self._redraw()

    def _open(self) -> None:
        subject = self._playhead.subject
        with QSignalBlocker(self):
            self.setRange(0, subject.last)
        self.setPageStep(max(1, subject.last // 10))
        self._events, self._folded = {}, 0
        for number in subject.stops(Breakpoints(kinds=frozenset(subject.events))):
            self._events.setdefault(subject.events[subject.kind(number)].tone, []).append(number)

    def _follow(self) -> None:
        with QSignalBlocker(self):
            self.setValue(self._playhead.number)
        self._fold()

    def _redraw(self) -> None:
        self._backdrop = None
        self.update()

    def _draw_backdrop(self) -> QPixmap:
        """All that stays the same from step to step."""
        pixmap = blank(self.width(), self.height(), self.devicePixelRatioF())
        playhead, small, bottom = self._playhead, theme.font(11), BAND_TOP + BAND_HEIGHT
        self._titles = []
        with QPainter(pixmap) as painter:
            for section in playhead.subject.outline.children:
                left, right = self.x_of(section.first - 0.5), self.x_of(section.last + 0.5)
                band = QRect(
                    left, BAND_TOP, max(1, right - left - (2 if right - left > 5 else 0)), BAND_HEIGHT
                )
                paint.box(painter, band, "raised", radius=4 if band.width() > 5 else 0)
                if paint.width(section.title, small) + 4 <= band.width():
                    self._titles.append((band, section.title))
                elif band.width() >= 14:
                    icon, _ = playhead.subject.icons[section.kind]
                    paint.glyph(painter, band.center().x() - 6, band.center().y() + 1, icon)
            for token, numbers in self._events.items():
                for x in set(map(self.x_of, numbers)):
                    painter.fillRect(x - 1, bottom - 4, 3, 4, theme.colour(token))
            for x in set(map(self.x_of, playhead.stops)):
                draw_breakpoint(painter, QPoint(x, 5))
            for x in set(map(self.x_of, playhead.trail)):
                paint.glyph(painter, x - 4, bottom + 7, "triangle", "text", 9)
        return pixmap


def _through(value: float, source: Marks, target: Marks) -> float:
    """From one scale to another, each of which has a bend."""
    if source[0] and value < source[0]:
        return value * target[0] / source[0]
    return target[0] + (value - source[0]) * (target[1] - target[0]) / (source[1] - source[0])


def _clear_of(x: int, band: QRect, title: str) -> QRect:
    """Where a band's title goes: in its middle, unless the handle is there."""
    half = paint.width(title, theme.font(11)) // 2 + 8
    if abs(x - band.center().x()) >= half:
        return band
    beside = QRect(x if x <= band.center().x() else x - 2 * half, band.top(), 2 * half, band.height())
    return beside.intersected(band).adjusted(6, 0, -6, 0)
