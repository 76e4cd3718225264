"""The floor at one moment, read whole: what every face shows, and what every action on it checks against."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple

from console.desk.core import stored_settings
from console.desk.core.action import Desk
from console.desk.core.stored_settings import FloorSettings
from console.desk.floor.equipment import Stations
from console.desk.league import bans, categories, roster
from console.desk.league.bans import Ban
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.lobby import JugglerRules, Preference, State
from console.lobby.series import Series
from console.store import bulk
from console.words import count

LEFT_ALONE = 300  # seconds
TOURNAMENT = "tournament"  # the kind of owner whose games nobody else can join
_STATES = {state.value: state for state in State}


class Attendee(NamedTuple):
    """A player who is checked in."""

    id: int
    name: str
    level: int
    preferences: Mapping[str, Preference]
    ratings: Mapping[str, int]  # for every category key
    banned_from: tuple[str, ...]  # category keys
    state: State
    presence: int
    battle: int | None
    team: int | None
    ticket: int | None
    queue: int | None  # the category that the ticket is for
    waiting_since: float
    seated_at: float | None
    moved_at: float | None
    manual: bool
    pinned: bool
    reserved_for: str | None  # the owner of their seat: see reservations.py
    moves: int
    party: int | None
    because: str
    turns: int
    level_at_break: int | None
    rivals: bool
    overruled: bool
    left_battle: int | None
    left_at: float | None

    @property
    def reserved(self) -> bool:
        return self.reserved_for is not None

    @property
    def in_tournament(self) -> bool:
        """Whether their seat is in a tournament's match, whose players and sides are as drawn."""
        return self.reserved_for is not None and self.reserved_for.startswith(TOURNAMENT)

    def just_left(self, now: float) -> int | None:
        """The battle that they walked out of so lately that nobody should put them back."""
        return self.left_battle if self.left_at is not None and now - self.left_at < LEFT_ALONE else None

    def preference(self, category: str) -> Preference:
        return self.preferences.get(category, Preference.LIKE)


@dataclass(frozen=True)
class BattleInfo:
    id: int
    name: str
    category: CategoryInfo
    seats: int | None
    managed: bool
    stations: Stations | None
    started_at: float | None
    playing: tuple[Attendee, ...]
    seated: tuple[Attendee, ...]  # ready; while it runs, they wait for its next game
    spectators: tuple[Attendee, ...]
    given: tuple[int, ...] = ()  # the numbers of its stations as stored; `Floor.places` has the last word
    starts_short: bool = False  # a sitter has waited long enough for the category's smaller size
    series: Series | None = None  # while it runs one

    @property
    def running(self) -> bool:
        return self.started_at is not None

    @property
    def players(self) -> tuple[Attendee, ...]:
        return self.playing if self.running else self.seated

    @cached_property
    def reserved(self) -> bool:
        return not self.running and any(player.reserved for player in self.seated)

    @cached_property
    def in_tournament(self) -> bool:
        return any(player.in_tournament for player in self.players)

    @cached_property
    def capacity(self) -> int:
        return min(self.seats or self.category.max_players, self.category.max_players)

    @cached_property
    def minimum(self) -> int:
        category = self.category
        return category.playable((self.starts_short and category.short_players) or category.min_players)

    @cached_property
    def lacks(self) -> int:
        # A rule set's expansion can make a lawful match of fewer than the category's minimum.
        if self.running or (self.reserved and self.teams and len(self.seated) > 1):
            return 0
        return max(0, self.minimum - len(self.seated))

    @cached_property
    def teams(self) -> tuple[tuple[Attendee, ...], ...]:
        """Empty until every player has a team."""
        numbers = {player.team for player in self.players}
        if None in numbers:
            return ()
        order = sorted(number for number in numbers if number is not None)
        return tuple(tuple(player for player in self.players if player.team == number) for number in order)

    @cached_property
    def mean_rating(self) -> int | None:
        ratings = [player.ratings[self.category.key] for player in self.players]
        return round(sum(ratings) / len(ratings)) if ratings else None


