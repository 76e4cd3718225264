"""What each waiter waits for, worked out again when the floor changes and as time passes."""

from console.desk.core.action import Desk
from console.desk.floor.state import Floor
from console.desk.juggling import snapshot
from console.juggler.waits import Wait

GOOD_FOR = 30  # seconds
# A crowd changes the floor many times a second, and its forecast takes a while and is only told in minutes.
CROWD, CROWD_PERIOD = 50, 3


class RecentWaits:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._worked_out_for: tuple[Floor | None, float] | None = None
        self._waits: dict[int, Wait] = {}
        self._floor: Floor | None = None  # the one that they were last asked of

    def on(self, floor: Floor) -> dict[int, Wait]:
        """In a crowd, whoever has changed since they were worked out has none for a moment."""
        now = self._desk.clock()
        moment = (None, now // CROWD_PERIOD) if len(floor.attendees) > CROWD else (floor, now // GOOD_FOR)
        if moment != self._worked_out_for:
            self._worked_out_for, self._waits = moment, snapshot.waits(self._desk, floor)
        elif self._floor is not None and floor is not self._floor:
            here, before = floor.attendees, self._floor.attendees
            self._waits = {p: wait for p, wait in self._waits.items() if here.get(p) == before.get(p)}
        self._floor = floor
        return self._waits
