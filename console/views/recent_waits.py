"""What each waiter waits for, worked out again when the floor changes and as time passes."""

from console.desk.core.action import Desk
from console.desk.floor.state import Floor
from console.desk.juggling import snapshot
from console.juggler.waits import Wait

GOOD_FOR = 30  # seconds


class RecentWaits:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._worked_out_for: tuple[Floor, float] | None = None
        self._waits: dict[int, Wait] = {}

    def on(self, floor: Floor) -> dict[int, Wait]:
        moment = floor, self._desk.clock() // GOOD_FOR
        if moment != self._worked_out_for:
            self._worked_out_for, self._waits = moment, snapshot.waits(self._desk, floor)
        return self._waits
