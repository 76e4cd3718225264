"""Tells the difference between classic's seating and best's as a few steps, each with a sentence."""

from collections import defaultdict
from collections.abc import Mapping

from console.juggler.moves import Seated
from console.juggler.outcome import Improvement
from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup, heads
from console.words import listing


class Improvements:
    """One step for each bin that gains players, or closes."""

    def __init__(self, setup: Setup, classic: Seated, best: Seated) -> None:
        self._setup = setup
        self._classic = classic
        self._best = best
        self._before = {unit: bin for bin, units in classic.items() for unit in units}
        self._after = {unit: bin for bin, units in best.items() for unit in units}

    def steps(self) -> tuple[Improvement, ...]:
        arrivals = {
            bin: [unit for unit in units if self._before.get(unit) is not bin]
            for bin, units in self._best.items()
        }
        left = {bin: set(units) for bin, units in self._classic.items() if bin not in self._best}
        steps = []
        for bin in self._in_telling_order({bin: units for bin, units in arrivals.items() if units}):
            for units in left.values():
                units.difference_update(arrivals[bin])
            closed = [emptied for emptied, units in left.items() if not units]
            for emptied in closed:
                del left[emptied]
            steps.append(self._step(bin, arrivals[bin], closed))
        return tuple(steps)

    def _in_telling_order(self, arrivals: Mapping[Bin, list[Unit]]) -> list[Bin]:
        """New games first. A bin is told after those that take its players, so that their seats are free."""
        order: dict[Bin, None] = {}
        seen = set()
        stack = sorted(arrivals, key=lambda bin: (bin in self._classic, bin.index), reverse=True)
        while stack:
            bin = stack[-1]
            if bin in seen:
                order[stack.pop()] = None
                continue
            seen.add(bin)
            takers = [self._after[unit] for unit in self._classic.get(bin, ())]
            stack += [taker for taker in takers if taker not in seen]
        return list(order)

    def _step(self, bin: Bin, arrivals: list[Unit], closed: list[Bin]) -> Improvement:
        by_cause: dict[tuple[str, str], list[Unit]] = defaultdict(list)
        for unit in arrivals:
            by_cause[self._cause(unit, bin)].append(unit)
        clauses = [
            f"{listing([m.name for unit in units for m in unit.members])}, {cause[heads(units) > 1]}"
            for cause, units in by_cause.items()
        ]
        opens = bin not in self._classic
        sentence = f"{'Open' if opens else 'Seat in'} {bin.name}: {'; '.join(clauses)}."
        if closed:
            names = listing([emptied.name for emptied in closed])
            sentence += f" {names} {'is' if len(closed) == 1 else 'are'} no longer needed."
        return Improvement(
            sentence,
            tuple((member.name, bin.name) for unit in arrivals for member in unit.members),
            (bin.name,) if opens else (),
            tuple(emptied.name for emptied in closed),
        )

    def _cause(self, unit: Unit, bin: Bin) -> tuple[str, str]:
        """A clause for one player, and the same for several."""
        source = self._before.get(unit)
        if source is None and unit.overdue:
            return "who was overdue and had no game", "who were overdue and had no game"
        if source is None:
            return "who had no game", "who had no game"
        if unit.preferences[bin.key] > unit.preferences[source.key]:
            better = f"{bin.category.title} better than {source.category.title}"
            return f"who likes {better}", f"who like {better}"
        if unit.home == bin.name:
            return "who already sits there", "who already sit there"
        if self._setup.merit(unit, bin) > self._setup.merit(unit, source):
            chose = f"who chose {bin.category.title}"
            return chose, chose
        clause = f"from {source.name}, {self._purpose(unit, source, bin)}"
        return clause, clause

    def _purpose(self, unit: Unit, source: Bin, bin: Bin) -> str:
        """Why somebody changes to a game that they like just as much."""
        if source not in self._best:
            return "which does not go ahead"
        if bin not in self._classic and heads(self._best[bin]) - unit.size < bin.minimum:
            return "to make up the numbers"
        if any(self._after[other] is not bin for other in self._classic.get(bin, ())):
            return "to take a seat that is given up"
        if any(self._before.get(other) is not source for other in self._best[source]):
            return "to make room there"
        return "liking both as much"
