"""Joining and leaving a category's queue, answering its matches, and asking it for backfill.

The actions do not check who is asking. Searching and seating are the work of `background.queues`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, action, existing
from console.desk.floor import presence
from console.desk.floor.state import Attendee, Floor, present, read_floor
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.desk.queues import placing
from console.desk.queues import settings as queue_settings
from console.desk.queues import state as queue_state
from console.desk.queues.state import QueueState
from console.errors import Refusal
from console.flexmatch import queue
from console.flexmatch.language.tickets import Member, Ticket
from console.flexmatch.queue import ProposedMatch, Queue, QueuedTicket, TicketStatus
from console.lobby import State, eligibility
from console.store import bulk
from console.store.models.queue import TicketRow


class Offer(NamedTuple):
    """A match that waits for its players to accept."""

    category: CategoryInfo
    teams: tuple[tuple[Attendee, ...], ...]
    awaited: frozenset[int]  # player ids
    deadline: float


def objection(category: CategoryInfo, player: Attendee) -> str:
    """Why that player cannot be in that queue, as a sentence; empty if they can."""
    if barred := eligibility.why_barred(player, category):
        return f"{barred}."
    if player.state is State.PLAYING:
        return f"{player.name} is playing."
    return ""


def barrier(desk: Desk, floor: Floor, category: CategoryInfo, player: Attendee) -> str:
    """Why the player cannot join that queue with their party, as a sentence; empty if they can."""
    party = floor.with_parties([player])
    cause = next(filter(None, (objection(category, member) for member in party)), "")
    if cause or len(party) == 1:
        return cause
    return _too_many(desk, queue_state.load(desk, floor, category.id, only=()), party)


def _too_many(desk: Desk, state: QueueState, party: Sequence[Attendee]) -> str:
    largest = max(team.max_players for stage in state.rule_set.stages for team in stage.teams)
    if len(party) <= largest:
        return ""
    return (
        f"A party stays on one team, and a team of {state.category.title} holds {largest}, "
        f"so the party of {roster.who(desk, (member.id for member in party))} can never be matched there."
    )


@action
def join(edit: Edit, players: Sequence[int], category: int) -> str:
    """One ticket for each player or party. They give up their seat, or their place in another queue."""
    floor, info = read_floor(edit.desk), categories.get(edit.desk, category)
    everyone = floor.with_parties(present(edit.desk, floor, players))
    joining = [player for player in everyone if player.queue != category]
    if everyone and not joining:
        verb = "is" if len(everyone) == 1 else "are"
        raise Refusal(f"{_who(edit, everyone)} {verb} already in the {info.title} queue.")
    parties = {player.party for player in joining} - {None}
    # Someone who is back from a break joins their party's ticket, which starts afresh.
    joining = [player for player in everyone if player.queue != category or player.party in parties]
    for player in joining:
        if cause := objection(info, player):
            raise Refusal(cause)
    presence.place(edit, floor, joining, None)
    state = queue_state.load(edit.desk, read_floor(edit.desk), category, only=())
    filed: list[QueuedTicket] = []
    for number, group in enumerate(_by_party(joining)):
        if cause := _too_many(edit.desk, state, group):
            raise Refusal(cause)
        ticket = Ticket(f"new-{number}", tuple(Member(player.name) for player in group))
        filed += queue.submit(Queue(), ticket, edit.now).queue.requests
    queue_state.save(edit, state, Queue(tuple(filed)))
    return f"Queue {_who(edit, joining)} for {info.title}"


@action
def leave(edit: Edit, players: Sequence[int]) -> str:
    """Cancels their tickets, which takes their parties along."""
    chosen = present(edit.desk, read_floor(edit.desk), players)
    return cancel.within(edit, [_ticket_of(player) for player in chosen])


@action
def cancel(edit: Edit, tickets: Sequence[int]) -> str:
    """The others in a match of theirs go back to searching, and keep their age."""
    gone: list[Attendee] = []
    floor = read_floor(edit.desk)
    rows = [_open(ticket) for ticket in dict.fromkeys(tickets)]
    for category in {row.category_id for row in rows}:
        state = queue_state.load(edit.desk, floor, category, only={row.id for row in rows})
        for row in (row for row in rows if row.category_id == category):
            gone += state.players[str(row.id)] if row.battle is None else ()
            # Even if its match is being placed, which FlexMatch refuses: here that can take an hour.
            queue_state.end(edit, state, row.id, TicketStatus.CANCELLED, "The ticket was cancelled.")
    return f"Take {_who(edit, gone)} out of the queue" if gone else "Cancel the request for backfill"


@action
def answer(edit: Edit, players: Sequence[int], accept: bool = True) -> str:
    """One refusal drops the match: tickets whose players had all accepted search on, the others end."""
    floor = read_floor(edit.desk)
    chosen = present(edit.desk, floor, players)
    tickets = {player.id: _ticket_of(player) for player in chosen}
    for category in {player.queue for player in chosen if player.queue is not None}:
        state = queue_state.load(edit.desk, floor, category)
        after = state.queue
        for player in (player for player in chosen if player.queue == category):
            proposal = state.proposal_with(tickets[player.id])
            if proposal is None or not (proposal.awaited or accept):
                raise Refusal(f"{player.name} has no match to answer.")
            # An earlier answer may have settled it, and accepting twice does no harm.
            if any(each.id == proposal.id and each.awaited for each in after.proposals):
                _check_in_time(edit, state.category.id, proposal)
                after = queue.answer(after, str(player.ticket), [player.name], accept, edit.now).queue
        queue_state.save(edit, state, after)
    return f"{'Accept' if accept else 'Refuse'} the match for {roster.who(edit.desk, players)}"


@action
def call_off(edit: Edit, ticket: int) -> str:
    """Ends the match that this ticket is in, and sends all its players to the pool."""
    state = _state_of(edit, read_floor(edit.desk), ticket)
    proposal = state.proposal_with(ticket)
    if proposal is None:
        raise Refusal("That match no longer stands.")
    message = "The match was called off."
    if proposal.awaited:
        for key in proposal.match.tickets:
            queue_state.end(edit, state, int(key), TicketStatus.CANCELLED, message)
            queue_state.tell(
                edit, state, key, "The desk called off your match\nThat took you out of the queue."
            )
    else:
        queue_state.save(edit, state, queue.fail(state.queue, proposal.id, message, edit.now).queue)
    players = [player for team in state.newcomers(proposal).values() for player in team]
    return f"Call off the match of {_who(edit, players)}"


@action
def request_backfill(edit: Edit, battle: int) -> str:
    """Asks the queue for players to join a running battle. Replaces its open request."""
    floor = read_floor(edit.desk)
    info = floor.battle(battle)
    if not info.running:
        raise Refusal(f"{info.name} is not running.")
    state = queue_state.load(edit.desk, floor, info.category.id)
    if not placing.free_places(state, info):
        raise Refusal(f"{info.name} has no free place.")
    members = queue_state.playing_members(edit.desk, floor, info)
    queue_state.save(edit, state, queue.request_backfill(state.queue, str(battle), members, edit.now).queue)
    return f"Ask the queue for players to join {info.name}"


def _check_in_time(edit: Edit, category: int, proposal: ProposedMatch) -> None:
    if edit.now - proposal.created >= queue_settings.of(edit.desk, category).acceptance_timeout:
        raise Refusal("The time to accept that match is over.")


def _by_party(players: Iterable[Attendee]) -> list[list[Attendee]]:
    groups: dict[tuple[int | None, int | None], list[Attendee]] = {}
    for player in players:
        groups.setdefault((player.party, player.id if player.party is None else None), []).append(player)
    return list(groups.values())


def _ticket_of(player: Attendee) -> int:
    if player.ticket is None:
        raise Refusal(f"{player.name} is not in a queue.")
    return player.ticket


def _open(ticket: int) -> TicketRow:
    row = existing(TicketRow, ticket)
    if row.ended_at is not None:
        raise Refusal("That ticket has ended.")
    return row


def _state_of(edit: Edit, floor: Floor, ticket: int) -> QueueState:
    return queue_state.load(edit.desk, floor, _open(ticket).category_id)


def _who(edit: Edit, players: Iterable[Attendee]) -> str:
    return roster.who(edit.desk, (player.id for player in players))


def by_player(desk: Desk, floor: Floor) -> dict[int, Offer]:
    """`floor` must be of the same moment: read both inside one `desk.reading()`."""
    if all(attendee.ticket is None for attendee in floor.attendees.values()):
        return {}
    asking = TicketRow.select(TicketRow.category).where(TicketRow.status == TicketStatus.REQUIRES_ACCEPTANCE)
    offers: dict[int, Offer] = {}
    for (category,) in list(bulk.rows(asking.distinct())):
        state = queue_state.load(desk, floor, category)
        seconds = queue_settings.of(desk, category).acceptance_timeout
        for proposal in (each for each in state.queue.proposals if each.awaited):
            teams = tuple(map(tuple, state.newcomers(proposal).values()))
            awaited = frozenset(state.ids[name] for name in proposal.awaited)
            offer = Offer(state.category, teams, awaited, proposal.created + seconds)
            offers |= {player.id: offer for team in teams for player in team}
    return offers
