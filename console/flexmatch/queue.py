"""A queue's state and settings, as frozen values, and the functions that make its next state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from console.errors import Refusal
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.schema import LONGEST_WAIT
from console.flexmatch.language.tickets import MAX_BACKFILL, MAX_PARTY, Member, Ticket
from console.flexmatch.search.outcome import Match, Metrics, SearchOutcome, summed
from console.flexmatch.search.run import SEARCHES, SearchRecord, search
from console.settings import Settings, setting
from console.words import listing, stopwatch

KEPT_FINISHED = 200  # tickets


@dataclass(frozen=True)
class QueueSettings(Settings):
    section = "QueueSettings"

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


class TicketStatus(StrEnum):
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
        return self in (
            TicketStatus.COMPLETED,
            TicketStatus.FAILED,
            TicketStatus.CANCELLED,
            TicketStatus.TIMED_OUT,
        )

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


_ENDINGS = {
    TicketStatus.CANCELLED: EventType.CANCELLED,
    TicketStatus.TIMED_OUT: EventType.TIMED_OUT,
    TicketStatus.FAILED: EventType.FAILED,
}


@dataclass(frozen=True)
class Event:
    type: EventType
    at: float
    tickets: tuple[str, ...]
    message: str
    match: str | None = None  # the id of a `ProposedMatch`
    metrics: Metrics = ()


@dataclass(frozen=True)
class QueuedTicket:
    """A ticket and what has become of it. Times are seconds on the caller's clock."""

    ticket: Ticket  # once completed, each player has a team
    start: float
    status: TicketStatus = TicketStatus.QUEUED
    end: float | None = None
    reason: str = ""  # a word for programs: Cancelled, Rejected, TimedOut, Replaced, Failed
    message: str = ""  # a sentence for people
    battle: str | None = None  # the running battle that a backfill request is for
    metrics: Metrics = ()  # summed over every search that it sat through


@dataclass(frozen=True)
class ProposedMatch:
    """A match that waits for its players to accept, and then for a battle."""

    id: str
    match: Match
    created: float
    awaited: tuple[str, ...]  # the players yet to accept; none once it is being placed
    battle: str | None = None  # the running battle that it fills


@dataclass(frozen=True)
class Queue:
    requests: tuple[QueuedTicket, ...] = ()  # in order of arrival; the latest finished ones stay
    proposals: tuple[ProposedMatch, ...] = ()
    serial: int = 0  # of the last id made up

    @property
    def open(self) -> list[QueuedTicket]:
        return [request for request in self.requests if not request.status.final]

    @property
    def placing(self) -> list[ProposedMatch]:
        """The matches that wait for a battle, oldest first."""
        return [proposal for proposal in self.proposals if not proposal.awaited]

    def searching(self, now: float) -> list[Ticket]:
        """The tickets that a search would take, with their present ages."""
        waiting = [r for r in self.requests if r.status in (TicketStatus.QUEUED, TicketStatus.SEARCHING)]
        return [Ticket(r.ticket.id, r.ticket.players, max(0, now - r.start)) for r in waiting]


@dataclass(frozen=True)
class QueueChange:
    queue: Queue
    events: tuple[Event, ...]
    search: SearchRecord | None = None  # the pass that a tick ran, if anyone was searching


# Given a search and what it found, says which matches are to be proposed.
Review = Callable[[RuleSet, Sequence[Ticket], str, SearchOutcome], Iterable[Match]]


def submit(queue: Queue, ticket: Ticket, now: float) -> QueueChange:
    """An empty ticket id is made up. The ticket's age counts as time already waited."""
    if not 1 <= len(ticket.players) <= MAX_PARTY:
        raise Refusal(f"A ticket holds 1 to {MAX_PARTY} players, not {len(ticket.players)}.")
    if any(player.team for player in ticket.players):
        raise Refusal("Only a backfill request gives its players a team.")
    queued = {player.id for r in queue.open if r.battle is None for player in r.ticket.players}
    for player in ticket.players:
        if player.id in queued:
            raise Refusal(f"{player.id} is already in the queue.")
        queued.add(player.id)
    draft = _Draft(queue, now)
    draft.file(ticket)
    return draft.done()


def request_backfill(queue: Queue, battle: str, players: Sequence[Member], now: float) -> QueueChange:
    """Asks for newcomers to a running battle, whose `players` each have a team. Replaces an open request."""
    draft = _Draft(queue, now)
    draft.backfill(battle, players)
    return draft.done()


