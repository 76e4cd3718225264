"""Whether the model that a category does not use would predict its games clearly better.

Finding out takes as long as a fit in the Lab, so the answer is kept until it may have changed.
"""

import json
from collections import deque
from contextlib import suppress

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, query
from console.desk.database import DeskAddress
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.rating import scoring
from console.rating.settings import RatingSettings
from console.store import bulk
from console.store.models.ratings import ModelCheckRow

FEWEST_GAMES = 200
MOST_GAMES = 50_000  # the latest, since nobody asked for this work
GROWTH = 0.2  # by what share the games must grow or shrink before the models are compared again


@query
def sentence(category: CategoryInfo) -> str:
    """Empty if there is nothing to say."""
    row = _last_check(category)
    if row is None or not row.better or row.dismissed:
        return ""
    return (
        f"The {row.better} model predicts your {category.title} games clearly better "
        f"than the {category.rating.model} one that rates them."
    )


@query
def is_due(category: CategoryInfo) -> bool:
    """Whether `check` should be run."""
    games = _results(category.id) if category.rating.rated else 0
    row = _last_check(category)
    if row is None:
        return games >= FEWEST_GAMES
    return not row.dismissed and abs(games - row.games) > GROWTH * row.games


def check(desk: Desk, category: int) -> None:
    """Compares the models as the Lab does. It takes seconds, and holds no lock meanwhile."""
    from console.rating import fitting  # the board must not wait for numpy

    with desk.reading():
        settings, results = categories.get(desk, category).rating, _results(category)
        games = [game for _, game in deque(rating_backlog.games(category), MOST_GAMES)]
    better = ""
    with suppress(Refusal):  # no game has a winner, or there are too many to score
        adaptive = fitting.fit_first_half(games, settings)
        classic = settings.changed({"model": "classic"})
        own, other = (classic, adaptive) if settings.model == "classic" else (adaptive, classic)
        better = other.model if scoring.clear_gain(games, own, other) else ""
    with desk.store.writing():
        earlier = ModelCheckRow.get_or_none(ModelCheckRow.category == category)
        ModelCheckRow.delete().where(ModelCheckRow.category == category).execute()
        ModelCheckRow.create(
            category=category,
            games=results,
            settings=json.dumps(settings.to_json()),
            better=better,
            dismissed=bool(earlier and earlier.dismissed),
        )


def check_file(address: DeskAddress, category: int) -> None:
    """For a worker process."""
    with address.desk() as desk:
        check(desk, category)


def dismiss(desk: Desk, category: int) -> None:
    """For good. The Lab still answers whoever asks."""
    with desk.store.writing():
        ModelCheckRow.update(dismissed=True).where(ModelCheckRow.category == category).execute()


def _last_check(category: CategoryInfo) -> ModelCheckRow | None:
    """Unless it was made under other settings."""
    row: ModelCheckRow | None = ModelCheckRow.get_or_none(ModelCheckRow.category == category.id)
    if row and (
        row.dismissed or category.rating.rates_like(RatingSettings.from_json(json.loads(row.settings)))
    ):
        return row
    return None


def _results(category: int) -> int:
    """Voided ones too, so that an index alone gives the number."""
    return int(next(bulk.execute("SELECT count(*) FROM result WHERE category_id = ?", (category,)))[0])
