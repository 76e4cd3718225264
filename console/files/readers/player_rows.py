"""Results with one row for each player of each match, as the console exports them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from console.files.readers.own_scores import LARGEST_FIELD
from console.files.tables.grid import Row
from console.files.tables.headers import is_plural
from console.files.tables.roles import Role, column_with, columns_with
from console.files.tables.table import TitledTable
from console.files.values import cells, outcomes, vocabulary
from console.files.values.collector import PROGRESS_EVERY, Collector
from console.files.values.joined_names import splitter
from console.files.values.records import BadRow, ImportedMatch, quoted
from console.files.values.vocabulary import plain
from console.names import name_key

_UNFINISHED = 10**7  # behind every rank that a cell can state
_NO_TEAM = re.compile(r"#?n/a|nan|#[a-z/0]+[!?]", re.IGNORECASE)
_WIN, _DRAW, _LOSS = 1, 2, 3
_SAMPLED = 200  # matches
_ROW_SHARE = 0.5  # of the progress bar; making the matches takes the rest


class _Details(NamedTuple):
    """The cells that most files lack. Equal ones are shared, to keep a large file small in memory."""

    result: str
    winner: str
    score: str
    duration: str
    category: str
    note: str
    walkover: str
    forfeit: str
    level: str
    voided: str


class _Seat(NamedTuple):
    line: int
    player: str
    date: str
    time: str
    team: str
    rank: str
    details: _Details


_NO_DETAILS = _Details(*[""] * len(_Details._fields))


def read_player_rows(table: TitledTable, collector: Collector) -> None:
    dates = table.dates(collector)
    groups = _groups(table, collector)
    total = len(groups)
    lowest_wins = _lowest_wins(table, groups, collector)
    groups.reverse()
    while groups:  # emptied as it goes, so that rows and matches are not both held whole
        if not len(groups) % PROGRESS_EVERY:
            collector.progress(1 - (1 - _ROW_SHARE) * len(groups) / total)
        for seats in _by_date(groups.pop()):
            try:
                if not seats[0].rank and not any(
                    seat.rank or _states_outcome(seat.details) for seat in seats
                ):
                    collector.add_unplayed(*(collector.spell(seat.player) for seat in seats))
                    continue
                dated = seats[0] if seats[0].date else next((seat for seat in seats if seat.date), seats[0])
                collector.add_match(_match(seats, dates.read(dated.date, dated.time), lowest_wins, collector))
            except BadRow as cause:
                for seat in seats:
                    collector.skip(seat.line, cause)


def _lowest_wins(table: TitledTable, groups: list[list[_Seat]], collector: Collector) -> bool:
    """Of scores, where nothing else says who won. Small 'points' with a 1 in most games may be places."""
    if Role.SCORE not in table.roles or {Role.RANK, Role.RESULT, Role.WINNER} & set(table.roles):
        return False
    games = [[cells.number(seat.details.score) for seat in seats] for seats in groups[:_SAMPLED]]
    fits = all(
        len({*game}) == len(game) and {*game} <= {None, *range(1, max(LARGEST_FIELD, len(game)) + 1)}
        for game in games
    )
    if collector.options.best or (fits and sum(1 in game for game in games) * 2 >= len(games)):
        return collector.lowest_wins("the figures beside the names")
    collector.remarks.append("The highest score of each match was taken to win.")
    return False


def _states_outcome(details: _Details) -> bool:
    return not all(map(cells.is_pending, (details.result, details.winner, details.score, details.duration)))


def _groups(table: TitledTable, collector: Collector) -> list[list[_Seat]]:
    """The rows of each match, wherever they stand. A row without a match number continues the one above."""
    roles = table.roles
    keys = columns_with(roles, Role.MATCH) or [column_with(roles, Role.DATE), column_with(roles, Role.TIME)]
    key_of, blank = itemgetter(*keys), itemgetter(*keys)([""] * (len(roles) + 1))
    seat_of = itemgetter(*(column_with(roles, role) for role in _Seat._fields[1:-1]))
    details_of = itemgetter(*(column_with(roles, role) for role in _Details._fields))
    details: dict[tuple[str, ...], _Details] = {_NO_DETAILS: _NO_DETAILS}
    texts: dict[str, str] = {}
    groups: defaultdict[object, list[_Seat]] = defaultdict(list)
    key, shared = blank, texts.setdefault
    for line, row in _one_player_each(table, collector):
        if (stated := key_of(row)) != blank:
            key = stated
        rest = details_of(row)
        player, date, time, team, rank = seat_of(row)
        rest = details.get(rest) or details.setdefault(rest, _Details(*rest))
        groups[key].append(_Seat(line, shared(player, player), shared(date, date), time, team, rank, rest))
    return list(groups.values())


def _one_player_each(table: TitledTable, collector: Collector) -> Iterator[Row]:
    """The body, with a surname joined to its first name and a row of 'Players' made into one for each."""
    player, surname = column_with(table.roles, Role.PLAYER), column_with(table.roles, Role.LAST_NAME)
    joined = collector.options.joined_names
    plural = bool(table.header) and is_plural(table.header[player])
    if not (plural or joined or surname >= 0):
        return table.body(collector, _ROW_SHARE)
    split = splitter((cell for _, cell in table.column(player)), plural, joined)
    return (
        (line, [*row[:player], name, *row[player + 1 :]])
        for line, row in table.body(collector, _ROW_SHARE)
        for name in split(f"{row[player]} {row[surname]}") or [""]
    )


def _by_date(seats: list[_Seat]) -> Sequence[list[_Seat]]:
    """Numbering that starts again each evening gives several matches one number."""
    date = seats[0].date
    if len(seats) < 4 or all(seat.date in (date, "") for seat in seats):
        return [seats]
    evenings: defaultdict[str, list[_Seat]] = defaultdict(list)
    for seat in seats:
        date = seat.date or date
        evenings[date].append(seat)
    return list(evenings.values()) if all(len(rows) > 1 for rows in evenings.values()) else [seats]


def _match(
    seats: list[_Seat], played_at: float | None, lowest_wins: bool, collector: Collector
) -> ImportedMatch:
    spell = collector.spell
    if not all(cells.rank(seat.rank) for seat in seats):
        seats = [seat for seat in seats if not _stayed_away(seat)] or seats
    sides = _sides(seats)
    teams = tuple([tuple([spell(seat.player) for seat in side]) for side in sides])
    ranked = seats[0].rank or any(seat.rank for seat in seats)
    ranks = _stated_ranks(sides) if ranked else _ranks_from_outcomes(sides, lowest_wins)
    details = [seat.details for seat in seats if seat.details is not _NO_DETAILS]
    category = next((row.category for row in details if row.category), None)
    if len(teams) < 2 and category is None:  # a co-operative game has one side, and says what it is
        raise BadRow("the match has only one side")
    quitters = tuple([spell(seat.player) for seat in seats if _gave_up(seat.rank, seat.details)])
    if not details:
        return ImportedMatch(played_at, teams, ranks, forfeit=quitters, line=seats[0].line)
    return ImportedMatch(
        played_at,
        teams,
        ranks,
        walkover=any(cells.is_yes(row.walkover) for row in details),
        forfeit=quitters,
        score=_score(sides),
        note=next((row.note for row in details if row.note), ""),
        category=category,
        levels={spell(seat.player): cells.level(seat.details.level) for seat in seats if seat.details.level},
        voided=any(cells.is_yes(row.voided) for row in details),
        line=seats[0].line,
    )


@lru_cache(maxsize=4096)
def _gave_up(rank: str, details: _Details) -> bool:
    """A DNF is a forfeit too: as a mere last place, shared with a better player, it would gain rating."""
    marks = (rank, details.result, details.score, details.duration)
    return cells.is_yes(details.forfeit) or any(map(cells.is_unfinished, marks))


def _stayed_away(seat: _Seat) -> bool:
    marks = (seat.rank, seat.details.result, seat.details.score, seat.details.duration)
    return any(plain(mark) in vocabulary.ABSENT for mark in marks)


def _sides(seats: list[_Seat]) -> list[list[_Seat]]:
    sides: dict[object, list[_Seat]] = {}
    if not seats[0].rank and not any(seat.team or seat.rank for seat in seats):
        results = [_result_rank(seat) for seat in seats]
        if results.count(_WIN) > 1 and set(results) == {_WIN, _LOSS}:  # several winners won together
            return [
                [s for s, result in zip(seats, results, strict=True) if result == r] for r in (_WIN, _LOSS)
            ]
    for seat in seats:
        sides.setdefault(_team_key(seat.team) or seat.line, []).append(seat)
    if len(sides) > 2:
        taken = {seat.rank for seat in seats if _team_key(seat.team)} - {""}
        if stray := next((seat for seat in seats if seat.rank in taken and not _team_key(seat.team)), None):
            raise BadRow(f"{quoted(stray.player)} has no team, but shares the rank of one")
    return list(sides.values())


@lru_cache(maxsize=4096)
def _team_key(cell: str) -> str:
    """Empty for a cell such as #REF! or N/A, which is a fault of the sheet rather than a team."""
    return "" if _NO_TEAM.fullmatch(cell) else unicodedata.normalize("NFKC", cell).casefold()


