"""How many shared stations are to be had, beyond those that are being played on."""

from collections.abc import Iterable

from console.desk.core.action import Edit, Follower
from console.desk.floor import presence
from console.desk.floor.equipment import Stations
from console.desk.floor.state import BattleInfo, Floor, read_floor
from console.store import bulk
from console.store.models.floor import BattleRow
from console.store.table import ChangeKind


def spare(floor: Floor, battle: BattleInfo) -> int:
    """The battle's stations that no other game uses, or is ready to."""
    if not (group := battle.stations):
        return 0
    others = [other for other in _sharing(floor, group) if other.id != battle.id]
    return group.size - _taken(group, (other for other in others if not (other.managed and other.lacks)))


def make_room(edit: Edit, battle: BattleInfo) -> None:
    """Sends those who sit in a battle that is short to the pool, latest first, while stations lack."""
    while battle.stations and not battle.stations.used_whole:
        floor = read_floor(edit.desk)
        sharing = _sharing(floor, battle.stations)
        short = [other for other in sharing if other.managed and other.lacks]
        sitters = [
            sitter
            for other in short
            for sitter in other.seated
            if not any(mate.pinned for mate in floor.party_of(sitter))
        ]
        if not sitters or sum(len(other.players) for other in sharing) <= battle.stations.size:
            return
        latest = max(sitters, key=lambda sitter: (sitter.waiting_since, sitter.presence))
        leaving = [sitter for sitter in sitters if sitter in floor.party_of(latest)]
        presence.place(edit, floor, leaving, None, because=f"the {battle.stations.name} are taken")


def _sharing(floor: Floor, group: Stations | None) -> list[BattleInfo]:
    return [battle for battle in floor.battles.values() if battle.stations == group]


def attainable(floor: Floor, group: Stations) -> int:
    """Nobody can say when a battle that is run by hand will give its stations back."""
    return group.size - _taken(group, (battle for battle in _sharing(floor, group) if not battle.managed))


def _taken(group: Stations, battles: Iterable[BattleInfo]) -> int:
    return sum(group.needed(len(battle.players)) for battle in battles)


class StationFollower(Follower):
    """Stores which stations each battle was given, so that nobody is told other ones when a game ends."""

    follows = ChangeKind.SEATING

    def follow(self, edit: Edit) -> None:
        if not bulk.exists("SELECT 1 FROM stations"):
            return
        floor = read_floor(edit.desk)
        for battle in floor.battles.values():
            if (numbers := floor.places.get(battle.id, ())) != battle.given:
                edit.update(BattleRow, battle.id, station_numbers=" ".join(map(str, numbers)))
