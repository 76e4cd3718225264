"""Who comes to an evening, when, and how long their games and breaks last.

Every draw depends on the seed and on what it is for, never on earlier draws. So each strategy meets the
same people at the same times, and a battle's third game lasts as long whoever plays in it.
"""

import math
import random
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from console.errors import Refusal
from console.flexmatch.queue import QueueSettings
from console.lobby import DEFAULT_CATEGORIES, Battle, Category, Player, Preference
from console.settings import Settings, setting

MOST_PLAYERS = 500
_TYPICAL_MINUTES = {"1v1": 12, "ffa": 25, "planetwars": 30, "teams": 25, "coop": 25}
_OTHER_MINUTES = 20
_LENGTH_SIGMA = 0.35
_ENOUGH_LENGTHS = 5  # fewer recorded games say how long a game is, but not how much that varies
_MEAN_BREAK = 120.0  # seconds
_LEAVING_SHARE = 0.25  # people go home during the last quarter of the evening
_PLAYERS_PER_DUEL_TABLE, _PLAYERS_PER_BATTLE = 8, 16

# What an invented crowd is like.
_MEAN_RATING, _RATING_SIGMA = 800, 220
_BEGINNER_SHARE, _REGULAR_LEVEL = 0.2, 5
_EASY_GOING_SHARE = 0.08  # state no preferences, and so like everything
_GAMES_PLAYED_WEIGHTS = (25, 38, 25, 12)  # of playing one, two, three and four categories
_USUAL_PREFERENCE_SHARE = 0.6  # best for the first category and ok for the others; the rest say like


@dataclass(frozen=True)
class EveningSettings(Settings):
    players: int = setting(32, "Players", "How many people come to each evening.", low=2, high=MOST_PLAYERS)
    hours: float = setting(4.0, "Length", "How long an evening is.", low=0.5, high=12, unit="h", decimals=1)
    arrival_minutes: int = setting(
        60,
        "Arrive within",
        "People arrive at random times in this span, or in the first half of the evening if that is shorter.",
        high=360,
        unit="min",
        zero="all at once",
    )
    paired_percent: int = setting(
        0, "Come in pairs", "The share of people who come as a party of two.", high=100, unit="%"
    )
    seat_themselves: bool = setting(
        True,
        "People seat themselves",
        "As at a LAN party. Otherwise they wait to be called, as at a club night, if there is a juggler.",
    )
    stations: int = setting(
        0,
        "Shared stations",
        "Machines that all the battles of a synthetic crowd share. A league's battles keep their own.",
        high=MOST_PLAYERS,
        zero="none",
    )
    queued_percent: int = setting(
        0,
        "Use the queues",
        "The share of a league's crowd who queue for their favourite game, and leave the juggler aside.",
        high=100,
        unit="%",
    )
    evenings: int = setting(
        10, "Evenings", "More evenings take longer, and narrow the confidence intervals.", low=1, high=200
    )
    seed: int = setting(1, "Seed", "The same seed gives the same evenings.", high=2_000_000_000)


@dataclass(frozen=True)
class Visit:
    """One player, or a party: they arrive, rest and leave together."""

    players: tuple[Player, ...]
    arrives: float
    leaves: float  # or at the end of the game that they are then playing
    breaks: tuple[tuple[float, float], ...] = ()  # from when to when they are away, likewise
    tickets: tuple[tuple[float, str], ...] = ()  # when they join the queue of which category
    always_queues: bool = False


class RealEvening(NamedTuple):
    """Its times are seconds from the first arrival."""

    closing: float
    visits: tuple[Visit, ...]
    game_seconds: Mapping[tuple[str, str], Sequence[float]]  # in order, by battle and category


class QueueRules(NamedTuple):
    rule_set: str
    settings: QueueSettings


@dataclass(frozen=True)
class Venue:
    battles: tuple[Battle, ...]
    categories: tuple[Category, ...] = DEFAULT_CATEGORIES
    stations: Mapping[str, int] = field(default_factory=dict)
    roster: tuple[Player, ...] | None = None  # who might come; None invents a crowd for each evening
    game_seconds: Mapping[str, Sequence[float]] = field(default_factory=dict)  # recorded, by category
    used_whole: tuple[str, ...] = ()  # as in a lobby
    queues: Mapping[str, QueueRules] = field(default_factory=dict)  # by category
    real: RealEvening | None = None  # played in place of a crowd that is drawn at random

    def __post_init__(self) -> None:
        if not self.battles:
            raise Refusal("There are no battles to play in. Add one on the Floor.")
        if self.roster is not None and len(self.roster) < 2:
            raise Refusal("An evening needs at least two players. Add some, or use a synthetic crowd.")

    def typical_seconds(self, category: str) -> float:
        if recorded := self.game_seconds.get(category):
            return statistics.median(recorded)
        return 60.0 * _TYPICAL_MINUTES.get(category, _OTHER_MINUTES)


