"""A category's queue as it is shown: who waits and why, the matches, and the tickets that ended."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from console.desk.core.action import Desk
from console.desk.floor import tickets as floor_tickets
from console.desk.floor.state import Attendee, BattleInfo, read_floor
from console.desk.league.categories import CategoryInfo
from console.desk.queues import notes as queue_notes
from console.desk.queues import placing, player_ids
from console.desk.queues import search as queue_search
from console.desk.queues import settings as queue_settings
from console.desk.queues import state as queue_state
from console.desk.queues.notes import TicketNote
from console.desk.queues.state import QueueState
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Member, Ticket
from console.flexmatch.queue import ProposedMatch, QueueSettings, TicketStatus
from console.store import bulk
from console.store.models.queue import TicketRow
from console.words import listing

ENDED_SHOWN = 100
_TAKEN_AWAY = "A player was moved, went away, checked out or changed party."


class Searching(NamedTuple):
    id: int
    players: Sequence[Attendee]  # none in a backfill request
    since: float
    notes: Callable[[int], TicketNote]
    backfill: str = ""  # its title, if it is such a request

    @property
    def title(self) -> str:
        return self.backfill or listing([player.name for player in self.players])

    @property
    def note(self) -> TicketNote:
        return self.notes(self.id)


class Matched(NamedTuple):
    id: int  # of its first ticket
    title: str
    teams: dict[str, list[Attendee]]  # those whom it seats
    since: float
    awaited: tuple[Attendee, ...]
    obstacle: str  # why it has no battle; empty if one is free
    region: str | None
    search: int | None

    @property
    def players(self) -> tuple[Attendee, ...]:
        return tuple(player for team in self.teams.values() for player in team)


class Ended(NamedTuple):
    id: int
    title: str
    players: tuple[int, ...]
    status: TicketStatus
    waited: float
    at: float
    message: str
    search: int | None  # the one that matched it


@dataclass(frozen=True)
class QueueReport:
    category: CategoryInfo
    rule_set: RuleSet  # as the search takes it
    cut_down: bool  # its teams are smaller than the live rule set's, to fit the largest battle
    settings: QueueSettings
    searching: list[Searching]  # oldest first
    matched: list[Matched]
    ended: list[Ended]  # latest first
    running: list[tuple[BattleInfo, int]]  # each with its free places
    members: Callable[[int], tuple[Member, ...]]  # by searching ticket: its people, as the rules see them

    @property
    def usual_wait(self) -> float | None:
        """The median wait of the latest tickets to get a game."""
        waits = [each.waited for each in self.ended if each.players and each.status is TicketStatus.COMPLETED]
        return statistics.median(waits[:20]) if waits else None


def report(desk: Desk, category: int) -> QueueReport:
    """Notes and the engine's tickets are read as they are needed: a screen shows ten of a thousand."""
    with desk.reading():
        floor, rows = read_floor(desk), queue_state.open_tickets(category)
        state = queue_state.load(desk, floor, category, [row.id for row in rows.values() if row.match])
        matched = {ticket for proposal in state.queue.proposals for ticket in proposal.match.tickets}
        notes = cache(partial(queue_notes.of_ticket, desk))
        searching = [
            Searching(row.id, players, row.created_at, notes)
            if row.battle is None
            else Searching(row.id, (), row.created_at, notes, _backfill(state, row.battle))
            for row, (key, players) in zip(
                rows.values(), queue_state.players_by_ticket(floor, rows).items(), strict=True
            )
            if players and key not in matched
        ]
        rule_set = queue_search.in_force(state)
        running = [b for b in floor.battles.values() if b.running and b.category.id == category]
        return QueueReport(
            state.category,
            rule_set,
            rule_set.text != state.rule_set.text,
            queue_settings.of(desk, category),
            sorted(searching, key=attrgetter("since")),
            [_matched(state, proposal) for proposal in state.queue.proposals],
            _ended(state),
            [(battle, placing.free_places(state, battle)) for battle in running],
            cache(partial(_members, desk, state, {each.id: each.players for each in searching})),
        )


def searching_now(desk: Desk, category: int) -> list[Ticket]:
    """What a search at this moment would be handed."""
    with desk.reading():
        return list(queue_state.load(desk, read_floor(desk), category).queue.searching(desk.clock()))


def _members(
    desk: Desk, state: QueueState, players: Mapping[int, Sequence[Attendee]], ticket: int
) -> tuple[Member, ...]:
    if not players[ticket]:
        return ()
    waiting = floor_tickets.Waiting("", players[ticket], 0)
    return floor_tickets.make(desk, state.floor, state.category, state.rule_set, [waiting])[0].players


def _matched(state: QueueState, proposal: ProposedMatch) -> Matched:
    teams = {queue_state.team_name(state.rule_set, n): team for n, team in state.newcomers(proposal).items()}
    sides = [listing([player.name for player in team]) for team in teams.values()]
    title = "  v  ".join(sides) if len(sides) == 2 and proposal.battle is None else listing(sides, 8)
    if proposal.battle is not None:
        title += f", to join {state.floor.battles[int(proposal.battle)].name}"
    return Matched(
        int(proposal.id),
        title,
        teams,
        proposal.created,
        tuple(state.floor.attendees[state.ids[name]] for name in proposal.awaited),
        placing.vacancy(state, proposal).why_not,
        proposal.match.region,
        state.rows[proposal.id].search,
    )


def _ended(state: QueueState) -> list[Ended]:
    t = TicketRow
    found = t.select(t.id, t.players, t.battle, t.status, t.created_at, t.ended_at, t.message, t.search)
    found = found.where(t.category == state.category.id, t.ended_at.is_null(False))
    rows = list(bulk.rows(found.order_by(-t.ended_at, -t.id).limit(ENDED_SHOWN)))
    players = {row[0]: tuple(t.players.python_value(row[1])) for row in rows}
    names = player_ids.names({player for group in players.values() for player in group})
    unmask = player_ids.unmasker(row[6] for row in rows)
    return [
        Ended(
            ticket,
            listing([names[p] for p in players[ticket]]) if battle is None else _backfill(state, battle),
            *(
                players[ticket],
                TicketStatus(status),
                end - start,
                end,
                unmask(message) or _TAKEN_AWAY,
                search,
            ),
        )
        for ticket, _, battle, status, start, end, message, search in rows
    ]


def _backfill(state: QueueState, battle: int) -> str:
    known = state.floor.battles.get(battle)
    return f"Backfill for {known.name if known else 'a removed battle'}"
