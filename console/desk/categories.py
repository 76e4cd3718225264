"""The kinds of game that are played, in filling order."""

import functools
import itertools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from console.desk import options
from console.desk.core import Desk, Edit, action, existing
from console.errors import Refusal
from console.lobby import MAX_LEVEL, Category
from console.names import name_key, valid_name
from console.rating.replay import Replay, shown_rating
from console.rating.settings import RatingSettings
from console.store import bulk
from console.store.models.challenges import ChallengeRow
from console.store.models.floor import BattleRow
from console.store.models.league import CategoryRow, PlayerRow
from console.store.models.queue import TicketRow
from console.store.models.results import ResultRow
from console.store.models.rulesets import DraftRow, RuleSetRow
from console.words import count, did_you_mean, listing

_COLUMNS = "id, key, title, colour, shape, min_players, max_players, elo_gap, min_level, rating_settings"
MAX_CATEGORIES = 40
MAX_PLAYERS = 200
MAX_GAP = 10_000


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


@dataclass(frozen=True, slots=True)
class CategoryInfo:
    id: int
    key: str
    title: str
    colour: int
    shape: Shape
    min_players: int
    max_players: int
    elo_gap: int | None
    min_level: int
    rating: RatingSettings

    @property
    def newcomer_rating(self) -> int:
        return shown_rating(self.rating, Replay(self.rating).form_of(None))

    @property
    def limits(self) -> Category:
        return Category(
            self.key, self.title, self.min_players, self.max_players, self.elo_gap, self.min_level
        )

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


@action
def add(
    edit: Edit,
    title: str,
    shape: Shape = Shape.TWO_TEAMS,
    min_players: int = 2,
    max_players: int = 8,
    elo_gap: int | None = None,
    min_level: int = 1,
) -> str:
    known = listed(edit.desk)
    if len(known) >= MAX_CATEGORIES:
        raise Refusal(f"There can be {MAX_CATEGORIES} categories at most.")
    title = _free_title(edit, title)
    _check_limits(title, shape, min_players, max_players, elo_gap, min_level)
    stem = re.sub(r"\W+", "-", name_key(title)).strip("-") or "category"
    keys = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    edit.insert(
        CategoryRow,
        key=next(key for key in keys if all(category.key != key for category in known)),
        title=title,
        position=max(row.position for row in CategoryRow.select()) + 1,
        colour=next(n for n in itertools.count() if all(category.colour != n for category in known)),
        shape=shape,
        min_players=min_players,
        max_players=max_players,
        elo_gap=elo_gap,
        min_level=min_level,
        rating_settings=shape.rating_defaults,
    )
    return f"Add the category {title}"


@action
def change(edit: Edit, /, category: int, **values: Any) -> str:
    """Takes `title`, `shape`, `min_players`, `max_players`, `elo_gap` and `min_level`.

    The teams of its rule set are kept in step.
    """
    before = get(edit.desk, category)
    write(edit, category, values)
    after = get(edit.desk, category)
    if after.size_words != before.size_words:
        from console.desk import rulesets  # which builds on this module

        rulesets.follow_category(edit, before, after)
    return f"Change the category {after.title}"


def write(edit: Edit, category: int, values: Mapping[str, Any]) -> None:
    """As `change`, for a caller who sees to the rule set."""
    row = existing(CategoryRow, category)
    names = ("title", "shape", "min_players", "max_players", "elo_gap", "min_level")
    after = {name: getattr(row, name) for name in names} | dict(values)
    after["title"] = _free_title(edit, after["title"], category)
    after["shape"] = shape = Shape(after["shape"])
    _check_limits(**after)
    for battle in BattleRow.select().where(
        BattleRow.category == category, BattleRow.seats < after["min_players"]
    ):
        raise Refusal(
            f"{battle.name} has only {battle.seats} seats, so it could never reach a minimum of "
            f"{after['min_players']}. Give it more seats first."
        )
    if shape != row.shape:
        outdated = Shape(row.shape).rating_defaults.items()
        kept = {name: value for name, value in row.rating_settings.items() if (name, value) not in outdated}
        after["rating_settings"] = kept | shape.rating_defaults
    edit.update(CategoryRow, category, **after)
    if after["max_players"] < row.max_players:
        from console.desk import presence  # which builds on this module

        presence.unseat_surplus(edit)


