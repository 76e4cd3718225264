"""The list of passes: those in the database, and above them any that were opened from elsewhere."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from console.desk.core import AUTOMATIC
from console.desk.passes import PassSummary
from console.desk.proposals import Status
from console.juggler.debug import Remedy, Trace
from console.lobby import Lobby
from console.ui.kit import paint, theme
from console.ui.kit.table import Column, Index, Table
from console.ui.kit.text import when
from console.words import count

SMALL_LOBBY = 200  # players, up to which classic is traced without a worker
ROW_HEIGHT = 42


def is_small(lobby: Lobby) -> bool:
    return len(lobby.players) <= SMALL_LOBBY and len(lobby.battles) <= SMALL_LOBBY // 4


@dataclass(frozen=True)
class Spot:
    """For `session.go`: the step that decided about a player, in a stored pass or in a trial."""

    source: int | Trace
    player: str
    remedy: Remedy | None = None  # to be shown as a What if


class Entry(NamedTuple):
    key: Hashable
    at: float
    title: str
    facts: str
    badge: str
    tone: str = "accent"


def stored_key(summary: PassSummary) -> Hashable:
    """An idle pass hands its id on to the one that replaces it, so the id alone will not do."""
    return summary.id, summary.at, summary.repeats


def stored_entries(summaries: Sequence[PassSummary], now: float) -> list[Entry]:
    latest_proposal = next((summary for summary in summaries if summary.status), None)
    return [_entry(summary, now, summary is latest_proposal) for summary in summaries]


def _entry(summary: PassSummary, now: float, latest: bool) -> Entry:
    if not summary.moves:
        badge = (f"Idle ×{summary.repeats:,}" if summary.repeats > 1 else "No moves", "muted")
    elif summary.status == Status.APPLIED:
        badge = ("Applied", "good")
    elif summary.status == Status.OPEN and latest:
        badge = ("Proposed", "accent")
    else:
        badge = ("Dismissed" if summary.status == Status.DISMISSED else "Not applied", "muted")
    facts = f"{summary.seated:,} of {summary.pool:,} seated, {count(summary.moves, 'move')}"
    title = f"{when(summary.at, now)}  {summary.strategy.title()}{', auto' * (summary.actor == AUTOMATIC)}"
    return Entry(stored_key(summary), summary.at, title, facts, *badge)


class Shelf(Table[Entry]):
    def __init__(self) -> None:
        said = Column[Entry]("Pass", lambda entry: f"{entry.title}: {entry.facts}. {entry.badge}")
        super().__init__("Passes", [said], lambda entry: entry.key)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.setItemDelegate(_Delegate(self))

    def show_entries(self, entries: Sequence[Entry], chosen: Hashable | None) -> None:
        with QSignalBlocker(self):
            self.set_rows(entries)
            if chosen is not None and getattr(self.current(), "key", None) != chosen:
                self.select(chosen)


class _Delegate(QStyledItemDelegate):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._source = shelf.source

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect = self._source.rows[index.row()], option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            paint.box(painter, rect, "selection", radius=7)
        line = QRect(rect.left() + 8, rect.top() + 4, rect.width() - 15, 18)
        used = paint.text(painter, line, entry.badge, entry.tone, theme.font(11, strong=True), paint.RIGHT)
        paint.text(painter, line.adjusted(0, 0, -used - 6, 0), entry.title)
        paint.text(painter, line.translated(0, 16), entry.facts, "muted", theme.font(11))
