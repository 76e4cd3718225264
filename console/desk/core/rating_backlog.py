"""Keeps the ratings in step with the results.

A change to a result puts its category on the backlog from that moment on. The backlog is then replayed in
slices, each resuming from the states stored before it. An action replays one small slice itself, which
settles everyday changes at once; `catch_up` does the rest, holding the write lock only briefly at a time.
"""

import functools
import itertools
import json
import operator
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from console.memory import without_cycle_collection
from console.rating import stored_state
from console.rating.margins import margin
from console.rating.replay import Game, RatingState, Replay, shown_rating
from console.rating.seasons import Carry, SeasonStart, shared_after_season_start
from console.rating.settings import RatingSettings
from console.rating.state import Shared
from console.rating.timeline import BEFORE_ALL_GAMES, Adjustment, Intervention, Timeline
from console.store import bulk
from console.store.journal import Patch, deltas_of
from console.store.models.adjustments import AdjustmentRow
from console.store.models.league import CategoryRow
from console.store.models.results import EntryRow, ResultRow
from console.store.models.seasons import SeasonRow
from console.store.store import Store

Moment = tuple[float, int]  # when a result was played, and its id for ties
BEGINNING: Moment = (BEFORE_ALL_GAMES, 0)
END: Moment = (1e18, 0)
SLICE_IN_ACTION = 3000  # entries
SLICE = 40_000

_EARLIER = "category = ? AND (played_at, result) < (?, ?)"
_LAST_POINT = "ORDER BY played_at DESC, result DESC LIMIT 1"
# Asked for a player's states outright, SQLite walks the whole category rather than use the index by player.
# So their keys are found first, and the states by those.
_KEY = "category, played_at, result, player"

_Key = tuple[float, int, int]  # of a point: its moment and its player


class _Backlog(NamedTuple):
    """A row of the table, which store/models/ratings.py explains."""

    category: int
    played_at: float
    result: int
    under_way: bool
    revision: int = 0


class _Slice(NamedTuple):
    """What replaying from the backlog's start up to `stop` changes in the stored points."""

    backlog: _Backlog
    settings: RatingSettings
    stop: Moment
    results: int
    players: set[int]
    written: list[tuple[int, float, int, int, bytes]]
    dropped: list[_Key]


def follow(patch: Patch) -> None:
    """Call inside the transaction that wrote the patch."""
    by_timeline, by_results = _timeline_changes(patch), _outdated(patch)
    for category in by_results.keys() | by_timeline.keys():
        moment = min(by_results.get(category, END), by_timeline.get(category, END))
        if waiting := _backlogs().get(category):
            moment = min(moment, (waiting.played_at, waiting.result))
        # The timeline and the settings also change the standings of those who have not played since.
        every_standing = category in by_timeline or moment == BEGINNING or bool(waiting and waiting.under_way)
        _store(_prepare(_Backlog(category, *moment, every_standing), SLICE_IN_ACTION))


def is_behind(store: Store) -> bool:
    with store.reading():
        return bulk.exists("SELECT 1 FROM backlog")


@without_cycle_collection()
def catch_up(store: Store, progress: Callable[[float], None] = lambda fraction: None) -> None:
    """Safe to interrupt, and to run in several processes at once."""
    with store.reading():
        total = sum(map(_remaining, _backlogs().values()))
    done = 0
    while True:
        with store.reading():
            waiting = next(iter(_backlogs().values()), None)
            if waiting is None:
                return
            piece = _prepare(waiting, SLICE)
        with store.writing():
            if _backlogs().get(waiting.category) == waiting:
                _store(piece)
        done += piece.results
        progress(min(1.0, done / max(1, total)))


