"""Leaderboards for many viewers, read again only when they may have changed."""

import time

from console.desk import boards
from console.desk.boards import Board, Standing
from console.desk.core import Desk
from console.store import bulk

FRESH_FOR = 10  # seconds; this catches what moves no rating, such as a new name or points that decay
_MARK = (
    "SELECT count(*), total(rating * player), (SELECT max(id) FROM result) FROM standing WHERE category = ?"
)


class Standings:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._boards: dict[tuple[int, Board], tuple[object, list[Standing]]] = {}

    def board(self, category: int, board: Board = Board.SKILL) -> list[Standing]:
        with self._desk.reading():
            mark = (time.monotonic() // FRESH_FOR, list(bulk.execute(_MARK, [category])))
            known = self._boards.get((category, board))
            if known is None or known[0] != mark:
                known = self._boards[category, board] = mark, boards.leaderboard(self._desk, category, board)
        return known[1]
