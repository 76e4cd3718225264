"""A bin's turn in full: its candidates in walking order, and what became of each."""

from dataclasses import dataclass
from enum import StrEnum

from console.juggler.debug.phrases import clash_with, kept_from, who
from console.juggler.debug.stage import Replay
from console.juggler.debug.steps import TURNS, PassRecord, Step
from console.juggler.pool import Unit
from console.juggler.seating import Objection, Seating, Seats
from console.words import count, listing


class WalkVerdict(StrEnum):
    PASSED_OVER = "passed over"
    TAKEN = "taken"
    NOT_REACHED = "not reached"


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str  # "Ana", or "Ana and Bo" for a party
    players: tuple[str, ...]
    rating: int
    mean: float | None  # the rating of those whom the bin had seated; None if it was empty
    verdict: WalkVerdict
    reason: str

    @property
    def distance(self) -> float | None:
        return None if self.mean is None else abs(self.rating - self.mean)


def candidates(record: PassRecord, replay: Replay, step: Step) -> list[Candidate]:
    if step.kind not in TURNS:
        return []
    seating = replay.before(step.number, step.attempt)
    bin = record.setup.bin_named[step.bins[0]]
    seats = seating.bins[bin]
    walked = [u for u, rank in bin.ranks.items() if rank == step.rank and seating.where.get(u) is not seats]
    walked.sort(key=lambda unit: abs(unit.ratings[bin.key] * seats.size - seats.rating_sum))
    mean = seats.rating_sum / seats.size if seats.size else None
    found, taken = [], None
    for unit in walked:
        if taken:
            verdict, reason = WalkVerdict.NOT_REACHED, f"{who(taken)} came first"
        elif objection := seating.objection(unit, seats):
            verdict, reason = WalkVerdict.PASSED_OVER, _objection(objection, seating, unit, seats)
        else:
            taken, donor = unit, seating.where.get(unit)
            verdict, reason = (
                WalkVerdict.TAKEN,
                f"borrowed from {donor.bin.name}" if donor else "not seated yet",
            )
        found.append(Candidate(unit.name, unit.names, unit.ratings[bin.key], mean, verdict, reason))
    return found


def _objection(objection: Objection, seating: Seating, unit: Unit, seats: Seats) -> str:
    bin, free = seats.bin, seats.bin.capacity - seats.size
    if clash := clash_with(seating.setup, unit, seats.units, bin):
        return f"clashes with {who(clash[0])}: {clash[1]}"
    if other := kept_from(unit, seats.units):
        return f"is kept apart from {who(other)}"
    match objection:
        case Objection.NO_ROOM:
            return f"a party of {unit.size}, and {count(free, 'seat')} free"
        case Objection.HELD:
            sitters = [u.name for u in bin.sitters if u in bin.ranks and u not in seating.where]
            return f"{count(free, 'seat')} free, {min(free, seats.held)} held for {listing(sitters)}"
        case Objection.KEPT_WHOLE:
            return f"{unit.home} can start, and is not split within its category"
        case Objection.NO_STATIONS:
            left = max(0, seating.free_stations[bin.stations or ""])
            return f"needs {count(unit.size, 'station')}, and {bin.stations} has {left} free"
        case Objection.STATIONS_HELD:
            return f"the free stations of {bin.stations} are held for those who sit at them"
        case _:
            return _not_lent(objection, seating, unit, seats)


def _not_lent(objection: Objection, seating: Seating, unit: Unit, seats: Seats) -> str:
    bin, donor = seats.bin, seating.where[unit]
    seated = f"seated in {donor.bin.name}"
    if objection == Objection.NOT_SHORT:
        return f"{seated}, and {bin.name} is not short: it has {seats.size}, min {bin.minimum}"
    if objection == Objection.NONE_TO_SPARE:
        return f"{seated}, which has {donor.size} and lends only with {seating.needed_to_lend(unit, donor)}"
    preferences = f"{unit.preferences[donor.bin.key].word} against {unit.preferences[bin.key].word}"
    return f"{seated}, and prefers it: {preferences}"
