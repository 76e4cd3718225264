"""Keeps the ratings in step with the results.

A change to a result puts its category on the backlog from that moment on. The backlog is then replayed in
slices, each resuming from the forms stored before it. An action replays one small slice itself, which
settles everyday changes at once; `catch_up` does the rest, holding the write lock only briefly at a time.
"""

import itertools
import secrets
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, get_type_hints

from console.rating.replay import Form, Game, Replay, shown_rating
from console.rating.settings import RatingSettings
from console.store import bulk
from console.store.journal import Patch
from console.store.models.league import CategoryRow
from console.store.models.ratings import BacklogRow
from console.store.store import Store

Moment = tuple[float, int]  # when a result was played, and its id for ties
BEGINNING: Moment = (-1e18, 0)
END: Moment = (1e18, 0)
SLICE_IN_ACTION = 600  # entries
SLICE = 4000

_FORM = struct.Struct("<" + "".join("q" if kind is int else "d" for kind in get_type_hints(Form).values()))
_LAST_POINT = "ORDER BY played_at DESC, result DESC LIMIT 1"


class _Slice(NamedTuple):
    category: int
    revision: int
    settings: RatingSettings
    start: Moment
    stop: Moment
    points: list[tuple[int, float, int, int, bytes]]


def unpack_form(stored: bytes) -> Form:
    return Form._make(_FORM.unpack_from(stored))


def follow(patch: Patch) -> None:
    """Call inside the transaction that wrote the patch."""
    for category, moment in _outdated(patch).items():
        if waiting := BacklogRow.get_or_none(BacklogRow.category == category):
            moment = min(moment, (waiting.played_at, waiting.result))
        _set_backlog(category, moment)
        _store(_prepare(category, SLICE_IN_ACTION))


def is_behind(store: Store) -> bool:
    with store.reading():
        return bool(BacklogRow.select().exists())


def catch_up(store: Store, progress: Callable[[float], None] = lambda fraction: None) -> None:
    """Safe to interrupt, and to run in several processes at once."""
    with store.reading():
        total = sum(_remaining(row) for row in BacklogRow.select())
    done = 0
    while True:
        with store.reading():
            waiting = BacklogRow.select().first()
            piece = waiting and _prepare(waiting.category, SLICE)
        if not piece:
            return
        with store.writing():
            if BacklogRow.select().where(BacklogRow.revision == piece.revision).exists():
                _store(piece)
        done += len({point[2] for point in piece.points})
        progress(min(1.0, done / max(1, total)))


def resume(category: int, settings: RatingSettings, players: Iterable[int], before: Moment = END) -> Replay:
    """The ratings of those players as they stood just before that moment. Call while reading."""
    earlier = "category = ? AND (played_at, result) < (?, ?)"
    forms = {
        player: unpack_form(stored)
        for player in players
        for (stored,) in bulk.execute(
            f"SELECT form FROM rating_point WHERE player = ? AND {earlier} {_LAST_POINT}",
            (player, category, *before),
        )
    }
    shared: tuple[float, ...] = ()
    for (stored,) in bulk.execute(
        f"SELECT form FROM rating_point WHERE {earlier} {_LAST_POINT}", (category, *before)
    ):
        shared = tuple(value for (value,) in struct.iter_unpack("<d", stored[_FORM.size :]))
    return Replay(settings, forms, shared)


def games(category: int, start: Moment = BEGINNING) -> Iterator[tuple[int, Game]]:
    """The results that count, in order, with their ids. Call while reading."""
    entries = bulk.execute(
        "SELECT r.id, r.played_at, e.team, e.rank, e.player_id, e.level FROM result r "
        "JOIN entry e ON e.result_id = r.id "
        "WHERE r.category_id = ? AND (r.played_at, r.id) >= (?, ?) AND NOT r.voided AND NOT r.walkover "
        "ORDER BY r.played_at, r.id",
        (category, *start),
    )
    for (result, played_at), rows in itertools.groupby(entries, key=lambda entry: entry[:2]):
        teams: list[list[int]] = []
        ranks, levels, last_team = [], [], None
        for _, _, team, rank, player, level in sorted(rows):
            if team != last_team:
                teams.append([])
                ranks.append(rank)
                last_team = team
            teams[-1].append(player)
            levels.append(level)
        yield result, Game(played_at, teams, ranks, levels)