def timeline(category: int, players: Collection[int] | None = None) -> Timeline:
    """What moves the category's ratings, or just those players', apart from its games. Call while reading.

    A table that is read here must also be watched in `_timeline_changes`.
    """
    seasons = (
        "SELECT starts_at, carry, strength FROM season WHERE category IS NULL OR category = ? ORDER BY 1"
    )
    events: list[Intervention] = [
        SeasonStart(at, Carry(carry), strength) for at, carry, strength in bulk.execute(seasons, (category,))
    ]
    adjustments = "SELECT at, player_id, rating, sigma, points FROM adjustment WHERE category_id = ?"
    if players is None:
        events += map(Adjustment._make, bulk.execute(adjustments, (category,)))
    for chunk in bulk.chunks(list(set(players or ()))):
        theirs = f"{adjustments} AND player_id IN ({bulk.slots(len(chunk))})"
        events += map(Adjustment._make, bulk.execute(theirs, (category, *chunk)))
    return Timeline(events)


def resume(category: int, settings: RatingSettings, players: Iterable[int], before: Moment = END) -> Replay:
    """The ratings of those players as they stood just before that moment. Call while reading."""
    players = list(players)
    passed = timeline(category, players).until(before[0])
    states = {
        player: passed.brought_forward(settings, player, last)
        for player, last in states_before(category, players, before).items()
    }
    replay = Replay(settings, states, _shared_before(category, settings, passed, before))
    for player in players:
        if player not in states:
            replay.run(passed.adjustments_of(player))
    return replay


def _shared_before(category: int, settings: RatingSettings, passed: Timeline, before: Moment) -> Shared:
    shared: Shared = ()
    for played_at, stored in bulk.execute(
        f"SELECT played_at, form FROM rating_point WHERE {_EARLIER} {_LAST_POINT}", (category, *before)
    ):
        shared = stored_state.unpack_shared(stored)
        for season in passed.seasons:
            if season.at > played_at:
                shared = shared_after_season_start(settings, shared, season)
    return shared


def states_before(category: int, players: Collection[int], before: Moment) -> dict[int, RatingState]:
    """The state after each player's last game before that moment, if any. Call while reading."""
    return {player: stored_state.unpack(stored) for player, stored in _last_points(category, players, before)}


def states_after(category: int, player: int) -> Iterator[tuple[int, RatingState]]:
    """Each of the player's results, oldest first, and their state after it. Call while reading."""
    found = bulk.execute(
        f"SELECT result, rating_point.form FROM rating_point own JOIN rating_point USING ({_KEY}) "
        "WHERE own.player = ? AND own.category = ? ORDER BY own.played_at, own.result",
        (player, category),
    )
    return ((result, stored_state.unpack(stored)) for result, stored in found)


def games_forgotten(category: int, players: Collection[int], passed: Timeline) -> dict[int, int]:
    """How many games each had played when a season last reset the ratings. Call while reading."""
    resets = [season.at for season in passed.seasons if season.carry is Carry.RESET]
    states = states_before(category, players, (resets[-1], 0)) if resets else {}
    return {player: state.games for player, state in states.items()}


def games(category: int, start: Moment = BEGINNING) -> Iterator[tuple[int, Game]]:
    """The results that count, in order, with their ids. Call while reading."""
    entries = bulk.execute(
        "SELECT r.id, r.played_at, e.team, e.rank, e.player_id, e.level, e.forfeit, r.score FROM result r "
        "JOIN entry e ON e.result_id = r.id "
        "WHERE r.category_id = ? AND (r.played_at, r.id) >= (?, ?) AND NOT r.voided AND NOT r.walkover "
        "ORDER BY r.played_at, r.id",
        (category, *start),
    )
    for (result, played_at), rows in itertools.groupby(entries, key=operator.itemgetter(0, 1)):
        yield result, _game(played_at, sorted(rows))


