"""Clauses that the steps, the matrix and the answers to "why?" share."""

from collections.abc import Iterable

from console.juggler.classic import could_play
from console.juggler.pool import Unit
from console.juggler.setup import Bar, Bin, Setup, heads
from console.lobby import eligibility
from console.words import count


def who(unit: Unit) -> str:
    return unit.name if unit.size == 1 else f"the party of {unit.name}"


def figure(number: float) -> str:
    """312, or 312.5 where the fraction matters."""
    return f"{number:.1f}".removesuffix(".0")


def clash_with(setup: Setup, unit: Unit, others: Iterable[Unit], bin: Bin) -> tuple[Unit, str] | None:
    """The first of the others that is too far from a unit in rating, and "gap 312, limit 250"."""
    for other in others:
        if unit.avoids.isdisjoint(other.names) and setup.clash(unit, other, bin):
            limit = setup.gap_limit(unit, other, bin)
            widened = "" if limit == bin.category.rating_gap else f", widened from {bin.category.rating_gap}"
            return other, f"gap {abs(unit.ratings[bin.key] - other.ratings[bin.key])}, limit {limit}{widened}"
    return None


def too_far(unit: Unit, clash: tuple[Unit, str], bin: Bin) -> str:
    return f"{who(unit)} is too far in rating from {who(clash[0])} in {bin.name} ({clash[1]})"


def kept_from(unit: Unit, others: Iterable[Unit]) -> Unit | None:
    """The first of the others that the operator keeps apart from a unit."""
    return next((other for other in others if not unit.avoids.isdisjoint(other.names)), None)


def barred(setup: Setup, unit: Unit, bin: Bin) -> str:
    """Why a unit may not play in a bin whoever else does; empty if it may."""
    category = bin.category
    match setup.bar(unit, bin):
        case Bar.IMMOVABLE:
            return unit.fixed
        case Bar.BANNED | Bar.NEVER | Bar.LEVEL:
            return next(filter(None, (eligibility.why_barred(member, category) for member in unit.members)))
        case Bar.NO_TIME:
            return f"{who(unit)} has a tournament match before a game of {category.title} would end"
        case Bar.JUST_LEFT:
            return f"{who(unit)} has just left {bin.name}"
        case Bar.PARTY_SPLIT:
            side = setup.referees[bin.key].largest_side
            room = "everyone plays alone" if side == 1 else f"a side holds {side}"
            return f"a party plays on one side, and in {category.title} {room}"
        case Bar.PARTY_TOO_BIG:
            return f"{bin.name} has {count(bin.capacity, 'seat')} for a party of {unit.size}"
        case Bar.PARTY_ELSEWHERE:
            return f"the rest of the party cannot leave {unit.tied_to}"
        case Bar.UNEVEN:
            return f"{bin.name} cannot make even teams round a party of {unit.size} with those who are free"
        case _:
            return ""


def no_priority(setup: Setup, unit: Unit, bin: Bin) -> str:
    """Why classic gives a unit no priority for a bin; empty if it has one."""
    if unit in bin.ranks:
        return ""
    if clause := barred(setup, unit, bin):
        return clause
    if clash := clash_with(setup, unit, bin.sitters, bin):
        return too_far(unit, clash, bin)
    if sitter := kept_from(unit, bin.sitters):
        return f"{who(unit)} is kept apart from {who(sitter)}, who sits in {bin.name}"
    limit = (bin.category.rating_gap or 0) + unit.widening
    return f"too few who could play in {bin.name} are within {limit} rating points of {who(unit)}"


def purged(setup: Setup, bin: Bin, subject: str) -> str:
    if (able := could_play(bin)) < bin.minimum:
        return f"{f'only {able}' if able else 'nobody'} could play in {subject}, and it needs {bin.minimum}"
    if bin.equipment:
        return without_equipment(bin, subject)
    needed, free = max(bin.minimum, heads(bin.fixed)), setup.free_stations[bin.stations or ""]
    return f"{subject} needs {count(needed, 'station')} and {bin.stations} has {free} free"


def without_equipment(bin: Bin, subject: str) -> str:
    return f"{subject} needs a station of {bin.equipment}, and none is free"


def destroyed(setup: Setup, bin: Bin, reached: int, subject: str) -> str:
    if bin.capacity < bin.minimum and reached < bin.minimum:
        return f"{subject} has {count(bin.capacity, 'seat')} and needs {count(bin.minimum, 'player')}"
    if reached >= bin.minimum and bin.equipment:
        return f"{without_equipment(bin, subject)} after those who have waited longer"
    if reached >= bin.minimum:
        free = count(setup.free_stations[bin.stations or ""], "free station")
        return f"the immovable players in {subject} and the battles before it outnumber {free}"
    shared = f", sharing the stations of {bin.stations}" if bin.stations is not None else ""
    return f"{subject} got {reached} of the {count(bin.minimum, 'player')} it needs{shared}"
