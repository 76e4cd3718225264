"""Why each player is still waiting, worked out once for each pass."""

import asyncio
import math

from console.desk import passes
from console.desk.core import Desk
from console.desk.floor import Attendee
from console.juggler.debug import trace
from console.store import bulk


class Explanations:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._pass: int | None = None
        self._at = -math.inf
        self._sentences: dict[str, str] = {}

    def of(self, attendee: Attendee) -> str:
        """Empty if the latest pass says nothing about their present wait."""
        return self._sentences.get(attendee.name, "") if attendee.waiting_since <= self._at else ""

    async def update(self) -> bool:
        """True if there was a new pass. It is retraced from its stored outcome, so no search is run."""
        with self._desk.reading():
            latest = list(bulk.execute('SELECT id, at FROM "pass" ORDER BY id DESC LIMIT 1'))
            if not latest or latest[0][0] == self._pass:
                return False
            [(self._pass, at)] = latest
            lobby, outcome = passes.load(self._desk, latest[0][0])
        # A large pass takes a while, and requests go on meanwhile.
        self._sentences = await asyncio.to_thread(lambda: trace(lobby, outcome).unseated())
        self._at = at
        return True
