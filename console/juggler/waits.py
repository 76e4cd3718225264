"""What each waiter waits for, and roughly how long.

The evening is played forward in outline: each game ends after its category's usual length, and the longest
waiters take the first games that can then be made. Rule sets and who is kept apart are left out. That keeps
it quick, and means that nothing said here can give a secret away.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from console.lobby import Battle, Category, Lobby, Player, State, eligibility
from console.referee.referee import Referee

_SOONEST_END = 120.0  # seconds: a game that is past its usual length has still to end, and to be cleared away
_MINUTES_WATCHED = 30  # for the games that waiting itself allows: smaller ones, and wider rating gaps
_MOST_MISSES = 8  # waiters for whom a category has no game at one moment, before it is given up for the rest


class Wait(NamedTuple):
    game: str  # the category's title
    cause: str  # completes "Waiting for ..."
    seconds: float | None = None  # None where it cannot be told

    @property
    def minutes(self) -> int | None:
        """Rounded, the more so the longer it is."""
        if self.seconds is None:
            return None
        minutes = max(1, round(self.seconds / 60))
        return minutes if minutes <= 10 else 5 * round(minutes / 5)

    @property
    def sentence(self) -> str:
        return f"Waiting for {self.cause}{f': about {self.minutes} min' if self.minutes else ''}."


@dataclass(eq=False, slots=True)
class _Party:
    """People who play together. One player is a party too."""

    members: Sequence[Player]
    games: Sequence[Category]  # that they may play, best liked first
    free_since: float  # seconds from now


def forecast(lobby: Lobby, lengths: Mapping[str, float]) -> dict[str, Wait]:
    """By player. `lengths` has the usual seconds of a game, for the categories where that is known.

    Those for whom a game can be made now are not listed, nor those whom the juggler cannot seat anywhere.
    """
    return _Outline(lobby, lengths).play()


class _Outline:
    def __init__(self, lobby: Lobby, lengths: Mapping[str, float]) -> None:
        self._rules, self._lengths = lobby.rules, lengths
        self._battles = {battle.name: battle for battle in lobby.battles}
        self._categories = {category.key: category for category in lobby.categories}
        offered = {battle.category for battle in lobby.battles if battle.managed}
        self._referees = {c.key: Referee(c, lobby.rules) for c in lobby.categories if c.key in offered}
        counted = lobby.stations if lobby.rules.share_stations else {}
        self._stations: dict[str | None, int] = dict(counted.items())
        self._used_whole = lobby.used_whole
        self._idle: dict[str, list[Battle]] = defaultdict(list)  # by category
        self._free: dict[str, dict[_Party, None]] = defaultdict(dict)  # by category, longest wait first
        self._ends: list[tuple[float, str]] = []  # a heap. A game of unknown length ends after all others.
        self._playing: dict[str, Sequence[Player]] = {}
        self._told: dict[str, Wait] = {}
        inside: dict[tuple[str | None, State], list[Player]] = defaultdict(list)
        for player in lobby.players:
            inside[player.battle, player.state].append(player)
        settled = set()
        for battle in lobby.battles:
            sitters = inside[battle.name, State.READY]
            if battle.running:
                ends = math.inf if battle.ends_in is None else max(battle.ends_in, _SOONEST_END)
                self._occupy(battle, inside[battle.name, State.PLAYING], ends)
            elif not battle.managed:
                settled.add(battle.name)
            elif self._referees[battle.category].fewest(sitters) <= len(sitters) <= self._seats(battle):
                settled.add(battle.name)
                self._occupy(battle, sitters, lengths.get(battle.category, math.inf))
            else:
                self._idle[battle.category].append(battle)
        waiters = [p for p in lobby.players if p.state is State.READY and p.battle not in settled]
        self._waiting = dict.fromkeys(party for party in self._set_free(waiters, None) if party.games)

    def play(self) -> dict[str, Wait]:
        self._start_games(0.0, None)
        self._told.clear()
        minutes = [60.0 * minute for minute in range(_MINUTES_WATCHED, 0, -1)]
        while self._waiting and (self._ends or minutes):
            if minutes and (not self._ends or minutes[-1] < self._ends[0][0]):
                self._start_games(minutes.pop(), None)
            else:
                now, name = heapq.heappop(self._ends)
                self._end(self._battles[name], now)
                self._start_games(now, name)
        for party in self._waiting:
            self._tell(party, Wait(party.games[0].title, self._what_is_lacking(party.games[0])))
        return self._told

    def _what_is_lacking(self, category: Category) -> str:
        if all(self._seats(battle) < category.min_players for battle in self._idle[category.key]):
            return f"enough seats for {category.title}"
        return f"more players for {category.title}"

    def _set_free(self, players: Iterable[Player], now: float | None) -> list[_Party]:
        """Without `now`, they are waiting already."""
        groups: dict[object, list[Player]] = defaultdict(list)
        for player in players:
            groups[(player.party,) if player.party and self._rules.keep_parties else player.name].append(
                player
            )
        parties = [
            _Party(members, self._games_for(members), -max(m.waited for m in members) if now is None else now)
            for members in groups.values()
        ]
        for party in parties:
            for category in party.games:
                self._free[category.key][party] = None
        return parties

    def _games_for(self, members: Sequence[Player]) -> list[Category]:
        pinned_in = [self._battles.get(member.battle or "") for member in members if not member.movable]
        games = [
            referee.category
            for key, referee in self._referees.items()
            if all(eligibility.may_play(member, referee.category) for member in members)
            if not any(referee.category.key in member.no_time_for for member in members)
            and all(battle and battle.category == key for battle in pinned_in)
            and (len(members) == 1 or members[0].rivals or len(members) <= referee.largest_side)
        ]
        return sorted(games, key=lambda category: -min(m.preference(category.key) for m in members))

    def _seats(self, battle: Battle) -> int:
        seats = battle.capacity(self._categories[battle.category])
        if battle.stations not in self._stations:
            return seats
        free = self._stations[battle.stations]
        return seats if battle.stations in self._used_whole and free > 0 else min(seats, free)

    def _occupy(self, battle: Battle, players: Sequence[Player], until: float) -> None:
        self._playing[battle.name] = players
        heapq.heappush(self._ends, (until, battle.name))
        if battle.stations in self._stations:
            self._stations[battle.stations] -= 1 if battle.stations in self._used_whole else len(players)

    def _end(self, battle: Battle, now: float) -> None:
        players = self._playing.pop(battle.name)
        self._set_free(players, now)
        if battle.stations in self._stations:
            self._stations[battle.stations] += 1 if battle.stations in self._used_whole else len(players)
        if battle.managed:
            self._idle[battle.category].append(battle)

    def _start_games(self, now: float, ended: str | None) -> None:
        hopeful = {key: _MOST_MISSES for key, idle in self._idle.items() if idle}
        for party in list(self._waiting):
            if not hopeful:
                break
            for category in party.games:
                if party in self._waiting and category.key in hopeful:
                    started = self._start(party, category, now, ended)
                    hopeful[category.key] -= not started
                    if not hopeful[category.key] or not self._idle[category.key]:
                        del hopeful[category.key]

    def _start(self, first: _Party, category: Category, now: float, ended: str | None) -> bool:
        battle = max(self._idle[category.key], key=self._seats)
        game = self._gather(first, category, self._seats(battle), now)
        players = [member for party in game for member in party.members]
        short = self._rules.starts_short(now - first.free_since) and category.short_players
        if len(players) < (short or category.min_players):
            return False
        wait = Wait(
            category.title,
            _cause(category, self._battles.get(ended or ""), now, len(players)),
            now if now < math.inf else None,
        )
        for party in game:
            for wanted in party.games:
                del self._free[wanted.key][party]
            if party in self._waiting:
                del self._waiting[party]
                self._tell(party, wait)
        self._idle[category.key].remove(battle)
        self._occupy(battle, players, now + self._lengths.get(category.key, math.inf))
        return True

    def _gather(self, first: _Party, category: Category, seats: int, now: float) -> list[_Party]:
        key, gap = category.key, category.rating_gap
        reach = math.inf if gap is None else gap + self._rules.widening(now - first.free_since)
        rating, game, heads = first.members[0].rating_in(key), [first], len(first.members)
        for other in self._free[key]:
            if heads >= seats:
                break
            is_near = abs(other.members[0].rating_in(key) - rating) <= reach
            if other is not first and is_near and heads + len(other.members) <= seats:
                game.append(other)
                heads += len(other.members)
        while category.equal_teams and heads % 2:
            heads -= len(game.pop().members)
        return game if heads <= seats else []

    def _tell(self, party: _Party, wait: Wait) -> None:
        self._told.update(dict.fromkeys((member.name for member in party.members), wait))


def _cause(category: Category, ended: Battle | None, now: float, players: int) -> str:
    if ended:
        if ended.running:
            game = ended.name if now < math.inf else "a running game"
        else:
            game = f"the next game in {ended.name}"
        return f"{game} to end" + ("" if game.endswith(category.title) else f", to play {category.title}")
    if players < category.min_players:
        return f"more players, or a smaller game of {category.title}"
    return f"the rating gap of {category.title} to widen"