def _stated_ranks(sides: list[list[_Seat]]) -> tuple[int, ...]:
    ranks = [
        (len(side) == 1 and cells.rank(side[0].rank)) or _agreed({_rank(seat) for seat in side}, side)
        for side in sides
    ]
    if _UNFINISHED in ranks:
        last = max((rank for rank in ranks if rank != _UNFINISHED), default=0) + 1
        return tuple(min(rank, last) for rank in ranks)
    return tuple(ranks)


def _rank(seat: _Seat) -> int | None:
    if (rank := cells.rank(seat.rank)) is not None:
        return rank
    if any(map(cells.is_unfinished, (seat.rank, seat.details.result, seat.details.score))):
        return _UNFINISHED
    if not seat.rank:
        return None
    raise BadRow(f"{quoted(seat.rank)} cannot be read as a rank")


def _agreed(ranks: set[int | None], side: list[_Seat]) -> int:
    """A team's rank may be stated on only one of its rows."""
    ranks.discard(None)
    if len(ranks) > 1:
        raise BadRow(f"the players of team {quoted(side[0].team)} have different results")
    if not ranks or (rank := ranks.pop()) is None:
        raise BadRow(f"{quoted(side[0].player)} has no rank or result that can be read")
    return rank


def _ranks_from_outcomes(sides: list[list[_Seat]], lowest_wins: bool) -> tuple[int, ...]:
    if any(seat.details.result or seat.details.winner for side in sides for seat in side):
        order = [float(_agreed({_result_rank(seat) for seat in side}, side)) for side in sides]
        if set(order) == {_LOSS}:
            raise BadRow("nobody won the match")
        if len(sides) > 2 and order.count(_LOSS) > 1:  # the scores put the losers in order
            with suppress(BadRow):
                return _losers_by_score(order, _points(sides))
    elif any(seat.details.duration for side in sides for seat in side):
        order = [sum(map(_seconds, side)) for side in sides]
    else:
        points = _points(sides)
        order = [inf if own is None else own if lowest_wins else -own for own in points]
    return tuple(1 + sum(other < own for other in order) for own in order)


