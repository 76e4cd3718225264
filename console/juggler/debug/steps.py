"""The steps of a pass, numbered from the engine's own record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from console.juggler.classic import Attempt, ClassicPass
from console.juggler.outcome import Improvement, Outcome
from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup


class Kind(StrEnum):
    POOL = "pool"
    BINS = "bins"
    PRIORITIES = "priorities"
    PURGE = "purge"  # one for each purged bin, or one without a bin if there is none
    ATTEMPT = "attempt"  # empties the bins and seats the immovable
    LEVEL = "level"
    PICK = "pick"
    BORROW = "borrow"
    NO_PICK = "no_pick"  # in a level's last cycle, a bin with room passes over all its candidates
    DESTROY = "destroy"
    SETTLED = "settled"
    IMPROVEMENT = "improvement"
    STORED = "stored"  # the stored outcome takes over from what today's engine computed
    MOVE = "move"
    END = "end"


TURNS = (Kind.PICK, Kind.BORROW, Kind.NO_PICK)


class Scope(StrEnum):
    CYCLE = "cycle"
    LEVEL = "level"
    ATTEMPT = "attempt"


_DEPTH = {Scope.ATTEMPT: 1, Scope.LEVEL: 2, Scope.CYCLE: 3}


class Step(NamedTuple):
    number: int  # its place in `Trace.steps`, from 0
    kind: Kind
    bins: tuple[str, ...] = ()  # those it concerns; a borrow has the taker, then the donor
    players: tuple[str, ...] = ()  # those it concerns
    attempt: int = 0  # from 1; 0 outside the attempts
    rank: int = 0  # twice the priority; 0 outside the levels
    cycle: int = 0  # from 1; 0 outside the cycles
    item: int = 0  # which of the outcome's moves or improvements

    @property
    def priority(self) -> float:
        return self.rank / 2

    def within(self, scope: Scope) -> tuple[int, ...] | None:
        """What the steps of one cycle, level or attempt have in common; None outside any."""
        depth = _DEPTH[scope]
        key = (self.attempt, self.rank, self.cycle)[:depth]
        return key if key[-1] else None


class Stoppable(Protocol):
    """What breakpoints look at in a step, of a pass or of a rule-set search."""

    @property
    def kind(self) -> str: ...

    @property
    def bins(self) -> tuple[str, ...]: ...

    @property
    def players(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Breakpoints:
    players: frozenset[str] = frozenset()
    bins: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()  # of step

    def __len__(self) -> int:
        return len(self.players) + len(self.bins) + len(self.kinds)

    def stops(self, steps: Iterable[Stoppable]) -> list[int]:
        """The numbers of the steps at which one is hit."""
        if not self:
            return []
        players, bins, kinds = self.players, self.bins, self.kinds
        return [
            number
            for number, step in enumerate(steps)
            if step.kind in kinds
            or (players and not players.isdisjoint(step.players))
            or (bins and not bins.isdisjoint(step.bins))
        ]


def names(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([name for unit in units for name in unit.names])


def seated_in(setup: Setup, bins: Mapping[str, Sequence[str]]) -> dict[Bin, list[Unit]]:
    """A stored outcome may name bins and players that today's engine leaves out. So does this."""
    groups = {
        setup.bin_named[name]: list(dict.fromkeys(setup.unit_of[p] for p in players if p in setup.unit_of))
        for name, players in bins.items()
        if name in setup.bin_named
    }
    return {bin: units for bin, units in groups.items() if units}


def improve(bins: dict[str, list[str]], improvement: Improvement) -> tuple[str, ...]:
    """Applies an improvement in place. Returns the bins that it touched."""
    leaving = {player for player, _ in improvement.reseated}
    targets = [target for _, target in improvement.reseated if target is not None]
    sources = [name for name, players in bins.items() if not leaving.isdisjoint(players)]
    for name in sources:
        bins[name] = [player for player in bins[name] if player not in leaving]
    for name in (*improvement.opened, *targets):
        bins.setdefault(name, [])
    for player, target in improvement.reseated:
        if target is not None:
            bins[target].append(player)
    for name in improvement.closed:
        bins.pop(name, None)
    return tuple(dict.fromkeys((*improvement.opened, *targets, *sources, *improvement.closed)))


