"""A player's ratings through time, for plotting, and what each game did to them."""

from dataclasses import dataclass
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, query
from console.desk.ladder import adjustments, boards, scores
from console.desk.ladder.seasons import ALL_TIME, Season
from console.desk.league.categories import CategoryInfo
from console.rating import stored_state
from console.rating.points import points_series, raw_points, scaled_points
from console.rating.replay import shown_rating
from console.rating.seasons import SeasonStart
from console.rating.settings import RatingSettings
from console.rating.state import WEEK, RatingState
from console.rating.timeline import Intervention, after_intervention
from console.store import bulk
from console.words import listing, ordinal

AFTERMATH = 13 * WEEK  # how long after the last game a track runs on, at least
DECAY_SPAN = 0.9  # the share of the gap between two games' numbers that decay is drawn over
START, NEW_SEASON, ADJUSTED = "Start", "New season", "Adjusted"


class SeriesPoint(NamedTuple):
    """The player's state after a game, or else after what `cause` names."""

    match: int  # how many games the track has had by then
    result: int | None
    state: RatingState
    level: int
    at: float
    cause: str = ""
    moves_rating: bool = True
    moves_points: bool = True


class PlotPoint(NamedTuple):
    """A point of a pair of plots: rating and sigma, or raw and scaled points."""

    at: float
    match: float  # what happens between two games lies between their numbers
    upper: float
    lower: float
    result: int | None
    cause: str = ""  # where no result is

    @property
    def is_adjustment(self) -> bool:
        return self.cause.startswith(ADJUSTED)


@dataclass(frozen=True)
class Track:
    player: int
    name: str
    level: int  # at its end
    steps: list[SeriesPoint]

    def skill(self, settings: RatingSettings) -> list[PlotPoint]:
        return [
            PlotPoint(at, match, shown_rating(settings, state), state.sigma, result, cause)
            for match, result, state, _, at, cause, moves_rating, _ in self.steps
            if moves_rating
        ]

    def points(self, settings: RatingSettings, until: float) -> list[PlotPoint]:
        samples = []
        steps = [step for step in self.steps if step.moves_points]
        for at, raw, index, decayed in points_series(settings, [step.state for step in steps], until):
            match, result, state, level, _, cause, *_ = steps[index]
            scaled = scaled_points(settings, raw, level)
            if decayed:
                end = steps[index + 1].at if index + 1 < len(steps) else until
                between = match + DECAY_SPAN * (at - state.played_at) / (end - state.played_at)
                samples.append(PlotPoint(at, between, raw, scaled, None, "Decay"))
            else:
                samples.append(PlotPoint(at, match, raw, scaled, result, cause))
        last = samples[-1]
        if self.level != self.steps[-1].level:
            scaled = scaled_points(settings, last.upper, self.level)
            samples.append(
                PlotPoint(last.at, last.match, last.upper, scaled, None, f"Now level {self.level}")
            )
        return samples


@dataclass(frozen=True)
class Outing:
    """One game, as one of its players saw it."""

    result: int
    at: float
    outcome: str  # "Won", "Lost" or "Drew"
    summary: str  # "Beat Bo"
    score: str
    rating: int
    rating_change: int
    raw_change: float


