"""Fitting the adaptive model to a category's own results, and adopting the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from console import workers
from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action
from console.desk.database import DeskAddress
from console.desk.league import categories
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.rating import fitting
from console.rating.replay import Game, Replay, shown_rating
from console.rating.scoring import Score
from console.rating.settings import RatingSettings
from console.rating.timeline import Timeline
from console.words import count

FEWEST_GAMES = 10
COMPARING_SHARE = 0.45  # of the progress bar; the final fit takes the rest
FITTED = fitting.FITTED


@dataclass(frozen=True)
class Fit:
    category: int
    games: int
    classic: Score
    adaptive: Score  # of a fit that saw only the earlier half of the games
    settings: RatingSettings  # fitted to all of them
    ratings: dict[int, int]  # by player, under those settings


def fit(desk: Desk, category: int, progress: fitting.Progress = workers.report) -> Fit:
    """Changes nothing. It takes seconds, and holds no lock meanwhile."""
    with desk.reading():
        known = categories.get(desk, category)
        games = [game for _, game in rating_backlog.games(category)]
        timeline = rating_backlog.timeline(category)
    if not known.rating.rated:
        raise Refusal(f"{known.title} is not rated, so there is no model to fit.")
    if len(games) < FEWEST_GAMES:
        raise Refusal(
            f"{known.title} has {count(len(games), 'game')}, and a fit needs at least {FEWEST_GAMES}."
        )
    comparison = fitting.compare(games, known.rating, lambda done: progress(COMPARING_SHARE * done))
    settings = fitting.fit(
        games, known.rating, lambda done: progress(COMPARING_SHARE + (1 - COMPARING_SHARE) * done)
    )
    return Fit(
        category,
        len(games),
        comparison.classic,
        comparison.adaptive,
        settings,
        _ratings(settings, games, timeline),
    )


def fit_file(address: DeskAddress, category: int) -> Fit:
    """For a worker process."""
    with address.desk() as desk:
        return fit(desk, category)


def changes(fit: Fit) -> dict[str, object]:
    return {name: getattr(fit.settings, name) for name in ("model", *FITTED)}


@action
def adopt(edit: Edit, fit: Fit) -> str:
    known = categories.get(edit.desk, fit.category)
    if known.rating.sigma != fit.settings.sigma:
        raise Refusal(f"The starting uncertainty of {known.title} has changed since this fit. Fit it again.")
    category_setup.change_rating.within(edit, fit.category, changes(fit))
    return f"Use the fitted adaptive model for {known.title}"


def _ratings(settings: RatingSettings, games: Sequence[Game], timeline: Timeline) -> dict[int, int]:
    replay = Replay(settings)
    replay.run(timeline.with_games(games))
    return {player: shown_rating(settings, state) for player, state in replay.known_states().items()}
