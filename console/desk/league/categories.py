"""The kinds of game that are played, in filling order."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from console.desk.core.action import Desk
from console.errors import Refusal
from console.lobby import Category, Shape
from console.names import name_key
from console.rating.replay import Replay, shown_rating
from console.rating.settings import RatingSettings
from console.rating.tiers import NO_TIERS, Tiers
from console.store import bulk
from console.words import count, did_you_mean, listing

_COLUMNS = (
    "id, key, title, colour, shape, min_players, max_players, elo_gap, min_level, rating_settings, "
    "draws, equal_teams, short_players, best_of, tiers"
)
MAX_CATEGORIES = 40
MAX_PLAYERS = 200
MAX_GAP = 10_000


@dataclass(frozen=True, slots=True)
class CategoryInfo:
    id: int
    key: str
    title: str
    colour: int
    shape: Shape
    min_players: int
    max_players: int
    rating_gap: int | None
    min_level: int
    rating: RatingSettings
    equal_teams: bool = False
    short_players: int | None = None
    draws: bool = True
    best_of: int = 1
    tiers: Tiers = NO_TIERS

    @property
    def newcomer_rating(self) -> int:
        return shown_rating(self.rating, Replay(self.rating).state_of(None))

    @property
    def limits(self) -> Category:
        """As the engines take it, but for its rule set."""
        return Category(
            *(self.key, self.title, self.min_players, self.max_players, self.rating_gap, self.min_level),
            shape=self.shape,
            equal_teams=self.equal_teams,
            short_players=self.short_players,
            draws=self.draws,
            best_of=self.best_of,
            balance_on=self.rating.balance_on,
        )

    def check_draw(self, ranks: Sequence[int]) -> None:
        if not self.draws and len(ranks) == 2 and ranks[0] == ranks[1]:
            raise Refusal(f"{self.title} cannot end in a draw. That can be changed under Rules > Categories.")

    def playable(self, players: int) -> int:
        """The smallest game of at least so many."""
        return players + players % 2 if self.equal_teams else players

    @property
    def size_words(self) -> str:
        """'two sides, 6 to 32 players'"""
        fewest = f"{self.min_players} to " if self.min_players < self.max_players else ""
        return f"{self.shape.caption.lower()}, {fewest}{count(self.max_players, 'player')}"


Named = TypeVar("Named", Category, CategoryInfo)


def listed(desk: Desk) -> tuple[CategoryInfo, ...]:
    with desk.reading():
        return tuple(map(_info, bulk.execute(f"SELECT {_COLUMNS} FROM category ORDER BY position")))


def get(desk: Desk, category: int) -> CategoryInfo:
    for info in listed(desk):
        if info.id == category:
            return info
    raise Refusal("That category no longer exists.")


def find(desk: Desk, text: str) -> CategoryInfo:
    return pick(listed(desk), text)


def pick(known: Sequence[Named], text: str) -> Named:
    """By key or by title, in any letter case."""
    wanted = name_key(text)
    matches = [c for c in known if c.key == wanted] or [c for c in known if name_key(c.title) == wanted]
    if not matches:
        keys = [category.key for category in known]
        hint = did_you_mean(text, keys) or f" There are {listing(keys, 12)}."
        raise Refusal(f"There is no category '{text}'.{hint}")
    return matches[0]


@functools.lru_cache(maxsize=4 * MAX_CATEGORIES)
def _info(row: tuple[Any, ...]) -> CategoryInfo:
    """Cached, since every action reads the categories and checking their settings is slow."""
    (
        number,
        key,
        title,
        colour,
        shape,
        low,
        high,
        gap,
        level,
        settings,
        draws,
        equal,
        short,
        best_of,
        tiers,
    ) = row
    rating = RatingSettings.from_json(json.loads(settings))
    return CategoryInfo(
        number,
        key,
        title,
        colour,
        Shape(shape),
        low,
        high,
        gap,
        level,
        rating,
        bool(equal),
        short,
        bool(draws),
        best_of,
        Tiers.from_json(json.loads(tiers)) if tiers and rating.rated else NO_TIERS,
    )
