"""When a pass leaves people out: the changes that would seat more. Each is tried on the real pass."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from console.juggler.outcome import Outcome
from console.juggler.setup import Setup
from console.juggler.strategies import juggle
from console.lobby import Battle, Category, Lobby, eligibility, place_names
from console.names import name_key
from console.words import listing

MOST_PLAYERS = 900  # so many waiting get one trial, half as many get two, and so on
_MOST_TRIES = 40
_TIME_LIMITS = 3  # no trial begins once the search has used this many times a pass's limit


@dataclass(frozen=True, slots=True)
class Stay:
    """A sitter, or a party, is not moved."""

    players: tuple[str, ...]
    battle: str
    chosen: bool

    @property
    def summary(self) -> str:
        return f"keep {listing(self.players)} in {self.battle}"

    @property
    def condition(self) -> str:
        return f"{listing(self.players)} stayed in {self.battle}{', which they chose' if self.chosen else ''}"

    @property
    def price(self) -> str:
        return f"the juggler leaves {listing(self.players)} there until that game"

    def made_to(self, lobby: Lobby) -> Lobby:
        players = (replace(p, movable=False) if p.name in self.players else p for p in lobby.players)
        return replace(lobby, players=tuple(players))


@dataclass(frozen=True, slots=True)
class SmallerGame:
    category: Category
    size: int
    after_a_wait: bool  # it becomes the size to start short with; otherwise, the minimum

    @property
    def summary(self) -> str:
        return f"let {self.category.title} start with {self.size}"

    @property
    def condition(self) -> str:
        return f"{self.category.title} could start {'short ' if self.after_a_wait else ''}with {self.size}"

    @property
    def price(self) -> str:
        return f"{self.category.title} keeps that size until you change it under Rules > Categories"

    @property
    def limits(self) -> Mapping[str, int | None]:
        if self.after_a_wait:
            return {"short_players": self.size}
        short = self.category.short_players
        return {"min_players": self.size, "short_players": short if short and short < self.size else None}

    def made_to(self, lobby: Lobby) -> Lobby:
        smaller = replace(self.category, **self.limits)  # type: ignore[arg-type]
        return replace(
            lobby, categories=tuple(smaller if c.key == smaller.key else c for c in lobby.categories)
        )


@dataclass(frozen=True, slots=True)
class AnotherBattle:
    name: str
    like: Battle  # whose category, seats and stations it has
    title: str  # the category's

    @property
    def summary(self) -> str:
        return f"add {self.name}"

    @property
    def condition(self) -> str:
        return f"there were one more {self.title} battle"

    @property
    def price(self) -> str:
        return f"{self.name} is added, and needs a place to play"

    def made_to(self, lobby: Lobby) -> Lobby:
        new = replace(self.like, name=self.name, running=False, ends_in=None)
        at = 1 + max(at for at, battle in enumerate(lobby.battles) if battle.category == new.category)
        return replace(lobby, battles=(*lobby.battles[:at], new, *lobby.battles[at:]))


Change = Stay | SmallerGame | AnotherBattle
MOST_WAYS = 3  # one of each kind


@dataclass(frozen=True, slots=True)
class WayOut:
    change: Change
    outcome: Outcome  # of a pass with the change made
    sentence: str
    price: str

    @property
    def seated(self) -> int:
        return len(self.outcome.seats())


def ways_out(lobby: Lobby, outcome: Outcome) -> list[WayOut]:
    """The best of each kind, those that seat most first.

    It runs many passes, so a window should call it in another process.
    """
    setup, seats = Setup(lobby), outcome.seats()
    # A pass that met trouble, such as its time limit, may not give the same seating twice.
    if outcome.note or all(name in seats for name in setup.unit_of):
        return []
    kinds = zip_longest(_stays(setup, seats), _more_battles(setup, seats), _smaller_games(setup))
    tries = min(_MOST_TRIES, MOST_PLAYERS // len(setup.unit_of))
    deadline = time.process_time() + _TIME_LIMITS * lobby.rules.time_limit
    found: list[WayOut] = []
    for change in islice(filter(None, chain.from_iterable(kinds)), tries):
        trial = juggle(change.made_to(lobby))
        after = trial.seats()
        if not trial.note and len(after) > len(seats):
            sentence = f"{len(after):,} could play, not {len(seats):,}, if {change.condition}."
            price = "; ".join([*_losses(setup, change, seats, after), change.price])
            found.append(WayOut(change, trial, sentence, f"The price: {price}."))
        if time.process_time() > deadline:
            break
    best: dict[type, WayOut] = {}
    for way in sorted(
        found, key=lambda way: (-way.seated, len(seats.keys() - way.outcome.seats()), _is_idle(way))
    ):
        best.setdefault(type(way.change), way)
    return list(best.values())


def _is_idle(way: WayOut) -> bool:
    """Whether it holds somebody in a battle that then does not go ahead."""
    return isinstance(way.change, Stay) and way.change.battle not in way.outcome.bins


def _stays(setup: Setup, seats: Mapping[str, str]) -> Iterator[Stay]:
    """First those whom the pass moves. Nobody is held in a game that they may not play."""
    sitters = [
        Stay(unit.names, bin.name, unit.manual)
        for bin in setup.bins
        for unit in bin.sitters
        if not setup.bar(unit, bin)
    ]
    return iter(sorted(sitters, key=lambda stay: seats.get(stay.players[0], stay.battle) == stay.battle))


def _more_battles(setup: Setup, seats: Mapping[str, str]) -> Iterator[AnotherBattle]:
    in_use = set(seats.values())
    for category in setup.lobby.categories:
        own = [b for b in setup.lobby.battles if b.category == category.key and b.managed]
        if own and all(battle.running or battle.name in in_use for battle in own):
            yield AnotherBattle(
                _next_name(own[-1].name, category.title, setup.lobby), own[-1], category.title
            )


def _next_name(name: str, game: str, lobby: Lobby) -> str:
    """'Court 5' after 'Court 4'."""
    stem, _ = place_names.parted(name, game)
    taken = {name_key(battle.name) for battle in lobby.battles}
    return next(new for new in place_names.counted(stem, 2) if name_key(new) not in taken)


def _smaller_games(setup: Setup) -> Iterator[SmallerGame]:
    """One player fewer in each category, then two, and so on down to half of its minimum."""
    games = [game for key in setup.base_ranks for game in _sizes(setup, setup.categories[key])]
    return iter(sorted(games, key=lambda game: game.category.min_players - game.size))


def _sizes(setup: Setup, category: Category) -> Iterator[SmallerGame]:
    able = [p for unit in setup.units for p in unit.members if eligibility.may_play(p, category)]
    after_a_wait = any(setup.rules.starts_short(player.waited) for player in able)
    if category.rule_set and not after_a_wait:
        return  # a lower minimum would mean rewriting the rule set
    largest = min(len(able), setup.referees[category.key].fewest(able) - 1)
    for size in range(largest, max(2, (category.min_players + 1) // 2) - 1, -1):
        if size % 2 == 0 or not category.equal_teams:
            yield SmallerGame(category, size, after_a_wait)


def _losses(
    setup: Setup, change: Change, before: Mapping[str, str], after: Mapping[str, str]
) -> Iterator[str]:
    categories = {battle.name: battle.category for battle in change.made_to(setup.lobby).battles}

    def preference(name: str, battle: str) -> int:
        return setup.unit_of[name].preferences[categories[battle]]

    if unseated := [name for name in before if name not in after]:
        yield f"{listing(unseated)} would have no game"
    still_seated = [name for name in before if name in after]
    if worse := [n for n in still_seated if preference(n, after[n]) < preference(n, before[n])]:
        yield f"{listing(worse)} would get a game that they like less"
