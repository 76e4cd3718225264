"""Results with one row for each match."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import inf
from operator import itemgetter

from console.files.guessing.layout import Layout
from console.files.readers import repairs
from console.files.readers.own_scores import OwnScores, took_part
from console.files.tables import headers
from console.files.tables.roles import Role, column_with, columns_with, grouped
from console.files.tables.table import TitledTable
from console.files.values import cells, outcomes, vocabulary
from console.files.values.collector import Collector
from console.files.values.joined_names import parts_of, splitter
from console.files.values.outcomes import Ranks
from console.files.values.records import BadRow, ImportedMatch, quoted
from console.files.values.vocabulary import plain
from console.names import name_key

_VERSUS = re.compile(r" (?:vs?\.?|versus|-|–) ", re.IGNORECASE)
_WON = re.compile(r" (?:wins?|won|gewinnt)\b[^a-z]*$", re.IGNORECASE)
_SCORE = re.compile(r"\(?\b\d{1,3} ?[-:–] ?\d{1,3}\b\)?(?: (?:to|for)\b)?")
_DETAILS = (Role.DATE, Role.TIME, Role.NOTE, Role.CATEGORY, Role.WALKOVER, Role.FORFEIT, Role.VOIDED)
Teams = tuple[tuple[str, ...], ...]


class MatchRows:
    def __init__(self, table: TitledTable, layout: Layout, collector: Collector) -> None:
        self._table, self._layout, self._collector = table, layout, collector
        roles = table.roles
        self._at = {role: column_with(roles, role) for role in Role}
        self._dates = table.dates(collector)
        self._sides = self._side_columns()
        self._scores = columns_with(roles, Role.SCORE)
        points = grouped(roles, Role.POINTS)
        self._points = (
            [points["winner"], points["loser"]] if {"winner", "loser"} <= {*points} else [*points.values()]
        )
        self._details = itemgetter(*(self._at[role] for role in _DETAILS))
        remarks = [self._at[Role.RESULT], self._at[Role.NOTE], *self._scores, *chain(*self._points)]
        self._remarks = itemgetter(*remarks)
        self._titles = [{plain(self._title(column)) for column in side} for side in self._sides]
        lone = [side[0] for side in self._sides if len(side) == 1 and layout != Layout.OWN_SCORES]
        lineups = {row[column] for _, row in table.rows() for column in lone}
        if any(map(repairs.is_wrapped, lineups)):
            self._table = repairs.unwrapped(table, lone)
            lineups = {row[column] for _, row in self._table.rows() for column in lone}
        self._split = splitter(
            (part for cell in lineups for part in self._halves(cell)),
            len(self._sides) == 1 or any(headers.is_plural(self._title(column)) for column in lone),
            collector.options.joined_names,
        )
        self._own = OwnScores(table, collector) if layout == Layout.OWN_SCORES else None
        self._sign = -1 if collector.options.best == "lowest" else 1
        self._told: Counter[object] = Counter()
        self._lineups: dict[str, tuple[str, ...]] = {}

    def read(self) -> None:
        for line, row in self._table.body(self._collector):
            try:
                self._read_row(line, row)
            except BadRow as cause:
                self._collector.skip(line, cause)

    def _side_columns(self) -> list[list[int]]:
        roles = self._table.roles
        if self._layout == Layout.WINNER_LOSER:
            return [columns_with(roles, Role.WINNER), columns_with(roles, Role.LOSER)]
        if self._layout == Layout.OWN_SCORES:
            return [[column] for column in columns_with(roles, Role.OWN_SCORE)]
        return [*grouped(roles, Role.PLACE if self._layout == Layout.PLACES else Role.SIDE).values()]

    def _title(self, column: int) -> str:
        return self._table.header[column] if self._table.header else ""

    def _halves(self, cell: str) -> list[str]:
        return _VERSUS.split(cell) if len(self._sides) == 1 else [cell]

    def _read_row(self, line: int, row: list[str]) -> None:
        date, time, note, category, walkover, forfeit, voided = self._details(row)
        teams = self._teams(row)
        present = tuple(team for team in teams if team)
        if not present and not any(row[column] for side in self._sides for column in side):
            raise BadRow("the row names no players")
        if len(present) < 2:
            self._one_sided(row, present)
            return
        manner = outcomes.manner(*self._remarks(row))
        ranks = self._ranks(row, teams)
        if ranks is None:
            self._collector.add_unplayed(*(name for team in teams for name in team))
            return
        ranks = tuple(rank for rank, team in zip(ranks, teams, strict=True) if team)
        gave_up = manner.forfeit or cells.is_yes(forfeit)
        losers = (name for team, rank in zip(present, ranks, strict=True) if rank > 1 for name in team)
        unplayed = manner.walkover or cells.is_yes(walkover) or self._is_disqualification(row)
        unfinished = () if unplayed else self._unfinished(row, teams)
        match = ImportedMatch(
            self._dates.read(date, time),
            present,
            ranks,
            walkover=unplayed,
            forfeit=unfinished or (tuple(losers) if gave_up else ()),
            score=self._score_text(row),
            note=note,
            category=category or None,
            voided=cells.is_yes(voided),
            line=line,
        )
        if not (self._is_mirrored and self._was_told(row[self._at[Role.MATCH]], match)):
            self._collector.add_match(match)

    def _unfinished(self, row: list[str], teams: Teams) -> tuple[str, ...]:
        """Those who have a DNF for a score, which is a forfeit."""
        columns = self._sides if self._own else self._points
        if len(columns) != len(teams):
            return ()
        sides = zip(teams, columns, strict=True)
        gone = (team for team, own in sides if any(cells.is_unfinished(row[column]) for column in own))
        return tuple(name for team in gone for name in team)

    @cached_property
    def _is_mirrored(self) -> bool:
        """Whether every 'Player, Opponent' row has its twin, told from the opponent's side."""
        if len(self._sides) != 2 or not any("opponent" in title for title in self._titles[1]):
            return False
        at = (self._at[Role.MATCH], self._at[Role.DATE], self._sides[0][0], self._sides[1][0])
        rows = Counter(tuple(name_key(row[column]) for column in at) for _, row in self._table.rows())
        return all(rows[number, date, b, a] == n for (number, date, a, b), n in rows.items() if a and b)

    def _was_told(self, number: str, match: ImportedMatch) -> bool:
        twin = (number, match.played_at, match.teams[::-1], match.ranks[::-1])
        if not self._told[twin]:
            self._told[number, match.played_at, match.teams, match.ranks] += 1
            return False
        self._told[twin] -= 1
        self._collector.remarks.append("Each match is listed from both sides, and was counted once.")
        return True

    def _one_sided(self, row: list[str], present: Teams) -> None:
        """A bye, or a match that waits for an opponent. With a score, though, somebody was there."""
        figures = [row[column] for side in (self._scores, *self._points) for column in side]
        figures.append(row[self._at[Role.RESULT]])
        bye = any(plain(row[column]) in vocabulary.NOBODY for side in self._sides for column in side)
        if not bye and not all(map(cells.is_pending, figures)):
            raise BadRow("a side has no players")
        if not bye and sum(map(bool, row)) == 1:
            raise BadRow("the row holds only one cell")
        self._collector.add_unplayed(*(name for team in present for name in team))

    def _teams(self, row: list[str]) -> Teams:
        spell = self._collector.spell
        if self._own:
            return tuple((spell(name),) if took_part(row[c]) else () for c, name in self._own.players.items())
        if len(self._sides) == 1:
            halves = self._halves(row[self._sides[0][0]])
            if len(halves) > 1:
                return tuple(map(self._lineup, halves))
            return tuple((name,) for name in self._lineup(halves[0]))
        return tuple(
            self._lineup(row[side[0]]) if len(side) == 1 else self._names([row[column] for column in side])
            for side in self._sides
        )

    def _lineup(self, cell: str) -> tuple[str, ...]:
        if cell not in self._lineups:
            self._lineups[cell] = self._names(self._split(cell))
        return self._lineups[cell]

    def _names(self, parts: Sequence[str]) -> tuple[str, ...]:
        named = [part for part in parts if part.strip("-–—?") and part.lower() not in vocabulary.NOBODY]
        spelt = tuple(map(self._collector.spell, named))
        return spelt if len(self._sides) == 1 else tuple(dict.fromkeys(spelt))  # one may fill both positions

    def _ranks(self, row: list[str], teams: Teams) -> Ranks | None:
        """None for a match that has not been played. A stated winner counts for more than a score."""
        result = row[self._at[Role.RESULT]]
        if cells.is_yes(row[self._at[Role.DRAW]]) or plain(row[self._at[Role.DRAW]]) in vocabulary.DRAWN:
            return (1,) * len(teams)
        if self._layout == Layout.PLACES:
            return tuple(range(1, len(teams) + 1))
        if self._own:
            placed, winners = self._own.ranks(row), self._by_name(row[self._at[Role.WINNER]], teams)
            return outcomes.winners_first(winners, placed) if winners else placed
        if self._layout == Layout.WINNER_LOSER:
            if any(team[0].lower() in ("draw", "tie") for team in teams):
                raise BadRow("a draw must name both players, and say 'draw' in a Result column")
            said = (result, row[self._at[Role.SCORE]], row[self._at[Role.NOTE]])
            drawn = any(plain(cell) in vocabulary.DRAWN for cell in said if cell)
            return outcomes.LEVEL if drawn else outcomes.FIRST
        stated = self._by_name(row[self._at[Role.WINNER]], teams)
        if stated and len(teams) > 2 and (scored := self._by_scores(row, teams)):
            return outcomes.winners_first(stated, scored)
        if stated:
            return stated
        if lost := self._by_name(row[self._at[Role.LOSER]], teams):
            return tuple(max(lost) + 1 - rank for rank in lost)
        score = row[self._at[Role.SCORE]]
        has_letters = score.lower() != score.upper()
        words = result or (score if has_letters else "")
        if (named := self._side_named(words, teams, numbers=False)) is not None:
            return tuple(1 if side == named else 2 for side in range(len(teams)))
        if not cells.is_pending(result) and len(teams) == 2:
            try:
                return outcomes.by_result(result, self._result_counts_sides)
            except BadRow:
                if not (scored := self._by_scores(row, teams)):
                    raise
                return scored
        return self._by_scores(row, teams)

    def _by_name(self, cell: str, teams: Teams) -> Ranks | None:
        if not cell:
            return None
        named = self._side_named(cell, teams, numbers=not self._winner_is_a_flag)
        if named is not None:
            return tuple(1 if side == named else 2 for side in range(len(teams)))
        if plain(cell) in vocabulary.DRAWN | {"x"} or cell == "=" or cells.number(cell) == 0.5:
            return (1,) * len(teams)
        if cell == "0" and not self._winner_is_a_flag:
            return (1,) * len(teams)
        if cells.is_pending(cell):
            return None
        winners = {name_key(part) for part in parts_of(cell)}
        shared = tuple(1 if {*map(name_key, team)} & winners else 2 for team in teams)
        if len(teams) > 2 and winners <= {name_key(name) for team in teams for name in team}:
            return shared
        raise BadRow(f"{quoted(cell)} is named as the winner or loser, but is none of the sides")

    def _side_named(self, cell: str, teams: Teams, numbers: bool) -> int | None:
        """The side that a cell means: by its players, by its column's title, or as 'A', '2' or 'home'."""
        if not cell:
            return None
        bare = _WON.sub("", cell)
        for text in dict.fromkeys((cell, bare, _SCORE.sub("", cell))):  # 'Bo', 'Bo won 2-1' or '2-1 to Bo'
            whole, parts = {name_key(text)}, {name_key(part) for part in parts_of(text)}
            for side, team in enumerate(teams):
                keys = {*map(name_key, team)}
                if whole <= keys or (parts and parts <= keys):
                    return side
        if len(self._sides) != len(teams):
            return None
        word = plain(bare)
        if cells.number(cell) is not None:
            return int(word) - 1 if numbers and cell.isdecimal() and 1 <= int(word) <= len(teams) else None
        if not word or cells.score_pairs(cell) or word in vocabulary.DRAWN:
            return None
        return self._side_titled(word)

    def _side_titled(self, word: str) -> int | None:
        if word in ("h", "a") and any("home" in title for title in self._titles[0]):
            return "ha".index(word)
        for side, titles in enumerate(self._titles):
            if word in titles or (word in vocabulary.COLOURS and any(word in t.split() for t in titles)):
                return side
        role = headers.role_of(word)
        numbers = [*grouped(self._table.roles, Role.SIDE)]
        return next((side for side, number in enumerate(numbers) if role == Role.SIDE.of(number)), None)

    def _by_scores(self, row: list[str], teams: Teams) -> Ranks | None:
        games: list[Sequence[float]] = []
        if len(self._points) == len(teams):
            for game in zip(*self._points, strict=False):
                texts = [row[column] for column in game]
                if not all(map(cells.is_pending, texts)):
                    games.append(outcomes.by_marks(texts) or _figures(texts, teams, self._sign))
        if games:
            return outcomes.by_series(games)
        for column in self._scores:
            cell = row[column]
            if cells.is_pending(cell):
                continue
            if len(teams) > 2 or (cells.number(cell) is not None):
                raise BadRow(f"the score {quoted(cell)} does not say who won")
            pairs = [[self._sign * figure for figure in pair] for pair in cells.score_pairs(cell)]
            games.extend(pairs or [[-rank for rank in outcomes.by_result(cell, counts_sides=False)]])
        return outcomes.by_series(games) if games else None

    def _is_disqualification(self, row: list[str]) -> bool:
        """Tournament sites give -1 to whoever did not turn up. A game may have real scores below zero."""
        marks = self._remarks(row)[2:]
        negative = len(self._sides) == 2 and any(map(_has_minus_one, marks))
        return negative and self._only_minus_one

    @cached_property
    def _only_minus_one(self) -> bool:
        marks = {mark for _, row in self._table.rows() for mark in self._remarks(row)[2:]}
        return min(_numbers_in(marks)) == -1

    @cached_property
    def _result_counts_sides(self) -> bool:
        figures = {cells.number(cell) for _, cell in self._table.column(self._at[Role.RESULT])}
        if 2 in figures and 0 in figures:
            self._collector.remarks.append("Results 1 and 2 were taken to name the winner, and 0 for a draw.")
        return 2 in figures and 0.5 not in figures

    @cached_property
    def _winner_is_a_flag(self) -> bool:
        """In a column of only 0 and 1, the 1 could mean either side."""
        figures = {cell for _, cell in self._table.column(self._at[Role.WINNER])}
        return "0" in figures and "2" not in figures

    def _score_text(self, row: list[str]) -> str:
        games = [[row[column] for column in game if row[column]] for game in zip(*self._points, strict=False)]
        if self._own and not self._own.lowest_wins:
            games = [[row[column] for (column,) in self._sides if row[column]]]
        if len(games) > 1:
            games = [game for game in games if set(game) != {"0"}]  # sets that were not needed
        games = [game for game in games if game] or [[row[c]] for c in self._scores if row[c]]
        texts = ["-".join(map(cells.score_text, game)) for game in games]
        result = row[self._at[Role.RESULT]]
        return ", ".join(texts) or (cells.score_text(result) if cells.score_pairs(result) else "")


def _figures(texts: Sequence[str], teams: Teams, sign: int) -> list[float]:
    """A score for each side. One that is empty, or did not finish, comes last."""
    counted = [bool(team) and not cells.is_unfinished(text) for text, team in zip(texts, teams, strict=True)]
    figures = iter(cells.scores([text for text, counts in zip(texts, counted, strict=True) if counts]))
    return [sign * next(figures) if counts else -inf for counts in counted]


@lru_cache(maxsize=4096)
def _has_minus_one(mark: str) -> bool:
    return -1 in _numbers_in([mark])


def _numbers_in(marks: Iterable[str]) -> list[float]:
    figures = [figure for mark in marks for pair in cells.score_pairs(mark) for figure in pair]
    return figures + [figure for mark in marks if (figure := cells.number(mark)) is not None]
