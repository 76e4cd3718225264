"""A category's ticket rows as the engine's `Queue`, and the engine's answer as rows again."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from console.desk.core.action import Desk, Edit
from console.desk.floor import messages, reservations
from console.desk.floor import tickets as floor_tickets
from console.desk.floor.equipment import Stations
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.desk.league import rulesets
from console.desk.league.categories import CategoryInfo
from console.desk.queues.player_ids import Masker
from console.errors import Refusal
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Member, Ticket
from console.flexmatch.queue import ProposedMatch, Queue, QueuedTicket, TicketStatus
from console.flexmatch.search.outcome import Match
from console.store import bulk
from console.store.models.floor import PresenceRow
from console.store.models.queue import TicketRow

_UNMATCHED: dict[str, Any] = {
    **dict.fromkeys(("match", "matched_at", "team", "region", "search")),
    "awaited": [],
}


class OpenTicket(NamedTuple):
    """Those columns of its row, which as a model would take ten times as long to read."""

    id: int
    created_at: float
    battle: int | None
    battle_started_at: float | None
    match: str | None  # JSON
    matched_at: float | None
    team: int | None
    region: str | None
    awaited: str  # JSON
    search: int | None


@dataclass(frozen=True)
class QueueState:
    """A ticket's id in the engine is its row's, as text, and a match's is that of its first ticket."""

    floor: Floor
    category: CategoryInfo
    rule_set: RuleSet
    rows: Mapping[str, OpenTicket]  # every open ticket
    players: Mapping[str, Sequence[Attendee]]  # by ticket; a backfill request whose game is over has none
    queue: Queue
    savings: Mapping[Stations, reservations.Saving]  # for any category's match, or a challenge

    @cached_property
    def ids(self) -> dict[str, int]:
        return {attendee.name: attendee.id for attendee in self.floor.attendees.values()}

    @cached_property
    def masker(self) -> Masker:
        return Masker(self.ids)

    @cached_property
    def requests(self) -> dict[str, QueuedTicket]:
        return {request.ticket.id: request for request in self.queue.requests}

    def proposal_with(self, ticket: int) -> ProposedMatch | None:
        return next((each for each in self.queue.proposals if str(ticket) in each.match.tickets), None)

    def newcomers(self, proposal: ProposedMatch) -> dict[int, list[Attendee]]:
        """Those whom the match seats, by team number."""
        teams: dict[int, list[Attendee]] = {}
        for ticket in proposal.match.tickets:
            if ticket != proposal.match.backfill:
                teams.setdefault(self.rows[ticket].team or 0, []).extend(self.players[ticket])
        return dict(sorted(teams.items()))


def load(desk: Desk, floor: Floor, category: int, only: Collection[int] | None = None) -> QueueState:
    """`floor` must be of the same moment: read both inside one action, or one `desk.reading()`.

    An action that looks at no other ticket can name its own in `only`, and is then quick in a long queue.
    """
    info = next((known for known in floor.categories if known.id == category), None)
    if info is None:
        raise Refusal("That category no longer exists.")
    rule_set = rulesets.live(desk, category)
    rows = open_tickets(category, only)
    players = players_by_ticket(floor, rows)
    parties = [floor_tickets.Waiting(key, players[key], 0) for key, row in rows.items() if row.battle is None]
    made = floor_tickets.make(desk, floor, info, rule_set, [party for party in parties if party.players])
    tickets = {ticket.id: ticket for ticket in made} | {
        key: Ticket(key, playing_members(desk, floor, floor.battles[row.battle]))
        for key, row in rows.items()
        if row.battle is not None and players[key]
    }
    proposals = _proposals(rule_set, {key: rows[key] for key in tickets}, players)
    statuses = {
        ticket: TicketStatus.REQUIRES_ACCEPTANCE if proposal.awaited else TicketStatus.PLACING
        for proposal in proposals
        for ticket in proposal.match.tickets
    }
    requests = tuple(
        QueuedTicket(
            ticket, rows[key].created_at, statuses.get(key, TicketStatus.SEARCHING), battle=_battle(rows[key])
        )
        for key, ticket in tickets.items()
    )
    savings = reservations.savings(desk, floor) if proposals else {}
    return QueueState(floor, info, rule_set, rows, players, Queue(requests, proposals), savings)


def open_tickets(category: int, only: Collection[int] | None = None) -> dict[str, OpenTicket]:
    asked = f"SELECT {', '.join(map(json.dumps, OpenTicket._fields))} FROM ticket"
    asked += " WHERE category_id = ? AND ended_at IS NULL"
    if only is None:
        found = list(bulk.execute(f"{asked} ORDER BY id", (category,)))
    else:
        found = [
            row for ticket in sorted(only) for row in bulk.execute(f"{asked} AND id = ?", (category, ticket))
        ]
    return {str(row[0]): OpenTicket._make(row) for row in found}


def playing_members(desk: Desk, floor: Floor, battle: BattleInfo) -> tuple[Member, ...]:
    """A running battle's players, as a backfill request lists them: each with their own skill."""
    rule_set = rulesets.live(desk, battle.category.id)
    singles = [floor_tickets.Waiting("", [player], 0) for player in battle.playing]
    tickets = floor_tickets.make(desk, floor, battle.category, rule_set, singles)
    return tuple(
        replace(ticket.players[0], team=team_name(rule_set, player.team or 0))
        for ticket, player in zip(tickets, battle.playing, strict=True)
    )


def team_name(rule_set: RuleSet, number: int) -> str:
    return rule_set.slots[number].name if number < len(rule_set.slots) else f"team {number + 1}"


