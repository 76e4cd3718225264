"""When a battle is full: who has the seat that came nearest to being a player's, and what decided it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from console.juggler.best.aims import Scorer
from console.juggler.debug.phrases import figure, who
from console.juggler.debug.steps import Kind, PassRecord
from console.juggler.pool import Unit
from console.juggler.seating import Seating
from console.juggler.setup import Bin, heads
from console.words import count, stopwatch

_SEATS_TRIED = 6  # each costs a question to the referee


class Rivalry(NamedTuple):
    rival: Unit
    clause: str  # "Bo has had fewer turns (1 against 2)"
    step: int | None = None  # where it is not the rival's last


class _Pick(NamedTuple):
    bin: Bin
    mean: float | None  # the rating of those whom the bin had seated
    step: int


class Rivals:
    def __init__(self, record: PassRecord) -> None:
        self._record, self._setup = record, record.setup
        self._scorer = Scorer(record.setup)
        self._picks = dict(_last_picks(record))
        self._weakest_first: dict[Bin, list[Unit]] = {}

    def nearest(self, unit: Unit, bin: Bin, seated: Sequence[Unit]) -> Rivalry | None:
        """Of those in whose place the unit could lawfully play, the one with the weakest claim."""
        setup = self._setup
        spare = bin.capacity - heads(seated)
        clashing = {other for other in seated if setup.clash(unit, other, bin)}
        possible = (o for o in self._by_claim(bin, seated) if o.size + spare >= unit.size and clashing <= {o})
        for rival in islice(possible, _SEATS_TRIED):
            instead = [unit if other is rival else other for other in seated]
            if setup.allows(bin, instead):
                return self._compared(unit, rival, bin, seated, instead)
        return None

    def easiest(self, unit: Unit, seated: Mapping[Bin, Sequence[Unit]]) -> Bin | None:
        """Of some games, the one that has the weakest claim to a seat, and clashes least with the unit."""

        def weakness(bin: Bin) -> tuple[object, ...]:
            has_rule = unit.avoids or bin.category.rating_gap is not None
            clashes = sum([self._setup.clash(unit, other, bin) for other in seated[bin]]) if has_rule else 0
            return clashes, self._claim(self._by_claim(bin, seated[bin])[0], bin)

        return min((bin for bin in seated if self._by_claim(bin, seated[bin])), key=weakness, default=None)

    def _by_claim(self, bin: Bin, seated: Sequence[Unit]) -> list[Unit]:
        if bin not in self._weakest_first:
            movable = [other for other in seated if not other.fixed]
            self._weakest_first[bin] = sorted(movable, key=lambda other: self._claim(other, bin))
        return self._weakest_first[bin]

    def _claim(self, unit: Unit, bin: Bin) -> tuple[int, int, int, bool, int]:
        turns = unit.turns if self._record.is_best else 0
        return unit.overdue, self._setup.merit(unit, bin), -turns, unit.home == bin.name, -unit.index

    def _compared(
        self, unit: Unit, rival: Unit, bin: Bin, seated: Sequence[Unit], instead: Sequence[Unit]
    ) -> Rivalry:
        name = who(rival)
        waits = f"({stopwatch(rival.waited)} against {stopwatch(unit.waited)})"
        preferences = f"({rival.preferences[bin.key].word} against {unit.preferences[bin.key].word})"
        likes_it_more = rival.preferences[bin.key] > unit.preferences[bin.key]
        # One for each part of a claim, in its order. The first part that differs decides.
        advantages = (
            f"{name} is {'longer ' if unit.overdue else ''}overdue {waits}",
            f"{name} likes {bin.category.title} more {preferences}"
            if likes_it_more
            else f"{name} chose to play it",
            f"{name} has had fewer turns ({rival.turns} against {unit.turns})",
            f"{name} already sat there",
        )
        for theirs, own, clause in zip(
            self._claim(rival, bin), self._claim(unit, bin), advantages, strict=False
        ):
            if theirs > own:
                return Rivalry(rival, clause)
            if theirs < own:
                return Rivalry(rival, self._against_the_odds(rival, bin))
        despite = f", despite a shorter wait {waits}" if int(rival.waited) < int(unit.waited) else ""
        waited_longer = int(rival.waited) > int(unit.waited)
        # Classic goes by rating before waiting. For Best, a longer wait is reason enough.
        pick = None if waited_longer and self._record.is_best else self._picks.get(rival)
        if pick and pick.bin is bin and pick.mean is not None and unit not in self._picks:
            lead = round(abs(unit.ratings[bin.key] - pick.mean) - abs(rival.ratings[bin.key] - pick.mean), 1)
            if lead > 0 and unit in bin.ranks:
                nearer = f"{figure(lead)} rating point{'' if lead == 1 else 's'} nearer"
                return Rivalry(rival, f"{name} was {nearer} to those seated before{despite}", pick.step)
        if waited_longer:
            return Rivalry(rival, f"{name} has waited longer {waits}")
        if rival.index < unit.index:
            return Rivalry(rival, f"{name} was ahead in line")
        saved = round(self._scorer.cost(bin, instead) - self._scorer.cost(bin, seated))
        if self._record.is_best and saved > 0:
            better = f"{count(saved, 'point')} better for repeats and evenness"
            return Rivalry(rival, f"{name} makes the game {better}{despite}")
        return Rivalry(rival, self._against_the_odds(rival, bin))

    def _against_the_odds(self, rival: Unit, bin: Bin) -> str:
        """For one who has the seat without the better claim to it."""
        if rival.home == bin.name:
            return f"{who(rival)} already sat there"
        if rival in self._picks:
            return f"{who(rival)} was given a game first"
        return f"no better seating was found without {who(rival)}"


def _last_picks(record: PassRecord) -> Iterator[tuple[Unit, _Pick]]:
    setup = record.setup
    seating = Seating(setup, record.attempt_bins[-1])
    for step in record.steps[record.attempt_starts[-1] : record.settled_at]:
        if step.kind in (Kind.PICK, Kind.BORROW):
            unit, seats = setup.unit_of[step.players[0]], seating.bins[setup.bin_named[step.bins[0]]]
            yield unit, _Pick(seats.bin, seats.rating_sum / seats.size if seats.size else None, step.number)
            seating.seat(unit, seats)
