"""Who waited, played and was away, and when. Each change of somebody's state is one row, never altered."""

from collections import Counter, defaultdict
from enum import StrEnum
from functools import cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from console.desk.core.action import Desk, Edit
from console.desk.events.events import Event
from console.lobby import State
from console.store import bulk, journal
from console.store.models.events import StintRow
from console.store.models.floor import PresenceRow

_COLUMNS = "player_id, visit, at, state, battle, game"


class Doing(StrEnum):
    """One person who was checked in under two names was doing whichever of the two is listed later."""

    GONE = "gone"
    AWAY = "away"  # or watching
    WAITING = "waiting"
    QUEUED = "queued"
    PLAYING = "playing"


WAITS = (Doing.WAITING, Doing.QUEUED)
_DOINGS = {doing.value: doing for doing in Doing}
_RANKS = {doing: rank for rank, doing in enumerate(Doing)}


class Stint(NamedTuple):
    start: float
    end: float
    doing: Doing
    battle: str = ""
    game: str = ""  # the key of the category that was played or queued for


class _Presence(NamedTuple):
    """Those columns of its row."""

    player_id: int
    state: str
    ticket_id: int | None
    battle_id: int | None


def note(edit: Edit) -> None:
    """Records whose state the action has changed."""
    first: dict[int, _Presence | None] = {}
    last: dict[int, _Presence | None] = {}
    for delta in journal.deltas_of(edit.patch, PresenceRow):
        pick = itemgetter(*map(delta.columns.index, _Presence._fields))
        for at, visit in enumerate(delta.ids):
            if visit not in first:
                first[visit] = _Presence._make(pick(delta.before[at])) if delta.before else None
            last[visit] = _Presence._make(pick(delta.after[at])) if delta.after else None
    place = cache(_place)
    rows = [
        (row.player_id, visit, doing.value, *place(doing, row.battle_id, row.ticket_id))
        for visit, after in last.items()
        if (row := after or first[visit]) and (doing := _doing(after)) is not _doing(first[visit])
    ]
    if rows:
        edit.insert_many(StintRow, ("player", "visit", "state", "battle", "game"), rows, at=edit.now)


def _doing(presence: _Presence | None) -> Doing:
    if presence is None:
        return Doing.GONE
    if presence.state == State.READY:
        return Doing.WAITING if presence.ticket_id is None else Doing.QUEUED
    return Doing.PLAYING if presence.state == State.PLAYING else Doing.AWAY


def _place(doing: Doing, battle: int | None, ticket: int | None) -> tuple[str, str]:
    """The battle's name and the category's key."""
    if doing is Doing.PLAYING:
        asked, row = "name, c.key FROM battle", battle
    elif doing is Doing.QUEUED:
        asked, row = "'', c.key FROM ticket", ticket
    else:
        return "", ""
    [found] = bulk.execute(f"SELECT {asked} r JOIN category c ON c.id = category_id WHERE r.id = ?", (row,))
    return found[0], found[1]


def until(desk: Desk, event: Event) -> float:
    """Its end, or the present while it is open."""
    return max(event.started_at, desk.clock() if event.ended_at is None else event.ended_at)


def by_player(desk: Desk, event: Event) -> dict[int, list[Stint]]:
    """In order, and cut to the event. Time when somebody was not checked in is left out."""
    start, end = event.started_at, until(desk, event)
    with desk.reading():
        rows = list(
            bulk.execute(
                f"SELECT {_COLUMNS} FROM stint WHERE at BETWEEN ? AND ? ORDER BY at, id", (start, end)
            )
        )
        came = bulk.execute("SELECT player_id FROM arrival WHERE at BETWEEN ? AND ?", (start, end))
        latest = (
            f"SELECT {_COLUMNS} FROM stint WHERE player_id = ? AND at < ? ORDER BY at DESC, id DESC LIMIT 1"
        )
        people = {*map(itemgetter(0), rows), *map(itemgetter(0), came)}
        earlier = [row for player in people for row in bulk.execute(latest, (player, start))]
    visits: dict[int, list[bulk.Row]] = defaultdict(list)
    for row in (*earlier, *rows):
        visits[row[1]].append(row)
    found: dict[int, list[Stint]] = defaultdict(list)
    for changes in visits.values():
        ends = [*(row[2] for row in changes[1:]), None]
        # Its first row names the player: a merge checks out one who has just lost the rows before.
        found[changes[0][0]] += [
            Stint(at if at > start else start, end if then is None else then, _DOINGS[state], battle, game)
            for (_, _, at, state, battle, game), then in zip(changes, ends, strict=True)
            if state != "gone" and (then is None or (then > at and then > start))
        ]
    comings = Counter(changes[0][0] for changes in visits.values())
    return {player: _untangled(own) if comings[player] > 1 else own for player, own in found.items() if own}


def _untangled(own: list[Stint]) -> list[Stint]:
    """Stints overlap only where one person was checked in under two names."""
    if all(one.end <= later.start for one, later in pairwise(own)):
        return own
    moments = sorted({moment for stint in own for moment in (stint.start, stint.end)})
    found: list[Stint] = []
    for start, end in pairwise(moments):
        if both := [stint for stint in own if stint.start <= start and end <= stint.end]:
            chosen = max(both, key=lambda stint: _RANKS[stint.doing])
            goes_on = found and found[-1].end == start and found[-1][2:] == chosen[2:]
            found.append(chosen._replace(start=found.pop().start if goes_on else start, end=end))
    return found


def games(stints: dict[int, list[Stint]]) -> dict[str, list[tuple[Stint, list[int]]]]:
    """By battle, each game in order, with everybody who played in any part of it."""
    casts: dict[Stint, list[int]] = defaultdict(list)
    for player, own in stints.items():
        for stint in own:
            if stint.battle:
                casts[stint].append(player)
    found: dict[str, list[tuple[Stint, list[int]]]] = defaultdict(list)
    for stint in sorted(casts):
        known = found[stint.battle]
        if known and stint.start < known[-1][0].end:  # somebody came or went in the middle
            game, players = known.pop()
            known.append((game._replace(end=max(game.end, stint.end)), players + casts[stint]))
        else:
            known.append((stint, casts[stint]))
    return found
