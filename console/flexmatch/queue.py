"""A queue's state and settings, as frozen values for the caller to store. `life` changes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from console.flexmatch.language import LONGEST_WAIT
from console.flexmatch.outcome import Match, Metrics, metrics_from, metrics_json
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

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"ticket": self.ticket.to_json(), "metrics": metrics_json(self.metrics)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        ticket, metrics = Ticket.from_json(data["ticket"]), metrics_from(data["metrics"])
        return cls(**{**data, "ticket": ticket, "status": Status(data["status"]), "metrics": metrics})


@dataclass(frozen=True)
class Proposal:
    """A match that waits for its players to accept, and then for a battle."""

    id: str
    match: Match
    created: float
    awaited: tuple[str, ...]  # the players yet to accept; none once it is being placed
    battle: str | None = None  # the running battle that it fills

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"match": self.match.to_json(), "awaited": list(self.awaited)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "match": Match.from_json(data["match"]), "awaited": tuple(data["awaited"])})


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

    @property
    def estimated_wait(self) -> float | None:
        """The mean wait of the latest tickets to get a game."""
        ends = sorted((r.end or 0, r.start) for r in self.requests if r.status is Status.COMPLETED)[-20:]
        return sum(end - start for end, start in ends) / len(ends) if ends else None

    def searching(self, now: float) -> list[Ticket]:
        """The tickets that a search would take, with their present ages."""
        waiting = [r for r in self.requests if r.status in (Status.QUEUED, Status.SEARCHING)]
        return [Ticket(r.ticket.id, r.ticket.players, max(0, now - r.start)) for r in waiting]

    def to_json(self) -> dict[str, Any]:
        requests, proposals = [r.to_json() for r in self.requests], [p.to_json() for p in self.proposals]
        return {"requests": requests, "proposals": proposals, "serial": self.serial}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        requests = tuple(map(Request.from_json, data["requests"]))
        return cls(requests, tuple(map(Proposal.from_json, data["proposals"])), data["serial"])
