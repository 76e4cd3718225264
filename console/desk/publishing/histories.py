"""Every player's ratings through time in one category.

`rating_series.track` gives one player's in more detail, but its queries are too slow to run for thousands.
"""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.ladder.rating_series import outcome_between
from console.desk.league.categories import CategoryInfo
from console.files.export.site.content import Curve
from console.rating import stored_state
from console.rating.replay import RatingState, Replay, shown_rating, shown_ratings
from console.rating.seasons import SeasonStart, shared_after_season_start
from console.rating.timeline import after_adjustments, after_intervention
from console.store import bulk

_Point = tuple[float, int, bytes]  # when a result was played, its id, and the player's state after it


class Change(NamedTuple):
    result: int
    outcome: str
    rating: int


class Histories:
    def __init__(self, category: CategoryInfo) -> None:
        """Call while reading."""
        self._settings, self._timeline = category.rating, rating_backlog.timeline(category.id)
        self._points: dict[int, list[_Point]] = defaultdict(list)
        self._before_debut: dict[int, _Point | None] = {}  # anybody's, for the league's state at that time
        latest = earlier = None
        for player, at, result, stored in bulk.execute(
            "SELECT player, played_at, result, form FROM rating_point WHERE category = ? "
            "ORDER BY played_at, result",
            (category.id,),
        ):
            if latest and latest[1] != result:
                earlier = latest
            if player not in self._points:
                self._before_debut[player] = earlier
            latest = (at, result, stored)
            self._points[player].append(latest)

    def last_results(self, games: int) -> set[int]:
        """Those that are among anybody's last so many."""
        return {result for points in self._points.values() for _, result, _ in points[-games:]}

    def of(self, player: int, recent: int) -> tuple[Curve | None, list[Change]]:
        """Their plot, and what their last few games did, newest first."""
        points, settings = self._points.get(player), self._settings
        if not points:
            return None, []
        times = [at for at, _, _ in points]
        start = self._start(player, times[0])
        ratings = shown_ratings(settings, [start.mu, *[stored_state.unpack_mu(point[2]) for point in points]])
        line, seasons, rings, last_at = list(enumerate(ratings)), [], [], times[-1]
        moved: dict[int, RatingState] = {}  # by the games played, where a season or an adjustment came next
        for event in self._timeline.affecting(player):
            if games := bisect_left(times, event.at):
                old = moved.get(games) or stored_state.unpack(points[games - 1][2])
                new = moved[games] = after_intervention(settings, old, event)
                if new.mu != old.mu:
                    point, last_at = (games, shown_rating(settings, new)), max(last_at, event.at)
                    if isinstance(event, SeasonStart):
                        seasons.append(games)
                    else:
                        rings.append(point)
                    line.insert(games + len(seasons) + len(rings), point)
        first = max(0, len(points) - recent)
        old, changes = stored_state.unpack(points[first - 1][2]) if first else start, []
        for games, (_, result, stored) in enumerate(points[first:], first):
            new = stored_state.unpack(stored)
            before = shown_rating(settings, moved[games]) if games in moved else ratings[games]
            changes.append(Change(result, outcome_between(old, new), ratings[games + 1] - before))
            old = new
        return Curve(line, seasons, rings, times[0], last_at), changes[::-1]

    def _start(self, player: int, at: float) -> RatingState:
        shared: tuple[float, ...] = ()
        if earlier := self._before_debut[player]:
            shared = stored_state.unpack_shared(earlier[2])
            for season in self._timeline.seasons:
                if earlier[0] < season.at <= at:
                    shared = shared_after_season_start(self._settings, shared, season)
        newcomer = Replay(self._settings, shared=shared).state_of(player)
        made = [each for each in self._timeline.adjustments_of(player) if each.at <= at]
        return after_adjustments(self._settings, newcomer, made)
