"""The rules of a lawful seating, as an integer programme that starts from classic's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from console.juggler.best.choices import Choice, Choices, Wish, is_duel, room, takes_guests
from console.juggler.best.solver import Programme
from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup, heads

Sum = list[tuple[int, float]]  # variables, each with its coefficient


class Model:
    def __init__(
        self,
        setup: Setup,
        classic: Mapping[Bin, Sequence[Unit]],
        programme: Programme,
        wish: Wish | None = None,
        fewest: Mapping[Bin, int] | None = None,
    ) -> None:
        """With a `wish`, `classic` is only where the search starts, and nobody is sure to keep a seat.

        `fewest` lets some bins start with fewer than their minimum.
        """
        self.setup = setup
        self.programme = programme
        self.classic_bin = {unit: bin for bin, units in classic.items() for unit in units}
        self._wish, self._wished = wish, wish.units if wish else ()
        self.sure_of_a_seat = set() if wish else set(self.classic_bin)
        self._minimums = {bin: bin.minimum for bin in setup.bins} | dict(fewest or {})
        choices = Choices(setup, classic, self._minimums, self._wished)
        self.opens = {bin: programme.variable(bin in classic) for bin in choices.bins}
        self.choices: dict[int, Choice] = {}
        self.seats_of: dict[Unit, list[int]] = defaultdict(list)  # any one of these seats the unit
        self.sizes: dict[Bin, Sum] = {}
        self.guests: dict[Bin, int] = {}  # how many singles, or duels, a bin takes
        self.going: dict[str, int] = {}  # how many of a category's bins go ahead, duels aside
        self.side_sizes: dict[Bin, int] = {}  # where the two sides must be equal
        self._named: dict[Bin, list[int]] = defaultdict(list)
        self._guests_of: dict[str, list[int]] = defaultdict(list)
        for choice in choices:
            self._add(choice)
        self.complete = choices.complete
        for bin in self.opens:
            self._fill(bin, classic.get(bin, ()))
        self._house_the_guests()
        self._seat_each_once()
        self._tighten()
        self._share_stations()
        self._take_empty_battles_in_order()
        for bin in self.opens:
            self._keep_from_worse_games(bin)
            if bin.whole:
                self._keep_whole(bin)
            if not is_duel(bin.category):
                self._forbid_clashes(bin)

    def _add(self, choice: Choice) -> None:
        self.programme.check_time()
        variable = self.programme.variable(choice.classic)
        self.choices[variable] = choice
        (self._named[choice.bin] if choice.bin else self._guests_of[choice.key]).append(variable)
        for unit in choice.units:
            self.seats_of[unit].append(variable)

    def _fill(self, bin: Bin, classic: Sequence[Unit]) -> None:
        """A bin is empty, or holds its immovable sitters and between its min and its max."""
        programme, opens, fixed = self.programme, self.opens[bin], heads(bin.fixed)
        minimum = self._minimums[bin]
        movable: Sum = [(variable, heads(self.choices[variable].units)) for variable in self._named[bin]]
        if takes_guests(bin):
            each = 2 if is_duel(bin.category) else 1
            start = (heads(classic) - fixed - int(programme.value(movable))) // each if classic else 0
            self.guests[bin] = programme.variable(start, room(bin) // each)
            movable.append((self.guests[bin], each))
        most = min(room(bin), heads(self.setup.base_ranks[bin.key]))
        programme.require([*movable, (opens, fixed - minimum)], low=0)
        programme.require([*movable, (opens, -most)], high=0)
        self.sizes[bin] = [*movable, (opens, fixed)]
        has_one_size = minimum == bin.capacity and not minimum % 2 and fixed <= bin.capacity
        if self.setup.referees[bin.key].wants_equal_teams and not has_one_size:
            self.side_sizes[bin] = programme.variable(heads(classic) // 2, max(bin.capacity, fixed) // 2)
            programme.require([*self.sizes[bin], (self.side_sizes[bin], -2)], 0, 0)
        for unit in bin.fixed:
            self.seats_of[unit].append(opens)

    def _house_the_guests(self) -> None:
        for key in self.setup.base_ranks:
            places = [(variable, -1) for bin, variable in self.guests.items() if bin.key == key]
            self.programme.require([(variable, 1) for variable in self._guests_of[key]] + places, 0, 0)

    def _seat_each_once(self) -> None:
        """Whoever classic seats stays seated. No choice offers them a game that they like less."""
        for unit, variables in self.seats_of.items():
            at_least = 1 if unit in self.sure_of_a_seat else 0
            self.programme.require([(variable, 1) for variable in variables], at_least, 1)

    def _tighten(self) -> None:
        """Nobody sits in a closed battle. That follows from the rest, but saying it shortens the proof."""
        for bin, variables in self._named.items():
            if is_duel(bin.category):
                continue
            for variable in variables:
                self.programme.require([(variable, 1), (self.opens[bin], -1)], high=0)
        for key, units in self.setup.base_ranks.items():
            bins = [bin for bin in self.opens if bin.key == key]
            if not bins or is_duel(bins[0].category):
                continue
            going = self.going[key] = self.programme.variable(
                sum(self.programme.values[self.opens[b]] for b in bins), len(bins)
            )
            self.programme.require([(going, -1), *((self.opens[bin], 1) for bin in bins)], 0, 0)
            for unit in units:
                if seats := [(v, 1) for v in self.seats_of.get(unit, ()) if self.choices[v].key == key]:
                    self.programme.require([*seats, (going, -1)], high=0)

    def _share_stations(self) -> None:
        for group, free in self.setup.free_stations.items():
            sharing = [size for bin, size in self.sizes.items() if bin.stations == group]
            self.programme.require([term for size in sharing for term in size], high=free)
            if parked := self.setup.parked(group):
                opens = set(self.opens.values())
                movable = [term for size in sharing for term in size if term[0] not in opens]
                self.programme.require(movable, high=max(0, free - parked))
        for group, free in self.setup.free_equipment.items():
            self.programme.require(
                [(v, 1) for bin, v in self.opens.items() if bin.equipment == group], high=free
            )

    def _take_empty_battles_in_order(self) -> None:
        """Of battles that are alike the first opens first, so that the solver need not try each."""
        if self._wish:
            return  # which of them is meant then matters
        sat_in = {member.battle for unit in self.setup.units for member in unit.members}
        sat_in.update(*(unit.left for unit in self.setup.units))
        alike: dict[object, list[Bin]] = defaultdict(list)
        for bin in self.opens:
            if not bin.joiners and bin.name not in sat_in:
                alike[bin.key, bin.capacity, bin.stations, bin.equipment].append(bin)
        for bins in alike.values():
            for first, second in pairwise(bins):
                self.programme.require([(self.opens[first], 1), (self.opens[second], -1)], low=0)

    def _keep_from_worse_games(self, bin: Bin) -> None:
        """No sitter goes to a game that they like less while their own goes ahead with a seat for them."""
        if heads(bin.sitters) > bin.capacity:
            return
        for unit in bin.sitters:
            if self.setup.bar(unit, bin) or unit in self._wished:
                continue
            preference = unit.preferences[bin.key]
            worse = [
                (v, 1)
                for v in self.seats_of.get(unit, ())
                if unit.preferences[self.choices[v].key] < preference
            ]
            both: Sum = [*worse, (self.opens[bin], 1)]
            if worse and self.programme.value(both) <= 1:  # classic does it when the stations run out
                self.programme.require(both, high=1)

    def _keep_whole(self, bin: Bin) -> None:
        """A bin's sitters join other battles of the category only if they do not fit, or too few are left."""
        leavers: Sum = [
            (variable, unit.size)
            for unit in bin.sitters
            if unit in bin.ranks and unit not in self._wished
            for variable in self.seats_of.get(unit, ())
            if self.choices[variable].key == bin.key and self.choices[variable].bin is not bin
        ]
        surplus = max(0, bin.willing - self.setup.most_seated(bin))
        allowed: list[float] = [max(surplus, bin.minimum - 1), surplus]  # when it is closed, and open
        in_classic = self.programme.values[self.opens[bin]]
        allowed[in_classic] = max(allowed[in_classic], self.programme.value(leavers))
        self.programme.require([*leavers, (self.opens[bin], allowed[0] - allowed[1])], high=allowed[0])

    def _forbid_clashes(self, bin: Bin) -> None:
        seats = {self.choices[variable].units[0]: variable for variable in self._named[bin]}
        for unit, variable in seats.items():
            if bin.category.rating_gap is None and not unit.avoids:
                continue
            clashing: Sum = [
                (v, other.size) for other, v in seats.items() if self.setup.clash(unit, other, bin)
            ]
            if most := min(room(bin), sum(size for _, size in clashing)):
                self.programme.require([*clashing, (variable, most), (self.opens[bin], -most)], high=0)
