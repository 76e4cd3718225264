"""The people and battles of a simulated evening as they stand, and what people do of their own accord."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from console.lobby import Battle, Category, Player, Preference, Sides, State
from console.referee.gathering import gather, parties_of, players_of
from console.referee.referee import Referee


@dataclass(eq=False)
class Person:
    player: Player
    leaves: float
    ready_at: float  # when the present wait began, or the next one will
    breaks: list[tuple[float, float]] = field(default_factory=list)  # those to come
    tickets: list[tuple[float, str]] = field(default_factory=list)  # likewise
    queued: bool = False
    stands_until: float = 0.0  # they have given up a seat, and take none by themselves before then
    room: "Room | None" = None
    sat_at: float = 0.0  # when they came to their room, or last looked for a better one
    moved_at: float | None = None  # by the juggler, into their room
    expects: float | None = None  # when they were first told that this wait would end
    games: int = 0
    turns: int | None = None  # their games, on top of the others' when they arrived; None until then

    @property
    def playing(self) -> bool:
        return self.room is not None and self.room.running

    def waiting(self, now: float) -> bool:
        return self.ready_at <= now < self.leaves and not self.playing

    def go(self, room: "Room | None", now: float, juggled: bool = False) -> None:
        if self.room:
            self.room.people.remove(self)
            self.room.sides = ()
        if room:
            room.people.append(self)
        self.room, self.sat_at = room, now
        self.moved_at = now if juggled and room else None

    def snapshot(self, now: float) -> Player:
        return replace(
            self.player,
            battle=self.room.battle.name if self.room else None,
            state=State.PLAYING if self.playing else State.READY,
            manual=self.moved_at is None,
            turns=self.turns or 0,
            waited=0.0 if self.playing else now - self.ready_at,
            since_move=None if self.moved_at is None or self.playing else now - self.moved_at,
        )


@dataclass(eq=False)
class Room:
    battle: Battle
    referee: Referee
    typical_seconds: float
    people: list[Person] = field(default_factory=list)
    sides: Sides = ()  # of a queue's match, for which it is then reserved
    could_start_since: float | None = None
    started: float = 0.0
    ends: float | None = None
    games: int = 0

    @property
    def running(self) -> bool:
        return self.ends is not None

    @property
    def category(self) -> Category:
        return self.referee.category

    def is_short(self, now: float) -> bool:
        """Whether it has too few for a game, even for a small one that somebody's wait has earned."""
        if self.sides or len(self.people) >= self.category.min_players:
            return False
        return len(self.people) < self.referee.fewest([person.snapshot(now) for person in self.people])

    def welcomes(self, group: Sequence[Person]) -> bool:
        category, players = self.category, [person.player for person in group]
        others = [person.player for person in self.people if person not in group]
        if self.running or self.sides or len(others) + len(players) > self.battle.capacity(category):
            return False
        if self.referee.objection_to_company([*others, *players]):
            return False
        return category.rating_gap is None or all(
            abs(player.rating_in(category.key) - other.rating_in(category.key)) <= category.rating_gap
            for player in players
            for other in others
        )

    def lineup(self, now: float) -> list[Person]:
        """Those of its people who would play: all, or the largest lawful game among them, or none."""
        if self.sides:
            return list(self.people)
        people = {p.player.name: p for p in sorted(self.people, key=lambda person: person.ready_at)}
        players = [person.snapshot(now) for person in people.values()]
        if self.referee.allows(players):
            return list(self.people)
        game = gather(self.referee, [], parties_of(players), len(players)) or []
        return [people[player.name] for player in players_of(game)]

    def snapshot(self, now: float) -> Battle:
        """The juggler is told when a game should end, as on a real night, and not when it will."""
        ends_in = max(0.0, self.started + self.typical_seconds - now) if self.running else None
        reserved = bool(self.sides) and not self.running
        managed = self.battle.managed and not reserved
        return replace(self.battle, managed=managed, reserved=reserved, running=self.running, ends_in=ends_in)


def favourite_room(group: Sequence[Person], rooms: Iterable[Room]) -> Room | None:
    """The fullest open battle of the category liked most; on a tie, the one they are in."""

    def appeal(room: Room) -> tuple[Preference, int, bool]:
        preference = min(person.player.preference(room.category.key) for person in group)
        return preference, sum(person not in group for person in room.people), room is group[0].room

    return max((room for room in rooms if room.welcomes(group)), key=appeal, default=None)
