"""How long games take, and so which of them somebody has time for before their next match."""

import statistics

from console.desk.core.action import Desk, query
from console.desk.floor import reservations
from console.desk.floor.state import Floor
from console.desk.league.categories import CategoryInfo
from console.lobby.series import usual_games
from console.store import bulk

RECENT_GAMES = 40
MARGIN = 1.25  # since half of all games take longer than the usual one
UNTIMED_GAME = 600  # seconds that a game is taken to last until one has been timed


@query
def typical_length(category: int) -> float | None:
    """The median, in seconds, of the category's recent games that were timed."""
    recent = "SELECT seconds FROM result WHERE category_id = ? ORDER BY played_at DESC LIMIT ?"
    timed = [seconds for (seconds,) in bulk.execute(recent, (category, RECENT_GAMES)) if seconds]
    return statistics.median(timed) if timed else None


def expected_length(desk: Desk, category: CategoryInfo) -> float:
    return typical_length(desk, category.id) or UNTIMED_GAME * usual_games(category.best_of)


def changeover(floor: Floor) -> float:
    """The seconds from getting a seat to starting."""
    return floor.settings.start_after


def too_long(desk: Desk, floor: Floor, delay: float = 0) -> dict[int, tuple[str, ...]]:
    """By player, the keys of the categories whose game, begun after the delay, would make them late."""
    if not (needed_in := reservations.needed_in(desk, floor)):
        return {}
    offered = {battle.category.key: battle.category for battle in floor.battles.values()}
    lengths = {key: delay + MARGIN * expected_length(desk, category) for key, category in offered.items()}
    return {
        player: keys
        for player, seconds in needed_in.items()
        if (keys := tuple(key for key, length in lengths.items() if length > seconds))
    }
