"""What goes into the engine, and what comes out. An entrant is any whole number that the caller likes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

Ranks = Mapping[int, int]  # by entrant; 1 is best, and equal ranks drew. Whoever is missing did not play.
Pairing = tuple[tuple[int, ...], ...]  # the sides of each match of a round; one who is alone has a bye


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    HEATS = "heats"

    @property
    def caption(self) -> str:
        return {
            "single": "Single elimination",
            "double": "Double elimination",
            "round_robin": "Round robin",
            "swiss": "Swiss",
            "heats": "Heats",
        }[self]


@dataclass(frozen=True)
class Plan:
    format: Format
    best_of: int = 1
    best_of_rounds: tuple[tuple[str, int], ...] = ()  # a round's title, and a number of its own
    third_place: bool = False  # in single elimination
    rounds: int = 0  # of Swiss, or of heats by points; 0 chooses a usual number
    groups: int = 1  # of a round robin
    advance: int = 0  # from each group to a bracket, or from each heat to the next round; 0 goes by points
    playoff: Format = Format.SINGLE  # the bracket that groups feed
    heat_size: int = 4  # the most in one heat

    def best_of_round(self, title: str) -> int:
        return next(
            (n for name, n in self.best_of_rounds if name.casefold() == title.casefold()), self.best_of
        )

    @property
    def caption(self) -> str:
        if self.format is Format.ROUND_ROBIN and self.advance:
            return f"Groups, then {self.playoff.caption.lower()}"
        return self.format.caption

    @property
    def is_paired_by_round(self) -> bool:
        return self.format is Format.SWISS or (self.format is Format.HEATS and not self.advance)


@dataclass(frozen=True)
class Record:
    """All that has happened. What is filed under a `Match.meeting` that the draw lacks is ignored."""

    seeds: tuple[int, ...]  # the entrants, best first
    results: Mapping[str, Ranks] = field(default_factory=dict)  # by meeting
    absent: Mapping[str, frozenset[int]] = field(default_factory=dict)  # by meeting
    withdrawn: tuple[int, ...] = ()  # the earliest first
    pairings: tuple[Pairing, ...] = ()  # of the rounds so far, where the format pairs each as it comes

    def __hash__(self) -> int:
        return hash((self.seeds, len(self.results), self.withdrawn))


class Status(StrEnum):
    WAITING = "waiting"  # for the matches that feed it
    READY = "ready"
    DONE = "done"
    BYE = "bye"  # it has one side only, who goes on without playing
    VOID = "void"  # it has no side at all, or is a replay that was not needed


_OPEN = (Status.WAITING, Status.READY)


class Feed(NamedTuple):
    source: str  # the id of a match, or the name of a group
    place: int  # 1 for its winner, 2 for its loser, and so on


class Slot(NamedTuple):
    entrant: int | None = None  # None until that is known
    feed: Feed | None = None  # None for a seed
    empty: bool = False  # nobody will ever come


class Round(NamedTuple):
    section: str  # "Winners", "Losers", "Finals", "Group A", "Bracket" or "Rounds"
    title: str
    number: int  # in the order of play; rounds that can be played side by side share one
    best_of: int


class Match(NamedTuple):
    id: str  # its position, such as W2.1
    round: Round
    slots: tuple[Slot, ...]
    sides: tuple[int, ...]  # the entrants in its slots so far
    status: Status
    after: tuple[str, ...] = ()  # the matches that must be over first
    # Who meet, and for which time. A result is filed under this, so it outlives other changes to the draw.
    meeting: str = ""
    playing: tuple[int, ...] = ()  # of a match that is ready: its sides, but for the absent and the withdrawn
    ranks: Ranks = MappingProxyType({})
    walkover: bool = False
    needs_winner: bool = False
    if_needed: bool = False

    @property
    def is_open(self) -> bool:
        return self.status in _OPEN

    @property
    def winner(self) -> int | None:
        """None after a draw, or if nobody came."""
        if not self.ranks:
            return None
        best = min(self.ranks.values())
        first = [entrant for entrant, rank in self.ranks.items() if rank == best]
        return first[0] if len(first) == 1 else None


class Standing(NamedTuple):
    place: int  # those who cannot be told apart share one
    entrant: int
    figures: tuple[float, ...] = ()  # one for each of its table's columns
    settled: bool = False  # the place can no longer change


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]  # what decides a place, in order
    rows: tuple[Standing, ...]  # best first; among equals, the better seed


@dataclass(frozen=True)
class Draw:
    rounds: tuple[Round, ...]  # also those that are yet to be paired
    matches: tuple[Match, ...]  # each comes after those that feed it
    standings: Table
    groups: tuple[Table, ...] = ()
    unpaired: tuple[Round, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Match]:
        return {match.id: match for match in self.matches}

    @cached_property
    def by_meeting(self) -> dict[str, Match]:
        return {match.meeting: match for match in self.matches if match.meeting}

    @cached_property
    def open(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.is_open)

    @property
    def finished(self) -> bool:
        return not (self.open or self.unpaired)
