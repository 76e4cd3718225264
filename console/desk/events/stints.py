"""Who waited, played and was away, and when. Each change of somebody's state is one row, never altered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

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

    @property
    def is_wait(self) -> bool:
        return self in (Doing.WAITING, Doing.QUEUED)


_DOINGS = {doing.value: doing for doing in Doing}
_RANKS = {doing: rank for rank, doing in enumerate(Doing)}


class Stint(NamedTuple):
    start: float
    end: float
    doing: Doing
    battle: str = ""
    game: str = ""  # the key of the category that was played or queued for


def note(edit: Edit) -> None:
    """Records whose state the action has changed."""
    first: dict[int, dict[str, Any] | None] = {}
    last: dict[int, dict[str, Any] | None] = {}
    for delta in journal.deltas_of(edit.patch, PresenceRow):
        for at, visit in enumerate(delta.ids):
            before, after = (
                dict(zip(delta.columns, rows[at], strict=True)) if rows else None
                for rows in (delta.before, delta.after)
            )
            first.setdefault(visit, before)
            last[visit] = after
    rows = [
        (row["player_id"], visit, _doing(after).value, *_place(after))
        for visit, after in last.items()
        if (row := after or first[visit]) and _doing(after) is not _doing(first[visit])
    ]
    if rows:
        edit.insert_many(StintRow, ("player", "visit", "state", "battle", "game"), rows, at=edit.now)


def _doing(presence: dict[str, Any] | None) -> Doing:
    if presence is None:
        return Doing.GONE
    if presence["state"] == State.READY:
        return Doing.WAITING if presence["ticket_id"] is None else Doing.QUEUED
    return Doing.PLAYING if presence["state"] == State.PLAYING else Doing.AWAY


def _place(presence: dict[str, Any] | None) -> tuple[str, str]:
    """The battle's name and the category's key."""
    if presence and _doing(presence) is Doing.PLAYING:
        asked, row = "name, c.key FROM battle", presence["battle_id"]
    elif presence and _doing(presence) is Doing.QUEUED:
        asked, row = "'', c.key FROM ticket", presence["ticket_id"]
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
        people = {row[0] for row in (*rows, *came)}
        earlier = [row for player in people for row in bulk.execute(latest, (player, start))]
    owners: dict[int, int] = {}  # a merge checks out the player who has just lost their rows
    changes: dict[int, list[bulk.Row]] = defaultdict(list)
    for row in (*earlier, *rows):
        changes[owners.setdefault(row[1], row[0])].append(row)
    return {player: found for player, own in changes.items() if (found := list(_stints(own, start, end)))}


def _stints(changes: Sequence[bulk.Row], start: float, end: float) -> Iterator[Stint]:
    visits: dict[int, tuple[Doing, str, str]] = {}
    since, present = start, (Doing.GONE, "", "")
    for _, visit, at, state, battle, game in changes:
        now = visits[visit] = (_DOINGS[state], battle, game)
        if len(visits) > 1:
            now = max(visits.values(), key=lambda each: _RANKS[each[0]])
        if now != present:
            if present[0] is not Doing.GONE and at > since:
                yield Stint(since, at, *present)
            since, present = max(at, start), now
    if present[0] is not Doing.GONE:
        yield Stint(since, end, *present)


def games(stints: dict[int, list[Stint]]) -> dict[str, list[tuple[Stint, list[int]]]]:
    """By battle, each game in order, with everybody who played in any part of it."""
    played = [(s, player) for player, own in stints.items() for s in own if s.doing is Doing.PLAYING]
    found: dict[str, list[tuple[Stint, list[int]]]] = defaultdict(list)
    for stint, player in sorted(played):
        known = found[stint.battle]
        if known and stint.start < known[-1][0].end:
            game, players = known[-1]
            players.append(player)
            if stint.end > game.end:
                known[-1] = game._replace(end=stint.end), players
        else:
            known.append((stint, [player]))
    return found