def synthetic_venue(settings: EveningSettings) -> Venue:
    """The default categories, each with a number of battles in proportion to the crowd."""
    stations = settings.stations
    battles = tuple(
        Battle(f"{category.title} {number + 1}", category.key, stations="Stations" if stations else None)
        for category in DEFAULT_CATEGORIES
        for number in range(_battles_needed(category, settings.players))
    )
    # Two thirds of a game will do once somebody has waited long, where that leaves more than a duel.
    categories = tuple(
        replace(category, short_players=short)
        if (short := round(category.min_players * 2 / 3)) > 2
        else category
        for category in DEFAULT_CATEGORIES
    )
    return Venue(battles, categories, stations={"Stations": stations} if stations else {})


def _battles_needed(category: Category, players: int) -> int:
    each = _PLAYERS_PER_DUEL_TABLE if category.max_players == 2 else _PLAYERS_PER_BATTLE
    return math.ceil(players / each)


class Crowd:
    def __init__(self, venue: Venue, settings: EveningSettings, seed: int) -> None:
        self._venue = venue
        self._seed = seed
        self.seats_itself = settings.seat_themselves
        self._is_first = seed == settings.seed
        self.closing = venue.real.closing if venue.real else settings.hours * 3600
        self.visits = venue.real.visits if venue.real else self._visits(settings)

    def game_seconds(self, battle: Battle, number: int) -> float:
        """The first evening of a real event has its games in their order. The others draw lots among them."""
        real = self._venue.real if self._is_first else None
        if real and number < len(own := real.game_seconds.get((battle.name, battle.category), ())):
            return own[number]
        rng = self._random("game", battle.name, number)
        recorded = self._venue.game_seconds.get(battle.category, ())
        if len(recorded) >= _ENOUGH_LENGTHS:
            return rng.choice(recorded)
        return self._venue.typical_seconds(battle.category) * rng.lognormvariate(0, _LENGTH_SIGMA)

    def break_seconds(self, player: Player, number: int) -> float:
        """After a game. A real event's breaks are in its visits."""
        if self._venue.real:
            return 0.0
        return self._random("break", player.party or player.name, number).expovariate(1 / _MEAN_BREAK)

    def _visits(self, settings: EveningSettings) -> tuple[Visit, ...]:
        arriving = min(settings.arrival_minutes * 60, self.closing / 2)
        rng, queueing = self._random("times"), self._random("queues")
        return tuple(
            Visit(
                group,
                rng.uniform(0, arriving),
                self.closing * (1 - rng.uniform(0, _LEAVING_SHARE)),
                always_queues=100 * queueing.random() < settings.queued_percent,
            )
            for group in _paired(self._players(settings.players), settings.paired_percent)
        )

    def _players(self, number: int) -> list[Player]:
        rng, venue = self._random("players"), self._venue
        if venue.roster is None:
            return [_invent(f"Player {n + 1}", venue.categories, rng) for n in range(number)]
        return rng.sample(venue.roster, min(number, len(venue.roster)))

    def _random(self, *purpose: object) -> random.Random:
        return random.Random(repr((self._seed, *purpose)))


def _invent(name: str, categories: Sequence[Category], rng: random.Random) -> Player:
    rating = round(rng.gauss(_MEAN_RATING, _RATING_SIGMA))
    level = 1 if rng.random() < _BEGINNER_SHARE else _REGULAR_LEVEL
    if rng.random() < _EASY_GOING_SHARE:
        return Player(name, rating, level)
    allowed = [category.key for category in categories if level >= category.min_level]
    number = rng.choices((1, 2, 3, 4), weights=_GAMES_PLAYED_WEIGHTS)[0]
    preferences = dict.fromkeys((category.key for category in categories), Preference.NEVER)
    for at, key in enumerate(rng.sample(allowed, min(number, len(allowed)))):
        usual = Preference.OK if at else Preference.BEST
        preferences[key] = usual if rng.random() < _USUAL_PREFERENCE_SHARE else Preference.LIKE
    return Player(name, rating, level, preferences)


def _paired(players: list[Player], percent: int) -> list[tuple[Player, ...]]:
    """Makes parties of two from that share of the players. Each pair has a game in common."""
    wanted, alone = len(players) * percent // 100 // 2, list(players)
    pairs: list[tuple[Player, ...]] = []
    for one in players:
        if len(pairs) < wanted and one in alone:
            mates = (other for other in alone if other is not one and _share_a_game(one, other))
            if mate := next(mates, None):
                alone.remove(one)
                alone.remove(mate)
                pairs.append(tuple(replace(player, party=f"Pair {len(pairs) + 1}") for player in (one, mate)))
    return pairs + [(player,) for player in alone]


def _share_a_game(one: Player, other: Player) -> bool:
    keys = {*one.preferences, *other.preferences}
    return not keys or any(one.preference(key) and other.preference(key) for key in keys)
