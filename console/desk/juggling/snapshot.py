"""Turns the floor into the lobby that the juggler is handed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from console.desk.core.action import Desk
from console.desk.floor import reservations
from console.desk.floor.lengths import changeover, too_long, typical_length
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import Attendee, BattleInfo, Floor, read_floor
from console.desk.ladder import tonight
from console.desk.league import roster
from console.juggler.saved_stations import SavedStations, with_saved_stations
from console.juggler.waits import Wait, forecast
from console.lobby import Battle, Lobby, Player, State

MATCH_DUE = Wait("tournament", "a tournament match")  # which leaves no time for any other game


@dataclass(frozen=True)
class Snapshot:
    at: float
    floor: Floor
    lobby: Lobby
    erased: int  # how many names had been erased by then


def take(desk: Desk, floor: Floor | None = None) -> Snapshot:
    """The juggler gets neither those in a queue nor a battle that a match or a challenge has taken."""
    now = desk.clock()
    with desk.reading():
        floor = floor or read_floor(desk)
        erased = roster.erased(desk)
        lengths = _lengths(desk, floor)
        claims = {
            g.name: SavedStations(c.battle.name, c.size) for g, c in reservations.savings(desk, floor).items()
        }
        officials = Officials(desk, floor)
        free = [attendee for attendee in floor.attendees.values() if attendee.ticket is None]
        limits = tuple(map(officials.category, floor.categories))
        players = _in_time(desk, floor, free, officials.players_in(floor.categories, free))
        waiting = {attendee.id: attendee.name for attendee in free if attendee.state is State.READY}
        history = tonight.history(tonight.entries(desk), waiting)
    lobby = Lobby(
        tuple(_battle(battle, lengths, now) for battle in floor.battles.values()),
        tuple(players),
        limits,
        floor.rules,
        {group.name: group.size for group in floor.stations},
        history,
        used_whole=floor.used_whole,
    )
    return Snapshot(now, floor, with_saved_stations(lobby, claims), erased)


def waits(desk: Desk, floor: Floor) -> dict[int, Wait]:
    """By player, what they wait for. It reads only what the forecast uses, so it is quicker than `take`."""
    if not floor.waiting:
        return {}
    with desk.reading():
        lengths, now = _lengths(desk, floor), desk.clock()
        free = [each for each in floor.attendees.values() if each.ticket is None or each.battle is not None]
        players = _in_time(desk, floor, free, Officials(desk, floor).players_in((), free))
    lobby = Lobby(
        tuple(_battle(battle, lengths, now) for battle in floor.battles.values()),
        tuple(players),
        tuple(category.limits for category in floor.categories),
        floor.rules,
        {group.name: group.size for group in floor.stations},
        used_whole=floor.used_whole,
    )
    told = forecast(lobby, lengths)
    offered = {battle.category for battle in lobby.battles}
    told |= {
        p.name: MATCH_DUE for p in players if p.no_time_for and not p.battle and offered <= set(p.no_time_for)
    }
    return {each.id: told[each.name] for each in free if each.name in told}


def _in_time(desk: Desk, floor: Floor, attendees: Sequence[Attendee], players: list[Player]) -> list[Player]:
    """The same players, with the games that would make them late for a tournament match."""
    late = too_long(desk, floor, changeover(floor))
    pairs = zip(attendees, players, strict=True)
    return [
        replace(player, no_time_for=late[each.id]) if each.id in late else player for each, player in pairs
    ]


def _lengths(desk: Desk, floor: Floor) -> dict[str, float]:
    offered = {battle.category.key: battle.category.id for battle in floor.battles.values()}
    return {key: length for key, category in offered.items() if (length := typical_length(desk, category))}


def _battle(battle: BattleInfo, lengths: Mapping[str, float], now: float) -> Battle:
    length = lengths.get(battle.category.key)
    return Battle(
        battle.name,
        battle.category.key,
        managed=battle.managed and not battle.reserved,
        reserved=battle.reserved,
        running=battle.running,
        seats=battle.seats,
        stations=battle.stations.name if battle.stations else None,
        ends_in=None
        if length is None or battle.started_at is None
        else max(0.0, battle.started_at + length - now),
    )
