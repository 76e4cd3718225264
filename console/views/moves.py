"""Who changed battles, found by comparing floors, so that an undo counts like any other move."""

import time
from collections import deque

from console.views.state import Json, WebState, move

KEPT = 2000


class MoveLog:
    def __init__(self) -> None:
        self._moves: deque[Json] = deque(maxlen=KEPT)
        self._seats: dict[int, tuple[str, int, str | None]] = {}  # the player's name, the battle, its name
        self.last = time.time_ns() // 1000  # so that ids go on rising after a restart

    def follow(self, state: WebState, now: float) -> None:
        attendees = state.floor.attendees
        before = self._seats
        self._seats = {
            a.id: (a.name, a.battle, state.battle_name(a.battle))
            for a in attendees.values()
            if a.battle is not None
        }
        for player, (name, *_) in (before | self._seats).items():
            _, source, source_name = before.get(player, (name, None, None))
            _, target, target_name = self._seats.get(player, (name, None, None))
            if source != target:
                self.last += 1
                because = attendees[player].because if player in attendees else ""
                self._moves.append(
                    {"id": self.last, "at": now} | move(name, source_name, target_name, because)
                )

    def after(self, last_seen: int) -> list[Json]:
        return [each for each in self._moves if each["id"] > last_seen]
