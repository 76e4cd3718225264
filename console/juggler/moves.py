"""Turns a seating, from any strategy, into moves whose reasons are true."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from console.juggler.outcome import Move, Reason
from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup, heads
from console.lobby import Player, Preference, eligibility
from console.referee.referee import Objection

Seated = Mapping[Bin, Sequence[Unit]]  # the bins that go ahead, each in seating order

_FEELING = {Preference.OK: "is ok with it", Preference.LIKE: "likes it", Preference.BEST: "likes it best"}
_SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def named_bins(seated: Seated) -> dict[str, tuple[str, ...]]:
    return {bin.name: tuple(m.name for unit in units for m in unit.members) for bin, units in seated.items()}


def moves_for(setup: Setup, seated: Seated, lacked: Mapping[Unit, int] | None = None) -> tuple[Move, ...]:
    """Moves into each bin in order, then those to the pool.

    `lacked` is how many players a unit's bin lacked when it took the unit. A strategy that does not seat
    one by one leaves it out.
    """
    reasons = _Reasons(setup, seated, lacked)
    moves = [
        Move(player.name, player.battle, bin.name, *reasons.of(player, unit, bin))
        for bin, units in seated.items()
        for unit in units
        for player in unit.members
        if player.battle != bin.name
    ]
    return (*moves, *_to_pool(setup, seated))


def count_moves(setup: Setup, seated: Seated) -> int:
    arriving = [m.battle != bin.name for bin, units in seated.items() for unit in units for m in unit.members]
    return sum(arriving) + len(_to_pool(setup, seated))


def _stations_left(setup: Setup, seated: Seated) -> dict[str, int]:
    left = dict(setup.free_stations)
    for bin, units in seated.items():
        if bin.stations is not None:
            left[bin.stations] -= heads(units)
    return left


def _to_pool(setup: Setup, seated: Seated) -> list[Move]:
    """The unseated stay while there are seats and stations for them, the longest waiters first."""
    placed = {unit for units in seated.values() for unit in units}
    room = {bin: bin.capacity - heads(units) for bin, units in seated.items()}
    stations = _stations_left(setup, seated)
    stuck = _stuck(setup, seated, placed)
    moves = []
    for unit in sorted((unit for unit in setup.units if unit not in placed), key=lambda unit: not unit.fixed):
        for name, size in Counter(member.battle for member in unit.members).items():
            bin = setup.bin_named.get(name or "")
            if bin is None:
                continue
            reason = Reason.NO_SEAT
            if size > room.get(bin, size):
                because = f"{name} has no seat left"
            elif bin.stations is not None and size > stations[bin.stations] and not unit.fixed:
                because = f"{name} has no station left"
            elif objection := (bin in seated and _spoils(setup, unit, bin, seated[bin])) or stuck.get(unit):
                reason, because = Reason.NO_GAME, objection.public
            else:
                if bin in room:
                    room[bin] -= size
                if bin.stations is not None:
                    stations[bin.stations] -= size
                continue
            moves += [Move(m.name, name, None, reason, because) for m in unit.members if m.battle == name]
    return moves[::-1]


def _spoils(setup: Setup, unit: Unit, bin: Bin, game: Sequence[Unit]) -> Objection | None:
    """Why a game could not start if that sitter stayed. Start itself leaves out those who may not play it."""
    return setup.objection(bin, [*game, unit]) if eligibility.may_play(unit, bin.category) else None


def _stuck(setup: Setup, seated: Seated, placed: Collection[Unit]) -> dict[Unit, Objection]:
    """Sitters who are enough for a game and cannot be one. Left there, they would wait for nothing."""
    stuck: dict[Unit, Objection] = {}
    for bin in (bin for bin in setup.bins if bin.sitters and bin not in seated):
        units = [
            u for u in bin.sitters if u not in placed and (u.fixed or eligibility.may_play(u, bin.category))
        ]
        if heads(units) >= bin.minimum and (objection := setup.objection(bin, units)):
            stuck |= {unit: objection for unit in units if not unit.fixed}
    return stuck


class _Reasons:
    def __init__(self, setup: Setup, seated: Seated, lacked: Mapping[Unit, int] | None) -> None:
        self._setup = setup
        self._seated = seated
        self._stations_left = _stations_left(setup, seated)
        self._bin_of = {unit: bin for bin, units in seated.items() for unit in units}
        self._one_by_one = lacked is not None
        self._lacked = self._imagined_shortfalls() if lacked is None else lacked
        self._staying = Counter(
            bin for unit, bin in self._bin_of.items() for member in unit.members if member.battle == bin.name
        )

    def of(self, player: Player, unit: Unit, target: Bin) -> tuple[Reason, str]:
        name, preference = player.name, player.preference(target.key)
        # The number is the same for all who are sent to a battle: what it lacks with those who stay in it.
        wanted, missing = self._lacked.get(unit, 0) > 0, target.minimum - self._staying[target]
        feeling = f"{name} {_FEELING[preference]}"
        short = f"it is {_spelt(missing)} short, and {feeling}" if wanted and missing > 0 else ""
        if player.battle is None:
            return Reason.WAS_WAITING, short or f"{name} was waiting, and {_FEELING[preference]}"
        source = self._setup.battles[player.battle]
        own_preference = player.preference(source.category)
        if preference > own_preference:
            own_title = self._setup.categories[source.category].title
            return Reason.PREFERRED, f"{name} likes {target.category.title} better than {own_title}"
        if source.running:
            return (
                Reason.OWN_GAME_RUNNING,
                f"{source.name} is already running, and {name} is not playing in it",
            )
        home = self._setup.bin_named[source.name]
        if home not in self._seated:
            return self._own_game_off(player, home, preference == own_preference)
        if eligibility.barrier(player, home.category) is eligibility.Barrier.LEVEL:
            return Reason.NOT_ELIGIBLE, f"{home.name} needs level {home.category.min_level}"
        if home.key in player.no_time_for:
            return Reason.NOT_ELIGIBLE, f"a game in {home.name} would make {name} late for a tournament match"
        if preference == own_preference and short:
            return Reason.COMPLETES, short
        if preference == own_preference and wanted:
            return self._regrouped(player, home)
        return self._own_game_on(player, unit, home, preference == own_preference)

    def _own_game_off(self, player: Player, home: Bin, likes_as_much: bool) -> tuple[Reason, str]:
        if home.capacity < home.minimum:
            return Reason.OWN_GAME_SHORT, f"{home.name} has too few seats to start"
        if objection := self._objection_to_sitters(home):
            return Reason.NO_GAME, objection.public
        if home.willing < home.minimum:
            return Reason.OWN_GAME_SHORT, f"{home.name} is short of players"
        if self._setup.lacks_equipment(home, self._seated):
            return Reason.NO_STATIONS, f"no station of {home.equipment} is free for {home.name}"
        if home.stations is not None and self._stations_left[home.stations] < home.minimum:
            return Reason.NO_STATIONS, f"too few stations are free for {home.name}"
        gone = heads([unit for unit in home.sitters if unit in home.ranks and self._gains(unit, home) > 0])
        if likes_as_much and not self._one_by_one and home.willing - gone >= home.minimum:
            return self._regrouped(player, home)
        staying = [u for u in home.sitters if u not in self._bin_of and (u.fixed or u in home.ranks)]
        if heads(staying) >= home.minimum:  # Classic dropped it while some of them were seated elsewhere
            return Reason.OWN_GAME_SHORT, f"{home.name} does not go ahead"
        return Reason.OWN_GAME_SHORT, f"{home.name} is left short of players"

    def _own_game_on(self, player: Player, unit: Unit, home: Bin, likes_as_much: bool) -> tuple[Reason, str]:
        if home.willing > home.capacity:
            return Reason.OWN_GAME_FULL, f"{home.name} has more players than seats"
        if objection := self._objection_to_sitters(home):
            return Reason.NO_GAME, objection.public
        if home.stations is not None and self._stations_left[home.stations] < unit.size:
            return Reason.NO_STATIONS, f"{home.name} has no station left"
        if unit.size > 1 or unit.tied_to:
            return Reason.WITH_PARTY, f"{player.name}'s party plays there"
        # One by one, a sitter who chose their battle is offered it first, so leaves only for want of a place.
        if likes_as_much and not (self._one_by_one and unit.manual):
            return self._regrouped(player, home)
        if heads(self._seated[home]) + unit.size > home.capacity:
            return Reason.OWN_GAME_FULL, f"{home.name} had no seat for {player.name}"
        if objection := self._setup.objection(home, [*self._seated[home], unit]):
            return Reason.NO_GAME, objection.public
        if home.stations is not None and self._one_by_one:
            return Reason.NO_STATIONS, f"{home.name} had no station for {player.name}"
        return (
            Reason.OWN_GAME_SHORT,
            f"{home.name} became a game only after {player.name} had been given another",
        )

    def _regrouped(self, player: Player, home: Bin) -> tuple[Reason, str]:
        after = heads(self._seated.get(home, ()))
        is_retaken = after >= home.capacity > self._staying[home]
        purpose = f"it frees a seat in {home.name}" if is_retaken else "the games are regrouped"
        return Reason.REGROUPED, f"{purpose}, and {player.name} likes this one as much"

    def _objection_to_sitters(self, home: Bin) -> Objection | None:
        """Why those who sat there could not start, though they were enough."""
        units = [unit for unit in home.sitters if unit.fixed or eligibility.may_play(unit, home.category)]
        return self._setup.objection(home, units) if heads(units) >= home.minimum else None

    def _gains(self, unit: Unit, home: Bin) -> int:
        return unit.preferences[self._bin_of.get(unit, home).key] - unit.preferences[home.key]

    def _imagined_shortfalls(self) -> dict[Unit, int]:
        """How many players each unit's bin lacked, for a strategy that seats everyone at once.

        Each bin is imagined to take its own sitters first, and last those who gain nothing by leaving a
        game that goes ahead.
        """

        def turn(unit: Unit) -> int:
            home = self._setup.bin_named.get(unit.home or "")
            if home is None or home not in self._seated:
                return 1
            if home is self._bin_of[unit]:
                return 0
            return 1 if self._gains(unit, home) else 2

        lacked = {}
        for bin, units in self._seated.items():
            missing = bin.minimum
            for unit in sorted(units, key=turn):
                lacked[unit] = missing
                missing -= unit.size
        return lacked


def _spelt(number: int) -> str:
    return _SMALL_NUMBERS[number - 1] if number <= len(_SMALL_NUMBERS) else str(number)
