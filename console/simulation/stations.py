"""Shared stations, counted as the floor counts them: whoever sits in a battle has one."""

from collections.abc import Collection, Mapping, Sequence

from console.simulation.floor import Person, Room


class SharedStations:
    def __init__(
        self, rooms: Collection[Room], sizes: Mapping[str, int], used_whole: Collection[str]
    ) -> None:
        self._rooms, self._sizes, self._used_whole = rooms, sizes, used_whole

    def counts_players(self, room: Room) -> bool:
        """Whether each of its players needs a station, rather than the match one or none."""
        return room.battle.stations in self._sizes and room.battle.stations not in self._used_whole

    def needed(self, room: Room, players: int) -> int:
        if self.counts_players(room):
            return players
        return int(players > 0 and room.battle.stations in self._sizes)

    def can_sit(self, room: Room, group: Sequence[Person]) -> bool:
        """A match may sit and wait for a station that is used whole."""
        if not self.counts_players(room):
            return True
        taken = sum(person not in group for other in self._sharing(room) for person in other.people)
        return taken + len(group) <= self._size(room)

    def are_all_taken(self, room: Room) -> bool:
        return self.counts_players(room) and self._left(room, self._sharing(room)) <= 0

    def can_start(self, room: Room) -> bool:
        running = [other for other in self._sharing(room) if other.running]
        return self.needed(room, len(room.people)) <= self._left(room, running)

    def spare(self, room: Room, now: float) -> int:
        """Those that no other game uses, or is ready to."""
        others = [other for other in self._sharing(room) if other is not room]
        return self._left(room, [other for other in others if not _gives_way(other, now)])

    def attainable(self, room: Room) -> int:
        return self._left(room, [other for other in self._sharing(room) if not other.battle.managed])

    def make_room(self, room: Room, now: float) -> None:
        """Sends those in a battle that is short to the pool, latest first, while stations lack."""
        sharing = self._sharing(room) if self.counts_players(room) else []
        sitters = [person for other in sharing if _gives_way(other, now) for person in other.people]
        for person in sorted(sitters, key=lambda person: -person.ready_at):
            if self._left(room, sharing) < 0:
                person.go(None, now)

    def _sharing(self, room: Room) -> list[Room]:
        return [other for other in self._rooms if other.battle.stations == room.battle.stations]

    def _size(self, room: Room) -> int:
        return self._sizes.get(room.battle.stations or "", 0)

    def _left(self, room: Room, users: Sequence[Room]) -> int:
        return self._size(room) - sum(self.needed(other, len(other.people)) for other in users)


def _gives_way(room: Room, now: float) -> bool:
    return room.battle.managed and not room.running and room.is_short(now)
