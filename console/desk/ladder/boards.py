"""Leaderboards."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, query
from console.desk.ladder.seasons import ALL_TIME, Season
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.rating import stored_state
from console.rating.places import shared_places
from console.rating.replay import (
    RatingState,
    Replay,
    is_inactive,
    is_provisional,
    raw_points,
    scaled_points,
    shown_rating,
)
from console.rating.tiers import Tier
from console.rating.timeline import Timeline
from console.store import bulk

_new = tuple.__new__  # twice as quick as a named tuple's own constructor


class Board(StrEnum):
    SKILL = "skill"
    RAW = "raw"
    SCALED = "scaled"

    @property
    def caption(self) -> str:
        return {"skill": "Skill rating", "raw": "Raw points", "scaled": "Scaled points"}[self]

    def figure(self, score: float) -> str:
        return f"{score:.{self.decimals}f}"

    @property
    def decimals(self) -> int:
        return 0 if self is Board.SKILL else 2


class Standing(NamedTuple):
    player: int
    name: str
    level: int
    state: RatingState  # its record is that of the season asked for
    skill: int
    score: float  # what this board is ordered by
    provisional: bool
    place: int | None  # equal figures share one, and a hidden player holds none
    tier: Tier | None  # by skill rating, on whichever board; a hidden player has none

    @property
    def hidden(self) -> bool:
        return self.place is None


class BoardPlace(NamedTuple):
    number: int
    of: int
    provisional: bool
    tier: Tier | None


class Point(NamedTuple):
    result: int
    state: RatingState


class _Entrant(NamedTuple):
    player: int
    name: str
    level: int
    listed: bool
    last: RatingState  # after their last game of the season
    opening: RatingState | None  # after their last game before it
    games_forgotten: int


def leaderboard(
    desk: Desk, category: int, board: Board = Board.SKILL, everyone: bool = False, season: Season = ALL_TIME
) -> list[Standing]:
    """Best first, of those who played in the season, as they stood at its end.

    All time also has those with only a starting rating, and the present season those whom it carries over.
    Inactive and unlisted players are left out unless `everyone`.
    """
    return season_boards(desk, category, season)(board, everyone)


def season_boards(desk: Desk, category: int, season: Season) -> Callable[[Board, bool], list[Standing]]:
    """Reads the season once, for any of its boards."""
    with desk.reading():
        info = categories.get(desk, category)
        timeline = rating_backlog.timeline(category).before(season.ends_at)
        entrants = _entrants(category, season)
        if season.is_over:
            entrants = _at_the_end(category, season, entrants, timeline)
        # After a reset the season's board lacks some players, and a share is still of them all.
        is_partial = info.tiers and not (season.is_over or season.carries_players)
        tiered = ratings_now(desk, info).values() if is_partial else None
    return partial(_board, info, timeline, entrants, tiered, min(desk.clock(), season.ends_at))


def _board(
    info: CategoryInfo,
    timeline: Timeline,
    entrants: list[_Entrant],
    tiered: Iterable[int] | None,
    now: float,
    board: Board,
    everyone: bool,
) -> list[Standing]:
    """`tiered` holds the ratings that tiers divide, if those are not just this board's."""
    settings = info.rating
    latest = max((entrant.last.played_at for entrant in entrants if entrant.last.games), default=0.0)
    by_points, by_level = board is not Board.SKILL, board is Board.SCALED
    by_wins, decimals = not (settings.rated or by_points), board.decimals
    lines, skills = [], []
    for player, name, level, listed, last, opening, forgotten in entrants:
        hidden = not listed or is_inactive(settings, last, latest)
        if hidden and not everyone:
            continue
        state = timeline.brought_forward(settings, player, last)
        skill = shown_rating(settings, state)
        score = raw_points(settings, state, now) if by_points else skill
        if by_level:
            score = scaled_points(settings, score, level)
        if state is not last:  # a board shows when they last played, not when a season began
            state = state._replace(played_at=last.played_at)
        provisional = is_provisional(settings, last, forgotten)
        state = _since(state, opening) if opening else state
        figure = state.wins if by_wins else round(score, decimals)
        order = (-figure, -score, -state.mu, -state.wins, name.casefold())
        lines.append((order, hidden, (player, name, level, state, skill, score, provisional)))
        if not hidden:
            skills.append(skill)
    lines.sort(key=itemgetter(0))
    places = shared_places(order[0] for order, hidden, _ in lines if not hidden)
    tier_of = info.tiers.by_rating(tiered or skills) if info.tiers else {}
    return [
        _new(Standing, (*fields, None, None) if hidden else (*fields, next(places), tier_of.get(fields[4])))
        for _, hidden, fields in lines
    ]


@query
def place(category: CategoryInfo, player: int) -> BoardPlace | None:
    """Where they are on the all-time board by skill, if they are on it. The board is not built for this."""
    settings, holders = category.rating, _place_holders(category)
    if player not in holders:
        return None
    figures = {each: rating if settings.rated else state.wins for each, (rating, state, _) in holders.items()}
    ahead = sum(figure > figures[player] for figure in figures.values())
    rating, state, forgotten = holders[player]
    tier = category.tiers.by_rating(figures.values())[rating] if category.tiers else None
    return BoardPlace(ahead + 1, len(figures), is_provisional(settings, state, forgotten), tier)