def save(edit: Edit, state: QueueState, after: Queue, search: int | None = None) -> dict[str, int]:
    """Writes what the engine changed. Returns the row of each ticket."""
    rows = {
        request.ticket.id: int(request.ticket.id)
        if request.ticket.id in state.rows
        else _insert(edit, state, request)
        for request in after.requests
    }
    known = {proposal.id: proposal for proposal in state.queue.proposals}
    proposals = {ticket: proposal for proposal in after.proposals for ticket in proposal.match.tickets}
    changes: dict[int, dict[str, Any]] = {}
    for request in after.requests:
        key, values = request.ticket.id, {"status": request.status}
        before, proposal = state.requests.get(key), proposals.get(key)
        if request.status.final:
            end(edit, state, rows[key], request.status, request.message)
            if request.status is not TicketStatus.COMPLETED:
                tell(
                    edit,
                    state,
                    key,
                    f"You were taken out of the {state.category.title} queue\n{request.message}",
                )
        elif proposal and proposal != known.get(proposal.id):
            awaited = [p.presence for p in state.players.get(key, ()) if p.name in proposal.awaited]
            made = {} if proposal.id in known else _matched(state, request, proposal, rows, search)
            changes[rows[key]] = {**values, **made, "awaited": awaited}
        elif not proposal and before and before.status is not TicketStatus.SEARCHING:
            changes[rows[key]] = values | _UNMATCHED
            tell(edit, state, key, "Your match fell through\nYou kept your place in the queue.")
    edit.update_each(TicketRow, changes)
    return rows


def tell(edit: Edit, state: QueueState, ticket: str, text: str) -> None:
    """Gives its holders a message. A request for backfill has none."""
    holders = [player.id for player in state.players.get(ticket, ()) if str(player.ticket) == ticket]
    messages.tell(edit, holders, text)


def end(edit: Edit, state: QueueState, ticket: int, status: TicketStatus, message: str) -> None:
    """Its players are back in the pool."""
    held = [player.presence for player in state.players.get(str(ticket), ()) if player.ticket == ticket]
    edit.update(PresenceRow, held, ticket=None)
    masker = Masker({name: player for name, player in state.ids.items() if name in message})
    edit.update(TicketRow, ticket, status=status, ended_at=edit.now, message=masker.sentence(message))


def players_by_ticket(floor: Floor, rows: Mapping[str, OpenTicket]) -> dict[str, Sequence[Attendee]]:
    held: dict[int | None, list[Attendee]] = {row.id: [] for row in rows.values()}
    for attendee in floor.attendees.values():
        if attendee.ticket in held:
            held[attendee.ticket].append(attendee)
    players: dict[str, Sequence[Attendee]] = {}
    for key, row in rows.items():
        battle = floor.battles.get(row.battle or 0)
        same_game = battle and battle.started_at == row.battle_started_at
        players[key] = battle.playing if battle and same_game else held[row.id]
    return players


def _battle(row: OpenTicket) -> str | None:
    return None if row.battle is None else str(row.battle)


def _proposals(
    rule_set: RuleSet, rows: Mapping[str, OpenTicket], players: Mapping[str, Sequence[Attendee]]
) -> tuple[ProposedMatch, ...]:
    matched: dict[tuple[float, tuple[int, ...]], list[str]] = {}
    for key, row in rows.items():
        if row.match and row.matched_at is not None:
            matched.setdefault((row.matched_at, tuple(json.loads(row.match))), []).append(key)
    proposals = []
    for (at, wanted), tickets in sorted(matched.items()):
        if len(tickets) < len(wanted):
            continue
        teams: dict[str, tuple[str, ...]] = {}
        for key in tickets:
            for player in players[key]:
                team = team_name(rule_set, (player.team if rows[key].battle else rows[key].team) or 0)
                teams[team] = (*teams.get(team, ()), player.name)
        backfill = next((key for key in tickets if rows[key].battle), None)
        match = Match(teams, tuple(tickets), rows[tickets[0]].region, (), backfill)
        awaited = tuple(
            p.name for key in tickets for p in players[key] if p.presence in json.loads(rows[key].awaited)
        )
        proposals.append(
            ProposedMatch(tickets[0], match, at, awaited, _battle(rows[backfill]) if backfill else None)
        )
    return tuple(proposals)


def _insert(edit: Edit, state: QueueState, request: QueuedTicket) -> int:
    common = {"category": state.category.id, "created_at": request.start, "status": TicketStatus.SEARCHING}
    if request.battle is not None:
        battle = state.floor.battles[int(request.battle)]
        return edit.insert(TicketRow, battle=battle.id, battle_started_at=battle.started_at, **common)
    players = [state.ids[member.id] for member in request.ticket.players]
    ticket = edit.insert(TicketRow, players=players, **common)
    edit.update(PresenceRow, [state.floor.attendees[player].presence for player in players], ticket=ticket)
    return ticket


def _matched(
    state: QueueState,
    request: QueuedTicket,
    proposal: ProposedMatch,
    rows: Mapping[str, int],
    search: int | None,
) -> dict[str, Any]:
    first, match = request.ticket.players[0].id, proposal.match
    team = next(name for name, players in match.teams.items() if first in players)
    # A team that was cut down to a quantity of one has lost its number.
    slots = [slot.name if slot.name == team else slot.team.name for slot in state.rule_set.slots]
    return {
        "match": sorted(rows[ticket] for ticket in match.tickets),
        "matched_at": proposal.created,
        "team": slots.index(team),
        "region": match.region,
        "search": search,
    }
