"""The set-up that every strategy starts from: pool, bins, priorities, clashes and stations.

A priority is kept as a *rank*, which is twice its value, so that the half for a joiner stays exact.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import chain

from console.juggler.evenness import allows_even_teams
from console.juggler.pool import Pool, Unit
from console.lobby import Battle, Category, Lobby, Player, Shape, State, eligibility
from console.lobby.eligibility import Barrier
from console.referee.history import History
from console.referee.quality import Quality
from console.referee.referee import Objection, Referee

OVERDUE_RANK = 6  # lifts `ok` (2) above a joiner's `best` (7)


class Bar(Enum):
    """Why a unit has no priority for a bin."""

    IMMOVABLE = auto()
    BANNED = auto()
    NEVER = auto()
    LEVEL = auto()
    PARTY_TOO_BIG = auto()
    PARTY_ELSEWHERE = auto()
    PARTY_SPLIT = auto()
    UNEVEN = auto()
    JUST_LEFT = auto()
    NO_TIME = auto()
    CLASH = auto()


_BARS = {Barrier.BANNED: Bar.BANNED, Barrier.NEVER: Bar.NEVER, Barrier.LEVEL: Bar.LEVEL, None: None}


@dataclass(eq=False, slots=True)
class Bin:
    """A managed battle that is not running."""

    index: int
    name: str
    category: Category
    key: str  # the category's
    minimum: int
    capacity: int
    stations: str | None  # a key of `Setup.free_stations`
    equipment: str | None  # a key of `Setup.free_equipment`
    sitters: list[Unit]
    joiners: list[Unit]
    ranks: dict[Unit, int] = field(default_factory=dict)  # classic's priorities, in lobby order
    barred: list[Unit] = field(default_factory=list)  # may play the category, but have no priority here
    uneven: set[Unit] = field(default_factory=set)  # parties round which no even teams can be made
    willing: int = 0  # players who sit here and may play here, the immovable included
    whole: bool = False  # it can start, and the rules forbid splitting it within its category

    @property
    def fixed(self) -> list[Unit]:
        return [unit for unit in self.sitters if unit.fixed]


def heads(units: Iterable[Unit]) -> int:
    """How many players the units hold."""
    return sum([unit.size for unit in units])


def players_in(units: Iterable[Unit]) -> list[Player]:
    """As the referee takes them: one who cannot be moved counts, whatever their preference or level."""
    return [
        replace(member, movable=False) if unit.fixed else member for unit in units for member in unit.members
    ]


class Setup:
    """The units and bins of one pass, and who may play where. It is read-only once made."""

    def __init__(self, lobby: Lobby) -> None:
        pool = Pool(lobby)
        self.lobby = lobby
        self.rules = lobby.rules
        self.units = pool.units
        self.outside = pool.outside
        self.unit_of = {member.name: unit for unit in self.units for member in unit.members}
        self.battles = {battle.name: battle for battle in lobby.battles}
        self.categories = {category.key: category for category in lobby.categories}
        self.history = History(lobby.history)
        self.referees = {c.key: Referee(c, lobby.rules, self.history) for c in lobby.categories}
        self.free_stations = self._free_stations()
        self.free_equipment = self._free_equipment()
        self.bins: list[Bin] = []  # every battle that could take players, in filling order
        self.classic_bins: list[Bin] = []  # those that the classic pass considers
        self.base_ranks: dict[str, dict[Unit, int]] = {}  # by category, before any bin has its say
        self._at_home: dict[str | None, list[Unit]] = defaultdict(list)
        for unit in self.units:
            self._at_home[unit.home].append(unit)
        self._parties = [unit for unit in self.units if unit.party]
        self._particular = [unit for unit in self.units if unit.party or unit.left]  # whom some bins bar
        self._present = Counter(member.battle for unit in self.units for member in unit.members)
        for category in lobby.categories:
            self._add_bins(category)
        self.bin_named = {bin.name: bin for bin in self.bins}

    def bar(self, unit: Unit, bin: Bin, short: bool = False) -> Bar | None:
        """What keeps a unit out of a bin whoever else is in it. With `short`, out of a smaller game too."""
        if bar := _category_bar(unit, bin.category):
            return bar
        if unit.tied_to not in (None, bin.name):
            return Bar.PARTY_ELSEWHERE
        if bin.name in unit.left and unit.home != bin.name:
            return Bar.JUST_LEFT
        if unit.size > max(1, bin.capacity):
            return Bar.PARTY_TOO_BIG
        if unit.is_one_side and unit.size > self.referees[bin.key].largest_side:
            return Bar.PARTY_SPLIT
        return Bar.UNEVEN if unit in bin.uneven and not (short and bin.category.short_players) else None

    def allows(self, bin: Bin, units: Sequence[Unit]) -> bool:
        """Whether the referee lets them start there."""
        return self.referees[bin.key].allows(players_in(units))

    def takes(self, bin: Bin, newcomer: Unit, units: Sequence[Unit]) -> bool:
        """Whether a group that was free of clashes can still start, now that the newcomer is one of it."""
        return not any(self.clash(newcomer, other, bin) for other in units) and self.allows(bin, units)

    def quality(self, bin: Bin, units: Sequence[Unit]) -> Quality | None:
        """Of their game at its best sides; None if they cannot be one."""
        referee, players = self.referees[bin.key], {player.name: player for player in players_in(units)}
        sides = referee.best_sides(list(players.values()))
        return referee.quality([[players[name] for name in side] for side in sides]) if sides else None

    def objection(self, bin: Bin, units: Sequence[Unit]) -> Objection | None:
        return self.referees[bin.key].objection(players_in(units))

    def merit(self, unit: Unit, bin: Bin) -> int:
        """The rank that preference and joining alone give, to an immovable unit too."""
        return 2 * unit.preferences[bin.key] + (unit.manual and unit in bin.joiners)

    def gap_limit(self, one: Unit, other: Unit, bin: Bin) -> int | None:
        """How far apart in rating two units may be in a bin; None if it does not matter."""
        gap = bin.category.rating_gap
        if gap is None or one.home == other.home == bin.name or (one.party and one.party == other.party):
            return None
        return gap + max(one.widening, other.widening)

    def clash(self, one: Unit, other: Unit, bin: Bin) -> bool:
        if one.avoids and not one.avoids.isdisjoint(other.names):
            return True
        limit = self.gap_limit(one, other, bin)
        return limit is not None and abs(one.ratings[bin.key] - other.ratings[bin.key]) > limit

    def _free_stations(self) -> dict[str, int]:
        """What is left of each group after those who play, or who sit in a battle run by hand."""
        shared = self.lobby.stations if self.rules.share_stations else {}
        free = {group: size for group, size in shared.items() if group not in self.lobby.used_whole}
        for player in self.lobby.players:
            battle = self.battles.get(player.battle or "")
            if battle is None or battle.stations not in free:
                continue
            about_to = player.state == State.READY and not battle.managed and not battle.running
            if player.state == State.PLAYING or about_to:
                free[battle.stations] = max(0, free[battle.stations] - 1)
        return free

    def _free_equipment(self) -> dict[str, int]:
        """How many more matches each group that is used whole can serve."""
        if not (self.rules.share_stations and self.lobby.used_whole):
            return {}
        sat_in = {player.battle for player in self.lobby.players if player.state == State.READY}
        taken = Counter(
            b.stations for b in self.lobby.battles if b.running or (not b.managed and b.name in sat_in)
        )
        return {group: max(0, self.lobby.stations[group] - taken[group]) for group in self.lobby.used_whole}

    def lacks_equipment(self, bin: Bin, going: Iterable[Bin]) -> bool:
        """Whether the other bins that go ahead take all of what it would be played on."""
        if bin.equipment is None:
            return False
        others = sum(other.equipment == bin.equipment and other is not bin for other in going)
        return others >= self.free_equipment[bin.equipment]

    def parked(self, group: str, going: Container[Bin] = ()) -> int:
        """The group's stations that immovable sitters keep although their bin does not go ahead."""
        return sum(heads(bin.fixed) for bin in self.bins if bin.stations == group and bin not in going)

    def _add_bins(self, category: Category) -> None:
        managed = [b for b in self.lobby.battles if b.category == category.key and b.managed]
        bins = [self._add_bin(battle, category) for battle in managed if not battle.running]
        if not bins:
            return
        self.classic_bins += [bin for bin in bins if self._present[bin.name]] or bins[:1]
        biggest = max(bins, key=lambda bin: self._present[bin.name])
        biggest.joiners += [unit for b in managed if b.running for unit in self._at_home[b.name]]
        self.base_ranks[category.key] = {
            unit: 2 * unit.preferences[category.key] + OVERDUE_RANK * unit.overdue
            for unit in self.units
            if not _category_bar(unit, category)
        }
        for bin in bins:
            self._rank(bin)

    def _add_bin(self, battle: Battle, category: Category) -> Bin:
        sitters = self._at_home[battle.name]
        bin = Bin(
            index=len(self.bins),
            name=battle.name,
            category=category,
            key=category.key,
            minimum=self._minimum(category, sitters),
            capacity=battle.capacity(category),
            stations=battle.stations if battle.stations in self.free_stations else None,
            equipment=battle.stations if battle.stations in self.free_equipment else None,
            sitters=sitters,
            joiners=list(sitters),
        )
        self.bins.append(bin)
        return bin

    def _minimum(self, category: Category, sitters: list[Unit]) -> int:
        """The smaller size, where enough for it sit already. Others start short only after the full games."""
        if category.short_players and heads(sitters) < category.min_players:
            fewest = self.referees[category.key].fewest(players_in(sitters))
            if heads(sitters) >= fewest:
                return fewest
        return category.min_players

    def _rank(self, bin: Bin) -> None:
        ranks = bin.ranks = self.base_ranks[bin.key].copy()
        barred = [unit for unit in self._particular if unit in ranks and self.bar(unit, bin)]
        if (gap := bin.category.rating_gap) is not None:
            for sitter in bin.sitters:
                key, rating, near = bin.key, sitter.ratings[bin.key], gap + sitter.widening
                far = [unit for unit in ranks if abs(unit.ratings[key] - rating) > near]
                barred += [unit for unit in far if self.clash(unit, sitter, bin)]
        bin.barred = list(dict.fromkeys(barred))
        for unit in bin.barred:
            del ranks[unit]
        if gap is not None:
            # Left first in line, an overdue player whom nobody can play would block the bin all night.
            lonely = [unit for unit in ranks if unit.overdue and self._lacks_opponents(unit, bin)]
            bin.barred += lonely
            for unit in lonely:
                del ranks[unit]
        if self._parties and bin.category.shape is Shape.TWO_TEAMS and not bin.category.rule_set:
            self._bar_uneven_parties(bin)
        for unit in bin.joiners:
            if unit.manual and unit in ranks:
                ranks[unit] += 1
        bin.willing = heads([unit for unit in bin.sitters if unit.fixed or unit in ranks])
        bin.whole = not self.rules.split_battles and bin.minimum <= min(bin.willing, self.most_seated(bin))

    def _bar_uneven_parties(self, bin: Bin) -> None:
        """Parties that could have no opponents. Those that sit there are judged first, and together."""
        most = max(bin.minimum, self.most_seated(bin))  # a lack of stations has its own explanation
        certain, possible = _blocks(bin.fixed), _blocks(bin.ranks)
        parties = [unit for unit in self._parties if unit in bin.ranks and unit.is_one_side]
        for party in sorted(parties, key=lambda unit: unit.home != bin.name):
            possible.remove(party.size)
            if allows_even_teams([*certain, party.size], possible, bin.minimum, most):
                (certain if party.home == bin.name else possible).append(party.size)
            else:
                bin.uneven.add(party)
                bin.barred.append(party)
                del bin.ranks[party]

    def most_seated(self, bin: Bin) -> int:
        """The bin's capacity, or the free stations if they are fewer."""
        return bin.capacity if bin.stations is None else min(bin.capacity, self.free_stations[bin.stations])

    def _lacks_opponents(self, unit: Unit, bin: Bin) -> bool:
        if unit.home == bin.name:
            return False
        missing = bin.minimum
        for other in chain(bin.fixed, bin.ranks):
            missing -= 0 if self.clash(unit, other, bin) else other.size
            if missing <= 0:
                return False
        return heads(bin.fixed) + heads(bin.ranks) >= bin.minimum  # otherwise the purge says it better


def _blocks(units: Iterable[Unit]) -> list[int]:
    """The sizes of the groups that each stay on one side."""
    return [size for unit in units for size in ([unit.size] if unit.is_one_side else [1] * unit.size)]


def _category_bar(unit: Unit, category: Category) -> Bar | None:
    bar = Bar.IMMOVABLE if unit.fixed else _BARS[eligibility.barrier(unit, category)]
    return bar or (Bar.NO_TIME if category.key in unit.no_time_for else None)
