"""One turn of a queue: planned from the present, worked out anywhere, and confirmed against the present."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain

from console.desk.core.action import Desk, Edit, action
from console.desk.floor import stations
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import read_floor
from console.desk.league import categories
from console.desk.queues import notes as queue_notes
from console.desk.queues import placing
from console.desk.queues import settings as queue_settings
from console.desk.queues import state as queue_state
from console.desk.queues import tickets as queue_tickets
from console.desk.queues.player_ids import Masker
from console.desk.queues.state import QueueState
from console.flexmatch import queue as engine
from console.flexmatch.editing.resize import capped
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Member
from console.flexmatch.queue import Queue, QueueSettings, TicketStatus
from console.flexmatch.search.blockers import Blocker, Cause, blockers
from console.lobby import Player
from console.referee.queueing import QueueReferee
from console.words import count, listing

_QUICK = 3  # tickets, up to which a search takes a few milliseconds


@dataclass(frozen=True)
class SearchInput:
    """All that the engine is given. Two equal turns have the same result."""

    queue: Queue
    rule_set: str
    settings: QueueSettings
    running: Mapping[str, tuple[Member, ...]]  # the battles that may be backfilled,
    room: Mapping[str, int]  # and how many each can take
    milestones: int  # the expansions and time-outs that have fallen due, so that each makes a new turn
    referee: QueueReferee

    @property
    def slow(self) -> bool:
        tickets = self.queue.searching(0)
        return sum(len(ticket.players) for ticket in tickets) + sum(map(len, self.running.values())) > _QUICK


@dataclass(frozen=True)
class SearchOutput:
    change: engine.QueueChange
    blockers: Mapping[str, Blocker]


def in_force(state: QueueState) -> RuleSet:
    """The live rule set, with its teams cut down if no battle of the category could seat them."""
    return capped(state.rule_set.text, placing.largest_battle(state))


def plan(desk: Desk, state: QueueState, now: float) -> tuple[SearchInput, float]:
    """The turn, and when the next expansion or time-out falls due."""
    settings, rule_set = queue_settings.of(desk, state.category.id), in_force(state)
    requests = state.queue.requests
    waiting = [request for request in requests if request.status is TicketStatus.SEARCHING]
    ages = [*rule_set.starts[1:], settings.request_timeout]
    waits = [(request.start, age) for request in waiting for age in ages]
    waits += [(each.created, settings.acceptance_timeout) for each in state.queue.proposals if each.awaited]
    ahead = [start + wait for start, wait in waits if now - start < wait]
    asking = {request.battle for request in requests}
    automatic = settings.backfill_mode == "AUTOMATIC" and any(request.battle is None for request in waiting)
    battles = {
        str(battle.id): battle
        for battle in state.floor.battles.values()
        if battle.running and battle.category.id == state.category.id
    }
    room = {key: placing.free_places(state, battle) for key, battle in battles.items()}
    running = {
        key: queue_state.playing_members(desk, state.floor, battle)
        for key, battle in battles.items()
        if key in asking or (automatic and battle.managed and room[key])
    }
    room = {key: room[key] for key in running}
    turn = SearchInput(
        state.queue,
        rule_set.text,
        settings,
        running,
        room,
        len(waits) - len(ahead),
        _referee(desk, state, running),
    )
    return turn, min(ahead, default=float("inf"))


def work_out(turn: SearchInput, now: float) -> SearchOutput:
    """Pure, and fit for a worker process."""
    rule_set = capped(turn.rule_set, None)
    change = engine.tick(turn.queue, rule_set, turn.settings, now, turn.running, turn.referee.review)
    if (seats := _overfilled(turn, change)) is not None:
        change = engine.tick(
            turn.queue, capped(turn.rule_set, seats), turn.settings, now, turn.running, turn.referee.review
        )
    found = blockers(rule_set, change.queue.searching(now))
    refused = (
        {key for match in change.search.outcome.matches for key in match.tickets} if change.search else set()
    )
    for key, blocker in found.items():
        if blocker.cause is Cause.OVERLOOKED and (key in refused or refused & found.keys()):
            found[key] = Blocker(Cause.RULE, "The house rules allow no match of those who are waiting.")
    return SearchOutput(change, found)


def _referee(desk: Desk, state: QueueState, running: Mapping[str, tuple[Member, ...]]) -> QueueReferee:
    """It holds nothing that changes as time passes, so that two equal inputs stay equal."""
    key, officials = state.category.key, Officials(desk, state.floor)
    members = [member for request in state.queue.requests for member in request.ticket.players]
    players = {}
    for member in chain(members, *running.values()):
        attendee, sigma = state.floor.attendees[state.ids[member.id]], member.attributes.get("sigma")
        players[member.id] = Player(
            attendee.name,
            attendee.ratings[key],
            attendee.level,
            sigmas={key: sigma} if isinstance(sigma, float) else {},
            **officials.avoidances(attendee.id),
        )
    return QueueReferee(state.category.limits, replace(state.floor.rules, keep_parties=True), players)


@action
def conclude(edit: Edit, category: int, turn: SearchInput, finding: SearchOutput) -> str:
    """Does nothing if a ticket that it concerns has changed meanwhile. Arrivals do no harm."""
    state = queue_state.load(edit.desk, read_floor(edit.desk), category)
    after, record = finding.change.queue, finding.change.search
    if _is_stale(edit, state, turn):
        return ""
    search = None
    if record and record.outcome.matches:
        searched = {player.id: state.ids[player.id] for ticket in record.tickets for player in ticket.players}
        search = queue_notes.keep_search(Masker(searched), record, edit.now)
    rows = queue_state.save(edit, state, _with_last_words(after), search)
    if record:
        metrics = {rows[key]: each for key, each in record.outcome.ticket_metrics.items()}
        queue_notes.write(state.masker, metrics, {rows[key]: each for key, each in finding.blockers.items()})
    news = _news(turn.queue, after) + (_settle(edit, category) if edit.patch else [])
    return _label(state.category.title, news)


@action
def settle(edit: Edit, category: int) -> str:
    """Ends the tickets that can no longer be served, and gives free battles to the matches that wait."""
    return _label(categories.get(edit.desk, category).title, _settle(edit, category))


def is_unsettled(state: QueueState) -> bool:
    return bool(_void(state) or any(placing.seatings(state)))


def _settle(edit: Edit, category: int) -> list[str]:
    news = []
    state = queue_state.load(edit.desk, read_floor(edit.desk), category)
    if void := _void(state):
        for ticket, cause in void.items():
            queue_state.end(edit, state, int(ticket), TicketStatus.CANCELLED, cause)
        news.append(f"{count(len(void), 'ticket')} withdrawn")
        state = queue_state.load(edit.desk, read_floor(edit.desk), category)
    seatings = list(placing.seatings(state))
    for proposal, battle in seatings:
        placing.seat(edit, state, proposal, battle)
        names = [player.name for team in state.newcomers(proposal).values() for player in team]
        news.append(f"{listing(names)} to {battle.name}")
    for _, battle in seatings:
        stations.make_room(edit, battle)
    queue_notes.prune()
    return news


def _void(state: QueueState) -> dict[str, str]:
    """The tickets that must end, each with its cause."""
    causes = {}
    for ticket, row in state.rows.items():
        players = state.players[ticket]
        if row.battle is None:
            causes[ticket] = next(
                filter(None, (queue_tickets.objection(state.category, p) for p in players)), ""
            )
        elif not players:
            causes[ticket] = "The battle is over."
        elif not placing.free_places(state, state.floor.battles[row.battle]):
            causes[ticket] = "The battle has no free place any more."
    return {ticket: cause for ticket, cause in causes.items() if cause}


def _is_stale(edit: Edit, state: QueueState, turn: SearchInput) -> bool:
    present = plan(edit.desk, state, edit.now)[0]
    return (
        (present.rule_set, present.settings) != (turn.rule_set, turn.settings)
        or (present.running, present.queue.proposals) != (turn.running, turn.queue.proposals)
        or any(state.requests.get(request.ticket.id) != request for request in turn.queue.requests)
        or any(present.referee.players.get(name) != player for name, player in turn.referee.players.items())
        or bool(_void(state))
    )


def _with_last_words(after: Queue) -> Queue:
    """A ticket that times out says what was blocking it."""
    late = [r.ticket.id for r in after.requests if r.status is TicketStatus.TIMED_OUT]
    notes = queue_notes.read(map(int, late))
    causes = {str(ticket): note.hindrance.sentence for ticket, note in notes.items() if note.hindrance}
    requests = [
        replace(r, message=f"{r.message} {causes[r.ticket.id]}") if r.ticket.id in causes else r
        for r in after.requests
    ]
    return replace(after, requests=tuple(requests))


def _news(before: Queue, after: Queue) -> list[str]:
    old, new = ({proposal.id for proposal in each.proposals} for each in (before, after))
    known = {request.ticket.id for request in before.requests}
    late = [request.ticket.label for request in after.requests if request.status is TicketStatus.TIMED_OUT]
    asked = [request for request in after.requests if request.ticket.id not in known]
    clauses = {
        f"{count(len(old - new), 'match', 'matches')} not accepted in time": old - new,
        f"{listing(late)} timed out": late,
        f"backfill asked for {count(len(asked), 'battle')}": asked,
        f"{count(len(new - old), 'match', 'matches')} found": new - old,
    }
    return [clause for clause, subjects in clauses.items() if subjects]


def _label(title: str, news: list[str]) -> str:
    return f"{title} queue: {'; '.join(news[:4])}{'; and more' if news[4:] else ''}"


def _overfilled(turn: SearchInput, change: engine.QueueChange) -> int | None:
    """The size of the smallest battle that was given more newcomers than it has seats for."""
    known = {proposal.id for proposal in turn.queue.proposals}
    sizes = [
        seats
        for proposal in change.queue.proposals
        if proposal.battle is not None and proposal.id not in known
        if (seats := len(turn.running[proposal.battle]) + turn.room[proposal.battle])
        < sum(map(len, proposal.match.teams.values()))
    ]
    return min(sizes, default=None)
