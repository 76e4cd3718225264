"""The open event and its games, which are what the juggler remembers."""

import itertools
import math
from collections import Counter
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from console.desk.core.action import Desk
from console.lobby import Sides
from console.store import bulk

HOUR = 3600
NIGHT = 5 * HOUR  # with nothing happening, which ends an event that opened by itself
FORGOTTEN = 72 * HOUR  # the same for one that the host named, which may well last a weekend
MOST_GAMES = 1000

_ENTRIES = (
    "FROM entry WHERE result_id IN (SELECT id FROM result WHERE played_at >= ? AND NOT (voided OR walkover) "
    "ORDER BY played_at DESC LIMIT ?)"
)


class Unended(NamedTuple):
    """The event whose end has not been written."""

    id: int
    started_at: float
    automatic: bool
    last_active: float
    has_games: bool
    quiet: bool  # for so long that whatever happens next belongs to another evening

    @property
    def lapsed(self) -> bool:
        """One without games waits, so that a sheet of sign-ups can be imported a week early."""
        return self.quiet and self.has_games


def unended(desk: Desk, before_result: float = math.inf) -> Unended | None:
    """As it stood before the result with that id was recorded, if one is given."""
    with desk.reading():
        found = bulk.execute(
            "SELECT id, started_at, automatic, "
            "(SELECT played_at FROM result WHERE +id < ? ORDER BY played_at DESC LIMIT 1), "
            "(SELECT max(at) FROM arrival), (SELECT max(at) FROM waits) "
            "FROM event WHERE ended_at IS NULL ORDER BY id DESC LIMIT 1",
            (before_result,),
        )
        for event, started_at, automatic, played_at, *others in list(found):
            last = max(at for at in (started_at, played_at, *others) if at is not None)
            quiet = desk.clock() - last > (NIGHT if automatic else FORGOTTEN)
            has_games = played_at is not None and played_at >= started_at
            return Unended(event, started_at, bool(automatic), last, has_games, quiet)
    return None


def is_under_way(desk: Desk) -> bool:
    """Whether an event is open, and something has happened at it in the last few hours."""
    event = unended(desk)
    return event is not None and desk.clock() - event.last_active <= NIGHT


def games_played(desk: Desk) -> Counter[int]:
    """By player."""
    return Counter(dict(_select(desk, f"SELECT player_id, count(*) {_ENTRIES} GROUP BY +player_id")))


def entries(desk: Desk) -> list[list[tuple[int, int]]]:
    """Oldest first; for each game, the side and the id of each player."""
    rows = sorted(_select(desk, f"SELECT result_id, team, player_id {_ENTRIES}"))
    return [[row[1:] for row in game] for _, game in itertools.groupby(rows, key=itemgetter(0))]


def _select(desk: Desk, sql: str) -> list[tuple[Any, ...]]:
    with desk.reading():
        event = unended(desk)
        return list(bulk.execute(sql, (event.started_at, MOST_GAMES))) if event and not event.lapsed else []


def history(games: list[list[tuple[int, int]]], names: Mapping[int, str]) -> tuple[Sides, ...]:
    """Those `entries` as far as they concern these players: where two of them met."""
    found = []
    for game in games:
        if len(known := [entry for entry in game if entry[1] in names]) > 1:
            sides = itertools.groupby(known, key=itemgetter(0))
            found.append(tuple(tuple(names[player] for _, player in side) for _, side in sides))
    return tuple(found)
