"""Why each player is still waiting, worked out once for each pass."""

import asyncio
import contextlib
import math

from console.desk import passes
from console.desk.core import Desk
from console.desk.floor import Attendee
from console.errors import Refusal
from console.juggler import Outcome
from console.lobby import Lobby
from console.store import bulk
from console.workers import Cancelled, Workers

PATIENCE = 60  # seconds


class Explanations:
    def __init__(self, desk: Desk, workers: Workers) -> None:
        self._desk, self._workers = desk, workers
        self._pass: int | None = None
        self._at = -math.inf
        self._sentences: dict[str, str] = {}

    def of(self, attendee: Attendee) -> str:
        """Empty if the latest pass says nothing about their present wait."""
        return self._sentences.get(attendee.name, "") if attendee.waiting_since <= self._at else ""

    async def update(self) -> bool:
        """True if there was a new pass. Its steps are retraced in another process; no search is run."""
        with contextlib.suppress(Refusal, Cancelled):
            with self._desk.reading():
                latest = list(bulk.execute('SELECT id, at FROM "pass" ORDER BY id DESC LIMIT 1'))
                if not latest or latest[0][0] == self._pass:
                    return False
                [(self._pass, at)] = latest
                lobby, outcome = passes.load(self._desk, latest[0][0])
            found = await asyncio.to_thread(self._workers.call, _unseated, lobby, outcome, timeout=PATIENCE)
            self._sentences, self._at = found, at
            return True
        return False


def _unseated(lobby: Lobby, outcome: Outcome) -> dict[str, str]:
    from console.juggler.debug import trace

    return trace(lobby, outcome).unseated()