@dataclass(frozen=True)
class Floor:
    categories: tuple[CategoryInfo, ...]
    battles: Mapping[int, BattleInfo]  # by category, then as they were added
    attendees: Mapping[int, Attendee]  # by player id, longest wait first
    stations: tuple[Stations, ...]
    rules: JugglerRules
    settings: FloorSettings
    changes_at: float = math.inf  # when a ban ends or a battle comes to start short, with nothing written
    bans: tuple[Ban, ...] = ()  # in force, also on those who are not here

    @cached_property
    def pool(self) -> tuple[Attendee, ...]:
        """Everyone who is not in a battle: those who wait, then those who do not."""
        outside = [attendee for attendee in self.attendees.values() if attendee.battle is None]
        return tuple(sorted(outside, key=lambda attendee: attendee.state is not State.READY))

    @cached_property
    def waiting(self) -> tuple[Attendee, ...]:
        """Everyone who wants a game and is not playing yet, seated or not."""
        return tuple(attendee for attendee in self.attendees.values() if attendee.state is State.READY)

    @cached_property
    def banned_yet_in(self) -> list[Ban]:
        """The bans of those who are where these forbid. A game that is running is played out."""
        found = []
        for ban in self.bans:
            if (attendee := self.attendees.get(ban.player)) and attendee.state is not State.PLAYING:
                seat = self.battles.get(attendee.battle or 0) if attendee.state is State.READY else None
                if ban.category in (None, seat.category.id if seat else attendee.queue):
                    found.append(ban)
        return found

    def battle(self, battle: int) -> BattleInfo:
        if battle not in self.battles:
            raise Refusal("That battle no longer exists.")
        return self.battles[battle]

    def party_of(self, attendee: Attendee) -> tuple[Attendee, ...]:
        return (attendee,) if attendee.party is None else self._parties[attendee.party]

    def with_parties(self, attendees: Iterable[Attendee]) -> list[Attendee]:
        """Those, and their party mates who are ready to come along."""
        found = {attendee.id: attendee for attendee in attendees}
        mates = [mate for attendee in found.values() for mate in self.party_of(attendee)]
        return list((found | {mate.id: mate for mate in mates if mate.state is State.READY}).values())

    def free_stations(self, stations: Stations) -> int:
        return stations.size - self._stations_in_use[stations]

    def stations_left_for(self, battle: BattleInfo, stations: Stations) -> int:
        """A battle that is still short comes after those that have been told where to go."""
        if not battle.lacks:
            return self.free_stations(stations)
        given = (
            numbers for other, numbers in self.places.items() if self.battles[other].stations == stations
        )
        return min(self.free_stations(stations), stations.size - sum(map(len, given)))

    def obstacle(self, battle: BattleInfo) -> str:
        """Why the battle cannot start now, as the end of a sentence; empty if it can."""
        if battle.running:
            return "is already running"
        if battle.lacks:
            return f"needs {count(battle.lacks, 'more player')}"
        if len(battle.seated) > battle.capacity:
            return f"has {count(len(battle.seated) - battle.capacity, 'player')} too many"
        if (group := battle.stations) and (free := self.free_stations(group)) < group.needed(
            len(battle.seated)
        ):
            return group.shortage(len(battle.seated), free)
        return ""

    @property
    def used_whole(self) -> tuple[str, ...]:
        return tuple(group.name for group in self.stations if group.used_whole)

    def where(self, battle: BattleInfo) -> str:
        """'PCs 3 to 7'; empty while the battle has no stations to go to."""
        return (
            battle.stations.in_words(self.places[battle.id])
            if battle.stations and battle.id in self.places
            else ""
        )

    @cached_property
    def places(self) -> Mapping[int, tuple[int, ...]]:
        """The stations of each battle that runs or is ready to, by its id. Who has some keeps them."""
        places: dict[int, tuple[int, ...]] = {}
        for group in self.stations:
            going = [b for b in self.battles.values() if b.stations == group and b.players and not b.lacks]
            going.sort(key=lambda battle: (not battle.running, not battle.given))
            places |= group.share_out({battle.id: (len(battle.players), battle.given) for battle in going})
        return places

    def check_pinned(self) -> None:
        """Refuses a floor on which more are pinned to a group's stations than it has."""
        for group in self.stations:
            sharing = [battle for battle in self.battles.values() if battle.stations == group]
            pinned = sum(group.needed(sum(sitter.pinned for sitter in b.seated)) for b in sharing)
            if pinned > group.size:
                raise Refusal(
                    f"Pinned players would need {pinned} of {group.name}, which has only {group.size}."
                )

    @cached_property
    def _stations_in_use(self) -> Counter[Stations | None]:
        in_use = Counter[Stations | None]()
        for battle in self.battles.values():
            if battle.stations:
                in_use[battle.stations] += battle.stations.needed(len(battle.playing))
        return in_use

    @cached_property
    def _parties(self) -> dict[int, tuple[Attendee, ...]]:
        parties: dict[int, tuple[Attendee, ...]] = defaultdict(tuple)
        for attendee in self.attendees.values():
            if attendee.party is not None:
                parties[attendee.party] += (attendee,)
        return parties