def answer(queue: Queue, ticket_id: str, players: Iterable[str], accept: bool, now: float) -> QueueChange:
    """Some players of one ticket accept or refuse its proposed match."""
    draft, answering = _Draft(queue, now), list(players)
    request = draft.request(ticket_id)
    if request.status is not TicketStatus.REQUIRES_ACCEPTANCE:
        raise Refusal(f"There is no match to accept: the ticket is {request.status.word}.")
    if not answering or not set(answering) <= {player.id for player in request.ticket.players}:
        raise Refusal(f"Only {request.ticket.label} can answer for this ticket.")
    proposal = draft.proposal_with(ticket_id)
    message = f"{listing(answering)} {'accepted' if accept else 'refused'} the match."
    draft.tell(EventType.ACCEPT, (ticket_id,), message, proposal.id)
    if not accept:
        draft.drop(proposal, {*proposal.awaited, *answering}, "Rejected", message)
        return draft.done()
    awaited = tuple(player for player in proposal.awaited if player not in answering)
    draft.proposals[proposal.id] = replace(proposal, awaited=awaited)
    if not awaited:
        draft.tell(EventType.ACCEPT_COMPLETED, proposal.match.tickets, "Everyone accepted.", proposal.id)
        for ticket in proposal.match.tickets:
            draft.update(ticket, status=TicketStatus.PLACING)
    return draft.done()


def complete(queue: Queue, proposal_id: str, now: float) -> QueueChange:
    """A match that was being placed has its battle."""
    draft = _Draft(queue, now)
    match = draft.take_placing(proposal_id).match
    team_of = {player: team for team, players in match.teams.items() for player in players}
    for ticket in (draft.requests[ticket_id].ticket for ticket_id in match.tickets):
        seated = tuple(replace(player, team=team_of[player.id]) for player in ticket.players)
        draft.update(
            ticket.id, ticket=replace(ticket, players=seated), status=TicketStatus.COMPLETED, end=now
        )
    draft.tell(EventType.SUCCEEDED, match.tickets, "The match has a battle.", proposal_id)
    return draft.done()


def fail(queue: Queue, proposal_id: str, message: str, now: float) -> QueueChange:
    """A match that was being placed will get no battle."""
    draft = _Draft(queue, now)
    for ticket in draft.take_placing(proposal_id).match.tickets:
        draft.end(ticket, TicketStatus.FAILED, "Failed", message)
    return draft.done()


def tick(
    queue: Queue,
    rule_set: RuleSet,
    settings: QueueSettings,
    now: float,
    running: Mapping[str, Sequence[Member]] | None = None,
    review: Review = lambda rule_set, tickets, method, found: found.matches,
) -> QueueChange:
    """Fires the time-outs that are due, and then runs one search.

    `running` has the players of each running battle. Given it, a request for any other battle is
    withdrawn, and automatic backfill files one for each battle with free places.
    """
    draft = _Draft(queue, now)
    for proposal in queue.proposals:
        if proposal.awaited and now - proposal.created >= settings.acceptance_timeout:
            draft.drop(proposal, set(proposal.awaited), "TimedOut", "Not everyone accepted in time.")
    for request in list(draft.requests.values()):
        waiting = request.status in (TicketStatus.QUEUED, TicketStatus.SEARCHING)
        if waiting and now - request.start >= settings.request_timeout:
            message = f"No match was found in {stopwatch(settings.request_timeout)}."
            draft.end(request.ticket.id, TicketStatus.TIMED_OUT, "TimedOut", message)
    if running is not None:
        _follow_battles(draft, rule_set, settings, running)
    tickets = draft.done().queue.searching(now)
    if not tickets:
        return draft.done()
    outcome = search(rule_set, tickets, settings.search)
    for ticket in tickets:
        request = draft.requests[ticket.id]
        if request.status is TicketStatus.QUEUED:
            draft.resume(ticket.id)
        draft.update(ticket.id, metrics=summed(request.metrics, outcome.ticket_metrics[ticket.id]))
    for match in review(rule_set, tickets, settings.search, outcome):
        draft.propose(match, settings.acceptance_required)
    return replace(draft.done(), search=SearchRecord(rule_set.text, tuple(tickets), settings.search, outcome))


def _follow_battles(
    draft: "_Draft", rule_set: RuleSet, settings: QueueSettings, running: Mapping[str, Sequence[Member]]
) -> None:
    asking = {r.battle: r for r in draft.requests.values() if r.battle is not None and not r.status.final}
    for battle, request in asking.items():
        if battle not in running and request.status is not TicketStatus.PLACING:
            draft.withdraw(request, "Cancelled", "The battle is over.")
    if settings.backfill_mode != "AUTOMATIC":
        return
    for battle, players in running.items():
        earlier, teams = asking.get(battle), {player.id: player.team for player in players}
        up_to_date = earlier and teams == {player.id: player.team for player in earlier.ticket.players}
        if earlier and (up_to_date or earlier.status is TicketStatus.PLACING):
            continue
        if 0 < len(players) < rule_set.written.most_players:
            draft.backfill(battle, players)
        elif earlier:
            draft.withdraw(earlier, "Cancelled", "The battle needs nobody.")


