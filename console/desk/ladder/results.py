"""Recording results. Ratings follow by themselves (see core/rating_backlog.py)."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from console.desk.core.action import Edit, action
from console.desk.league import categories, roster
from console.desk.league.categories import MAX_PLAYERS, CategoryInfo
from console.errors import Refusal
from console.lobby import Shape
from console.store import bulk
from console.store.models.challenges import ChallengeRow, ChallengeStatus
from console.store.models.results import EntryRow, ResultRow
from console.words import count, listing

CLOCK_SLACK = 60  # seconds by which another device's clock may run ahead
MAX_SCORE = 100
MAX_NOTE = 2000


@dataclass(frozen=True)
class NewResult:
    teams: Sequence[Sequence[int]]  # player ids
    ranks: Sequence[int]  # 1 is best, equal ranks drew; a lone co-op team has 1 for a win and 2 for a loss
    played_at: float | None = None  # now, if not given
    forfeits: Collection[int] = ()  # the players who abandoned it
    walkover: bool = False
    voided: bool = False
    score: str = ""
    note: str = ""
    battle: str = ""
    seconds: float | None = None
    levels: Mapping[int, int] = field(default_factory=dict)  # where they differ from the present ones

    @property
    def players(self) -> list[int]:
        return [player for team in self.teams for player in team]


@action
def record(edit: Edit, category: int, result: NewResult) -> str:
    categories.get(edit.desk, category).check_draw(result.ranks)
    insert(edit, category, [result])
    return f"Record: {headline(result, roster.names_of(edit.desk, result.players))}"


def insert(edit: Edit, category: int, results: Sequence[NewResult]) -> range:
    """Checks and stores any number of results; returns their ids."""
    levels = vet(edit, categories.get(edit.desk, category), results)
    ids = edit.insert_many(
        ResultRow,
        ("played_at", "walkover", "voided", "score", "note", "battle", "seconds"),
        (
            (
                edit.now if r.played_at is None else r.played_at,
                r.walkover,
                r.voided,
                r.score,
                r.note,
                r.battle,
                r.seconds,
            )
            for r in results
        ),
        category=category,
        recorded_by=edit.actor,
        recorded_at=edit.now,
    )
    edit.insert_many(
        EntryRow,
        ("result", "player", "team", "rank", "level", "forfeit"),
        (
            (
                result_id,
                player,
                number,
                rank,
                result.levels.get(player, levels[player]),
                player in result.forfeits,
            )
            for result_id, result in zip(ids, results, strict=True)
            for number, (team, rank) in enumerate(zip(result.teams, result.ranks, strict=True))
            for player in team
        ),
    )
    _settle_challenges(edit, category, ids, results)
    return ids


def _settle_challenges(edit: Edit, category: int, ids: range, results: Sequence[NewResult]) -> None:
    """In the result's own action, so that undoing it opens the challenge again."""
    if not bulk.exists("SELECT 1 FROM challenge WHERE ended_at IS NULL"):
        return
    pending = ChallengeRow.select().where(ChallengeRow.ended_at.is_null(), ChallengeRow.category == category)
    by_pair = {frozenset((row.challenger_id, row.challenged_id)): row for row in pending}
    for result_id, result in zip(ids, results, strict=True):
        if not by_pair:
            return
        pair = frozenset(result.players)
        if pair not in by_pair or len(result.teams) != 2 or result.voided:
            continue
        if result.played_at is None or result.played_at >= by_pair[pair].issued_at - CLOCK_SLACK:
            challenge = by_pair.pop(pair).id
            edit.update(
                ChallengeRow, challenge, status=ChallengeStatus.PLAYED, ended_at=edit.now, result=result_id
            )


def vet(edit: Edit, category: CategoryInfo, results: Sequence[NewResult]) -> dict[int, int]:
    """Refuses what cannot be stored in that category. Returns each player's present level."""
    wanted = list({player for result in results for player in result.players})
    known = bulk.fetch("player", ("id", "name", "level"), wanted)
    if len(known) < len(wanted):
        raise Refusal("That player no longer exists.")
    names = {player: name for player, name, _ in known}
    needs_rival = category.rating.rated and category.shape is not Shape.COOP
    for result in results:
        check(result, names, edit.now)
        if needs_rival and len(result.teams) == 1:
            raise Refusal(f"{category.title} is rated, so a result needs at least two sides.")
    return {player: level for player, _, level in known}