class PassRecord:
    """A classic pass, the outcome that it led to, and the steps from the one to the other."""

    def __init__(self, classic: ClassicPass, outcome: Outcome) -> None:
        self.classic = classic.outcome
        self.is_best = outcome.strategy == "best"
        self.setup = classic.setup
        self.outcome = outcome
        self.steps: list[Step] = []
        self.attempt_starts: list[int] = []
        self.attempt_bins = [attempt.bins for attempt in classic.attempts]
        self.dropped_at: dict[str, int] = {}  # the step that purges or destroys each bin
        self._add_set_up(classic.purged)
        for number, attempt in enumerate(classic.attempts, 1):
            self._add_attempt(number, attempt)
        self.settled_at = len(self.steps) - 1
        self.differs = not self._agrees(self._add_improvements())
        if self.differs:
            self._add(Kind.STORED)
        self.decided_at = len(self.steps) - 1  # from here on the stage shows the outcome
        for item, move in enumerate(outcome.moves):
            battles = tuple(name for name in (move.target, move.source) if name is not None)
            self._add(Kind.MOVE, battles, (move.player,), item=item)
        self._add(Kind.END)

    def _add(
        self, kind: Kind, bins: tuple[str, ...] = (), players: tuple[str, ...] = (), **place: int
    ) -> None:
        self.steps.append(Step(len(self.steps), kind, bins, players, **place))

    def _add_set_up(self, purged: list[Bin]) -> None:
        for kind in (Kind.POOL, Kind.BINS, Kind.PRIORITIES):
            self._add(kind)
        for bin in purged:
            self.dropped_at[bin.name] = len(self.steps)
            self._add(Kind.PURGE, (bin.name,), names(bin.sitters))
        if not purged:
            self._add(Kind.PURGE)

    def _add_attempt(self, number: int, attempt: Attempt) -> None:
        steps = self.steps
        self.attempt_starts.append(len(steps))
        self._add(Kind.ATTEMPT, (), names(unit for bin in attempt.bins for unit in bin.fixed), attempt=number)
        for level in attempt.levels:
            rank = level.rank
            self._add(Kind.LEVEL, attempt=number, rank=rank)
            for cycle, picks in enumerate(level.cycles, 1):
                for bin, unit, donor in picks:
                    kind, bins = (Kind.BORROW, (bin.name, donor.name)) if donor else (Kind.PICK, (bin.name,))
                    steps.append(Step(len(steps), kind, bins, unit.names, number, rank, cycle))
            last = len(level.cycles) + 1
            for bin in level.left_wanting:
                steps.append(Step(len(steps), Kind.NO_PICK, (bin.name,), (), number, rank, last))
        if attempt.destroyed:
            self.dropped_at[attempt.destroyed.name] = len(steps)
            self._add(Kind.DESTROY, (attempt.destroyed.name,), names(attempt.stranded), attempt=number)
        else:
            self._add(Kind.SETTLED, attempt=number)

    def _add_improvements(self) -> dict[str, list[str]]:
        bins = {name: list(players) for name, players in self.classic.bins.items()}
        for item, improvement in enumerate(self.outcome.improvements):
            players = tuple(player for player, _ in improvement.reseated)
            self._add(Kind.IMPROVEMENT, improve(bins, improvement), players, item=item)
        return bins

    def _agrees(self, bins: dict[str, list[str]]) -> bool:
        stored, today = self.outcome, self.classic
        if stored.strategy == "classic" and not stored.improvements:
            return stored.bins == today.bins and _journeys(stored) == _journeys(today)
        return {name: set(players) for name, players in bins.items() if players} == {
            name: set(players) for name, players in stored.bins.items()
        }


def _journeys(outcome: Outcome) -> set[tuple[str, str | None]]:
    return {(move.player, move.target) for move in outcome.moves}
