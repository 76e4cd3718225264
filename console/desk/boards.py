"""Leaderboards."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from console.desk import categories, derived
from console.desk.categories import CategoryInfo
from console.desk.core import Desk, query
from console.desk.seasons import ALL_TIME, Season
from console.rating.replay import (
    Form,
    Replay,
    is_inactive,
    is_provisional,
    raw_points,
    scaled_points,
    shown_rating,
)
from console.rating.seasons import Carry, carried
from console.store import bulk


class Board(StrEnum):
    SKILL = "skill"
    RAW = "raw"
    SCALED = "scaled"

    @property
    def caption(self) -> str:
        return {"skill": "Skill rating", "raw": "Raw points", "scaled": "Scaled points"}[self]

    def figure(self, score: float) -> str:
        return f"{score:.{0 if self is Board.SKILL else 2}f}"


class Standing(NamedTuple):
    player: int
    name: str
    level: int
    form: Form  # its record is that of the season asked for
    skill: int
    score: float  # what this board is ordered by
    provisional: bool
    hidden: bool


class Point(NamedTuple):
    result: int
    form: Form


def leaderboard(
    desk: Desk, category: int, board: Board = Board.SKILL, everyone: bool = False, season: Season = ALL_TIME
) -> list[Standing]:
    """Best first, of those who played in the season, as they stood at its end.

    Inactive and unlisted players are left out unless `everyone`.
    """
    with desk.reading():
        settings = categories.get(desk, category).rating
        turns = [turn for turn in derived.turns(category) if turn.at < season.ends_at]
        members, forms = _closing(category, season)
        opening = {} if season == ALL_TIME else derived.forms_before(category, forms, (season.starts_at, 0))
        reset_at = max((turn.at for turn in turns if turn.carry is Carry.RESET), default=None)
        if reset_at is None or reset_at == season.starts_at:
            forgotten = {} if reset_at is None else opening
        else:
            forgotten = derived.forms_before(category, forms, (reset_at, 0))
    latest = max((form.played_at for form in forms.values()), default=0.0)
    now = min(desk.clock(), season.ends_at)
    standings = []
    for player, last in forms.items():
        name, level, listed = members[player]
        hidden = not listed or is_inactive(settings, last, latest)
        if hidden and not everyone:
            continue
        form = carried(settings, last, turns)
        skill = shown_rating(settings, form)
        score = skill if board is Board.SKILL else raw_points(settings, form, now)
        if board is Board.SCALED:
            score = scaled_points(settings, score, level)
        provisional = is_provisional(settings, _since(last, forgotten.get(player)))
        if form is not last:
            form = form._replace(played_at=last.played_at)
        standings.append(
            Standing(
                player, name, level, _since(form, opening.get(player)), skill, score, provisional, hidden
            )
        )
    return sorted(standings, key=lambda s: (-s.score, -s.form.mu, -s.form.wins, s.name.casefold()))


def skill(desk: Desk, category: CategoryInfo, player: int) -> int:
    return shown_rating(category.rating, present(desk, category, [player]).form_of(player))


@query
def present(category: CategoryInfo, players: Iterable[int]) -> Replay:
    """Those players' ratings as they stand."""
    return derived.resume(category.id, category.rating, players)


@query
def history(category: int, player: int) -> list[Point]:
    """The player's form after each of their results, oldest first."""
    return list(map(Point._make, derived.forms_after(category, player)))


@query
def first_played_category() -> int | None:
    played = "SELECT id FROM category WHERE EXISTS (SELECT 1 FROM standing WHERE category = category.id)"
    return next((category for (category,) in bulk.execute(f"{played} ORDER BY position")), None)


def _closing(category: int, season: Season) -> tuple[Mapping[int, tuple[str, int, bool]], dict[int, Form]]:
    """The name, level and listing of the season's players, and their form after their last game in it."""
    members, forms = {}, {}
    for player, name, level, listed, stored in bulk.execute(
        "SELECT p.id, p.name, p.level, p.listed, s.form FROM standing s JOIN player p ON p.id = s.player "
        "WHERE s.category = ?",
        (category,),
    ):
        members[player] = (name, level, listed)
        forms[player] = derived.unpack_form(stored)
    if season.is_over:
        forms = derived.forms_before(category, forms, (season.ends_at, 0))
    forms = {player: form for player, form in forms.items() if form.played_at >= season.starts_at}
    if season.is_over:
        for player, level in _levels_before(category, list(forms), season.ends_at):
            members[player] = (members[player][0], level, members[player][2])
    return members, forms


def _levels_before(category: int, players: list[int], end: float) -> list[tuple[int, int]]:
    """The level at which each last played, so that levelling up does not change a final board."""
    last = (
        "SELECT player_id, level FROM entry WHERE result_id = (SELECT result FROM rating_point "
        "WHERE player = ? AND category = ? AND played_at < ? ORDER BY played_at DESC, result DESC LIMIT 1)"
    )
    return [
        (player, level)
        for player in players
        for entrant, level in bulk.execute(last, (player, category, end))
        if entrant == player
    ]


def _since(form: Form, earlier: Form | None) -> Form:
    """The form, with the record of only those games that came after the earlier one."""
    if earlier is None:
        return form
    record = (form.wins - earlier.wins, form.losses - earlier.losses, form.draws - earlier.draws)
    return Form(*form[:3], *record, *form[6:])
