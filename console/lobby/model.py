"""A snapshot of the floor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from console.lobby.rules import JugglerRules

MAX_LEVEL = 115
BUILT_IN = ("skill", "sigma", "level")  # the number attributes that a league supplies to rule sets

Sides = tuple[tuple[str, ...], ...]  # the players of each side of one game, by name


class Preference(IntEnum):
    NEVER = 0
    OK = 1
    LIKE = 2
    BEST = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class State(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    SPECTATING = "spectating"
    AWAY = "away"


class Shape(StrEnum):
    TWO_TEAMS = "two_teams"
    FREE_FOR_ALL = "free_for_all"
    COOP = "coop"

    @property
    def caption(self) -> str:
        return {"two_teams": "Two sides", "free_for_all": "Free-for-all", "coop": "Co-op"}[self]

    @property
    def rating_defaults(self) -> dict[str, Any]:
        defaults: dict[str, dict[str, Any]] = {"free_for_all": {"damping": 0.7}, "coop": {"rated": False}}
        return defaults.get(self, {})


def can_have_equal_teams(shape: Shape | None, min_players: int, max_players: int) -> bool:
    return shape is Shape.TWO_TEAMS and (min_players < max_players or min_players % 2 == 0)


@dataclass(frozen=True, slots=True)
class Category:
    key: str  # what files and commands call it; it outlives a change of title
    title: str
    min_players: int
    max_players: int
    rating_gap: int | None = None
    min_level: int = 1
    shape: Shape | None = None  # None in a lobby file that does not say: any group is then a game
    equal_teams: bool = False  # two sides have the same number of players, rather than about the same
    short_players: int | None = None  # a smaller game that will do once somebody has waited long
    rule_set: str | None = None  # its text, unless it says no more than the shape and the sizes do
    balance_on: str = "sum"  # or "power_mean"
    draws: bool = True  # two sides can finish level
    best_of: int = 1


DEFAULT_CATEGORIES = (
    Category("1v1", "1v1", 2, 2, rating_gap=250, shape=Shape.TWO_TEAMS),
    Category("ffa", "FFA", 4, 32, shape=Shape.FREE_FOR_ALL),
    Category("planetwars", "PlanetWars", 6, 32, min_level=2, shape=Shape.TWO_TEAMS),
    Category("teams", "Teams", 6, 32, shape=Shape.TWO_TEAMS),
    Category("coop", "Co-op", 4, 32, shape=Shape.COOP),
)


@dataclass(frozen=True, slots=True)
class Battle:
    name: str
    category: str
    managed: bool = True
    running: bool = False
    seats: int | None = None
    stations: str | None = None  # the key in `Lobby.stations` of the machines that it shares
    ends_in: float | None = None  # seconds that a running battle is expected to go on, if known
    reserved: bool = False  # why it is not managed just now: a match has taken it

    def capacity(self, category: Category) -> int:
        return category.max_players if self.seats is None else min(self.seats, category.max_players)


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    rating: int | Mapping[str, int]  # one for all categories, or one for each
    level: int = 1
    preferences: Mapping[str, Preference] = field(default_factory=dict)
    battle: str | None = None
    state: State = State.READY
    movable: bool = True  # false when pinned
    manual: bool = True  # they chose their battle, and were not moved there
    waited: float = 0.0  # seconds since checking in or the end of their last game
    since_move: float | None = None  # seconds since a move into this battle, or a walk back to it
    party: str | None = None
    rivals: bool = False  # their party has asked to play against each other too
    turns: int = 0  # games tonight, and those that are counted for arriving late or being away
    left: str | None = None  # a battle that they have just walked out of
    avoids: tuple[str, ...] = ()  # never in one game with these. It is enough for one of two to say so.
    avoids_as_partner: tuple[str, ...] = ()  # never on one side with these
    no_time_for: tuple[str, ...] = ()  # categories whose game would make them late for a tournament match
    banned_from: tuple[str, ...] = ()  # categories
    # For rule sets:
    attributes: Mapping[str, Any] = field(default_factory=dict)
    latencies: Mapping[str, float] = field(default_factory=dict)
    sigmas: Mapping[str, float] = field(default_factory=dict)  # by category

    def preference(self, category: str) -> Preference:
        return self.preferences.get(category, Preference.LIKE)

    def rating_in(self, category: str) -> int:
        return self.rating if isinstance(self.rating, int) else self.rating[category]


@dataclass(frozen=True, slots=True)
class Lobby:
    """Everything that a pass decides on. Players are listed longest wait first, which breaks every tie."""

    battles: tuple[Battle, ...]
    players: tuple[Player, ...]
    categories: tuple[Category, ...] = DEFAULT_CATEGORIES  # in filling order
    rules: JugglerRules = field(default_factory=JugglerRules)
    stations: Mapping[str, int] = field(default_factory=dict)  # how many machines each group has
    history: tuple[Sides, ...] = ()  # tonight's games, oldest first
    used_whole: tuple[str, ...] = ()  # groups in which a station serves one match, whatever its size
