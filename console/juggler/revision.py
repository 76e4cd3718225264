"""A seating as it is changed after the classic pass, with a step and a sentence for each change."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from console.juggler.classic import ClassicPass
from console.juggler.moves import Seated, moves_for, named_bins
from console.juggler.outcome import Improvement, Outcome
from console.juggler.pool import Unit
from console.juggler.setup import Bin, heads


class Revision:
    def __init__(self, classic: ClassicPass) -> None:
        self.held: Collection[Unit] = ()  # see `holding`
        self.setup = classic.setup
        self.seated = {bin: list(units) for bin, units in classic.seated.items()}
        self.steps: list[Improvement] = []
        self._classic = classic

    def copy(self) -> "Revision":
        twin = Revision(self._classic)
        twin.adopt(self.seated, self.steps)
        return twin

    def holding(self, units: Collection[Unit], seated: Seated) -> "Revision":
        """A fresh one of that seating, whose changes leave those units as they are: out, or on one side."""
        twin = Revision(self._classic)
        twin.held = units
        twin.adopt(seated, ())
        return twin

    def adopt(self, seated: Seated, steps: Iterable[Improvement]) -> None:
        """A whole new seating, and the steps that lead to it from the present one."""
        self.seated = {bin: list(units) for bin, units in seated.items()}
        self.steps += steps

    def change(self, groups: Mapping[Bin, Sequence[Unit]], sentence: str) -> None:
        """Gives those bins those players. One that gets nobody no longer goes ahead."""
        before = {unit: bin for bin in groups for unit in self.seated.get(bin, ())}
        after = {unit: bin for bin, units in groups.items() for unit in units}
        reseated = [
            (name, after[unit].name if unit in after else None)
            for unit in before | after
            if before.get(unit) is not after.get(unit)
            for name in unit.names
        ]
        if not reseated:
            return
        opened = tuple(bin.name for bin, units in groups.items() if units and bin not in self.seated)
        closed = tuple(bin.name for bin, units in groups.items() if not units)
        self.steps.append(Improvement(sentence, tuple(reseated), opened, closed))
        changed = {**self.seated, **groups}
        self.seated = {bin: list(changed[bin]) for bin in self.setup.bins if changed.get(bin)}

    def placed(self) -> dict[Unit, Bin]:
        return {unit: bin for bin, units in self.seated.items() for unit in units}

    def left_out(self) -> list[Unit]:
        """Those who have no game and could be moved to one, longest wait first."""
        taken = {*self.placed(), *self.held}
        return [unit for unit in self.setup.units if unit not in taken and not unit.fixed]

    def seats_of(self, bin: Bin) -> int:
        """How many it could hold, with the stations that the other bins leave it."""
        if self.setup.lacks_equipment(bin, self.seated):
            return 0
        if bin.stations is None:
            return bin.capacity
        others = (
            units
            for other, units in self.seated.items()
            if other.stations == bin.stations and other is not bin
        )
        free = self.setup.free_stations[bin.stations] - sum(map(heads, others))
        parked = self.setup.parked(bin.stations, {*self.seated, bin})
        return min(bin.capacity, free, max(free - parked, heads(bin.fixed)))

    def outcome(self) -> Outcome:
        if not self.steps:
            return self._classic.outcome
        # Those whom classic put in a bin keep their order, and the rest follow.
        for bin, units in self.seated.items():
            place = {unit: at for at, unit in enumerate(self._classic.seated.get(bin, ()))}
            units.sort(key=lambda unit: (place.get(unit, len(place)), not unit.fixed, unit.index))
        moves = moves_for(self.setup, self.seated)
        return Outcome(named_bins(self.seated), moves, improvements=tuple(self.steps))