def _game(at: float, entries: list[tuple[Any, ...]]) -> Game:
    score = entries[0][7]
    won_by = margin(score) if score else None
    if len(entries) == 2:  # most results are duels
        (
            (_, _, team, rank, player, level, gone, _),
            (_, _, other_team, rival_rank, rival, rival_level, rival_gone, _),
        ) = entries
        if team != other_team and not (gone or rival_gone):
            duel = (at, ((player,), (rival,)), (rank, rival_rank), (level, rival_level), (), won_by)
            return tuple.__new__(Game, duel)
    sides = [list(side) for _, side in itertools.groupby(entries, key=operator.itemgetter(2))]
    teams = [[entry[4] for entry in side] for side in sides]
    ranks, levels = [side[0][3] for side in sides], [entry[5] for entry in entries]
    return Game(at, teams, ranks, levels, [entry[4] for entry in entries if entry[6]], won_by)


def _outdated(patch: Patch) -> dict[int, Moment]:
    moments: dict[int, Moment] = {}
    seen: set[int] = set()
    mentioned: set[int] = set()

    def note(results: Iterable[Any]) -> None:
        for result, category, played_at in results:
            seen.add(result)
            moments[category] = min(moments.get(category, END), (played_at, result))

    for delta in deltas_of(patch, ResultRow):
        note(zip(*map(delta.values, ("id", "category_id", "played_at")), strict=True))
    for delta in deltas_of(patch, EntryRow):
        mentioned.update(delta.values("result_id"))
    for delta in deltas_of(patch, CategoryRow):
        if _rate_differently(set(delta.values("rating_settings"))):
            moments.update(dict.fromkeys(delta.ids, BEGINNING))
    note(bulk.fetch("result", ("id", "category_id", "played_at"), list(mentioned - seen)))
    return moments


def _rate_differently(stored: Iterable[str]) -> bool:
    first, *others = map(_parsed, stored)
    return not all(map(first.rates_like, others))


def _timeline_changes(patch: Patch) -> dict[int, Moment]:
    """The categories whose timeline changed, and from when that changes their ratings."""
    moments: dict[int, Moment] = {}
    for delta in deltas_of(patch, SeasonRow):
        # A season keeps the strength that it began with, and the log of an older format has no such column.
        rows = list(zip(*map(delta.values, ("starts_at", "carry", "category")), strict=True))
        before, after = set(rows[: len(delta.before)]), set(rows[len(delta.before) :])
        for at, carry, own in before ^ after:
            moment = END if carry == Carry.KEEP else (at, 0)  # END replays nothing
            for (category,) in bulk.execute("SELECT id FROM category") if own is None else [(own,)]:
                moments[category] = min(moments.get(category, END), moment)
    for delta in deltas_of(patch, AdjustmentRow):
        for category, player, at in zip(*map(delta.values, ("category_id", "player_id", "at")), strict=True):
            moments[category] = min(moments.get(category, END), _next_game(category, player, at))
    return moments


def _next_game(category: int, player: int, since: float) -> Moment:
    """Among the games that are rated already. The others are on the backlog anyway."""
    found = bulk.execute(
        "SELECT min(played_at) FROM rating_point WHERE player = ? AND category = ? AND played_at >= ?",
        (player, category, since),
    )
    [(at,)] = found
    return END if at is None else (at, 0)


def _prepare(backlog: _Backlog, size: int) -> _Slice:
    category, start, stop = backlog.category, (backlog.played_at, backlog.result), END
    batch = []
    for result, game in games(category, start):
        if size <= 0:
            stop = (game.at, result)
            break
        batch.append((result, game))
        size -= len(game.levels)
    players: set[Any] = {player for _, game in batch for team in game.teams for player in team}
    settings = _settings(category)
    replay = resume(category, settings, players, start)
    points = _replayed(replay, batch, timeline(category, players).after(start[0]))
    dropped = []
    for at, result, player, stored in bulk.execute(
        f"SELECT played_at, result, player, form FROM rating_point WHERE {_EARLIER} "
        "AND (played_at, result) >= (?, ?)",
        (category, *stop, *start),
    ):
        key = (at, result, player)
        if key not in points:
            dropped.append(key)
            players.add(player)
        elif points[key] == stored:
            del points[key]
    written = [(category, *key, state) for key, state in points.items()]
    return _Slice(backlog, settings, stop, len(batch), players, written, dropped)