_values_of = attrgetter(*(field.name for field in fields(BattleInfo)))


class _Reading(NamedTuple):
    floor: Floor
    rows: Mapping[int, bulk.Row]  # that each attendee was made from


def read_floor(desk: Desk) -> Floor:
    """The very same object until something is written, so asking again costs next to nothing."""
    reading: _Reading = desk.store.remembered(partial(_read, desk))
    if desk.clock() >= reading.floor.changes_at:
        reading = desk.store.remembered(partial(_read, desk), afresh=True)
    return reading.floor


def _read(desk: Desk, earlier: _Reading | None, touched: Collection[int] | None) -> _Reading:
    """Whoever and whatever has not changed stays the same object, which makes comparing floors cheap."""
    known, in_force = categories.listed(desk), tuple(bans.in_force(desk))
    if earlier is None or (earlier.floor.categories, earlier.floor.bans) != (known, in_force):
        earlier, touched = None, None
    rows = _rows(earlier.rows if earlier else {}, touched)
    attendees = _attendees(known, in_force, rows, earlier, touched)
    stations = {
        group: Stations(group, name, size, bool(whole), tuple(names.splitlines()))
        for group, name, size, whole, names in bulk.execute(
            "SELECT id, name, size, used_whole, names FROM stations"
        )
    }
    rules, now = stored_settings.load(desk, JugglerRules), desk.clock()
    battles = _battles(known, stations, attendees, earlier.floor.battles if earlier else {}, rules, now)
    due = [_short_from(battle.category, battle.seated, rules) for battle in battles.values()]
    due += [ban.ends_at for ban in in_force]
    floor = Floor(
        known,
        battles,
        dict(zip(map(attrgetter("id"), attendees), attendees, strict=True)),
        tuple(stations.values()),
        rules,
        stored_settings.floor_settings_in_force(desk),
        min((at for at in due if at > now), default=math.inf),
        in_force,
    )
    return _Reading(floor, rows)


def present(desk: Desk, floor: Floor, players: Iterable[int]) -> list[Attendee]:
    """Those players as they stand on the floor; refuses if one is not checked in."""
    wanted = list(dict.fromkeys(players))
    for player in wanted:
        if player not in floor.attendees:
            raise Refusal(f"{roster.who(desk, [player])} is not checked in.")
    return [floor.attendees[player] for player in wanted]