def _losers_by_score(order: list[float], points: list[float | None]) -> tuple[int, ...]:
    """If a winner has the lowest score, low is good."""
    stated = [own for own in points if own is not None]
    best = [own for own, result in zip(points, order, strict=True) if result == min(order)]
    sign = -1 if stated and min(stated) in best and max(stated) not in best else 1
    scored = outcomes.by_points([-inf if own is None else sign * own for own in points])
    return outcomes.winners_first(tuple(1 if result == min(order) else 2 for result in order), scored)


def _seconds(seat: _Seat) -> float:
    cell = seat.details.duration
    if cells.is_unfinished(cell) or cells.is_pending(cell):
        return inf
    if (seconds := cells.duration(cell)) is None:
        raise BadRow(f"{quoted(cell)} cannot be read as a time")
    return seconds


def _result_rank(seat: _Seat) -> int | None:
    cell = seat.details.result or seat.details.winner
    word = plain(cell)
    if word in vocabulary.DRAWN or cells.number(cell) == 0.5:
        return _DRAW
    if word in vocabulary.WON or cells.is_yes(cell):
        return _WIN
    if word in vocabulary.LOST | vocabulary.UNFINISHED or word in vocabulary.NO or cells.number(cell) == 0:
        return _LOSS
    if seat.details.result:
        return None
    if cell and name_key(cell) in (name_key(seat.player), name_key(seat.team)):
        return _WIN
    return _LOSS


def _points(sides: list[list[_Seat]]) -> list[float | None]:
    """Each side's score: the one that its rows repeat, or else the sum of its players' own.

    It is None for a side that did not finish.
    """
    stated = [[seat.details.score for seat in side if seat.details.score] or [""] for side in sides]
    stated = [[score for score in side if not cells.is_unfinished(score)] for side in stated]
    figures = iter(cells.scores([score for side in stated for score in side]))
    scores = [[next(figures) for _ in side] for side in stated]
    repeated = all(len(set(side)) <= 1 for side in scores)
    return [(side[0] if repeated else sum(side)) if side else None for side in scores]


def _score(sides: list[list[_Seat]]) -> str:
    """The match's score where every row repeats it, and otherwise each side's."""
    stated = [[*dict.fromkeys(s.details.score for s in side if s.details.score)] for side in sides]
    distinct = {score for side in stated for score in side}
    return "".join(distinct) if len(distinct) < 2 else "-".join("+".join(side) for side in stated)
