"""Keeps a chore going, round after round, whatever goes wrong in one."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from console.desk.background.face_process import report_bug
from console.desk.core.action import Desk
from console.errors import Refusal

R = TypeVar("R")
REST_AFTER_FAULT = 30  # seconds
LONGEST_BACK_OFF = 60


class BackOff:
    """Waits that double for as long as something keeps failing."""

    def __init__(self) -> None:
        self.failures = 0

    def next(self) -> float:
        self.failures += 1
        return float(min(2**self.failures, LONGEST_BACK_OFF))


async def rest(seconds: float, stopping: asyncio.Event) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(stopping.wait(), seconds)


async def repeat(make_round: Callable[[], Awaitable[float]], stopping: asyncio.Event) -> None:
    """A round returns the seconds to wait before the next."""
    while not stopping.is_set():
        try:
            pause = await make_round()
        except Refusal:  # the file is locked or gone, which the console itself reports
            pause = 1
        except Exception as error:
            report_bug(error)
            pause = REST_AFTER_FAULT
        await rest(pause, stopping)


async def aside(desk: Desk, work: Callable[[], R]) -> R:
    """On a thread, for what may take long or wait for a lock: interactions must be answered meanwhile."""

    def run() -> R:
        with contextlib.closing(desk):
            return work()

    return await asyncio.to_thread(run)
