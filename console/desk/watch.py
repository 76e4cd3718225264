"""Tells a page of ratings whether to read again. Most of an evening's changes are on the floor."""

from console.desk.core import Desk
from console.store import bulk, journal

LADDER_TABLES = {"result", "entry", "player", "alias", "season", "category"}
MOST_READ = 20_000  # bytes of the log; past that, reading the board again is quicker than finding out


class LadderWatch:
    """It goes by the activity log, so it also sees what other threads and programs did."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._latest: tuple[int, float] | None = None  # the id and the time of the last action seen
        self._undone: list[tuple[int]] = []
        self._was_behind = False

    def has_news(self) -> bool:
        """Whether the ladder may have changed since the last call."""
        with self._desk.reading():
            latest = next(bulk.execute("SELECT id, at FROM action ORDER BY id DESC LIMIT 1"), None)
            undone = list(bulk.execute("SELECT id FROM action WHERE undone IS NOT NULL"))
            behind = any(bulk.execute("SELECT 1 FROM backlog"))
            news = self._was_behind or undone != self._undone or self._new_actions_matter()
        self._latest, self._undone, self._was_behind = latest, undone, behind
        return news

    def _new_actions_matter(self) -> bool:
        if self._latest is None:
            return True
        since = self._latest[:1]
        sizes = list(
            bulk.execute("SELECT id, at, length(patch) FROM action WHERE id >= ? ORDER BY id", since)
        )
        if not sizes or sizes[0][:2] != self._latest or sum(row[2] for row in sizes[1:]) > MOST_READ:
            return True  # the log was trimmed, or is too long to look through
        patches = bulk.execute("SELECT patch FROM action WHERE id > ?", since)
        return any(delta.table in LADDER_TABLES for (patch,) in patches for delta in journal.unpack(patch))
