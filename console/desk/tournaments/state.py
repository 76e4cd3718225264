"""A tournament as it is stored, with the draw that follows from it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from console.desk.core.action import Desk
from console.desk.floor.reservations import Owner
from console.desk.floor.state import TOURNAMENT, BattleInfo, Floor
from console.errors import Refusal
from console.names import called
from console.store import bulk
from console.tournament.model import Draw, Format, Match, Pairing, Plan, Ranks, Record, Table
from console.tournament.play import play, shortfall
from console.words import count, listing

REOPENING = 86_400  # seconds for which an ended tournament is watched, as an undo may bring it back
_play = lru_cache(maxsize=32)(play)  # many writes, such as a new fixture, leave the draw as it was
_NO_DRAW = Draw((), (), Table("Standings", (), ()))


@dataclass(frozen=True)
class Setup:
    """What the host chooses."""

    name: str
    category: int
    plan: Plan
    team_size: int = 1  # above 1, teams are drawn evenly from those who enter alone
    battles: int | None = None  # the most that it may take at one time
    rest: float = 0  # seconds between an entrant's matches
    open_entry: bool = False  # players may enter themselves until it begins
    starts_at: float | None = None  # None if the host begins it


class Entrant(NamedTuple):
    id: int
    name: str
    seed: int  # from 1
    players: Mapping[int, str]  # names by id
    replaced: tuple[int, ...]  # players who have given their place to a substitute
    is_team: bool
    withdrawn: int | None


class Fixture(NamedTuple):
    id: int
    ranks: Ranks | None
    absent: frozenset[int]
    result: int | None
    ended_at: float | None
    overruled: bool
    score: str
    seconds: float | None


@dataclass(frozen=True, eq=False)
class Tournament:
    id: int
    setup: Setup
    paused: bool
    begun_at: float | None
    ended_at: float | None
    entrants: Mapping[int, Entrant]  # by id, best seed first
    fixtures: Mapping[str, Fixture]  # by meeting
    pairings: tuple[Pairing, ...]

    @property
    def name(self) -> str:
        return self.setup.name

    @property
    def begun(self) -> bool:
        return self.begun_at is not None

    @property
    def finished(self) -> bool:
        return self.begun and self.draw.finished

    @cached_property
    def undrawn(self) -> list[Entrant]:
        """Those who have entered alone, and have yet to be drawn into teams."""
        return [each for each in self.entrants.values() if self.setup.team_size > 1 and not each.is_team]

    @property
    def shortfall(self) -> str:
        """Why it cannot begin, as a clause."""
        teams, over = divmod(len(self.undrawn), self.setup.team_size)
        if over:
            return f"teams of {self.setup.team_size} would leave {count(over, 'player')} over"
        return shortfall(self.setup.plan, len(self.entrants) - len(self.undrawn) + teams)

    @cached_property
    def record(self) -> Record:
        gone = sorted((each.withdrawn, each.id) for each in self.entrants.values() if each.withdrawn)
        return Record(
            tuple(self.entrants),
            {meeting: each.ranks for meeting, each in self.fixtures.items() if each.ranks is not None},
            {meeting: each.absent for meeting, each in self.fixtures.items() if each.absent},
            tuple(entrant for _, entrant in gone),
            self.pairings,
        )

    @cached_property
    def draw(self) -> Draw:
        """Until it begins, this is how it would begin now."""
        return _NO_DRAW if self.undrawn or self.shortfall else _play(self.setup.plan, self.record)

    @cached_property
    def entrant_of(self) -> dict[int, Entrant]:
        """By player, also for those who have been replaced."""
        former = {player: each for each in self.entrants.values() for player in each.replaced}
        return former | {player: each for each in self.entrants.values() for player in each.players}

    @cached_property
    def meeting_of(self) -> dict[int, str]:
        return {fixture.id: meeting for meeting, fixture in self.fixtures.items()}

    def entrant(self, entrant: int) -> Entrant:
        if entrant not in self.entrants:
            raise Refusal(f"That entrant is no longer in {self.name}.")
        return self.entrants[entrant]

    def entrant_called(self, name: str) -> Entrant:
        known = ((each.name, each) for each in self.entrants.values())
        return called(name, known, f"{self.name} has no entrant '{name}'.")

    def match(self, match: str) -> Match:
        """One whose sides are known."""
        if not self.begun:
            raise Refusal(f"{self.name} has not begun.")
        found = self.draw.by_id.get(match)
        if found is None or not found.meeting:
            raise Refusal(f"Match {match} of {self.name} does not have its sides.")
        return found

    def match_of(self, fixture: int) -> Match | None:
        """None if the draw no longer has it."""
        return self.draw.by_meeting.get(self.meeting_of[fixture])

    def title(self, match: Match) -> str:
        """'Ana v Bo', or for a heat 'Ana, Bo and Cy'."""
        names = [self.entrants[side].name for side in match.sides]
        return " v ".join(names) if len(names) == 2 else listing(names)

    def players_of(self, match: Match) -> set[int]:
        return {player for side in match.playing for player in self.entrants[side].players}

    def battles(self, floor: Floor) -> dict[str, BattleInfo]:
        """Where its matches are seated or running, by meeting."""
        return {self.meeting_of[f]: battle for f, battle in fixtures_on(floor) if f in self.meeting_of}


def fixtures_on(floor: Floor) -> list[tuple[int, BattleInfo]]:
    """Of any tournament: each fixture that has a battle."""
    return [
        (owner.id, battle)
        for battle in floor.battles.values()
        if battle.in_tournament
        for owner in dict.fromkeys(map(Owner.of, battle.players))
        if owner and owner.kind == TOURNAMENT
    ]


def get(desk: Desk, tournament: int) -> Tournament:
    for found in where(desk, "id = ?", tournament):
        return found
    raise Refusal("That tournament no longer exists.")


def of_fixture(desk: Desk, fixture: int) -> Tournament | None:
    return next(iter(where(desk, "id = (SELECT tournament_id FROM fixture WHERE id = ?)", fixture)), None)


def watched(desk: Desk) -> list[Tournament]:
    return where(desk, "ended_at IS NULL OR ended_at > ?", desk.clock() - REOPENING)


def unfinished(desk: Desk) -> list[Tournament]:
    return [tournament for tournament in watched(desk) if not tournament.finished]


def find(desk: Desk, name: str) -> Tournament:
    """The latest of that name."""
    with desk.reading():
        known = bulk.execute("SELECT name, id FROM tournament ORDER BY id DESC")
        return get(desk, called(name, known, f"There is no tournament '{name}'."))


def where(desk: Desk, condition: str, *values: object) -> list[Tournament]:
    """Oldest first. One that has not changed is the same object as before, so it is not drawn again."""
    columns = "name, category_id, plan, team_size, battles, rest, open_entry, starts_at"
    heads = f"SELECT id, paused, begun_at, ended_at, {columns} FROM tournament WHERE {condition} ORDER BY id"
    with desk.reading():
        return [
            _assemble(head, *(tuple(bulk.execute(part, (head[0],))) for part in _PARTS))
            for head in list(bulk.execute(heads, values))
        ]


_PARTS = (
    "SELECT e.id, e.name, withdrawn, player.id, player.name, replaced FROM entrant e "
    "JOIN entrant_player m ON entrant_id = e.id JOIN player ON player.id = player_id "
    "WHERE tournament_id = ? ORDER BY seed, e.id, m.id",
    "SELECT meeting, f.id, ranks, absent, result_id, ended_at, overruled, score, seconds FROM fixture f "
    "LEFT JOIN result ON result.id = result_id WHERE tournament_id = ?",
    "SELECT sides FROM pairing WHERE tournament_id = ? ORDER BY number",
)


@lru_cache(maxsize=32)
def _assemble(
    head: bulk.Row, members: Sequence[bulk.Row], fixtures: Sequence[bulk.Row], pairings: Sequence[bulk.Row]
) -> Tournament:
    id, paused, begun_at, ended_at, name, category, plan, team_size, battles, rest, is_open, starts_at = head
    return Tournament(
        id,
        Setup(name, category, _plan(json.loads(plan)), team_size, battles, rest, bool(is_open), starts_at),
        bool(paused),
        begun_at,
        ended_at,
        _entrants(members),
        {meeting: _fixture(*row) for meeting, *row in fixtures},
        tuple(tuple(map(tuple, json.loads(sides))) for (sides,) in pairings),
    )


def _plan(stored: dict[str, Any]) -> Plan:
    stored |= {key: Format(stored[key]) for key in ("format", "playoff")}
    stored["best_of_rounds"] = tuple(map(tuple, stored["best_of_rounds"]))
    return Plan(**stored)


@lru_cache(maxsize=32)
def _entrants(members: Sequence[bulk.Row]) -> dict[int, Entrant]:
    grouped: dict[tuple[int, str, int | None], list[bulk.Row]] = defaultdict(list)
    for entrant, name, withdrawn, *member in members:
        grouped[entrant, name, withdrawn].append(tuple(member))
    found = {}
    for seed, ((entrant, name, withdrawn), own) in enumerate(grouped.items(), 1):
        players = {player: own_name for player, own_name, replaced in own if not replaced}
        former = tuple(player for player, _, replaced in own if replaced)
        found[entrant] = Entrant(entrant, name or own[0][1], seed, players, former, bool(name), withdrawn)
    return found


@lru_cache(maxsize=4096)
def _fixture(id: int, ranks: str | None, absent: str, *rest: Any) -> Fixture:
    result, ended_at, overruled, score, seconds = rest
    placed = None if ranks is None else dict(json.loads(ranks))
    missing = frozenset(() if absent == "[]" else json.loads(absent))
    return Fixture(id, placed, missing, result, ended_at, bool(overruled), score or "", seconds)