def _replayed(replay: Replay, batch: list[tuple[int, Game]], ahead: Timeline) -> dict[_Key, bytes]:
    points: dict[Any, bytes] = {}
    results = (result for result, _ in batch)
    for event in ahead.with_games(game for _, game in batch):
        replay.apply(event)
        if isinstance(event, Game):
            result, at, states, shared = next(results), event.at, replay.states, replay.shared
            for team in event.teams:
                for player in team:
                    points[at, result, player] = stored_state.pack(states[player], shared)
    return points


def _store(piece: _Slice) -> None:
    category = piece.backlog.category
    bulk.execute_many(
        "DELETE FROM rating_point WHERE category = ? AND played_at = ? AND result = ? AND player = ?",
        ((category, *key) for key in piece.dropped),
    )
    # Overwriting in place spares the index by player, whose pages lie all over the file.
    bulk.execute_many(
        "INSERT INTO rating_point (category, played_at, result, player, form) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (category, played_at, result, player) DO UPDATE SET form = excluded.form",
        piece.written,
    )
    bulk.execute("DELETE FROM backlog WHERE category = ?", (category,))
    if piece.stop != END:
        bulk.insert(
            "backlog", _Backlog._fields, [_Backlog(category, *piece.stop, True, secrets.randbits(62))]
        )
        return
    players = piece.players
    if piece.backlog.under_way:
        everyone = "SELECT id FROM player UNION SELECT player FROM standing WHERE category = ?"
        players = {player for (player,) in bulk.execute(everyone, (category,))}
    _refresh_standings(category, piece.settings, players)


def _refresh_standings(category: int, settings: RatingSettings, players: Collection[int]) -> None:
    passed = timeline(category, players)
    openings = dict(_last_points(category, players, (passed.seasons[-1].at, 0))) if passed.seasons else {}
    forgotten = games_forgotten(category, players, passed)
    newcomer = stored_state.pack(Replay(settings).state_of(None), ())
    latest = dict.fromkeys(passed.adjusted_players(), newcomer) | dict(_last_points(category, players, END))
    standings = []
    for player, stored in latest.items():
        rating = shown_rating(settings, passed.brought_forward(settings, player, stored_state.unpack(stored)))
        standings.append((player, category, rating, stored, openings.get(player), forgotten.get(player, 0)))
    bulk.execute_many(
        "DELETE FROM standing WHERE player = ? AND category = ?", ((player, category) for player in players)
    )
    bulk.insert("standing", ("player", "category", "rating", "form", "opening", "games_forgotten"), standings)


def _last_points(category: int, players: Collection[int], before: Moment) -> Iterator[tuple[int, bytes]]:
    for chunk in bulk.chunks(list(players)):
        found = bulk.execute(
            f"WITH wanted (id) AS (VALUES {', '.join(['(?)'] * len(chunk))}) SELECT id, "
            f"(SELECT form FROM rating_point WHERE ({_KEY}) = "
            f"(SELECT {_KEY} FROM rating_point WHERE player = wanted.id AND {_EARLIER} {_LAST_POINT})) "
            "FROM wanted",
            (*chunk, category, *before),
        )
        yield from (point for point in found if point[1])


def _settings(category: int) -> RatingSettings:
    found = bulk.fetch("category", ("rating_settings",), [category])  # nothing, if it was just removed
    return _parsed(found[0][0] if found else "{}")


@functools.lru_cache(maxsize=32)
def _parsed(stored: str) -> RatingSettings:
    return RatingSettings.from_json(json.loads(stored))


def _backlogs() -> dict[int, _Backlog]:
    """By category."""
    rows = bulk.execute(f"SELECT {', '.join(_Backlog._fields)} FROM backlog")
    return {row[0]: _Backlog._make(row) for row in rows}


def _remaining(row: _Backlog) -> int:
    counted = "SELECT count(*) FROM result WHERE category_id = ? AND played_at >= ?"
    return int(next(bulk.execute(counted, (row.category, row.played_at)))[0])
