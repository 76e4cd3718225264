"""Leaderboards and rating histories."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from console.desk import categories, derived
from console.desk.categories import CategoryInfo
from console.desk.core import Desk, query
from console.rating.replay import Form, is_inactive, is_provisional, raw_points, scaled_points, shown_rating
from console.store import bulk
from console.store.models.league import PlayerRow
from console.store.models.ratings import RatingPointRow, StandingRow


class Board(StrEnum):
    SKILL = "skill"
    RAW = "raw"
    SCALED = "scaled"


@dataclass(frozen=True, slots=True)
class Standing:
    player: int
    name: str
    level: int
    form: Form
    skill: int
    score: float  # what this board is ordered by
    provisional: bool
    hidden: bool


class Point(NamedTuple):
    result: int
    form: Form


def leaderboard(
    desk: Desk, category: int, board: Board = Board.SKILL, everyone: bool = False
) -> list[Standing]:
    """Best first. Inactive and unlisted players are left out unless `everyone`."""
    with desk.reading():
        settings = categories.get(desk, category).rating
        columns = (PlayerRow.id, PlayerRow.name, PlayerRow.level, PlayerRow.listed, StandingRow.form)
        joined = StandingRow.select(*columns).join(PlayerRow, on=PlayerRow.id == StandingRow.player)
        stored = bulk.rows(joined.where(StandingRow.category == category))
        rows = [(player, derived.unpack_form(form)) for *player, form in stored]
    latest = max((form.played_at for _, form in rows), default=0.0)
    now = desk.clock()
    standings = []
    for (player, name, level, listed), form in rows:
        hidden = not listed or is_inactive(settings, form, latest)
        if hidden and not everyone:
            continue
        skill = shown_rating(settings, form)
        score = skill if board is Board.SKILL else raw_points(settings, form, now)
        if board is Board.SCALED:
            score = scaled_points(settings, score, level)
        standings.append(
            Standing(player, name, level, form, skill, score, is_provisional(settings, form), hidden)
        )
    return sorted(standings, key=lambda s: (-s.score, -s.form.mu, -s.form.wins, s.name.casefold()))


@query
def skill(category: CategoryInfo, player: int) -> int:
    return shown_rating(
        category.rating, derived.resume(category.id, category.rating, [player]).form_of(player)
    )


@query
def history(category: int, player: int) -> list[Point]:
    """The player's form after each of their results, oldest first."""
    p = RatingPointRow
    points = p.select(p.result, p.form).where(p.player == player, p.category == category)
    return [
        Point(result, derived.unpack_form(form))
        for result, form in bulk.rows(points.order_by(p.played_at, p.result))
    ]