def _outdated(patch: Patch) -> dict[int, Moment]:
    moments: dict[int, Moment] = {}
    seen: set[int] = set()
    mentioned: set[int] = set()

    def note(results: Iterable[Any]) -> None:
        for result, category, played_at in results:
            seen.add(result)
            moments[category] = min(moments.get(category, END), (played_at, result))

    for delta in patch:
        if delta.table == "result":
            note(zip(*map(delta.values, ("id", "category_id", "played_at")), strict=True))
        elif delta.table == "entry":
            mentioned.update(delta.values("result_id"))
        elif delta.table == "category" and len(set(delta.values("rating_settings"))) > 1:
            moments.update(dict.fromkeys(delta.ids, BEGINNING))
    note(bulk.fetch("result", ("id", "category_id", "played_at"), list(mentioned - seen)))
    return moments


def _prepare(category: int, size: int) -> _Slice:
    waiting = BacklogRow.get(BacklogRow.category == category)
    row = CategoryRow.get_or_none(CategoryRow.id == category)
    settings = RatingSettings.from_json(row.rating_settings if row else {})
    start, stop = (waiting.played_at, waiting.result), END
    batch: list[tuple[int, Game, list[Any]]] = []
    for result, game in games(category, start):
        if size <= 0:
            stop = (game.at, result)
            break
        batch.append((result, game, [player for team in game.teams for player in team]))
        size -= len(game.levels)
    replay = resume(category, settings, {player for *_, players in batch for player in players}, start)
    points = []
    for result, game, players in batch:
        replay.play(game)
        shared = struct.pack(f"<{len(replay.shared)}d", *replay.shared)
        points += [(category, game.at, result, p, _FORM.pack(*replay.forms[p]) + shared) for p in players]
    return _Slice(category, waiting.revision, settings, start, stop, points)


def _store(piece: _Slice) -> None:
    span = (
        "rating_point WHERE category = ? AND (played_at, result) >= (?, ?) AND (played_at, result) < (?, ?)"
    )
    bounds = (piece.category, *piece.start, *piece.stop)
    players = {player for (player,) in bulk.execute(f"SELECT player FROM {span}", bounds)}
    bulk.execute(f"DELETE FROM {span}", bounds)
    bulk.insert("rating_point", ("category", "played_at", "result", "player", "form"), piece.points)
    for player in players | {point[3] for point in piece.points}:
        _refresh_standing(piece, player)
    if piece.stop == END:
        BacklogRow.delete().where(BacklogRow.category == piece.category).execute()
    else:
        _set_backlog(piece.category, piece.stop)


def _refresh_standing(piece: _Slice, player: int) -> None:
    key = (player, piece.category)
    bulk.execute("DELETE FROM standing WHERE player = ? AND category = ?", key)
    for (stored,) in bulk.execute(
        f"SELECT form FROM rating_point WHERE player = ? AND category = ? {_LAST_POINT}", key
    ):
        rating = shown_rating(piece.settings, unpack_form(stored))
        bulk.execute(
            "INSERT INTO standing (player, category, rating, form) VALUES (?, ?, ?, ?)",
            (*key, rating, stored),
        )


def _set_backlog(category: int, moment: Moment) -> None:
    BacklogRow.delete().where(BacklogRow.category == category).execute()
    BacklogRow.insert(
        category=category, played_at=moment[0], result=moment[1], revision=secrets.randbits(62)
    ).execute()


def _remaining(row: BacklogRow) -> int:
    counted = "SELECT count(*) FROM result WHERE category_id = ? AND played_at >= ?"
    return int(next(bulk.execute(counted, (row.category, row.played_at)))[0])
