"""The pool and the bins as they stand after any step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from console.juggler.debug.steps import Kind, PassRecord, improve, names
from console.juggler.seating import Seating
from console.juggler.setup import Bin, heads
from console.lobby import Category

Seats = Mapping[str, Sequence[str]]  # each bin's players


class BinState(StrEnum):
    UNUSED = "unused"  # not a bin yet
    OPEN = "open"
    PURGED = "purged"
    DESTROYED = "destroyed"
    CLOSED = "closed"  # by an improvement


@dataclass(frozen=True, slots=True)
class BinView:
    name: str
    category: Category
    minimum: int
    capacity: int
    state: BinState
    players: tuple[str, ...]  # in seating order
    sitters: tuple[str, ...]  # who sat in its battle before the pass
    held_for: tuple[str, ...]  # one for each held seat
    mean_rating: float | None
    stations: str | None  # a key of `Stage.free_stations`

    @property
    def lacks(self) -> int:
        return max(0, self.minimum - len(self.players))


@dataclass(frozen=True, slots=True)
class Stage:
    pool: tuple[str, ...]  # those not seated, in lobby order
    bins: tuple[BinView, ...]  # the same bins in the same order at every step
    where: Mapping[str, str]  # the bin of each seated player
    free_stations: Mapping[str, int]


class Replay:
    """Makes an attempt's picks again. It goes on from where it was, as most steps follow the one before."""

    def __init__(self, record: PassRecord) -> None:
        self._record = record
        self._attempt = self._reached = 0
        self._seating: Seating | None = None

    def before(self, number: int, attempt: int) -> Seating:
        """Up to, but not including, a step. It is good only until the next call."""
        record, setup = self._record, self._record.setup
        if self._seating is None or attempt != self._attempt or number < self._reached:
            self._seating = Seating(setup, record.attempt_bins[attempt - 1])
            self._attempt, self._reached = attempt, record.attempt_starts[attempt - 1]
        seating = self._seating
        for step in record.steps[self._reached : number]:
            if step.kind in (Kind.PICK, Kind.BORROW):
                seating.seat(setup.unit_of[step.players[0]], seating.bins[setup.bin_named[step.bins[0]]])
        self._reached = number
        return seating


def shown_bins(record: PassRecord) -> list[Bin]:
    """Best may use any. Otherwise they are classic's, and any other that the outcome brings in."""
    if record.is_best:
        return record.setup.bins
    used = {bin.name for bin in record.setup.classic_bins}.union(record.outcome.bins)
    used.update(
        name for step in record.steps[record.settled_at : record.decided_at + 1] for name in step.bins
    )
    return [bin for bin in record.setup.bins if bin.name in used]


def peaks(record: PassRecord) -> dict[str, int]:
    """The most seats that each bin has taken or held after any of classic's turns, or in the outcome."""
    setup = record.setup
    most = {bin.name: len(record.outcome.bins.get(bin.name, ())) for bin in setup.bins}
    held_in = {unit.names[0]: bin.name for bin in setup.bins for unit in bin.sitters if unit in bin.ranks}
    start = {bin.name: bin.willing for bin in setup.bins}
    sizes = start
    for _, kind, bins, players, *_ in record.steps[: record.settled_at]:
        if kind is Kind.ATTEMPT:
            sizes = dict(start)
        elif kind is Kind.PICK or kind is Kind.BORROW:
            source = bins[1] if kind is Kind.BORROW else held_in.get(players[0])
            if source:
                sizes[source] -= len(players)
            size = sizes[bins[0]] = sizes[bins[0]] + len(players)
            if size > most[bins[0]]:
                most[bins[0]] = size
    return {bin.name: min(most[bin.name], max(bin.capacity, heads(bin.fixed))) for bin in setup.bins}


class Stages:
    def __init__(self, record: PassRecord) -> None:
        self._record, self._replay = record, Replay(record)
        self._bins, self._everyone = shown_bins(record), names(record.setup.units)
        self._views: dict[Bin, BinView] = {}  # the latest of each, since a step changes only a bin or two
        self._improved: list[Seats] = [record.classic.bins]  # after so many improvements

    def after(self, number: int) -> Stage:
        record, seated = self._record, self.seated(number)
        where = {player: name for name, players in seated.items() for player in players}
        opened = set[str]().union(*self._improved[: max(0, number - record.settled_at) + 1])
        is_filling = record.attempt_starts[0] <= number < record.settled_at
        free, views = dict(record.setup.free_stations), []
        for bin in self._bins:
            players = tuple(seated.get(bin.name, ()))
            state, held_for = _state(record, bin, number, seated, opened), tuple[str, ...]()
            if is_filling and state == BinState.OPEN:
                waiting = names([u for u in bin.sitters if u in bin.ranks and u.names[0] not in where])
                held_for = waiting[: max(0, bin.capacity - len(players))]
            if bin.stations is not None:
                free[bin.stations] -= len(players)
            views.append(self._view(bin, state, players, held_for))
        return Stage(tuple([name for name in self._everyone if name not in where]), tuple(views), where, free)

    def seated(self, number: int) -> Seats:
        record = self._record
        if (attempt := record.steps[number].attempt) and number < record.settled_at:
            seating = self._replay.before(number + 1, attempt)
            return {bin.name: names(seats.units) for bin, seats in seating.bins.items()}
        if number < record.settled_at:
            return {}
        for improvement in record.outcome.improvements[len(self._improved) - 1 : number - record.settled_at]:
            bins = {name: list(players) for name, players in self._improved[-1].items()}
            improve(bins, improvement)
            self._improved.append(bins)
        return (
            record.outcome.bins if number >= record.decided_at else self._improved[number - record.settled_at]
        )

    def _view(
        self, bin: Bin, state: BinState, players: tuple[str, ...], held_for: tuple[str, ...]
    ) -> BinView:
        view = self._views.get(bin)
        if view is None or (view.state, view.players, view.held_for) != (state, players, held_for):
            view = self._views[bin] = BinView(
                name=bin.name,
                category=bin.category,
                minimum=bin.minimum,
                capacity=bin.capacity,
                state=state,
                players=players,
                sitters=names(bin.sitters),
                held_for=held_for,
                mean_rating=_mean_rating(self._record, bin, players),
                stations=bin.stations,
            )
        return view


def _state(record: PassRecord, bin: Bin, number: int, seated: Iterable[str], opened: set[str]) -> BinState:
    if number > record.settled_at and (bin.name in seated or bin.name in opened):
        return BinState.OPEN if bin.name in seated else BinState.CLOSED
    if (dropped := record.dropped_at.get(bin.name)) is not None and dropped <= number:
        return BinState.PURGED if record.steps[dropped].kind == Kind.PURGE else BinState.DESTROYED
    made = number > 0 and (dropped is not None or bin.name in record.classic.bins)
    return BinState.OPEN if made else BinState.UNUSED


def _mean_rating(record: PassRecord, bin: Bin, players: Sequence[str]) -> float | None:
    unit_of = record.setup.unit_of
    ratings = [unit_of[player].ratings[bin.key] for player in players if player in unit_of]
    return sum(ratings) / len(ratings) if ratings else None
