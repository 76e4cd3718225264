"""Opens a database, and furnishes a new one."""

import time
from collections.abc import Callable
from pathlib import Path

from console.desk.categories import Shape
from console.desk.core import OPERATOR, Desk
from console.lobby import DEFAULT_CATEGORIES
from console.store import backups, sqlite
from console.store.models.league import CategoryRow
from console.store.store import Store

_SHAPES = {"ffa": Shape.FREE_FOR_ALL, "coop": Shape.COOP}


def open_desk(
    path: Path,
    *,
    create: bool = False,
    actor: str = OPERATOR,
    clock: Callable[[], float] = time.time,
    durable: bool = True,
) -> Desk:
    # An empty file that has backups was not always empty.
    if create and sqlite.is_absent(path) and not (path.exists() and backups.listed(path)):
        Store.create(path, _furnish)
    return Desk(Store(path, durable=durable), actor, clock)


def _furnish() -> None:
    for position, category in enumerate(DEFAULT_CATEGORIES):
        shape = _SHAPES.get(category.key, Shape.TWO_TEAMS)
        CategoryRow.create(
            key=category.key,
            title=category.title,
            position=position,
            colour=position,
            shape=shape,
            min_players=category.min_players,
            max_players=category.max_players,
            elo_gap=category.elo_gap,
            min_level=category.min_level,
            rating_settings=shape.rating_defaults,
        )
