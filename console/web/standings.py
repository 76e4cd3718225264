"""Leaderboards for many viewers, read again only when they may have changed."""

import time

from console.desk import boards
from console.desk.boards import Board, Standing
from console.desk.core import Change, Desk
from console.store.models.league import CategoryRow, PlayerRow
from console.store.models.results import EntryRow, ResultRow

FRESH_FOR = 10  # seconds; this catches what another process wrote, and points that decay


class Standings:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._boards: dict[tuple[int, Board], tuple[float, list[Standing]]] = {}
        desk.listeners.append(self._hear)

    def board(self, category: int, board: Board = Board.SKILL) -> list[Standing]:
        known, now = self._boards, time.monotonic()  # `_hear` may replace it meanwhile, from another thread
        if (category, board) not in known or now - known[category, board][0] > FRESH_FOR:
            known[category, board] = now, boards.leaderboard(self._desk, category, board)
        return known[category, board][1]

    def close(self) -> None:
        self._desk.listeners.remove(self._hear)

    def _hear(self, change: Change) -> None:
        if change.touches(ResultRow, EntryRow, PlayerRow, CategoryRow):
            self._boards = {}
