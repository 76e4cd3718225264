"""Why each player is still waiting, worked out once for each pass."""

import math

from console.desk.core.action import Desk
from console.desk.floor.state import Attendee
from console.desk.juggling import passes
from console.juggler.debug import trace
from console.lobby import State
from console.views.turns import give_way, in_turns


class Explanations:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._pass: int | None = None
        self.at = -math.inf
        self._sentences: dict[str, str] = {}

    def of(self, attendee: Attendee) -> str:
        """Empty if the latest pass says nothing about their present wait."""
        return self._sentences.get(attendee.name, "") if attendee.waiting_since <= self.at else ""

    async def update(self) -> bool:
        """True if there was a new pass. It is retraced from its stored outcome, so no search is run."""
        with self._desk.reading():
            latest = passes.latest(self._desk)
            if not latest or latest[0] == self._pass:
                return False
            self._pass, at = latest
            lobby, outcome = passes.load(self._desk, latest[0])
        await give_way()
        traced, seats, sentences = trace(lobby, outcome), outcome.seats(), {}
        waiters = [p.name for p in lobby.players if p.state is State.READY and p.name not in seats]
        await give_way()
        async for name in in_turns(waiters):
            sentences[name] = traced.why(name).public
        self._sentences, self.at = sentences, at
        return True
