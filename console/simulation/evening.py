"""Plays one evening, half a minute at a time. Only the juggler differs from one strategy to the next."""

import math
from collections.abc import Callable
from statistics import median_low

from console.juggler import juggle
from console.juggler.saved_stations import with_saved_stations
from console.juggler.waits import forecast
from console.lobby import JugglerRules, Lobby, Shape, Sides
from console.lobby.eligibility import may_play
from console.referee.history import History
from console.referee.referee import Referee
from console.simulation.crowd import Crowd, EveningSettings, Venue
from console.simulation.floor import Person, Room, favourite_room
from console.simulation.metrics import Evening
from console.simulation.queues import Queues
from console.simulation.stations import SharedStations

# All in seconds.
TICK = 30.0
_COUNTDOWN = 60.0  # from having enough players to starting
_PATIENCE = 300.0  # in a battle that is short, before looking round again
_QUIET_PASS = 120.0  # between passes while nothing changes but the waits


def play_evening(
    venue: Venue,
    settings: EveningSettings,
    rules: JugglerRules | None,
    seed: int,
    progress: Callable[[float], None] = lambda _share: None,
) -> Evening:
    """Without rules there is no juggler."""
    night = _Night(venue, Crowd(venue, settings, seed), rules)
    while night.now < night.closing:
        night.tick()
        progress(min(1.0, night.now / night.closing))
    return night.close()


