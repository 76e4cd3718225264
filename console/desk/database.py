"""Opens a database, and furnishes a new one."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from console import workers
from console.desk.challenges import ChallengeClaimant, ChallengeFollower
from console.desk.core import rating_backlog
from console.desk.core.action import OPERATOR, Desk
from console.desk.events.following import EventFollower
from console.desk.floor.following import BanFollower, SeatFollower
from console.desk.floor.stations import StationFollower
from console.desk.ladder.levels import LevelFollower
from console.desk.queues.claims import QueueClaimant
from console.desk.tournaments.claims import TournamentClaimant, TournamentOrganiser
from console.desk.tournaments.matches import CorrectionFollower
from console.lobby import DEFAULT_CATEGORIES, Shape
from console.store import backups, sqlite
from console.store.models.league import CategoryRow
from console.store.store import Store

# In the order in which a free battle is offered to them.
_CLAIMANTS = (TournamentClaimant(), ChallengeClaimant(), QueueClaimant())
_PARTS = (
    *_CLAIMANTS,
    TournamentOrganiser(),
    CorrectionFollower(),
    ChallengeFollower(),
    LevelFollower(),
    BanFollower(),
    SeatFollower(),
    StationFollower(),
    EventFollower(),
)


def open_desk(
    path: Path,
    *,
    create: bool = False,
    actor: str = OPERATOR,
    clock: Callable[[], float] = time.time,
    durable: bool = True,
) -> Desk:
    # An empty file that has backups was not always empty.
    if create and sqlite.is_absent(path) and not (path.exists() and backups.listed(path)):
        Store.create(path, _furnish)
    return Desk(Store(path, durable=durable), actor, clock, parts=_PARTS)


def _furnish() -> None:
    for position, category in enumerate(DEFAULT_CATEGORIES):
        shape = category.shape or Shape.TWO_TEAMS
        CategoryRow.create(
            key=category.key,
            title=category.title,
            position=position,
            colour=position,
            shape=shape,
            min_players=category.min_players,
            max_players=category.max_players,
            rating_gap=category.rating_gap,
            min_level=category.min_level,
            rating_settings=shape.rating_defaults,
            equal_teams=shape is Shape.TWO_TEAMS,
        )


class DeskAddress(NamedTuple):
    """All that another process needs to sit at the same desk."""

    path: Path
    now: float
    durable: bool
    actor: str

    @classmethod
    def of(cls, desk: Desk) -> "DeskAddress":
        return cls(desk.store.path, desk.clock(), desk.store.durable, desk.actor)

    @contextmanager
    def desk(self) -> Iterator[Desk]:
        opened = open_desk(self.path, actor=self.actor, clock=lambda: self.now, durable=self.durable)
        with closing(opened) as desk:
            yield desk


def rate_backlog(address: DeskAddress) -> None:
    """Brings the ratings up to date, in a worker process."""
    with address.desk() as desk:
        rating_backlog.catch_up(desk.store, workers.report)


def is_absent(path: Path) -> bool:
    """True if `open_desk` would have to create it."""
    return sqlite.is_absent(path)
