"""The priorities of a pass, players by bins. A cell is worked out when it is asked for."""

from collections.abc import Collection
from dataclasses import dataclass

from console.juggler.debug.phrases import figure, no_priority
from console.juggler.debug.steps import names
from console.juggler.setup import OVERDUE_RANK, Bar, Setup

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
    def __init__(self, setup: Setup, played: Collection[str]) -> None:
        """`played` are the battles that go ahead, which under Best may be more than Classic's bins."""
        self._setup = setup
        self.players = names(setup.units)
        classic = {bin.name for bin in setup.classic_bins}
        self.bins = tuple(bin.name for bin in setup.bins if bin.name in classic or bin.name in played)
        self.opened_by_best = frozenset(self.bins) - classic

    def priority(self, player: str, bin: str) -> float | None:
        rank = self._setup.bin_named[bin].ranks.get(self._setup.unit_of[player])
        return None if rank is None else rank / 2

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
        if (rank := found.ranks.get(unit)) is None:
            return Cell(None, no_priority(setup, unit, found))
        preference = unit.preferences[found.key]
        parts = [
            f"{preference.value} for {preference.word}" + (", the party's lowest" if unit.size > 1 else "")
        ]
        if rank % 2:  # only the half for a joiner makes a rank odd
            parts.append(f"0.5 for choosing {unit.home}")
        if unit.overdue:
            parts.append(f"{figure(unit.overdue * OVERDUE_RANK / 2)} for being overdue")
        return Cell(rank / 2, ", plus ".join(parts))