@query
def ratings_now(category: CategoryInfo) -> dict[int, int]:
    """By player, of those who hold a place on the all-time board."""
    return {player: rating for player, (rating, _, _) in _place_holders(category).items()}


def _place_holders(category: CategoryInfo) -> dict[int, tuple[int, RatingState, int]]:
    """By player: their rating, their last state, and how many games a reset has forgotten."""
    standings = {
        player: (rating, stored_state.unpack(stored), forgotten)
        for player, rating, stored, forgotten in bulk.execute(
            "SELECT player, rating, form, games_forgotten FROM standing WHERE category = ?", (category.id,)
        )
    }
    unlisted = {player for (player,) in bulk.execute("SELECT id FROM player WHERE NOT listed")}
    latest = max((state.played_at for _, state, _ in standings.values() if state.games), default=0.0)
    return {
        player: standing
        for player, standing in standings.items()
        if player not in unlisted and not is_inactive(category.rating, standing[1], latest)
    }


def note_on_negatives(standings: Iterable[Standing]) -> str:
    """What a board must say if one of those figures is below zero."""
    if any(standing.score < 0 for standing in standings):
        return "The scale goes on below zero: only the gaps between players count."
    return ""


def footnotes(standings: Sequence[Standing]) -> list[str]:
    """For under a board in plain text, where a question mark is all that marks a provisional rating."""
    provisional = "? provisional" if any(standing.provisional for standing in standings) else ""
    return [note for note in (provisional, note_on_negatives(standings)) if note]


def skill(desk: Desk, category: CategoryInfo, player: int) -> int:
    return shown_rating(category.rating, present(desk, category, [player]).state_of(player))


@query
def present(category: CategoryInfo, players: Iterable[int]) -> Replay:
    """Those players' ratings as they stand."""
    return rating_backlog.resume(category.id, category.rating, players)


@query
def history(category: int, player: int) -> list[Point]:
    """The player's state after each of their results, oldest first."""
    return list(map(Point._make, rating_backlog.states_after(category, player)))


@query
def first_played_category() -> int | None:
    played = "SELECT id FROM category WHERE EXISTS (SELECT 1 FROM rating_point WHERE category = category.id)"
    return next((category for (category,) in bulk.execute(f"{played} ORDER BY position")), None)


def _entrants(category: int, season: Season) -> list[_Entrant]:
    """As they stand now: those who have played since the season began, and any whom it carries over."""
    entrants, unpack, whole = [], stored_state.unpack, season == ALL_TIME
    for player, name, level, listed, stored, opening, forgotten in bulk.execute(
        "SELECT p.id, p.name, p.level, p.listed, s.form, s.opening, s.games_forgotten "
        "FROM standing s JOIN player p ON p.id = s.player WHERE s.category = ?",
        (category,),
    ):
        last = unpack(stored)
        has_played = last.games and last.played_at >= season.starts_at
        if has_played or (listed and season.carries_players):
            opening = None if whole or opening is None else unpack(opening)
            entrants.append(_new(_Entrant, (player, name, level, listed, last, opening, forgotten)))
    return entrants


def _at_the_end(
    category: int, season: Season, entrants: list[_Entrant], timeline: Timeline
) -> list[_Entrant]:
    closing = rating_backlog.states_before(
        category, [entrant.player for entrant in entrants], (season.ends_at, 0)
    )
    closing = {player: state for player, state in closing.items() if state.played_at >= season.starts_at}
    opening = rating_backlog.states_before(category, closing, (season.starts_at, 0))
    forgotten = rating_backlog.games_forgotten(category, closing, timeline)
    return [
        _Entrant(
            player,
            name,
            _level_before(category, player, season.ends_at) or level,
            listed,
            closing[player],
            opening.get(player),
            forgotten.get(player, 0),
        )
        for player, name, level, listed, *_ in entrants
        if player in closing
    ]


def _level_before(category: int, player: int, end: float) -> int | None:
    """The level at which they last played, so that levelling up does not change a final board."""
    entries = bulk.execute(
        "SELECT player_id, level FROM entry WHERE result_id = (SELECT result FROM rating_point "
        "WHERE player = ? AND category = ? AND played_at < ? ORDER BY played_at DESC, result DESC LIMIT 1)",
        (player, category, end),
    )
    return dict(entries).get(player)


def _since(state: RatingState, earlier: RatingState) -> RatingState:
    """The state, with the record of only those games that came after the earlier one."""
    return state._replace(
        wins=state.wins - earlier.wins,
        losses=state.losses - earlier.losses,
        draws=state.draws - earlier.draws,
    )


@query
def fingerprint(category: int) -> tuple[object, ...]:
    """A cheap value that changes when a result or adjustment is added, or a rating or tier is changed."""
    totals = "SELECT count(*), total(rating * player), (SELECT max(id) FROM result) FROM standing"
    adjusted = "SELECT count(*), total(id * player_id) FROM adjustment WHERE category_id = ?"
    queries = (f"{totals} WHERE category = ?", adjusted, "SELECT tiers FROM category WHERE id = ?")
    return tuple(row for each in queries for row in bulk.execute(each, [category]))
