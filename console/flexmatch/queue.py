"""A queue's state and settings, as frozen values. `life` changes them."""

from dataclasses import dataclass
from enum import StrEnum

from console.flexmatch.language import LONGEST_WAIT
from console.flexmatch.outcome import Match, Metrics
from console.flexmatch.search import SEARCHES
from console.flexmatch.tickets import Ticket
from console.settings import Settings, setting


@dataclass(frozen=True)
class QueueSettings(Settings):
    search: str = setting(
        "thorough", "Search", "Thorough finds the matches that greedy loses.", choices=SEARCHES
    )
    request_timeout: int = setting(
        1800, "Time-out", "A ticket gives up after waiting this long.", low=1, high=LONGEST_WAIT, unit="s"
    )
    acceptance_required: bool = setting(False, "Players must accept", "A match goes ahead once all agree.")
    acceptance_timeout: int = setting(
        60, "Time to accept", "A proposed match is dropped after this long.", low=1, high=600, unit="s"
    )
    backfill_mode: str = setting(
        "MANUAL",
        "Backfill",
        "Whether a running battle with free places asks for players by itself.",
        choices={"MANUAL": "When asked", "AUTOMATIC": "Automatic"},
    )


class Status(StrEnum):
    QUEUED = "QUEUED"
    SEARCHING = "SEARCHING"
    REQUIRES_ACCEPTANCE = "REQUIRES_ACCEPTANCE"
    PLACING = "PLACING"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"
    TIMED_OUT = "TIMED_OUT"

    @property
    def final(self) -> bool:
        return self in (Status.COMPLETED, Status.FAILED, Status.CANCELLED, Status.TIMED_OUT)

    @property
    def word(self) -> str:
        return self.value.replace("_", " ").lower()


class EventType(StrEnum):
    SEARCHING = "MatchmakingSearching"
    POTENTIAL_MATCH = "PotentialMatchCreated"
    ACCEPT = "AcceptMatch"
    ACCEPT_COMPLETED = "AcceptMatchCompleted"
    SUCCEEDED = "MatchmakingSucceeded"
    TIMED_OUT = "MatchmakingTimedOut"
    CANCELLED = "MatchmakingCancelled"
    FAILED = "MatchmakingFailed"


@dataclass(frozen=True)
class Event:
    type: EventType
    at: float
    tickets: tuple[str, ...]
    message: str
    match: str | None = None  # the id of a `Proposal`
    metrics: Metrics = ()


@dataclass(frozen=True)
class Request:
    """A ticket and what has become of it. Times are seconds on the caller's clock."""

    ticket: Ticket  # once completed, each player has a team
    start: float
    status: Status = Status.QUEUED
    end: float | None = None
    reason: str = ""  # a word for programs: Cancelled, Rejected, TimedOut, Replaced, Failed
    message: str = ""  # a sentence for people
    battle: str | None = None  # the running battle that a backfill request is for
    metrics: Metrics = ()  # summed over every search that it sat through


@dataclass(frozen=True)
class Proposal:
    """A match that waits for its players to accept, and then for a battle."""

    id: str
    match: Match
    created: float
    awaited: tuple[str, ...]  # the players yet to accept; none once it is being placed
    battle: str | None = None  # the running battle that it fills


@dataclass(frozen=True)
class Queue:
    requests: tuple[Request, ...] = ()  # in order of arrival; the latest finished ones stay
    proposals: tuple[Proposal, ...] = ()
    serial: int = 0  # of the last id made up

    @property
    def open(self) -> list[Request]:
        return [request for request in self.requests if not request.status.final]

    @property
    def placing(self) -> list[Proposal]:
        """The matches that wait for a battle, oldest first."""
        return [proposal for proposal in self.proposals if not proposal.awaited]

    def searching(self, now: float) -> list[Ticket]:
        """The tickets that a search would take, with their present ages."""
        waiting = [r for r in self.requests if r.status in (Status.QUEUED, Status.SEARCHING)]
        return [Ticket(r.ticket.id, r.ticket.players, max(0, now - r.start)) for r in waiting]