@action
def change_rating(edit: Edit, category: int, values: Mapping[str, Any]) -> str:
    """The category's whole history is then rated again."""
    before = get(edit.desk, category)
    after = before.rating.changed(values)
    if after != before.rating:
        edit.update(CategoryRow, category, rating_settings=after.to_json())
    return f"Change {options.describe(before.rating, after)} of {before.title}"


@action
def shift(edit: Edit, category: int, places: int) -> str:
    """Moves a category up (negative) or down the filling order."""
    title = existing(CategoryRow, category).title
    order = [known.id for known in listed(edit.desk)]
    position = max(0, order.index(category) + places)
    order.remove(category)
    order.insert(position, category)
    for position, row_id in enumerate(order):
        edit.update(CategoryRow, row_id, position=position)
    return f"Fill {title} {'earlier' if places < 0 else 'later'}"


@action
def remove(edit: Edit, category: int) -> str:
    row = existing(CategoryRow, category)
    if CategoryRow.select().count() == 1:
        raise Refusal("The last category cannot be removed.")
    if results := ResultRow.select().where(ResultRow.category == category).count():
        raise Refusal(f"{row.title} has {count(results, 'result')}, which would be lost, so it stays.")
    if battles := [battle.name for battle in BattleRow.select().where(BattleRow.category == category)]:
        raise Refusal(f"{row.title} is played in {listing(battles)}. Remove or change those battles first.")
    tickets = list(TicketRow.select().where(TicketRow.category == category))
    if any(ticket.ended_at is None for ticket in tickets):
        raise Refusal(f"There are players in the {row.title} queue. Cancel their tickets first.")
    edit.delete(TicketRow, [ticket.id for ticket in tickets])
    for player, stated in list(bulk.rows(PlayerRow.select(PlayerRow.id, PlayerRow.preferences))):
        preferences = PlayerRow.preferences.python_value(stated)
        if preferences.pop(row.key, None) is not None:
            edit.update(PlayerRow, player, preferences=preferences)
    for table in (RuleSetRow, DraftRow, ChallengeRow):
        edit.delete(table, [kept.id for kept in table.select(table.id).where(table.category == category)])
    edit.delete(CategoryRow, category)
    return f"Remove the category {row.title}"


@functools.lru_cache(maxsize=4 * MAX_CATEGORIES)
def _info(row: tuple[Any, ...]) -> CategoryInfo:
    """Cached, since every action reads the categories and checking their settings is slow."""
    number, key, title, colour, shape, low, high, gap, level, settings = row
    rating = RatingSettings.from_json(json.loads(settings))
    return CategoryInfo(number, key, title, colour, Shape(shape), low, high, gap, level, rating)


def _free_title(edit: Edit, text: str, own: int | None = None) -> str:
    title = valid_name(text, "category")
    for other in listed(edit.desk):
        if other.id != own and name_key(title) in (other.key, name_key(other.title)):
            raise Refusal(f"There is already a category called {title}.")
    return title


def _check_limits(
    title: str, shape: Shape, min_players: int, max_players: int, elo_gap: int | None, min_level: int
) -> None:
    fewest = 1 if shape is Shape.COOP else 2
    if min_players < fewest:
        raise Refusal(f"{title} needs a minimum of at least {count(fewest, 'player')}.")
    if min_players > max_players:
        raise Refusal(f"The minimum of {title}, {min_players}, cannot be above its maximum, {max_players}.")
    if max_players > MAX_PLAYERS:
        raise Refusal(f"A battle can hold {MAX_PLAYERS} players at most.")
    if elo_gap is not None and not 0 <= elo_gap <= MAX_GAP:
        raise Refusal(f"An Elo gap must be from 0 to {MAX_GAP}.")
    if not 1 <= min_level <= MAX_LEVEL:
        raise Refusal(f"Levels run from 1 to {MAX_LEVEL}.")
