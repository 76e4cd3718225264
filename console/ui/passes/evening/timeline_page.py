"""The timeline of an event, and the way from a long wait to the passes that left somebody out."""

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from console.desk.database import DeskAddress
from console.desk.events.stints import WAITS, Doing, Stint
from console.desk.lab import timeline
from console.desk.lab.timeline import Lane
from console.files.values.dates import local_time
from console.names import search_key
from console.ui.event_box import EventBox
from console.ui.kit import paint, theme
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import ElidedLabel, column, icon_button, make_action, row, search_box
from console.ui.passes.evening.lanes import ROW, Lanes, look
from console.ui.screen import Page
from console.ui.session import Session
from console.words import count, duration, listing

ADVICE = "Check people in on the Floor. Every wait, game and break of the event is then drawn here."
HINT = "Beside each name is their longest wait. Click a wait to open the passes that left them out."
READ_AT_ONCE = 3000  # players in all the passes of a wait, up to which they are read without a worker
BATTLES_IN_VIEW = 8
REDRAWN_EVERY = 10  # seconds, while the event is open


class TimelinePage(Page):
    pass_wanted = Signal(int)
    left_out = Signal(str, object)  # what to call those passes, and by id the player's name in each

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.events, self.search = EventBox(session), search_box("Find a name")
        self.lanes, self.caption, self.job = Lanes(self._describe), ElidedLabel(role="muted"), JobBar()
        zooms = [
            make_action(self, "Zoom out", lambda: self.lanes.zoom(0.5), "magnify-minus-outline", "Ctrl+-"),
            make_action(
                self, "Zoom in", lambda: self.lanes.zoom(2), "magnify-plus-outline", ["Ctrl++", "Ctrl+="]
            ),
        ]
        self.body = OrEmpty(self.lanes, EmptyState("chart-timeline", "Nothing to draw yet", ADVICE))
        self.search.setMaximumWidth(220)
        tools = row(self.events, self.search, (_Legend(), 1), *map(icon_button, zooms))
        self.setLayout(column(tools, (self.body, 1), self.caption, self.job))
        self.setFocusProxy(self.lanes)
        self.events.currentIndexChanged.connect(self._turn)
        self.search.textChanged.connect(lambda: self._show(self.lanes.timeline))
        self.lanes.moved.connect(self._show_caption)
        self.lanes.opened.connect(self._open_wait)
        self.lanes.pass_wanted.connect(self.pass_wanted)

    def refresh(self) -> None:
        self.events.refresh()
        floor, event = self.session.floor, self.events.chosen
        self.lanes.colours = {category.key: category.colour for category in floor.categories}
        self.lanes.is_overdue = floor.rules.overdue
        self._show(
            timeline.of_event(self.session.desk, event) if event else timeline.EventTimeline(0, 0, (), (), ())
        )

    def tick(self) -> None:
        event = self.events.chosen
        if event and event.is_open and self.session.now() - self.lanes.timeline.end >= REDRAWN_EVERY:
            self.refresh()

    def _turn(self) -> None:
        if self.isVisible():
            self.refresh()
        self.lanes.zoom(0)

    def _show(self, found: timeline.EventTimeline) -> None:
        wanted = search_key(self.search.text())
        lanes = [lane for lane in (*found.battles, *found.players) if wanted in search_key(lane.name)]
        self.body.show_content(bool(found.players))
        is_new = found.start != self.lanes.timeline.start
        self.lanes.show_lanes(found, lanes)
        if is_new:  # a hall full of battles must not hide the longest waits
            self.lanes.verticalScrollBar().setValue(ROW * (len(found.battles) - BATTLES_IN_VIEW))

    def _show_caption(self) -> None:
        lanes = self.lanes
        words = HINT if lanes.lanes else "No player or battle of this event has that name."
        if lanes.chosen:
            words = self._describe(lanes.lanes[lanes.chosen[0]], lanes.chosen[1])
        self.caption.setText(words if lanes.timeline.players else "")
        lanes.setAccessibleDescription(words)

    def _describe(self, lane: Lane, number: int) -> str:
        stint = lane.stints[number]
        title = next((it.title for it in self.session.floor.categories if it.key == stint.game), stint.game)
        span = f"for {duration(stint.end - stint.start)}, {_hours(stint)}"
        if lane.player is None:
            return f"{lane.name} ran {span}, with {listing(lane.casts[number], 12)}."
        did = {
            Doing.PLAYING: f"played {title} in {stint.battle}",
            Doing.QUEUED: f"waited in the {title} queue",
            Doing.WAITING: "waited",
        }
        return f"{lane.name} {did.get(stint.doing, 'was away or watching')} {span}."

    def _open_wait(self) -> None:
        assert self.lanes.chosen is not None
        lane = self.lanes.lanes[self.lanes.chosen[0]]
        stint, desk = lane.stints[self.lanes.chosen[1]], self.session.desk
        if lane.player is None or stint.doing not in WAITS:
            return
        during = self.lanes.timeline.passes_during(stint)
        ids = [each.id for each in during if each.seated < each.pool]
        self.job.cancel()
        if stint.doing is Doing.QUEUED:
            self._explain("The juggler leaves alone whoever is in a queue.")
        elif not during:
            self._explain("No pass is stored from that time.")
        elif sum(each.pool for each in during) <= READ_AT_ONCE:
            self._open(lane, stint, len(during), timeline.leaving_out(desk, lane.player, ids))
        else:
            job = self.session.run(timeline.leaving_out_at, DeskAddress.of(desk), lane.player, ids)
            self.job.follow(job, "Reading the passes").succeeded.connect(
                lambda found: self._open(lane, stint, len(during), found)
            )

    def _open(self, lane: Lane, stint: Stint, passes: int, found: dict[int, str]) -> None:
        if found:
            self.left_out.emit(
                f"{count(len(found), 'pass', 'passes')} left {lane.name} out, {_hours(stint)}", found
            )
        else:
            self._explain(f"No pass left them out, of {passes:,} in that time.")

    def _explain(self, why: str) -> None:
        self._show_caption()
        self.caption.setText(f"{self.caption.text()} {why}")


def _hours(stint: Stint) -> str:
    return f"{local_time(stint.start):%H:%M} to {local_time(stint.end):%H:%M}"


class _Legend(QWidget):
    _ITEMS = (
        ("Playing", Doing.PLAYING, False),
        ("Waiting", Doing.WAITING, False),
        ("Overdue", Doing.WAITING, True),
        ("Queued", Doing.QUEUED, False),
        ("Away", Doing.AWAY, False),
    )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        left, top, font = 10, (self.height() - ROW) // 2, theme.font(12)
        with QPainter(self) as painter:
            for words, doing, overdue in self._ITEMS:
                if left + 25 + paint.width(words, font) <= self.width():
                    inset, fill = look(doing, None, overdue, theme.is_dark())
                    painter.fillRect(left, top + inset, 20, ROW - 2 * inset, fill)
                    left += 37 + paint.text(painter, QRect(left + 25, top, 100, ROW), words, "muted", font)
