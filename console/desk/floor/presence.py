"""Who is here, and where they are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from console.desk.core.action import Edit, action
from console.desk.floor import turns
from console.desk.floor.refereeing import Officials, overruling
from console.desk.floor.state import Attendee, BattleInfo, Floor, present, read_floor
from console.desk.league import bans, roster
from console.errors import Refusal
from console.lobby import State, eligibility
from console.store.models.floor import PresenceRow
from console.store.models.queue import TicketRow
from console.words import count

MAX_CHECKED_IN = 5000
MAX_PARTY = 10


@action
def check_in(edit: Edit, players: Sequence[int]) -> str:
    """Those who are banned from all games are left out, so that one of them does not hold up a list."""
    return _check_in(edit, read_floor(edit.desk), players)


def _check_in(edit: Edit, floor: Floor, players: Sequence[int]) -> str:
    here, banned = floor.attendees, bans.barring(edit.desk, players)
    if banned.keys() >= set(players):
        bans.check(edit.desk, players)
    arrivals = [p for p in roster.names_of(edit.desk, players) if p not in here and p not in banned]
    if len(here) + len(arrivals) > MAX_CHECKED_IN:
        raise Refusal(f"At most {MAX_CHECKED_IN:,} players can be checked in at one time.")
    rows = [(player,) for player in arrivals]
    level = turns.level(floor)
    edit.insert_many(PresenceRow, ("player",), rows, state=State.READY, waiting_since=edit.now, turns=level)
    left_out = f", leaving out {roster.who(edit.desk, banned)} (banned)" if banned else ""
    return f"Check in {roster.who(edit.desk, arrivals)}{left_out}"


@action
def arrive(edit: Edit, names: Sequence[str]) -> str:
    """Checks people in by name, adding those who are new."""
    floor = read_floor(edit.desk)
    players = roster.enrol(edit, roster.valid_names(names))
    if floor.attendees.keys() >= set(players):
        raise Refusal(
            f"{roster.who(edit.desk, players)} {'is' if len(players) == 1 else 'are'} already checked in."
        )
    return _check_in(edit, floor, players)


@action
def check_out(edit: Edit, players: Sequence[int]) -> str:
    floor = read_floor(edit.desk)
    leaving = _not_playing(
        floor, [floor.attendees[p] for p in dict.fromkeys(players) if p in floor.attendees]
    )
    place(edit, floor, leaving, None)
    _part(edit, floor, leaving)
    edit.delete(PresenceRow, [attendee.presence for attendee in leaving])
    return f"Check out {roster.who(edit.desk, (attendee.id for attendee in leaving))}"


@action
def move(edit: Edit, players: Sequence[int], battle: int | None) -> str:
    """To a battle or to the pool, whatever the referee says. Their parties come along."""
    floor = read_floor(edit.desk)
    group = floor.with_parties(_not_playing(floor, present(edit.desk, floor, players)))
    movers = [a for a in group if a.battle != battle or a.state is not State.READY or a.ticket is not None]
    who = roster.who(edit.desk, (mover.id for mover in movers))
    target = None if battle is None else floor.battle(battle)
    if target:
        check_room(floor, target, movers)
    objection = Officials(edit.desk, floor).objection_to_joining(target, movers) if target else None
    place(edit, floor, movers, battle)
    note_walking_out(edit, [mover for mover in movers if mover.battle != battle])
    if target:  # walking away from where the juggler put them earns the cooldown too
        edit.update(PresenceRow, [a.presence for a in movers if not a.manual], moved_at=edit.now)
        note_overruling(edit, movers, target)
        if any(mover.pinned for mover in movers):
            read_floor(edit.desk).check_pinned()
    return f"Move {who} to {target.name if target else 'the pool'}{overruling(objection)}"


def note_walking_out(edit: Edit, leavers: Iterable[Attendee]) -> None:
    """So that the next pass does not put them back."""
    sitters = [leaver for leaver in leavers if leaver.battle is not None and leaver.state is State.READY]
    edit.update_each(
        PresenceRow, {a.presence: {"left_battle": a.battle, "left_at": edit.now} for a in sitters}
    )


def note_overruling(edit: Edit, newcomers: Iterable[Attendee], battle: BattleInfo) -> None:
    """Whom the operator seats in spite of a never or a level stays, as if pinned, for that one game."""
    barred = [each.presence for each in newcomers if not eligibility.may_play(each, battle.category)]
    edit.update(PresenceRow, barred, overruled=True)


@action
def set_state(edit: Edit, players: Sequence[int], state: State) -> str:
    """Ready, spectating or away. A spectator stays to watch their battle, but gives up the seat."""
    if state is State.PLAYING:
        raise Refusal("Players are playing once their battle is started.")
    floor = read_floor(edit.desk)
    chosen = [a for a in _not_playing(floor, present(edit.desk, floor, players)) if a.state is not state]
    place(edit, floor, chosen, None, state=state)
    if state is State.SPECTATING:
        for attendee in chosen:
            edit.update(PresenceRow, attendee.presence, battle=attendee.battle)
    return f"Mark {roster.who(edit.desk, players)} {state}"


@action
def set_pinned(edit: Edit, players: Sequence[int], pinned: bool) -> str:
    """The juggler never moves a pinned player."""
    chosen = present(edit.desk, read_floor(edit.desk), players)
    edit.update(PresenceRow, [attendee.presence for attendee in chosen], pinned=pinned)
    if pinned:
        read_floor(edit.desk).check_pinned()
    return f"{'Pin' if pinned else 'Unpin'} {roster.who(edit.desk, players)}"


@action
def confirm_seat(edit: Edit, players: Sequence[int]) -> str:
    """From then on the seat that the juggler gave them counts as their own choice."""
    chosen = present(edit.desk, read_floor(edit.desk), players)
    edit.update(PresenceRow, [attendee.presence for attendee in chosen], manual=True)
    return f"Confirm the seat of {roster.who(edit.desk, players)}"


@action
def form_party(edit: Edit, players: Sequence[int]) -> str:
    """Parties among them are joined into one. A party that is scattered meets in the pool."""
    floor = read_floor(edit.desk)
    chosen = present(edit.desk, floor, players)
    members = _not_playing(floor, list({m.id: m for a in chosen for m in floor.party_of(a)}.values()))
    if not 2 <= len(members) <= MAX_PARTY:
        raise Refusal(f"A party has 2 to {MAX_PARTY} players, not {len(members)}.")
    ready = [member for member in members if member.state is State.READY]
    if len({(member.battle, member.ticket) for member in ready}) > 1:
        place(edit, floor, ready, None)
    taken = {attendee.party for attendee in floor.attendees.values() if attendee not in members}
    number = next(n for n in range(1, len(taken) + 2) if n not in taken)
    edit.update(PresenceRow, [member.presence for member in members], party=number, rivals=False)
    made = f"Make a party of {roster.who(edit.desk, (member.id for member in members))}"
    return (
        made
        if has_a_game(Officials(edit.desk, read_floor(edit.desk)), members)
        else f"{made}. No battle has a side for all of them"
    )


@action
def set_rivals(edit: Edit, player: int, rivals: bool) -> str:
    """Whether their party, which goes to one game, may be on different sides in it."""
    floor = read_floor(edit.desk)
    [attendee] = present(edit.desk, floor, [player])
    if attendee.party is None:
        raise Refusal(f"{attendee.name} is not in a party.")
    members = floor.party_of(attendee)
    edit.update(PresenceRow, [member.presence for member in members], rivals=rivals)
    who = roster.who(edit.desk, (member.id for member in members))
    return f"Let {who} play against each other" if rivals else f"Keep {who} on one side"


def has_a_game(officials: Officials, party: Sequence[Attendee]) -> bool:
    """Whether the whole party may play in any battle, on the sides it wishes. True if there are none."""
    floor = officials.floor
    members = [floor.attendees[member.id] for member in party]
    return not floor.battles or any(
        len(members) <= battle.capacity
        and not officials.referee(battle).objection_to_company(officials.players(battle.category, members))
        for battle in floor.battles.values()
    )


@action
def leave_party(edit: Edit, players: Sequence[int]) -> str:
    floor = read_floor(edit.desk)
    leaving = present(edit.desk, floor, players)
    _cancel_tickets(edit, floor, [attendee for attendee in leaving if attendee.party is not None])
    _part(edit, floor, leaving)
    return f"Take {roster.who(edit.desk, players)} out of their party"


def place(edit: Edit, floor: Floor, attendees: Sequence[Attendee], battle: int | None, **values: Any) -> None:
    """Takes people from wherever they are and seats them, unless banned. `values` are more fields to set."""
    if floor.bans and battle is not None:
        newcomers = [attendee.id for attendee in attendees if attendee.battle != battle]
        bans.check(edit.desk, newcomers, floor.battle(battle).category.id)
    _cancel_tickets(edit, floor, attendees)
    # Time spent away or watching is not time spent waiting.
    idle = [attendee.presence for attendee in attendees if attendee.state is not State.READY]
    edit.update(PresenceRow, idle, waiting_since=edit.now)
    _count_breaks(edit, floor, attendees, values.get("state", State.READY))
    seat = {
        "state": State.READY,
        "battle": battle,
        "team": None,
        "seated_at": None if battle is None else edit.now,
        "moved_at": None,
        "manual": True,
        "reserved_for": None,
        "overruled": False,
        "because": "",
    }
    edit.update(PresenceRow, [attendee.presence for attendee in attendees], **(seat | values))
    _release_broken_matches(edit, floor, [attendee for attendee in attendees if attendee.battle != battle])


def unseat_surplus(edit: Edit) -> None:
    """Where a battle has lost seats, those who waited least return to the pool."""
    floor = read_floor(edit.desk)
    surplus = [sitter for battle in floor.battles.values() for sitter in battle.seated[battle.capacity :]]
    place(edit, floor, floor.with_parties(surplus), None)


def _count_breaks(edit: Edit, floor: Floor, attendees: Sequence[Attendee], state: State) -> None:
    resting = (State.AWAY, State.SPECTATING)
    if changing := [attendee for attendee in attendees if (attendee.state in resting) != (state in resting)]:
        level = turns.level(floor)
        if state in resting:
            edit.update(PresenceRow, [attendee.presence for attendee in changing], level_at_break=level)
        else:
            edit.update_each(
                PresenceRow, {a.presence: {"turns": turns.after_a_break(a, level)} for a in changing}
            )


def _cancel_tickets(edit: Edit, floor: Floor, attendees: Iterable[Attendee]) -> None:
    if tickets := {attendee.ticket for attendee in attendees if attendee.ticket is not None}:
        edit.update(
            PresenceRow, [a.presence for a in floor.attendees.values() if a.ticket in tickets], ticket=None
        )
        still_open = TicketRow.select().where(TicketRow.id.in_(tickets), TicketRow.ended_at.is_null())
        edit.update(TicketRow, [ticket.id for ticket in still_open], status="CANCELLED", ended_at=edit.now)


def _release_broken_matches(edit: Edit, floor: Floor, gone: Iterable[Attendee]) -> None:
    """A match that loses a player before it starts gives its battle back, and its sides no longer hold."""
    had_a_place = [a for a in gone if a.state is State.READY and (a.reserved or a.team is not None)]
    for battle in {attendee.battle for attendee in had_a_place if attendee.battle is not None}:
        stayers = PresenceRow.select().where(
            PresenceRow.battle == battle,
            PresenceRow.state == State.READY,
            PresenceRow.id.in_([attendee.presence for attendee in floor.battles[battle].seated]),
        )
        rows = [row.id for row in stayers]
        edit.update(PresenceRow, rows, reserved_for=None, team=None)
        if floor.battles[battle].in_tournament:  # or a casual game would be taken for their match
            edit.update(PresenceRow, rows, battle=None, seated_at=None, overruled=False, because="")


def _part(edit: Edit, floor: Floor, leaving: Sequence[Attendee]) -> None:
    gone = {attendee.id for attendee in leaving}
    others = [a for a in floor.attendees.values() if a.party is not None and a.id not in gone]
    sizes = Counter(attendee.party for attendee in others)
    alone = [attendee for attendee in others if sizes[attendee.party] == 1]
    edit.update(PresenceRow, [attendee.presence for attendee in (*leaving, *alone)], party=None, rivals=False)


def _not_playing(floor: Floor, attendees: list[Attendee]) -> list[Attendee]:
    for attendee in attendees:
        if attendee.state is State.PLAYING and attendee.battle is not None:
            battle = floor.battles[attendee.battle].name
            raise Refusal(f"{attendee.name} is playing in {battle}. Record its result, or stop it, first.")
    return attendees


def check_room(floor: Floor, battle: BattleInfo, movers: Sequence[Attendee]) -> None:
    if battle.in_tournament and not battle.running and movers:
        raise Refusal(f"{battle.name} is reserved for a tournament match.")
    free = max(0, battle.capacity - len(battle.seated))
    if len(movers) > free:
        cause = (
            f"has only {count(free, 'free seat')}" if free else f"is full, with {len(battle.seated)} players"
        )
        raise Refusal(f"{battle.name} {cause}.")
    if battle.stations and not battle.stations.used_whole:  # a match may wait for its console
        sharing = [other for other in floor.battles.values() if other.stations == battle.stations]
        moving = {mover.id for mover in movers}
        in_use = sum(player.id not in moving for other in sharing for player in other.players)
        if not battle.running and in_use + len(movers) > battle.stations.size:
            raise Refusal(f"{in_use} of the {battle.stations.size} {battle.stations.name} are taken.")