def _rows(earlier: Mapping[int, bulk.Row], touched: Collection[int] | None) -> dict[int, bulk.Row]:
    everyone = (
        "SELECT player_id, name, level, preferences, "
        "(SELECT group_concat(category || ':' || rating, ' ') FROM standing WHERE player = player_id), "
        "state, p.id, p.battle_id, p.team, ticket_id, category_id, waiting_since, seated_at, moved_at, "
        "manual, pinned, reserved_for, moves, party, because, "
        "turns, level_at_break, rivals, overruled, left_battle, left_at "
        "FROM presence p JOIN player ON player.id = player_id LEFT JOIN ticket ON ticket.id = ticket_id"
    )
    if touched is None:
        return {row[0]: row for row in bulk.execute(everyone)}
    rows = dict(earlier)
    for player in touched:
        rows.pop(player, None)
    for chunk in bulk.chunks(list(touched)):
        found = bulk.execute(f"{everyone} WHERE player_id IN ({bulk.slots(len(chunk))})", chunk)
        rows.update((row[0], row) for row in found)
    return rows


def _attendees(
    known: Sequence[CategoryInfo],
    in_force: Iterable[Ban],
    rows: Mapping[int, bulk.Row],
    earlier: _Reading | None,
    touched: Collection[int] | None,
) -> list[Attendee]:
    keys = {str(category.id): category.key for category in known}
    newcomer = {category.key: category.newcomer_rating for category in known}
    banned_from = bans.keys_by_player(in_force, known)

    def attendee(row: bulk.Row) -> Attendee:
        player, name, level, preferences, standings, state, *rest = row
        pairs = (pair.split(":") for pair in (standings or "").split())
        ratings = newcomer | {keys[category]: int(rating) for category, rating in pairs if category in keys}
        wishes = roster.parse_preferences(preferences)
        return Attendee(
            player, name, level, wishes, ratings, banned_from.get(player, ()), _STATES[state], *rest
        )

    made, made_from = (dict(earlier.floor.attendees), earlier.rows) if earlier else ({}, {})
    for player in made.keys() | rows.keys() if touched is None else touched:
        if player not in rows:
            made.pop(player, None)
        elif made_from.get(player) != rows[player]:
            made[player] = attendee(rows[player])
    return sorted(made.values(), key=attrgetter("waiting_since", "presence"))


def _battles(
    known: Iterable[CategoryInfo],
    stations: Mapping[int, Stations],
    attendees: Iterable[Attendee],
    earlier: Mapping[int, BattleInfo],
    rules: JugglerRules,
    now: float,
) -> dict[int, BattleInfo]:
    inside: dict[tuple[int | None, State], tuple[Attendee, ...]] = defaultdict(tuple)
    for attendee in attendees:
        if attendee.battle is not None:
            inside[attendee.battle, attendee.state] += (attendee,)
    columns = "id, category_id, name, seats, managed, stations_id, started_at, series, station_numbers"
    rows = list(bulk.execute(f"SELECT {columns} FROM battle ORDER BY id"))
    playing, ready, spectating = State.PLAYING, State.READY, State.SPECTATING
    battles = {}
    for category in known:
        for battle, category_id, name, seats, managed, shared, started_at, series, given in rows:
            if category_id == category.id:
                values: tuple[Any, ...] = (
                    *(battle, name, category, seats, bool(managed), stations.get(shared), started_at),
                    *(inside[battle, playing], inside[battle, ready], inside[battle, spectating]),
                    tuple(map(int, given.split())),
                    _short_from(category, inside[battle, ready], rules) <= now,
                    Series.from_json(json.loads(series)) if series else None,
                )
                same = battle in earlier and _values_of(earlier[battle]) == values
                battles[battle] = earlier[battle] if same else BattleInfo(*values)
    return battles


def _short_from(category: CategoryInfo, sitters: Sequence[Attendee], rules: JugglerRules) -> float:
    """When the longest waiter among them earns a smaller game."""
    if not (category.short_players and rules.start_short_minutes and sitters):
        return math.inf
    return sitters[0].waiting_since + 60 * rules.start_short_minutes
