"""A result as it is being typed: by names, some of which may be new."""

import itertools
import sys
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action
from console.desk.ladder import corrections, result_log, results
from console.desk.ladder.result_log import Logged
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.names import name_key
from console.rating.margins import margin
from console.rating.preview import RatingChange, preview
from console.rating.replay import Game, Replay
from console.store import bulk

Who = TypeVar("Who", bound=Hashable)  # an id, or the name of somebody new
MAX_GAMES_PASSED = 1000  # how many a result can be moved past, and still be forecast while one types


class Side(NamedTuple):
    names: Sequence[str]
    rank: int
    forfeit: bool = False


@dataclass(frozen=True)
class ResultDraft:
    category: int
    sides: Sequence[Side]
    played_at: float | None = None  # now, or as it was if this is a correction
    walkover: bool = False
    score: str = ""
    note: str = ""
    corrects: int | None = None

    @property
    def names(self) -> list[str]:
        return [name for side in self.sides for name in side.names]


@dataclass(frozen=True)
class Forecast:
    """The ratings as they stood when the draft was played."""

    replay: Replay
    game: Game

    @property
    def win_chance(self) -> float:
        """Of the first side against the second."""
        return self.replay.win_chance(self.game.teams[0], self.game.teams[1], self.game.at)

    def changes(self, ranks: Sequence[int]) -> list[list[RatingChange]]:
        """For each player of each side."""
        game = self.game
        if list(ranks) != list(game.ranks):  # the forfeit belongs to the outcome that was typed
            game = game._replace(ranks=ranks, quitters=())
        found = preview(self.replay, game)
        return [[found[player] for player in team] for team in self.game.teams]


@action
def save(edit: Edit, draft: ResultDraft) -> str:
    """Adds the players who are new."""
    old = None if draft.corrects is None else result_log.get(edit.desk, draft.corrects)
    players = _own_players(old)
    others = [name for name in draft.names if name_key(name) not in players]
    players.update(zip(map(name_key, others), roster.enrol(edit, others), strict=True))
    teams = [[players[name_key(name)] for name in side.names] for side in draft.sides]
    forfeits = _quitters(teams, draft, old)
    ranks = [side.rank for side in draft.sides]
    new = NewResult(
        teams, ranks, draft.played_at, forfeits, draft.walkover, score=draft.score, note=draft.note
    )
    if old is None:
        return results.record.within(edit, draft.category, new)
    return corrections.correct.within(edit, old.id, draft.category, new)


def forecast(desk: Desk, draft: ResultDraft) -> Forecast | None:
    """None unless it has two or more whole sides in a rated category."""
    with desk.reading():
        category = categories.get(desk, draft.category)
        old = None if draft.corrects is None else result_log.get(desk, draft.corrects)
        known = roster.find(desk, draft.names) | _own_players(old)
        teams = [[known.get(name_key(name), name_key(name)) for name in side.names] for side in draft.sides]
        players: list[Hashable] = [player for team in teams for player in team]
        if not category.rating.rated or len(teams) < 2 or not all(teams) or len(set(players)) < len(players):
            return None
        stored = [player for player in players if isinstance(player, int)]
        levels = {row[0]: row[1] for row in bulk.fetch("player", ("id", "level"), stored)}
        levels |= {part.player: part.level for part in old.parts} if old else {}
        at = draft.played_at if draft.played_at is not None else old.played_at if old else desk.clock()
        replay = _replay_until(category, stored, at, old)
    ranks, quitters = [side.rank for side in draft.sides], _quitters(teams, draft, old)
    game = Game(at, teams, ranks, [levels.get(p, 1) for p in players], quitters, margin(draft.score))
    return None if replay is None else Forecast(replay, game)


def _quitters(teams: Sequence[Sequence[Who]], draft: ResultDraft, old: Logged | None) -> list[Who]:
    named = old.plain.forfeits if old else ()  # the record may name just one of a team
    return [
        player
        for team, side in zip(teams, draft.sides, strict=True)
        if side.forfeit
        for player in [each for each in team if each in named] or team
    ]


def _replay_until(category: CategoryInfo, players: list[int], at: float, old: Logged | None) -> Replay | None:
    moment = (at, old.id if old else sys.maxsize)
    if old is None or old.category != category.id or moment <= old.moment:
        return rating_backlog.resume(category.id, category.rating, players, moment)
    # The stored ratings of the new date include this very result, so those since the old date are redone.
    since = rating_backlog.games(category.id, (old.played_at, old.id + 1))
    until = itertools.takewhile(lambda each: (each[1].at, each[0]) < moment, since)
    passed = [game for _, game in itertools.islice(until, MAX_GAMES_PASSED + 1)]
    if len(passed) > MAX_GAMES_PASSED:
        return None
    others = {p for game in passed for team in game.teams for p in team if isinstance(p, int)}
    replay = rating_backlog.resume(category.id, category.rating, others.union(players), old.moment)
    replay.run(rating_backlog.timeline(category.id).after(old.played_at).until(at).with_games(passed))
    return replay


def _own_players(result: Logged | None) -> dict[str, int]:
    """A result may hold merged and erased players, whom no name on the roster finds."""
    return {name_key(part.name): part.player for part in result.parts} if result else {}
