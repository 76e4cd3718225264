"""This database's players, battles and game lengths, as a venue for simulated evenings."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import read_floor
from console.desk.league import roster, rulesets
from console.desk.league.categories import CategoryInfo
from console.desk.queues import settings as queue_settings
from console.lobby import Battle, Player
from console.simulation import Contender, EveningSettings, StudyResult, Venue, run_study
from console.simulation.crowd import QueueRules
from console.store import bulk
from console.store.models.ratings import StandingRow
from console.store.models.results import ResultRow

_RECENT_GAMES = 200
LEAST_SECONDS = 60  # a shorter game was started and recorded in one go, not played


def read_venue(desk: Desk) -> Venue:
    with desk.reading():
        floor = read_floor(desk)
        officials = Officials(desk, floor)
        battles = tuple(
            Battle(b.name, b.category.key, b.managed, seats=b.seats, stations=b.stations and b.stations.name)
            for b in floor.battles.values()
        )
        return Venue(
            battles,
            tuple(map(officials.category, floor.categories)),
            {stations.name: stations.size for stations in floor.stations},
            _players(officials, floor.categories),
            {category.key: _game_seconds(category) for category in floor.categories},
            floor.used_whole,
            {
                c.key: QueueRules(rulesets.live_text(desk, c.id), queue_settings.of(desk, c.id))
                for c in floor.categories
            },
        )


def study_database(
    address: DeskAddress,
    settings: EveningSettings,
    contenders: Sequence[Contender],
    progress: Callable[[float], None],
) -> list[StudyResult]:
    """For a worker process, which opens the database for itself."""
    with address.desk() as desk:
        venue = read_venue(desk)
    return run_study(venue, settings, contenders, progress)


def _players(officials: Officials, known: Sequence[CategoryInfo]) -> tuple[Player, ...]:
    keys = {category.id: category.key for category in known}
    newcomer = {c.key: c.newcomer_rating for c in known}
    ratings: dict[int, dict[str, int]] = defaultdict(newcomer.copy)
    standings = StandingRow.select(StandingRow.player, StandingRow.category, StandingRow.rating)
    for player, category, rating in bulk.rows(standings.where(StandingRow.category.in_(list(keys)))):
        ratings[player][keys[category]] = rating
    members = roster.members(officials.desk)
    details = officials.details(known, [member.id for member in members])
    return tuple(
        Player(
            m.name,
            ratings[m.id],
            m.level,
            dict(m.preferences),
            **officials.avoidances(m.id),
            **details.get(m.id, {}),
        )
        for m in members
    )


def _game_seconds(category: CategoryInfo) -> tuple[float, ...]:
    r = ResultRow
    timed = r.select(r.seconds).where(
        (r.category == category.id) & (r.seconds >= LEAST_SECONDS) & ~r.voided & ~r.walkover
    )
    return tuple(seconds for (seconds,) in bulk.rows(timed.order_by(-r.played_at).limit(_RECENT_GAMES)))