def check(result: NewResult, names: Mapping[int, str], now: float) -> None:
    players = result.players
    if not result.teams or not all(result.teams):
        raise Refusal("A team cannot be empty.")
    if len(set(players)) < len(players):
        twice = next(player for player in players if players.count(player) > 1)
        if any(team.count(twice) > 1 for team in result.teams):
            raise Refusal(f"{names[twice]} is in one team twice.")
        raise Refusal(f"{names[twice]} is on both sides, and cannot play against themselves.")
    if len(players) > MAX_PLAYERS:
        raise Refusal(f"A result can have {MAX_PLAYERS} players at most.")
    if len(result.ranks) != len(result.teams) or not all(1 <= rank <= 1_000_000 for rank in result.ranks):
        raise Refusal(f"Each of the {count(len(result.teams), 'team')} needs a place, from 1 on.")
    if result.played_at is not None and not (
        math.isfinite(result.played_at) and result.played_at <= now + CLOCK_SLACK
    ):
        raise Refusal("The result's date is in the future.")
    if len(result.score) > MAX_SCORE or len(result.note) > MAX_NOTE:
        raise Refusal(f"A score can have {MAX_SCORE} characters at most, and a note {MAX_NOTE:,}.")


def quitters(teams: Sequence[Sequence[int]], ranks: Sequence[int]) -> set[int]:
    """The players who are last in a game that was forfeited."""
    if max(ranks) == (min(ranks) if len(ranks) > 1 else 1):
        raise Refusal("In a forfeit, somebody has to lose.")
    return {player for team, rank in zip(teams, ranks, strict=False) if rank == max(ranks) for player in team}


def headline(result: NewResult, names: Mapping[int, str]) -> str:
    """'Ana beat Bo', 'Ana and Bo drew', 'Ana won a field of 8'."""
    best = min(result.ranks)
    placed = [(rank, [names[p] for p in team]) for team, rank in zip(result.teams, result.ranks, strict=True)]
    first = listing([name for rank, team in placed if rank == best for name in team], 3)
    rest = listing([name for rank, team in placed if rank != best for name in team], 3)
    how = " by walkover" if result.walkover else " by forfeit" if result.forfeits else ""
    if len(placed) == 1:
        return f"{first} {'won' if best == 1 else 'lost'}"
    if not rest:
        return f"{first} drew"
    if len(placed) == 2:
        return f"{first} beat {rest}{how}"
    return f"{first} won a field of {len(placed)}"


def stored_results(
    category: int | None = None, since: float = -1e18, until: float = 1e18
) -> Iterator[tuple[int, int, NewResult]]:
    """Each with its id and its category. Call while reading."""
    within = "" if category is None else f"r.category_id = {category:d} AND"
    rows = bulk.execute(
        "SELECT r.id, r.category_id, r.played_at, r.walkover, r.voided, r.score, r.note, "
        "e.team, e.id, e.rank, e.player_id, e.level, e.forfeit "
        f"FROM result r JOIN entry e ON e.result_id = r.id WHERE {within} r.played_at BETWEEN ? AND ? "
        "ORDER BY r.played_at, r.id",
        (since, until),
    )
    for head, entries in itertools.groupby(rows, key=lambda row: row[:7]):
        result, category_id, played_at, walkover, voided, score, note = head
        teams: dict[int, list[int]] = {}
        ranks, levels, forfeits = {}, {}, []
        for team, _, rank, player, level, forfeit in sorted(entry[7:] for entry in entries):
            teams.setdefault(team, []).append(player)
            ranks[team], levels[player] = rank, level
            if forfeit:
                forfeits.append(player)
        details = (forfeits, bool(walkover), bool(voided), score, note)
        yield (
            result,
            category_id,
            NewResult([*teams.values()], [*ranks.values()], played_at, *details, levels=levels),
        )
