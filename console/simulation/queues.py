"""The rule-set queues of a simulated evening. The search and the referee are the real ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from console.flexmatch.editing.resize import capped
from console.flexmatch.search.run import search
from console.juggler.saved_stations import SavedStations
from console.lobby import Category, JugglerRules, Sides
from console.referee.queueing import QueueReferee
from console.referee.tickets import ticket
from console.simulation.crowd import Venue
from console.simulation.floor import Person, Room
from console.simulation.stations import SharedStations


@dataclass(eq=False)
class _Ticket:
    people: Sequence[Person]
    category: str
    since: float


class _Match(NamedTuple):
    tickets: Sequence[_Ticket]
    sides: Sides
    since: float

    @property
    def people(self) -> list[Person]:
        return [person for each in self.tickets for person in each.people]


class Queues:
    def __init__(
        self, venue: Venue, rules: JugglerRules, rooms: Sequence[Room], stations: SharedStations
    ) -> None:
        self._venue, self._rules, self._rooms, self._stations = venue, rules, rooms, stations
        self._searching: list[_Ticket] = []
        self._matches: list[_Match] = []  # those that wait for a battle, oldest first
        self.saved: Mapping[str, SavedStations] = {}  # by group, for the first match that waits for it

    def join(self, people: Sequence[Person], category: str, now: float) -> None:
        for person in people:
            person.go(None, now)
            person.queued = True
        self._searching.append(_Ticket(people, category, now))

    def tick(self, now: float) -> None:
        self._drop(now)
        for category in self._venue.categories:
            if tickets := [each for each in self._searching if each.category == category.key]:
                self._search(category, sorted(tickets, key=lambda each: each.since), now)
        self._place(now)

    def _drop(self, now: float) -> None:
        """Those who have left, or timed out. If a match loses a ticket, the others search on."""
        for match in [each for each in self._matches if not all(p.waiting(now) for p in each.people)]:
            self._matches.remove(match)
            self._searching += match.tickets
        for each in list(self._searching):
            timed_out = now - each.since >= self._venue.queues[each.category].settings.request_timeout
            if timed_out or not all(person.waiting(now) for person in each.people):
                self._searching.remove(each)
                for person in each.people:
                    person.queued = False

    def _search(self, category: Category, waiting: Sequence[_Ticket], now: float) -> None:
        text, settings = self._venue.queues[category.key]
        rule_set, key = capped(text, self._largest_battle(category)), category.key
        tickets = [
            ticket(str(at), [p.player for p in each.people], now - each.since, key, rule_set, self._rules)
            for at, each in enumerate(waiting)
        ]
        players = {person.player.name: person.player for each in waiting for person in each.people}
        referee = QueueReferee(category, replace(self._rules, keep_parties=True), players)
        for match in referee.review(
            rule_set, tickets, settings.search, search(rule_set, tickets, settings.search)
        ):
            matched = [waiting[int(at)] for at in match.tickets]
            self._searching = [each for each in self._searching if each not in matched]
            self._matches.append(_Match(matched, tuple(filter(None, match.teams.values())), now))

    def _largest_battle(self, category: Category) -> int | None:
        def holds(room: Room) -> int:
            seats = room.battle.capacity(category)
            shared = self._stations.counts_players(room)
            return min(seats, self._venue.stations[room.battle.stations or ""]) if shared else seats

        rooms = [room for room in self._rooms if room.category is category and room.battle.managed]
        return max(map(holds, rooms), default=None)

    def _place(self, now: float) -> None:
        stations, saved = self._stations, dict[str, SavedStations]()
        for match in list(self._matches):
            size, free = len(match.people), [room for room in self._rooms if _is_free_for(room, match)]
            kept = {group: saving.size for group, saving in saved.items()}
            vacant = [
                room
                for room in free
                if stations.needed(room, size)
                <= stations.spare(room, now) - kept.get(room.battle.stations or "", 0)
            ]
            if vacant:
                self._seat(
                    match, min(vacant, key=lambda it: (len(it.people), it.battle.capacity(it.category))), now
                )
            elif short := [r for r in free if stations.counts_players(r) and size <= stations.attainable(r)]:
                room = max(short, key=lambda it: stations.spare(it, now))
                saved.setdefault(room.battle.stations or "", SavedStations(room.battle.name, size))
        self.saved = saved

    def _seat(self, match: _Match, room: Room, now: float) -> None:
        self._matches.remove(match)
        for person in list(room.people):
            person.go(None, now)
        for person in match.people:
            person.go(room, now)
            person.queued = False
        room.sides, room.could_start_since = match.sides, None
        self._stations.make_room(room, now)


def _is_free_for(room: Room, match: _Match) -> bool:
    """Those whom the juggler seated make room, unless enough for a game sat there before the match."""
    battle, category = room.battle, room.category
    if category.key != match.tickets[0].category or room.running or not battle.managed:
        return False
    chose_it = any(person.moved_at is None for person in room.people)
    were_first = sum(person.sat_at < match.since for person in room.people) >= category.min_players
    return len(match.people) <= battle.capacity(category) and not (chose_it or were_first)
