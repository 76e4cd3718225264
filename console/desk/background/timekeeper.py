"""Keeps a jump of the clock, and time that the computer spent asleep or off, from counting against anybody.

Each running console marks the time once a second. Whichever finds the clock far from the last mark moves
every running wait and deadline by the difference. Results keep their dates, and a game keeps its start.
"""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass

from peewee import FloatField

from console import paths
from console.desk.core.action import Desk
from console.errors import Refusal
from console.store import bulk, journal
from console.store.altering import Values, converted
from console.store.journal import Delta
from console.store.models.challenges import ChallengeRow
from console.store.models.floor import PresenceRow
from console.store.models.lan import CallRow
from console.store.models.queue import TicketRow
from console.store.table import Record

BEAT = 1  # seconds between marks
LONGEST_BEAT = 5  # a busy computer can be this late without having slept
SLACK = 2  # some disks keep a file's time only this exactly


@dataclass(frozen=True)
class _Timers:
    """What runs in one table."""

    table: type[Record]
    running: str = "1"  # which rows
    waits: tuple[str, ...] = ()  # columns that say since when
    deadlines: tuple[tuple[str, str], ...] = ()  # each with the column that says when it was set


_PRESENCE_TIMES = tuple(f.column_name for f in PresenceRow._meta.sorted_fields if isinstance(f, FloatField))
_TIMERS = {
    journal.table_name(timers.table): timers
    for timers in (
        _Timers(PresenceRow, waits=_PRESENCE_TIMES),
        _Timers(TicketRow, "ended_at IS NULL", waits=("created_at", "matched_at")),
        _Timers(CallRow, waits=("asked_at",), deadlines=(("deadline", "asked_at"),)),
        _Timers(ChallengeRow, "ended_at IS NULL", deadlines=(("expires_at", "issued_at"),)),
    )
}


class Timekeeper:
    def __init__(self, desk: Desk) -> None:
        self.jumps = 0  # so that those who keep times in memory can start afresh
        self._desk = desk
        # A file's time, since writing to the league each second would have every reader read it again.
        self._mark = paths.awake_mark(desk.store.path)
        # Only the computer's own clock runs on by itself. When the demo's is pushed, time is meant to pass.
        self._longest_beat = LONGEST_BEAT if desk.clock is time.time else float("inf")
        self._last_beat: float | None = None
        self._lock = threading.Lock()

    def run(self, stopping: threading.Event) -> None:
        """On a thread of its own, so that a long search does not look like sleep."""
        with closing(self._desk):
            while not stopping.wait(BEAT):
                with suppress(Refusal):  # the scheduler's own look meets it too, and reports it
                    self.look()

    def look(self) -> None:
        """Call before acting on any deadline."""
        with self._lock:
            now = self._desk.clock()
            if self._last_beat is None or self._is_jump(now - self._last_beat):
                self._settle()
            elif abs(now - self._last_beat) >= BEAT:
                self._beat(now)

    def _is_jump(self, gap: float) -> bool:
        return not -SLACK <= gap <= self._longest_beat

    def _settle(self) -> None:
        """Under the write lock, so that of several consoles only the first moves anything."""
        own, marked = self._last_beat, None
        try:
            with self._desk.store.writing():
                now, marked = self._desk.clock(), self._last_awake()
                if marked is not None and self._is_jump(now - marked):
                    _Shift(now - marked, now).apply()
                self._beat(now)
        except BaseException:
            if marked is not None:
                self._beat(marked)
            self._last_beat = own
            raise
        self.jumps += own is not None

    def _last_awake(self) -> float | None:
        """A league that was restored or copied has no mark, and stood still from its last action on."""
        with suppress(OSError):
            return self._mark.stat().st_mtime
        if self._last_beat is not None:
            return self._last_beat
        return next((at for (at,) in bulk.execute("SELECT at FROM action ORDER BY id DESC LIMIT 1")), None)

    def _beat(self, now: float) -> None:
        self._last_beat = now
        with suppress(OSError):
            if not self._mark.exists():
                self._mark.touch()
            os.utime(self._mark, (now, now))


class _Shift:
    """This is no action. The undo history moves with the rows, or it would no longer fit them."""

    def __init__(self, gap: float, now: float) -> None:
        self._gap, self._now = gap, now
        self._running = {
            table: {row for (row,) in bulk.execute(f'SELECT id FROM "{table}" WHERE {timers.running}')}
            for table, timers in _TIMERS.items()
        }

    def apply(self) -> None:
        for table, ids in self._running.items():
            columns = [field.column_name for field in _TIMERS[table].table._meta.sorted_fields]
            rows = Delta(table, columns, [], bulk.fetch(table, columns, list(ids)))
            bulk.overwrite(table, columns, self._shifted(rows).after)
        bulk.execute("UPDATE meeting SET offered_at = min(offered_at + ?, ?)", (self._gap, self._now))
        self._shift_history()

    def _shift_history(self) -> None:
        """From the newest action back to the one that made the oldest of the rows."""
        unmade = {(table, row) for table, ids in self._running.items() for row in ids}
        for (action,) in list(bulk.execute("SELECT id FROM action ORDER BY id DESC")):
            if not unmade:
                break
            [(packed,)] = bulk.fetch("action", ("patch",), [action])
            patch = journal.unpack(packed)
            if mine := [delta for delta in patch if self._concerns(delta.table, delta.ids)]:
                shifted = [self._shifted(delta) if delta in mine else delta for delta in patch]
                bulk.overwrite("action", ("id", "patch"), [(action, journal.pack(shifted))])
                unmade -= {(delta.table, row) for delta in mine if not delta.before for row in delta.ids}

    def _concerns(self, table: str, ids: Iterable[int]) -> bool:
        return table in self._running and not self._running[table].isdisjoint(ids)

    def _shifted(self, delta: Delta) -> Delta:
        timers = _TIMERS[delta.table]

        def shift(row: Values) -> Values:
            if row["id"] not in self._running[delta.table]:
                return row
            # The history of an older format lacks the newer columns.
            waits = {c: min(row[c] + self._gap, self._now) for c in timers.waits if self._is_old(row.get(c))}
            deadlines = {c: row[c] + self._gap for c, set_at in timers.deadlines if self._is_old(row[set_at])}
            return row | waits | deadlines

        return converted(delta, shift)

    def _is_old(self, moment: float | None) -> bool:
        """A phone may have acted in the instant between the jump and this, by the new clock."""
        return moment is not None and not self._now - SLACK <= moment <= self._now
