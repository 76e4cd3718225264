"""The priorities of the classic pass, players by bins. A cell is worked out when it is asked for."""

from dataclasses import dataclass

from console.juggler.debug.phrases import figure, no_priority
from console.juggler.debug.steps import names
from console.juggler.table import OVERDUE_RANK, Table


@dataclass(frozen=True, slots=True)
class Cell:
    priority: float | None
    reason: str  # what the priority is made of, or why there is none


class Matrix:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.players = names(table.units)
        self.bins = tuple(bin.name for bin in table.classic_bins)
        self.highest = max((max(bin.ranks.values(), default=0) for bin in table.classic_bins), default=0) / 2

    def priority(self, player: str, bin: str) -> float | None:
        rank = self._table.bin_named[bin].ranks.get(self._table.unit_of[player])
        return None if rank is None else rank / 2

    def cell(self, player: str, bin: str) -> Cell:
        table = self._table
        unit, found = table.unit_of[player], table.bin_named[bin]
        if (rank := found.ranks.get(unit)) is None:
            return Cell(None, no_priority(table, unit, found))
        liking = unit.likings[found.key]
        parts = [f"{liking.value} for {liking.word}" + (", the party's lowest" if unit.size > 1 else "")]
        if rank % 2:
            parts.append(f"0.5 for choosing {unit.home}")
        if unit.overdue:
            parts.append(f"{figure(unit.overdue * OVERDUE_RANK / 2)} for being overdue")
        return Cell(rank / 2, ", plus ".join(parts))
