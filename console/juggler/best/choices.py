"""The ways in which players could be seated, each of which the programme takes or leaves.

A variable for every player in every bin would be slow, because most bins of a category are all one to most
players. So a bin is named only where it matters. Everyone else is a *guest* of the category, and is dealt
into a bin afterwards. Where two play within a rating gap, a choice is a whole duel, so no clash can arise.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup, heads, players_in
from console.lobby import Category

# Past this many possible duels in a category, each player is only offered the opponents nearest in rating.
MOST_DUELS = 45_000
_FEW_DUELS = 3_000  # about how many are offered then


class Choice(NamedTuple):
    units: tuple[Unit, ...]
    key: str  # the category's
    bin: Bin | None  # None for guests
    classic: bool  # it is part of classic's seating


class Wish(NamedTuple):
    """That some units play on one side in a bin, or with None that they have no game."""

    units: tuple[Unit, ...]
    bin: Bin | None

    def is_granted(self, seated: Mapping[Bin, Sequence[Unit]]) -> bool:
        placed = {unit: bin for bin, units in seated.items() for unit in units}
        return all(placed.get(unit) is self.bin for unit in self.units)


def is_duel(category: Category) -> bool:
    return category.rating_gap is not None and category.min_players == category.max_players == 2


def room(bin: Bin) -> int:
    """Seats for movable players."""
    return max(0, bin.capacity - heads(bin.fixed))


def takes_guests(bin: Bin) -> bool:
    return room(bin) == 2 if is_duel(bin.category) else bin.category.rating_gap is None


def apart(one: Unit, other: Unit, category: Category) -> bool:
    """Whether two units clash in a bin that is home to neither."""
    if not one.avoids.isdisjoint(other.names):
        return True
    gap, key = category.rating_gap, category.key
    if gap is None:
        return False
    return abs(one.ratings[key] - other.ratings[key]) > gap + max(one.widening, other.widening)


class Choices:
    def __init__(
        self,
        setup: Setup,
        classic: Mapping[Bin, Sequence[Unit]],
        minimums: Mapping[Bin, int],
        wished: Collection[Unit],
    ) -> None:
        self._setup = setup
        self._minimums = minimums
        self._wished = wished
        self._classic = classic
        self._classic_bin = {unit: bin for bin, units in classic.items() for unit in units}
        self.complete = True  # false once a lawful choice has been left out
        self.bins = [bin for bin in setup.bins if self._could_start(bin)]

    def __iter__(self) -> Iterator[Choice]:
        for key, group in groupby(self.bins, lambda bin: bin.key):
            bins = list(group)
            units = [unit for unit in self._setup.base_ranks[key] if self._no_worse(unit, key)]
            yield from (self._duels if is_duel(bins[0].category) else self._seats)(bins, units)

    def _could_start(self, bin: Bin) -> bool:
        fixed, minimum = heads(bin.fixed), self._minimums[bin]
        if self._setup.referees[bin.key].objection_to_company(players_in(bin.fixed)):
            return False
        if bin.stations is not None and self._setup.free_stations[bin.stations] < max(fixed, minimum):
            return False
        return fixed + min(room(bin), heads(self._setup.base_ranks[bin.key])) >= minimum

    def _no_worse(self, unit: Unit, key: str) -> bool:
        bin = self._classic_bin.get(unit)
        return bin is None or bool(self._wished) or unit.preferences[key] >= unit.preferences[bin.key]

    def _is_loner(self, unit: Unit) -> bool:
        return unit.size == 1 and unit.tied_to is None and not unit.left and unit not in self._wished

    def _fits(self, unit: Unit, bin: Bin) -> bool:
        return (
            unit.size <= room(bin)
            and not self._setup.bar(unit, bin)
            and not any(self._setup.clash(unit, fixed, bin) for fixed in bin.fixed)
        )

    def _seats(self, bins: list[Bin], units: list[Unit]) -> Iterator[Choice]:
        key = bins[0].key
        guests = dict.fromkeys(
            unit for unit in units if self._is_loner(unit) and not unit.avoids and takes_guests(bins[0])
        )
        named = [unit for unit in units if unit not in guests]
        for bin in bins:
            for unit in named + [unit for unit in bin.joiners if unit in guests]:
                if self._fits(unit, bin):
                    yield Choice((unit,), key, bin, self._classic_bin.get(unit) is bin)
        for unit in guests:
            seat = self._classic_bin.get(unit)
            guest_in_classic = seat is not None and seat.key == key and unit not in seat.joiners
            yield Choice((unit,), key, None, guest_in_classic)

    def _duels(self, bins: list[Bin], units: list[Unit]) -> Iterator[Choice]:
        category, key = bins[0].category, bins[0].key
        singles = sorted((unit for unit in units if unit.size == 1), key=lambda unit: unit.ratings[key])
        loners = [unit for unit in singles if self._is_loner(unit)]
        particular = {unit for unit in singles if not self._is_loner(unit)}
        hosts = {
            bin: [u for u in singles if (u in bin.joiners or u in particular) and not self._setup.bar(u, bin)]
            for bin in bins
        }
        reach = self._reach(len(loners), sum(len(hosts[bin] + bin.fixed) for bin in bins))
        classic_guests = []
        for bin in bins:
            chosen = _in_order([unit for unit in self._classic.get(bin, ()) if not unit.fixed])
            duels = [(unit,) for unit in units if unit.size == 2 and self._fits(unit, bin)]
            hosted = [*duels, *self._hosted(bin, hosts[bin], loners, reach)]
            if takes_guests(bin) and len(chosen) == 2 and not set(chosen) & set(hosts[bin]):
                classic_guests.append(chosen)
            elif chosen:
                hosted.append(chosen)
            yield from (Choice(duel, key, bin, duel == chosen) for duel in dict.fromkeys(hosted))
        yield from (Choice(duel, key, None, True) for duel in classic_guests)
        if not any(map(takes_guests, bins)):
            return
        for at, one in enumerate(loners):
            for other in loners[at + 1 : at + 1 + reach]:
                if (
                    not apart(one, other, category)
                    and (duel := _in_order([one, other])) not in classic_guests
                ):
                    yield Choice(duel, key, None, False)

    def _reach(self, loners: int, hosts: int) -> int:
        """How many places along the rating order a player looks for an opponent."""
        if loners * (loners // 2 + hosts) <= MOST_DUELS:
            return loners
        self.complete = False
        return max(2, _FEW_DUELS // (loners + 2 * hosts))

    def _hosted(
        self, bin: Bin, hosts: list[Unit], loners: list[Unit], reach: int
    ) -> Iterator[tuple[Unit, ...]]:
        def opponents(host: Unit) -> Iterator[Unit]:
            at = bisect_left(loners, host.ratings[bin.key], key=lambda unit: unit.ratings[bin.key])
            for other in hosts + loners[max(0, at - reach) : at + reach]:
                if other is not host and not self._setup.clash(host, other, bin):
                    yield other

        if room(bin) == 1 and bin.fixed:
            yield from ((other,) for other in opponents(bin.fixed[0]))
        elif room(bin) == 2:
            yield from (_in_order([host, other]) for host in hosts for other in opponents(host))


def _in_order(units: list[Unit]) -> tuple[Unit, ...]:
    return tuple(sorted(units, key=lambda unit: unit.index))
