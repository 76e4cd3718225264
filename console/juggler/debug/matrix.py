"""The priorities of a pass, players by bins. A cell is worked out when it is asked for."""

from dataclasses import dataclass

from console.juggler.debug.phrases import barred, figure, no_priority
from console.juggler.debug.steps import names
from console.juggler.pool import Unit
from console.juggler.setup import OVERDUE_RANK, Bar, Bin, Setup

_OBSTACLES = {
    Bar.IMMOVABLE: "immovable",
    Bar.BANNED: "banned",
    Bar.NEVER: "never",
    Bar.LEVEL: "level",
    Bar.PARTY_TOO_BIG: "party too big",
    Bar.PARTY_ELSEWHERE: "with party",
    Bar.NO_TIME: "match due",
    Bar.JUST_LEFT: "just left",
    Bar.PARTY_SPLIT: "splits party",
    Bar.UNEVEN: "uneven teams",
    Bar.CLASH: "rating gap",
}


@dataclass(frozen=True, slots=True)
class Cell:
    priority: float | None
    reason: str  # what the priority is made of, or why there is none


class Matrix:
    """Classic's."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.players = names(setup.units)
        self.bins = tuple(bin.name for bin in setup.classic_bins)

    def priority(self, player: str, bin: str) -> float | None:
        rank = self._rank(self._setup.unit_of[player], self._setup.bin_named[bin])
        return None if rank is None else rank / 2

    def is_overdue(self, player: str) -> bool:
        return bool(self._setup.unit_of[player].overdue)

    def obstacle(self, player: str, bin: str) -> str:
        """For an empty cell: its reason in a word or two."""
        setup = self._setup
        return _OBSTACLES[setup.bar(setup.unit_of[player], setup.bin_named[bin]) or Bar.CLASH]

    def favourites(self, player: str) -> tuple[float | None, list[str]]:
        """A player's highest priority, and the bins for which they have it."""
        unit, bins = self._setup.unit_of[player], self._setup.classic_bins
        top = max([bin.ranks.get(unit, 0) for bin in bins], default=0)
        return top / 2 or None, [bin.name for bin in bins if bin.ranks.get(unit) == top]

    def at(self, bin: str, priority: float) -> tuple[str, ...]:
        """Those who have exactly this priority for a bin."""
        ranks, wanted = self._setup.bin_named[bin].ranks, priority * 2
        return names([unit for unit, rank in ranks.items() if rank == wanted])

    def cell(self, player: str, bin: str) -> Cell:
        setup = self._setup
        unit, found = setup.unit_of[player], setup.bin_named[bin]
        if (rank := self._rank(unit, found)) is None:
            return Cell(None, barred(setup, unit, found) or no_priority(setup, unit, found))
        preference = unit.preferences[found.key]
        parts = [
            f"{preference.value} for {preference.word}" + (", the party's lowest" if unit.size > 1 else "")
        ]
        if rank % 2:  # only the half for a joiner makes a rank odd
            parts.append(f"0.5 for choosing {unit.home}")
        if unit.overdue:
            parts.append(self._for_being_overdue(unit))
        return Cell(rank / 2, ", plus ".join(parts))

    def _rank(self, unit: Unit, bin: Bin) -> int | None:
        return bin.ranks.get(unit)

    def _for_being_overdue(self, unit: Unit) -> str:
        return f"{figure(unit.overdue * OVERDUE_RANK / 2)} for being overdue"


class BestMatrix(Matrix):
    """Every free battle is a bin. A sitter of a distant rating bars nobody, since the sitter may leave."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.bins = tuple(bin.name for bin in setup.bins)

    def _rank(self, unit: Unit, bin: Bin) -> int | None:
        stays = unit.fixed and unit.home == bin.name
        return self._setup.merit(unit, bin) if stays or not self._setup.bar(unit, bin) else None

    def _for_being_overdue(self, unit: Unit) -> str:
        return "first call on a seat for being overdue"
