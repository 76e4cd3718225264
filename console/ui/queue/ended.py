"""The tickets that ended lately, and why."""

from console.desk.queues.report import Ended
from console.flexmatch.queue import TicketStatus
from console.ui.kit import paint, theme
from console.ui.kit.table import ROW_HEIGHT, Column
from console.ui.kit.text import when
from console.ui.queue.wrapping import WrappingTable
from console.ui.session import Session
from console.words import stopwatch

_LOOKS = {  # a word, an icon and a colour token
    TicketStatus.COMPLETED: ("Matched", "check", "good"),
    TicketStatus.TIMED_OUT: ("Timed out", "timer-sand-complete", "warning"),
    TicketStatus.CANCELLED: ("Cancelled", "close", "muted"),
    TicketStatus.FAILED: ("Called off", "close", "muted"),
}
_PADDING = 12, 24  # round a cell's words: above and below, and at the sides


class EndedTable(WrappingTable[Ended]):
    def __init__(self, session: Session) -> None:
        super().__init__("Recently ended tickets", _columns(session), lambda ticket: ticket.id, sortable=True)
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().sectionResized.connect(self.fit_rows)
        self.horizontalHeader().sortIndicatorChanged.connect(self.fit_rows)

    def height_of(self, row: Ended) -> int:
        room = max(1, self.columnWidth(len(self.source.columns) - 1) - _PADDING[1])
        return max(ROW_HEIGHT, paint.height(row.message, self.font(), room) + _PADDING[0])


def _columns(session: Session) -> list[Column[Ended]]:
    return [
        Column("Recently ended", lambda t: t.title, 170),
        Column("At", lambda t: when(t.at, session.now()), 96, order=lambda t: t.at, colour=lambda t: "muted"),
        Column("Waited", lambda t: stopwatch(t.waited), 64, numeric=True, order=lambda t: t.waited),
        Column(
            "Outcome",
            lambda t: _LOOKS[t.status][0],
            108,
            colour=lambda t: _LOOKS[t.status][2],
            icon=lambda t: theme.icon(*_LOOKS[t.status][1:]),
        ),
        Column("Why", lambda t: t.message),
    ]
