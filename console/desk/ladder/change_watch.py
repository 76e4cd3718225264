"""Tells a page of ratings whether to read again. Most of an evening's changes are on the floor."""

from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.store import bulk, journal
from console.store.journal import Delta
from console.store.models.league import PlayerRow
from console.store.models.results import EntryRow, ResultRow
from console.store.table import ChangeKind

ON_THE_LADDER = ChangeKind.RESULTS | ChangeKind.PLAYERS | ChangeKind.SEASONS | ChangeKind.CATEGORIES
MOST_READ = 20_000  # bytes of the log; past that, reading the board again is quicker than finding out


class News(NamedTuple):
    players: frozenset[int] | None  # whose own histories changed; None if anybody's may have

    def concerns(self, player: int) -> bool:
        return self.players is None or player in self.players


ANYTHING = News(None)


class LadderWatch:
    """It goes by the activity log, so it also sees what other threads and programs did."""

    def __init__(self, desk: Desk, kinds: ChangeKind = ON_THE_LADDER) -> None:
        self._desk, self._kinds = desk, kinds
        self._erased: int | None = None  # counted only while the log is empty, as erasing leaves it
        self._latest: tuple[int, float] | None = None  # the id and the time of the last action seen
        self._undone: list[tuple[int]] = []
        self._was_behind = False

    def news(self) -> News | None:
        """How the ladder may have changed since the last call, if at all."""
        with self._desk.reading():
            latest = next(bulk.execute("SELECT id, at FROM action ORDER BY id DESC LIMIT 1"), None)
            undone = list(bulk.execute("SELECT id FROM action WHERE undone IS NOT NULL"))
            behind = rating_backlog.is_behind(self._desk.store)
            erased = None if latest else PlayerRow.select().where(~PlayerRow.listed).count()
            if self._was_behind or (undone, erased) != (self._undone, self._erased):
                news: News | None = ANYTHING
            else:
                news = self._of_new_actions() if latest else None
        self._latest, self._undone, self._was_behind, self._erased = latest, undone, behind, erased
        return news

    def _of_new_actions(self) -> News | None:
        if self._latest is None:
            return ANYTHING
        since = self._latest[:1]
        sizes = list(
            bulk.execute("SELECT id, at, length(patch) FROM action WHERE id >= ? ORDER BY id", since)
        )
        if not sizes or sizes[0][:2] != self._latest or sum(row[2] for row in sizes[1:]) > MOST_READ:
            return ANYTHING  # the log was trimmed, or is too long to look through
        patches = bulk.execute("SELECT patch FROM action WHERE id > ?", since)
        written = (delta for (patch,) in patches for delta in journal.unpack(patch))
        deltas = [delta for delta in written if journal.kind_of([delta]) & self._kinds]
        return _of_deltas(deltas) if deltas else None


def _of_deltas(deltas: list[Delta]) -> News:
    """New players, and results that only follow the others, leave every history but their own as it was."""
    results, entries, players = (
        journal.deltas_of(deltas, table) for table in (ResultRow, EntryRow, PlayerRow)
    )
    if any(delta.before for delta in deltas) or len(results + entries + players) < len(deltas):
        return ANYTHING
    later = "SELECT 1 FROM result WHERE category_id = ? AND played_at > ? AND id < ? LIMIT 1"
    for delta in results:
        rows = zip(*map(delta.values, ("category_id", "played_at", "id")), strict=True)
        if any(list(bulk.execute(later, row)) for row in rows):
            return ANYTHING
    new = {result for delta in results for result in delta.ids}
    if not all(new.issuperset(delta.values("result_id")) for delta in entries):
        return ANYTHING
    return News(frozenset(player for delta in entries for player in delta.values("player_id")))