class _Draft:
    """A queue while one function changes it."""

    def __init__(self, queue: Queue, now: float) -> None:
        self.requests = {request.ticket.id: request for request in queue.requests}
        self.proposals = {proposal.id: proposal for proposal in queue.proposals}
        self.serial, self.now = queue.serial, now
        self.events: list[Event] = []

    def done(self) -> QueueChange:
        finished = sorted((r for r in self.requests.values() if r.status.final), key=lambda r: r.end or 0)
        forgotten = {request.ticket.id for request in finished[:-KEPT_FINISHED]}
        requests = tuple(request for key, request in self.requests.items() if key not in forgotten)
        return QueueChange(Queue(requests, tuple(self.proposals.values()), self.serial), tuple(self.events))

    def new_id(self, prefix: str) -> str:
        self.serial += 1
        while f"{prefix}-{self.serial}" in self.requests:
            self.serial += 1
        return f"{prefix}-{self.serial}"

    def request(self, ticket_id: str) -> QueuedTicket:
        if ticket_id not in self.requests:
            raise Refusal(f"There is no ticket '{ticket_id}' in this queue.")
        return self.requests[ticket_id]

    def proposal_with(self, ticket_id: str) -> ProposedMatch:
        return next(each for each in self.proposals.values() if ticket_id in each.match.tickets)

    def take_placing(self, proposal_id: str) -> ProposedMatch:
        if proposal_id not in self.proposals or self.proposals[proposal_id].awaited:
            raise Refusal(f"The match '{proposal_id}' is not waiting for a battle.")
        return self.proposals.pop(proposal_id)

    def update(self, ticket_id: str, **changes: Any) -> None:
        self.requests[ticket_id] = replace(self.requests[ticket_id], **changes)

    def tell(
        self,
        kind: EventType,
        tickets: tuple[str, ...],
        message: str,
        match: str | None = None,
        metrics: Metrics = (),
    ) -> None:
        self.events.append(Event(kind, self.now, tickets, message, match, metrics))

    def file(self, ticket: Ticket, battle: str | None = None) -> None:
        if ticket.id in self.requests:
            raise Refusal(f"The ticket id '{ticket.id}' is taken; a retry needs a new one.")
        filed = Ticket(ticket.id or self.new_id("ticket"), ticket.players)
        self.requests[filed.id] = QueuedTicket(filed, self.now - ticket.age, battle=battle)

    def backfill(self, battle: str, players: Sequence[Member]) -> None:
        if not 1 <= len(players) <= MAX_BACKFILL or not all(player.team for player in players):
            raise Refusal(f"A backfill request lists 1 to {MAX_BACKFILL} players, each with a team.")
        for request in list(self.requests.values()):
            if request.battle == battle and not request.status.final:
                self.withdraw(request, "Replaced", "A newer request for this battle replaced it.")
        self.file(Ticket(self.new_id("backfill"), tuple(players)), battle)

    def resume(self, ticket_id: str) -> None:
        self.update(ticket_id, status=TicketStatus.SEARCHING)
        self.tell(
            EventType.SEARCHING, (ticket_id,), f"Searching for {self.requests[ticket_id].ticket.label}."
        )

    def end(self, ticket_id: str, status: TicketStatus, reason: str, message: str) -> None:
        self.update(ticket_id, status=status, end=self.now, reason=reason, message=message)
        self.tell(_ENDINGS[status], (ticket_id,), message, metrics=self.requests[ticket_id].metrics)

    def withdraw(self, request: QueuedTicket, reason: str, message: str) -> None:
        if request.status.final or request.status is TicketStatus.PLACING:
            raise Refusal(
                f"The ticket of {request.ticket.label} is {request.status.word} and cannot be cancelled."
            )
        if request.status is TicketStatus.REQUIRES_ACCEPTANCE:
            leaving = {player.id for player in request.ticket.players}
            self.drop(self.proposal_with(request.ticket.id), leaving, reason, message)
        else:
            self.end(request.ticket.id, TicketStatus.CANCELLED, reason, message)

    def drop(self, proposal: ProposedMatch, unwilling: set[str], reason: str, message: str) -> None:
        """Tickets with an unwilling player are cancelled. The others search on, and keep their age."""
        del self.proposals[proposal.id]
        self.tell(EventType.ACCEPT_COMPLETED, proposal.match.tickets, message, proposal.id)
        for ticket_id in proposal.match.tickets:
            if any(player.id in unwilling for player in self.requests[ticket_id].ticket.players):
                self.end(ticket_id, TicketStatus.CANCELLED, reason, message)
            else:
                self.resume(ticket_id)

    def propose(self, match: Match, needs_acceptance: bool) -> None:
        newcomers = [self.requests[each].ticket for each in match.tickets if each != match.backfill]
        names = tuple(player.id for ticket in newcomers for player in ticket.players)
        battle = self.requests[match.backfill].battle if match.backfill else None
        proposal = ProposedMatch(
            self.new_id("match"), match, self.now, names if needs_acceptance else (), battle
        )
        self.proposals[proposal.id] = proposal
        for ticket_id in match.tickets:
            self.update(
                ticket_id,
                status=TicketStatus.REQUIRES_ACCEPTANCE if needs_acceptance else TicketStatus.PLACING,
            )
        self.tell(
            EventType.POTENTIAL_MATCH,
            match.tickets,
            f"A match for {listing(names)}.",
            proposal.id,
            match.metrics,
        )