def track(desk: Desk, category: CategoryInfo, player: int, season: Season = ALL_TIME) -> Track | None:
    """None if the player has no game in that season."""
    settings = category.rating
    with desk.reading():
        history = boards.history(desk, category.id, player)
        points = [point for point in history if season.starts_at <= point.state.played_at < season.ends_at]
        found = bulk.fetch("player", ("name", "level"), [player])
        if not points or not found:
            return None
        levels: dict[int, int] = dict(
            bulk.execute("SELECT result_id, level FROM entry WHERE player_id = ?", (player,))
        )
        first = points[0].state
        start = rating_backlog.resume(category.id, settings, [player], (first.played_at, points[0].result))
        ahead = rating_backlog.timeline(category.id, [player]).after(first.played_at).before(season.ends_at)
        reasons = {
            each.at: each.reason
            for each in adjustments.of_player(desk, player)
            if each.category == category.id
        }
    name, level = str(found[0][0]), int(found[0][1])
    state = start.state_of(player)
    state = state._replace(
        raw=raw_points(settings, state, first.played_at), played_at=first.played_at, first_at=first.first_at
    )
    steps = [SeriesPoint(0, None, state, levels.get(points[0].result, level), first.played_at, START)]
    pending = list(ahead.affecting(player))

    def intervene(until: float) -> None:
        while pending and pending[0].at <= until:
            step = _step_after(settings, steps[-1], pending.pop(0), reasons)
            if step.state != steps[-1].state or step.cause != NEW_SEASON:
                steps.append(step)

    for match, (result, state) in enumerate(points, 1):
        intervene(state.played_at)
        steps.append(SeriesPoint(match, result, state, levels.get(result, level), state.played_at))
    # A season that began long after the last game would squeeze all the games into one corner of the plot.
    last = points[-1].state.played_at
    adjusted = [adjustment.at for adjustment in ahead.adjustments_of(player)]
    intervene(max([last + max(last - first.played_at, AFTERMATH), *adjusted]))
    return Track(player, name, steps[-1].level if season.is_over else level, steps)


@query
def outing(category: CategoryInfo, player: int, result: int) -> Outing | None:
    """None if the result no longer counts for that player."""
    settings = category.rating
    entries = list(
        bulk.execute(
            "SELECT e.player_id, e.team, e.rank, e.forfeit, p.name FROM entry e "
            "JOIN player p ON p.id = e.player_id WHERE e.result_id = ? ORDER BY e.rank, e.id",
            (result,),
        )
    )
    point = bulk.execute(
        "SELECT r.played_at, r.score, p.form FROM result r JOIN rating_point p ON p.category = r.category_id "
        "AND p.played_at = r.played_at AND p.result = r.id WHERE r.id = ? AND p.player = ?",
        (result, player),
    )
    for at, score, stored in point:
        if any(entry[0] == player for entry in entries):
            before = rating_backlog.resume(category.id, settings, [player], (at, result)).state_of(player)
            after = stored_state.unpack(stored)
            outcome = outcome_between(before, after)
            rating = shown_rating(settings, after)
            changes = (rating - shown_rating(settings, before), after.raw - raw_points(settings, before, at))
            summary = _summary(player, outcome, [_Entry(*entry) for entry in entries])
            ranks = {team: rank for _, team, rank, _, _ in entries}
            told = scores.winner_first(score, [ranks[team] for team in sorted(ranks)])
            return Outing(result, at, outcome, summary, told, rating, *changes)
    return None


def outcome_between(before: RatingState, after: RatingState) -> str:
    return "Won" if after.wins > before.wins else "Lost" if after.losses > before.losses else "Drew"


class _Entry(NamedTuple):
    player: int
    team: int
    rank: int
    forfeit: bool
    name: str


def _summary(player: int, outcome: str, entries: list[_Entry]) -> str:
    own = next(entry for entry in entries if entry.player == player)
    ranks = {entry.team: entry.rank for entry in entries}
    rivals = listing([entry.name for entry in entries if entry.team != own.team], 3)
    if len(ranks) == 1:
        mates = listing([entry.name for entry in entries if entry is not own], 3)
        return f"{outcome} with {mates}" if mates else f"{outcome} alone"
    if len(ranks) > 2:
        place = 1 + sum(rank < own.rank for rank in ranks.values())
        return f"{ordinal(place)} of {len(ranks)}, against {rivals}"
    verb = {"Won": "Beat", "Lost": "Lost to", "Drew": "Drew with"}[outcome]
    return f"{verb} {rivals}{' by forfeit' if any(entry.forfeit for entry in entries) else ''}"


def _step_after(
    settings: RatingSettings, step: SeriesPoint, event: Intervention, reasons: dict[float, str]
) -> SeriesPoint:
    after = SeriesPoint(
        step.match, None, after_intervention(settings, step.state, event), step.level, event.at
    )
    if isinstance(event, SeasonStart):
        return after._replace(cause=NEW_SEASON)
    return after._replace(
        cause=f"{ADJUSTED}: {reasons[event.at]}" if reasons[event.at] else ADJUSTED,
        moves_rating=event.rating is not None,
        moves_points=event.points is not None,
    )
