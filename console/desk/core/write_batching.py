"""Lets actions that arrive together share one wait for the disk.

Each is still an action of its own, in a savepoint, and none is answered before it is on the disk.
Without this, a disk that takes 20 ms to confirm a write could not keep up with a full room.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from console.desk.core.action import Desk, DeskChange
from console.store.faults import Locked, StorageFault

R = TypeVar("R")
LONGEST_HOLD = 0.03  # seconds, after which the write lock is given up for the operator's sake
# SQLite's own wait for a lock would hold up the server's one thread, and every read with it.
LOCK_PATIENCE, RETRY_PERIOD = 5, 0.005  # seconds


@dataclass
class _Task:
    work: Callable[[Desk], object]
    done: asyncio.Future[Any]
    gives_up_at: float
    value: object = None
    error: Exception | None = None


class Writer:
    def __init__(self, desk: Desk, written: Callable[[], None]) -> None:
        self._desk, self._written = desk, written
        self._waiting: deque[_Task] = deque()

    def do(self, work: Callable[[Desk], R]) -> asyncio.Future[R]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._write)
        self._waiting.append(task := _Task(work, loop.create_future(), time.monotonic() + LOCK_PATIENCE))
        return task.done

    def _write(self) -> None:
        changes: list[DeskChange] = []
        batch: list[_Task] = []
        try:
            with self._desk.store.writing(wait=False):
                self._fill(batch, replace(self._desk, listeners=[changes.append]))
        except Exception as error:
            changes.clear()
            batch = batch or self._giving_up(error)
            for task in batch:
                task.error = error
        if batch:
            self._written()
        if self._waiting:
            asyncio.get_running_loop().call_later(0 if batch else RETRY_PERIOD, self._write)
        for task in (task for task in batch if not task.done.cancelled()):
            if task.error is None:
                task.done.set_result(task.value)
            else:
                task.done.set_exception(task.error)
        for change in changes:
            self._desk.announce(change)

    def _giving_up(self, error: Exception) -> list[_Task]:
        """When no transaction began: those who have waited long enough, or all if waiting is no use."""
        now, tasks = time.monotonic(), []
        while self._waiting and (not isinstance(error, Locked) or self._waiting[0].gives_up_at <= now):
            tasks.append(self._waiting.popleft())
        return tasks

    def _fill(self, batch: list[_Task], desk: Desk) -> None:
        stop = time.monotonic() + LONGEST_HOLD
        while self._waiting and not (batch and time.monotonic() > stop):
            batch.append(task := self._waiting.popleft())
            try:
                task.value = task.work(desk)
            except StorageFault:  # the transaction may be gone, and the others' work with it
                raise
            except Exception as error:
                task.error = error