class _Night:
    def __init__(self, venue: Venue, crowd: Crowd, rules: JugglerRules | None) -> None:
        self.now = 0.0
        self.closing = crowd.closing
        self._venue = venue
        self._crowd = crowd
        self._rules = rules
        self._history: list[Sides] = []
        house_rules = rules or JugglerRules(start_short_minutes=0)
        referees = {category.key: Referee(category, house_rules) for category in venue.categories}
        self._rooms = {
            battle.name: Room(battle, referees[battle.category], venue.typical_seconds(battle.category))
            for battle in venue.battles
        }
        self._stations = SharedStations(self._rooms.values(), venue.stations, venue.used_whole)
        self._queues = Queues(venue, house_rules, list(self._rooms.values()), self._stations)
        self._groups = [
            [
                Person(player, visit.leaves, visit.arrives, [*visit.breaks], [*visit.tickets])
                for player in visit.players
            ]
            for visit in crowd.visits
        ]
        self._people = {person.player.name: person for group in self._groups for person in group}
        self._last_pass: tuple[float, object] = (0.0, None)
        self._record = Evening(len(self._people), sum(venue.stations.values()) * self.closing)

    def tick(self) -> None:
        self._end_games()
        self._go_home(self.now)
        self._take_breaks()
        self._level_arrivals()
        if self._venue.queues:
            self._join_queues()
            self._queues.tick(self.now)
        if self._crowd.seats_itself or not self._rules:
            self._choose_rooms()
        if self._rules:
            self._juggle(self._rules)
        self._start_games()
        self._note_turns()
        self._record.waiting.append(sum(person.waiting(self.now) for person in self._people.values()))
        self.now += TICK

    def close(self) -> Evening:
        self._go_home(self.closing)
        return self._record

    def _note_turns(self) -> None:
        """As they stand before anybody has gone home."""
        if len(self._people) == self._record.players:
            self._record.turns = [
                person.turns for person in self._people.values() if person.turns is not None
            ]

    def _end_games(self) -> None:
        for room in self._rooms.values():
            if room.ends is not None and room.ends <= self.now:
                for person in list(room.people):
                    rest = self._crowd.break_seconds(person.player, person.games)
                    person.ready_at = room.ends + rest
                    self._record.resting_seconds += max(0.0, min(rest, person.leaves - room.ends))
                    person.go(None, self.now)
                room.ends = None

    def _go_home(self, now: float) -> None:
        for name, person in list(self._people.items()):
            if person.leaves <= now and not person.playing:
                if person.ready_at < person.leaves:
                    self._record.waits.append(person.leaves - person.ready_at)
                person.go(None, now)
                del self._people[name]

    def _take_breaks(self) -> None:
        for person in self._people.values():
            while person.breaks and person.breaks[0][0] <= self.now and not person.playing:
                start, end = person.breaks.pop(0)
                if end > self.now:
                    if person.ready_at < start:
                        self._record.waits.append(start - person.ready_at)
                    person.go(None, self.now)
                    person.ready_at, person.turns, person.expects = end, None, None

    def _join_queues(self) -> None:
        """Whoever queued at a real event does so at that time, or as soon after it as they are free."""
        for visit, group in zip(self._crowd.visits, self._groups, strict=True):
            first = group[0]
            if not all(p.waiting(self.now) and not p.queued and not (p.room and p.room.sides) for p in group):
                continue
            wished = [key for at, key in first.tickets if at <= self.now]
            del first.tickets[: len(wished)]
            wished = wished[-1:]
            if visit.always_queues and self.now - first.ready_at < TICK:  # once in each wait
                wished = [room.category.key for room in self._rooms.values() if room.battle.managed]
            open_to_them = [
                category.key
                for category in self._venue.categories
                if category.key in wished and all(may_play(person.player, category) for person in group)
            ]
            if open_to_them:
                favourite = max(open_to_them, key=lambda key: min(p.player.preference(key) for p in group))
                self._queues.join(group, favourite, self.now)

    def _level_arrivals(self) -> None:
        people = self._people.values()
        for person in people:
            if person.turns is None and person.ready_at <= self.now:
                person.turns = median_low([other.turns for other in people if other.turns is not None] or [0])

    def _choose_rooms(self) -> None:
        ready = [
            [person for person in group if person.waiting(self.now) and not person.queued]
            for group in self._groups
        ]
        for group in sorted(filter(None, ready), key=lambda group: group[0].ready_at):
            undecided = [person for person in group if self._restless(person)]
            rooms = (room for room in self._rooms.values() if self._stations.can_sit(room, undecided))
            if undecided and (room := favourite_room(undecided, rooms)):
                self._sit(undecided, room)

    def _sit(self, group: list[Person], room: Room) -> None:
        """Whoever would only go on holding a scarce station in a battle that is short gives it up."""
        in_the_way = group[0].room is room and self._stations.are_all_taken(room)
        for person in group:
            if in_the_way:
                person.go(None, self.now)
                person.stands_until = self.now + _PATIENCE
            elif person.room is not room:
                person.go(room, self.now)
            person.sat_at = self.now

    def _restless(self, person: Person) -> bool:
        if person.room is None:
            return self.now >= person.stands_until
        return person.room.is_short(self.now) and self.now - person.sat_at >= _PATIENCE

    def _juggle(self, rules: JugglerRules) -> None:
        present = [
            person for person in self._people.values() if person.ready_at <= self.now and not person.queued
        ]
        when, floor = self._last_pass
        if floor == _floor(present) and self.now - when < _QUIET_PASS:
            return
        outcome = juggle(with_saved_stations(self._lobby(present, rules), self._queues.saved))
        for move in outcome.moves:
            room = self._rooms[move.target] if move.target else None
            person = self._people[move.player]
            if room is None and person.room and self._stations.counts_players(person.room):
                person.stands_until = math.inf  # they wait to be called
            person.go(room, self.now, juggled=True)
            self._record.moves += 1
        self._last_pass = self.now, _floor(present)
        self._tell_waits(present, rules)

    def _lobby(self, present: list[Person], rules: JugglerRules) -> Lobby:
        in_line = sorted(present, key=lambda person: (person.playing, person.ready_at))
        return Lobby(
            tuple(room.snapshot(self.now) for room in self._rooms.values()),
            tuple(person.snapshot(self.now) for person in in_line),
            self._venue.categories,
            rules,
            self._venue.stations,
            tuple(self._history),
            used_whole=self._venue.used_whole,
        )

    def _tell_waits(self, present: list[Person], rules: JugglerRules) -> None:
        untold = [person for person in present if person.expects is None and not person.playing]
        if any(person.room is None or person.room.is_short(self.now) for person in untold):
            lengths = {room.category.key: room.typical_seconds for room in self._rooms.values()}
            told = forecast(self._lobby(present, rules), lengths)
            for person in untold:
                if (wait := told.get(person.player.name)) and wait.seconds is not None:
                    person.expects = self.now + wait.seconds

    def _start_games(self) -> None:
        for room in self._rooms.values():
            if room.running or room.is_short(self.now):
                room.could_start_since = None
            elif room.could_start_since is None:
                room.could_start_since = self.now
        due = [
            (since, room)
            for room in self._rooms.values()
            if (since := room.could_start_since) is not None and self.now - since >= _COUNTDOWN
        ]
        for _, room in sorted(due, key=lambda pair: pair[0]):
            if not self._stations.can_start(room):
                continue
            if playing := room.lineup(self.now):
                self._start(room, playing)
            else:  # the referee allows no game of these people, so the first of them lets another try
                room.could_start_since = None
                room.people[0].stands_until = self.now + _PATIENCE
                room.people[0].go(None, self.now)

    def _draw_sides(self, room: Room) -> None:
        players = {person.player.name: person.snapshot(self.now) for person in room.people}
        referee = Referee(room.category, self._rules or JugglerRules(), History(self._history))
        sides = room.sides or referee.forced_sides(list(players.values()))
        if room.category.shape is Shape.TWO_TEAMS:
            self._record.note_sides(
                sides, referee.quality([[players[n] for n in side] for side in sides]).gap
            )
        self._history.append(sides)

    def _start(self, room: Room, playing: list[Person]) -> None:
        for person in [person for person in room.people if person not in playing]:
            person.go(None, self.now)
        self._draw_sides(room)
        room.started, room.could_start_since = self.now, None
        room.ends = self.now + self._crowd.game_seconds(room.battle, room.games)
        room.games += 1
        record, key = self._record, room.category.key
        seconds = len(room.people) * (min(room.ends, self.closing) - self.now)
        record.playing_seconds += seconds
        record.station_seconds += seconds * self._stations.needed(room, len(playing)) / len(playing)
        ratings = [person.player.rating_in(key) for person in room.people]
        record.skill_gaps.append(max(ratings) - min(ratings))
        for person in room.people:
            if person.expects is not None:
                record.told_errors.append(self.now - person.expects)
            person.expects, person.stands_until = None, 0.0
            person.games += 1
            person.turns = (person.turns or 0) + 1
            record.waits.append(self.now - person.ready_at)
            record.preferences.append(int(person.player.preference(key)))


def _floor(present: list[Person]) -> object:
    return {person: (person.room, person.playing) for person in present}
