"""Leaderboards and the event's standings for many viewers, read again only when they may have changed."""

import time

from console.desk.core.action import Desk
from console.desk.events import events, standings
from console.desk.events.standings import EventStandings
from console.desk.ladder import boards
from console.desk.ladder.boards import Board, Standing
from console.desk.league import categories

FRESH_FOR = 10  # seconds; this catches what moves no rating, such as a new name or points that decay


class Standings:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._boards: dict[tuple[int, Board], tuple[object, list[Standing]]] = {}
        self._event: tuple[object, EventStandings] | None = None

    def board(self, category: int, board: Board = Board.SKILL) -> list[Standing]:
        with self._desk.reading():
            mark = (time.monotonic() // FRESH_FOR, boards.fingerprint(self._desk, category))
            known = self._boards.get((category, board))
            if known is None or known[0] != mark:
                known = self._boards[category, board] = mark, boards.leaderboard(self._desk, category, board)
        return known[1]

    def of_latest_event(self) -> EventStandings | None:
        with self._desk.reading():
            event = events.latest(self._desk)
            if event is None:
                return None
            games = [
                boards.fingerprint(self._desk, category.id) for category in categories.listed(self._desk)
            ]
            mark = (time.monotonic() // FRESH_FOR, event, games)
            if self._event is None or self._event[0] != mark:
                self._event = mark, standings.of_event(self._desk, event)
        return self._event[1]
